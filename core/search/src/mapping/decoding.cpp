#include "mapping/decoding.hpp"

#include <jsonplug/detail/text_functions.hpp>
#include <jsonplug/search/results.hpp>
#include <jsonplug/serializer.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace jsonplug::search::detail {

namespace {

[[noreturn]] void fail_mismatch(const jsonplug_type& type, std::string_view text) {
    fail_conversion(concat("expected ", Type(type).name(), ", found ",
                           text.data() == nullptr ? "NULL" : shown(text)));
}

template <class Number> bool store(std::string_view text, void* object) {
    Number number{};
    const bool fits = parse_number(text, number);
    std::memcpy(object, &number, sizeof number);
    return fits;
}

template <class Signed>
bool store_integer(const jsonplug_type& type, std::string_view text, void* object) {
    return (type.features & JSONPLUG_FEATURE_SIGNED) != 0
               ? store<Signed>(text, object)
               : store<std::make_unsigned_t<Signed>>(text, object);
}

bool read_integer(const jsonplug_type& type, std::string_view text, void* object) {
    switch (type.size) {
    case 1:
        return store_integer<std::int8_t>(type, text, object);
    case 2:
        return store_integer<std::int16_t>(type, text, object);
    case 4:
        return store_integer<std::int32_t>(type, text, object);
    default:
        return store_integer<std::int64_t>(type, text, object);
    }
}

bool read_timestamp(const jsonplug_type& type, std::string_view text, void* object) {
    jsonplug::detail::Instant instant{};
    std::array<char, 64> time{};
    if (!parse_number(text, instant.seconds)) {
        return false;
    }
    const std::size_t size = jsonplug::detail::format_date_time(instant, time.data(), time.size());
    return size <= time.size() && type.as.text.assign(object, time.data(), size);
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
    void read(const jsonplug_type& type, std::string_view text, void* object) const {
        if (&stored_type(type) == &type) {
            if (text.data() == nullptr || !read_stored(type, text, object)) {
                fail_mismatch(type, text);
            }
        } else if (type.kind == JSONPLUG_KIND_NULLABLE) {
            read_nullable(type, text, object);
        } else {
            const StandIn stand_in(*type.as.proxy.stand_in);
            read(*type.as.proxy.stand_in, text, stand_in.get());
            if (!type.as.proxy.load(object, stand_in.get())) {
                fail_mismatch(type, text);
            }
        }
    }

private:
    void read_nullable(const jsonplug_type& type, std::string_view text, void* object) const {
        // A string attribute has no NULL, and no JSON is empty.
        if (text.data() == nullptr || (text.empty() && shape_of(type, place_) != Shape::text)) {
            type.as.nullable.reset(object);
            return;
        }
        void* const target = type.as.nullable.engage(object);
        if (target == nullptr) {
            fail_mismatch(type, text);
        }
        read(*type.as.nullable.target, text, target);
    }

    bool read_stored(const jsonplug_type& type, std::string_view text, void* object) const {
        const Shape shape = shape_of(type, place_);
        switch (shape) {
        case Shape::boolean:
            *static_cast<bool*>(object) = text == "1";
            return text == "0" || text == "1";
        case Shape::integer:
            return type.kind == JSONPLUG_KIND_TEXT ? read_timestamp(type, text, object)
                                                   : read_integer(type, text, object);
        case Shape::real:
            return type.size == sizeof(float) ? store<float>(text, object)
                                              : store<double>(text, object);
        case Shape::text:
            return is_utf8(text) && type.as.text.assign(object, text.data(), text.size());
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

void read_member(const Reading::Target& target, std::string_view text, void* item,
                 const JsonObjectSerializer& serializer) {
    const jsonplug_field& field = *target.field;
    void* const member = static_cast<std::byte*>(item) + field.offset;
    const bool has_default = field.restore != nullptr && field.type->kind != JSONPLUG_KIND_NULLABLE;
    if (text.data() != nullptr || !has_default) {
        Decoder(serializer, target.place).read(*field.type, text, member);
    } else if (!field.restore(member)) {
        fail_mismatch(*field.type, text);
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
    for (std::size_t i = 0; i < reading.targets.size(); ++i) {
        const Reading::Target& target = reading.targets[i];
        try {
            if (target.is_id && row.text(i).starts_with('-')) {
                read_member(target, std::to_string(read_id(row, i)), item, serializer);
            } else {
                read_member(target, row.text(i), item, serializer);
            }
        } catch (...) {
            rethrow_for_column(SearchErrorCode::bad_row,
                               concat("cannot read document ", row.text(reading.id_column)),
                               target.column);
        }
    }
}

void FacetRows::read(std::size_t index, const jsonplug_type& type, void* value) const {
    const std::size_t begin = index == 0 ? 0 : ends[index - 1].value;
    const std::string_view text = std::string_view(texts).substr(begin, ends[index].value - begin);
    try {
        Decoder(*serializer, path.inside.empty() ? Place::column : Place::in_json)
            .read(type, text, value);
    } catch (...) {
        rethrow_for_column(SearchErrorCode::bad_row, "cannot read a facet's value", column);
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
