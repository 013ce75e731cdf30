#include "mapping/decoding.hpp"

#include <jsonplug/codec/values.hpp>
#include <jsonplug/detail/uses.hpp>
#include <jsonplug/search/results.hpp>
#include <jsonplug/serializer.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace jsonplug::search::detail {

namespace {

[[noreturn]] void fail_mismatch(const codec::Node& type, std::string_view text) {
    fail_conversion(concat("expected ", Type(type).name(), ", found ", described(text)));
}

template <class Number> bool read_real(std::string_view text, void* object) {
    Number number{};
    const bool fits = parse_number(text, number);
    std::memcpy(object, &number, sizeof number);
    return fits;
}

bool read_integer(const codec::Node& type, std::string_view text, void* object) {
    std::int64_t integer = 0;
    std::uint64_t natural = 0;
    const bool fits = type.is_signed
                          ? parse_number(text, integer) && integer >= codec::lowest(type) &&
                                std::cmp_less_equal(integer, codec::highest(type))
                          : parse_number(text, natural) && natural <= codec::highest(type);
    codec::store_bits(type.size, object,
                      type.is_signed ? static_cast<std::uint64_t>(integer) : natural);
    return fits;
}

bool read_timestamp(const codec::Node& type, std::string_view text, void* object) {
    jsonplug_instant instant{};
    return parse_number(text, instant.seconds) &&
           run(type.text.form->assign_instant, object, instant);
}

/// Multi-value and JSON columns have one type on the wire, so only the text tells them apart.
bool is_multi_value(std::string_view text) {
    return text.empty() || text.front() == '-' || (text.front() >= '0' && text.front() <= '9');
}

class Decoder {
public:
    Decoder(const JsonObjectSerializer& serializer, Place place) noexcept
        : serializer_(serializer), place_(place) {}

    /// `text` has null data for NULL.
    void read(const codec::Node& type, std::string_view text, void* object) const {
        if (type.is_constant) {
            if (const std::string constant = printed(constant_cell(type)); text != constant) {
                fail_conversion(concat("expected ", shown(constant), ", found ", described(text)));
            }
        } else if (!is_wrapper(type)) {
            if (text.data() == nullptr || !read_stored(type, text, object)) {
                fail_mismatch(type, text);
            }
            if (type.kind != codec::Kind::list && type.kind != codec::Kind::map &&
                type.kind != codec::Kind::raw) {
                check_bounds(type, object, text);
            }
        } else if (type.kind == codec::Kind::nullable) {
            read_nullable(type, text, object);
        } else {
            const StandIn stand_in(*type.inner);
            read(*type.inner, text, stand_in.get());
            if (!with_context([&](codec::Context& context) {
                    return type.proxy.load(object, stand_in.get(), context, type);
                })) {
                fail_mismatch(type, text);
            }
        }
    }

private:
    void read_nullable(const codec::Node& type, std::string_view text, void* object) const {
        // A string attribute has no NULL, and no JSON is empty.
        if (text.data() == nullptr || (text.empty() && shape_of(type, place_) != Shape::text)) {
            type.nullable.reset(object);
            return;
        }
        void* const target = run(type.nullable.engage, object);
        if (target == nullptr) {
            fail_mismatch(type, text);
        }
        read(*type.inner, text, target);
    }

    bool read_stored(const codec::Node& type, std::string_view text, void* object) const {
        const Shape shape = shape_of(type, place_);
        switch (shape) {
        case Shape::boolean:
            *static_cast<bool*>(object) = text == "1";
            return text == "0" || text == "1";
        case Shape::integer:
            return type.kind == codec::Kind::text ? read_timestamp(type, text, object)
                                                  : read_integer(type, text, object);
        case Shape::real:
            return type.size == sizeof(float) ? read_real<float>(text, object)
                                              : read_real<double>(text, object);
        case Shape::text:
            return is_utf8(text) && run(type.text.assign, object, text.data(), text.size());
        default:
            if (shape == Shape::list && is_multi_value(text)) {
                serializer_.deserialize_into(concat("[", text, "]"), Type(type), object);
            } else {
                serializer_.deserialize_into(std::as_bytes(std::span(text)), Type(type), object);
            }
            return true;
        }
    }

    const JsonObjectSerializer& serializer_;
    Place place_;
};

/// A rule of a member, such as `epoch`, may store a value unlike its type does. So a value that
/// is read into that type elsewhere goes through the member's descriptor.
const codec::Node& with_rules_of(const codec::Node* member, const codec::Node& type) {
    const bool applies = member != nullptr && has_converter(*member) && !has_converter(type) &&
                         member->size == type.size && Type(*member).name() == Type(type).name();
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
    return applies ? *member : type;
}

void read_member(const Reading::Target& target, std::string_view text, void* item,
                 const JsonObjectSerializer& serializer) {
    const codec::Field& field = *target.field;
    void* const member = field.in(item);
    const bool has_default = field.restore != nullptr && field.node->kind != codec::Kind::nullable;
    if (text.data() != nullptr || !has_default) {
        Decoder(serializer, target.place)
            .read(with_rules_of(target.source_type, *field.node), text, member);
    } else if (!run(field.restore, member)) {
        fail_mismatch(*field.node, text);
    }
}

} // namespace

std::uint64_t read_id(const Row& row, std::size_t column) {
    // Manticore prints the ids from 2^63 up as negative numbers.
    return row.text(column).starts_with('-') ? static_cast<std::uint64_t>(row.int64(column))
                                             : row.uint64(column);
}

void read_row(const Reading& reading, const Row& row, void* item,
              const JsonObjectSerializer& serializer) {
    const auto context = [&] {
        return "cannot read document " + std::to_string(read_id(row, reading.id_column));
    };
    for (std::size_t i = 0; i < reading.targets.size(); ++i) {
        const Reading::Target& target = reading.targets[i];
        try {
            std::string_view text = row.text(i);
            for (const auto& [flag, value] : target.defaults) {
                text = row.text(flag) == "1" ? std::string_view(value) : text;
            }
            if (target.is_id && text.starts_with('-')) {
                read_member(target, std::to_string(read_id(row, i)), item, serializer);
            } else {
                read_member(target, text, item, serializer);
            }
        } catch (...) {
            rethrow_for_column(SearchErrorCode::bad_row, context(), target.column,
                               target.field->is_secret || target.has_secret_source);
        }
    }
    // This also builds an item that has a `constructor` rule.
    try {
        if (reading.record->check != nullptr && !run(reading.record->check, item)) {
            fail_conversion("its check has refused it");
        }
    } catch (const ConversionError& error) {
        throw SearchError(SearchErrorCode::bad_row, concat(context(), ": ", error.what()));
    }
}

void check_readable(const codec::Node& type, const Cell& value, Place place,
                    const JsonObjectSerializer& serializer) {
    const StandIn member(type);
    Decoder(serializer, place).read(type, printed(value), member.get());
}

void check_document(const codec::Node& type, const void* document,
                    const JsonObjectSerializer& serializer) {
    // Checks run on reading, so the document is read back.
    if (const codec::Node* const created = plan_for(type, Use::create)) {
        const StandIn copy(*created);
        serializer.deserialize_into(serializer.serialize(Type(type), document), Type(*created),
                                    copy.get());
    } else if (type.check != nullptr && !run(type.check, const_cast<void*>(document))) {
        fail_conversion("its check has refused it");
    }
}

void FacetRows::add(std::string_view value, std::uint64_t count) {
    texts += value;
    ends.reserve(16);
    ends.push_back({texts.size(), count});
}

void FacetRows::clear() noexcept {
    texts.clear();
    ends.clear();
}

std::string_view FacetRows::text(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends[index - 1].value;
    return std::string_view(texts).substr(begin, ends[index].value - begin);
}

void FacetRows::read(std::size_t index, const codec::Node& type, void* value) const {
    try {
        Decoder(*serializer, is_in_json ? Place::in_json : Place::column)
            .read(with_rules_of(own_type, type), text(index), value);
    } catch (...) {
        rethrow_for_column(SearchErrorCode::bad_row, "cannot read a facet's value", column,
                           is_secret);
    }
}

const FacetRows& find_facet(const std::vector<FacetRows>& facets, const Path& path) {
    const auto found = std::ranges::find_if(facets, [&](const FacetRows& facet) {
        return facet.path.member == path.member && facet.path.inside == path.inside;
    });
    if (found == facets.end()) {
        fail_usage("the query did not ask for this facet");
    }
    return *found;
}

} // namespace jsonplug::search::detail
