#include "mapping/location.hpp"

#include <jsonplug/detail/uses.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace jsonplug::search::detail {

namespace {

void append_key(Location& at, std::string_view key) {
    at.sql += '[';
    append_string_literal(at.sql, key);
    at.sql += ']';
    at.route.push_back({Step::Kind::key, 0, std::string(key)});
}

void append_index(Location& at, std::size_t index) {
    if (index > INT32_MAX) {
        fail_usage("an index into a JSON array must be from 0 to 2147483647");
    }
    append(at.sql, "[", std::to_string(index), "]");
    at.route.push_back({Step::Kind::element, index});
}

/// A Value or a Document says nothing about what a place holds.
bool is_described(const codec::Node* type) {
    return type != nullptr && stored_type(*type).kind != codec::Kind::tree;
}

const codec::Node* written(const codec::Node* type) {
    return type == nullptr ? nullptr : &for_writing(*type);
}

bool is_empty(const Cell& value) {
    return value.is_null || value.text == "[]" || value.text == "{}";
}

const codec::Node* for_reading(const codec::Node* type) {
    if (type != nullptr && type->size == 0 && type->kind == codec::Kind::proxy) {
        // A setter, which needs the whole struct.
        type = type->inner;
    }
    return type == nullptr || type->construct == nullptr ? nullptr
                                                         : plan_for(*type, Use::overwrite);
}

/// Goes along a path, and keeps track of the defaults that it passes.
class Descent {
public:
    Descent(Location& location, const JsonObjectSerializer& serializer)
        : at_(location), serializer_(serializer) {
        arrive_at(*at_.column->field, "");
    }

    /// Takes one step off, or several through flattened structs.
    void enter(std::span<const Step>& steps) {
        const Step& step = steps.front();
        if (step.kind == Step::Kind::member) {
            enter_member(steps);
            return;
        }
        steps = steps.subspan(1);
        for (const Default& outer : std::exchange(defaults_, {})) {
            at_.has_opaque_default = at_.has_opaque_default || !is_empty(value_of(outer));
        }
        const codec::Node* const outer =
            at_.type == nullptr ? nullptr : &stored_type(for_writing(*at_.type));
        const codec::Kind kind = outer == nullptr ? codec::Kind::null : outer->kind;
        if (step.kind == Step::Kind::element) {
            append_index(at_, step.number);
            at_.type = kind == codec::Kind::list ? outer->inner : nullptr;
        } else {
            append_key(at_, step.key);
            at_.type = kind == codec::Kind::map ? outer->inner : nullptr;
            // A struct's member by its key is the JSON as it stands, without the member's default.
            at_.has_opaque_default = at_.has_opaque_default && kind != codec::Kind::record;
        }
        at_.may_be_missing = true;
        may_lack_json_ = true;
        is_column_ = false;
    }

    void finish() {
        for (const Default& found : defaults_) {
            Cell value = value_of(found);
            if (value.is_null || value.shape == Shape::list || value.shape == Shape::json) {
                at_.has_opaque_default = at_.has_opaque_default || !is_empty(value);
                continue;
            }
            const auto same = std::ranges::find(at_.fallbacks, value, &Fallback::value);
            if (same == at_.fallbacks.end()) {
                at_.fallbacks.push_back({found.when, std::move(value)});
            } else {
                same->when = concat("(", same->when, " OR ", found.when, ")");
            }
        }
    }

private:
    /// The part of a member's default that the path has come to.
    struct Default {
        std::string when;
        std::shared_ptr<const StandIn> whole;
        const void* part;
    };

    Cell value_of(const Default& found) const {
        return at_.cell({std::shared_ptr<const void>(found.whole, found.part), at_.type},
                        serializer_);
    }

    void enter_member(std::span<const Step>& steps) {
        const codec::Node* outer = at_.type;
        const bool hides_null =
            is_column_ && outer != nullptr && is_nullable(*outer) && can_be_empty_object(*outer);
        for (outer = written(outer); outer != nullptr && outer->kind == codec::Kind::nullable;
             outer = written(outer->inner)) {
            for (Default& found : defaults_) {
                found.part = outer->nullable.get(found.part);
            }
            std::erase_if(defaults_, [](const Default& found) { return found.part == nullptr; });
        }
        const codec::Field* const field = outer == nullptr ? nullptr : take_member(*outer, steps);
        if (field == nullptr) {
            fail_usage(concat("the member that follows ", at_.sql,
                              " is not written to JSON as such: name it by its key"));
        }
        const std::string outer_is_there =
            may_lack_json_ ? concat("(", at_.sql, " IS NOT NULL) AND ") : "";
        if (outer->is_positional) {
            append_index(at_, static_cast<std::size_t>(field - outer->fields.data));
        } else {
            append_key(at_, key_of(*field));
        }
        for (Default& found : defaults_) {
            found.part = field->in(found.part);
        }
        is_column_ = false;
        const bool has_default = arrive_at(*field, outer_is_there);
        at_.has_opaque_default = at_.has_opaque_default || (has_default && hides_null);
    }

    /// Returns whether the field has a default.
    bool arrive_at(const codec::Field& field, const std::string& outer_is_there) {
        at_.type = field.node;
        at_.is_secret = at_.is_secret || field.is_secret;
        at_.may_be_missing = at_.may_be_missing || is_nullable(*field.node);
        may_lack_json_ = may_lack_json_ || at_.may_be_missing || field.restore != nullptr;
        // The server cannot tell a missing key from null, which a nullable member takes as null.
        const bool null_is_a_value = field.node->kind == codec::Kind::nullable;
        if (field.restore == nullptr || null_is_a_value || field.node->size == 0) {
            return false;
        }
        // A type that is made by its constructor tells its defaults only while it is read.
        auto whole = field.node->construct == nullptr
                         ? nullptr
                         : std::make_shared<const StandIn>(*field.node);
        if (whole == nullptr || !run(field.restore, whole->get())) {
            at_.has_opaque_default = true;
            return true;
        }
        const void* const part = whole->get();
        defaults_.push_back(
            {concat("(", outer_is_there, "(", at_.sql, " IS NULL))"), std::move(whole), part});
        return true;
    }

    Location& at_;
    const JsonObjectSerializer& serializer_;
    std::vector<Default> defaults_;
    bool may_lack_json_ = false;
    bool is_column_ = true;
};

} // namespace

Location::Location(const Model& model, const Path& path, const JsonObjectSerializer& serializer) {
    std::vector<Step> inside;
    column = &model.column(path, inside);
    place = inside.empty() ? Place::column : Place::in_json;
    sql = column->bare;
    type = column->field->node;
    is_secret = column->field->is_secret;
    if (!column->is_selected && !is_computed(*column->field)) {
        fail_usage(column->name + " is a full-text field only: use match_in");
    }
    if (place == Place::in_json) {
        Descent descent(*this, serializer);
        for (std::span<const Step> steps = inside; !steps.empty();) {
            descent.enter(steps);
        }
        descent.finish();
    }
    is_dynamic = place == Place::in_json &&
                 (!is_described(type) || stored_type(*type).kind == codec::Kind::choice ||
                  stored_type(*type).kind == codec::Kind::raw);
    if (path.stated_type != nullptr) {
        type = path.stated_type;
    }
    if (is_described(type)) {
        shape = shape_of(*type, place);
    }
    const bool is_member = place == Place::column && path.stated_type == nullptr;
    if (!is_member || (column->read_field != nullptr && !is_computed(*column->field))) {
        read_type = for_reading(is_member ? column->read_field->node : type);
    }
}

Cell Location::cell(const Operand& operand, const JsonObjectSerializer& serializer) const {
    if (operand.type == nullptr && type == nullptr) {
        fail_usage(concat("state the type of ", sql, " with as<Type>()"));
    }
    return cell_as(type, operand, serializer);
}

Cell Location::element_cell(const Operand& operand, const JsonObjectSerializer& serializer) const {
    return cell_as(shape == Shape::list ? &element_type() : nullptr, operand, serializer);
}

const codec::Node* Location::counted_type() const {
    const codec::Node* counted = read_type;
    if (counted != nullptr && shape == Shape::list) {
        counted = stored_type(*counted).inner;
    }
    while (counted != nullptr && counted->kind == codec::Kind::nullable) {
        counted = counted->inner;
    }
    return counted;
}

Cell Location::cell_as(const codec::Node* wanted, const Operand& operand,
                       const JsonObjectSerializer& serializer) const {
    // Behind a converter, the descriptor may be of another type than C++ has at this place.
    const bool is_wanted =
        wanted != nullptr && wanted->size != 0 && Type(*wanted).name() == operand.type_name;
    const codec::Node* const operand_type = is_wanted ? wanted : operand.type;
    if (operand_type == nullptr ||
        (operand.is_unconverted && wanted != nullptr && has_converter(*wanted))) {
        fail_usage(
            concat("the converter of ", sql, " does not take a value of type ", operand.type_name));
    }
    require_use(*operand_type, Use::write);
    try {
        return to_cell(*operand_type, operand.object.get(), place, serializer);
    } catch (...) {
        rethrow_for_column(SearchErrorCode::refused_value, "cannot use the value", column->name,
                           is_secret);
    }
}

void Location::require(std::initializer_list<Shape> shapes, std::string_view action) const {
    if (std::ranges::find(shapes, shape) == shapes.end()) {
        fail_usage(concat("cannot ", action, " ", sql, ", which is ", describe(shape),
                          shape == Shape::unknown ? ": state its type with as<Type>()" : ""));
    }
    if (has_opaque_default) {
        fail_usage(concat("cannot ", action, " ", sql, ": where the JSON lacks it, it has a ",
                          "default that the server cannot know. Name it by its keys to leave ",
                          "the default aside"));
    }
}

std::string Location::as_number() const {
    const bool is_real = shape == Shape::real;
    std::string number =
        is_real && place == Place::column ? sql : concat(is_real ? "DOUBLE(" : "BIGINT(", sql, ")");
    for (const auto& [when, value] : fallbacks) {
        const std::string literal = is_real
                                        ? real_literal(value.real)
                                        : concat("BIGINT(", integer_literal(value.integer), ")");
        number = concat("IF(", when, ",", literal, ",", number, ")");
    }
    return number;
}

std::string Location::is_missing() const {
    std::string test = concat("(", sql, " IS NULL)");
    for (const Fallback& fallback : fallbacks) {
        test = concat("(", test, " AND (NOT ", fallback.when, "))");
    }
    return test;
}

bool Location::is_double_in_json() const {
    return place == Place::in_json && shape == Shape::real &&
           stored_type(*type).size == sizeof(double);
}

bool Location::is_time_as_text() const {
    return shape == Shape::text && is_timestamp(stored_type(*type), Place::column);
}

bool Location::has_default_text() const {
    return std::ranges::any_of(fallbacks,
                               [](const Fallback& each) { return !each.value.text.empty(); });
}

bool Location::is_name_of_value() const {
    if (shape != Shape::text) {
        return false;
    }
    // A getter is a proxy without a size, and converts nothing.
    const codec::Node* const own =
        type->kind == codec::Kind::proxy && type->size == 0 ? type->inner : type;
    const codec::Node& stored = stored_type(*own);
    const bool is_enum = stored.kind == codec::Kind::text && stored.is_selective &&
                         stored.text.form == nullptr && stored.size == stored.alignment;
    return is_enum || has_converter(*own);
}

bool can_be_empty_object(const codec::Node& type) {
    const codec::Node& stored = stored_type(type);
    if (stored.kind != codec::Kind::record) {
        return stored.kind != codec::Kind::list;
    }
    return std::ranges::all_of(stored.fields, [](const codec::Field& field) {
        return field.omission != codec::Field::Omission::never;
    });
}

} // namespace jsonplug::search::detail
