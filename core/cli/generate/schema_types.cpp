#include "generate/schema_types.hpp"

#include "generate/schema_names.hpp"

#include <algorithm>
#include <array>

namespace jsonplug::generator {
namespace {

bool is_int64(const Value& value) {
    return std::holds_alternative<std::int64_t>(value.storage());
}

/// In an API, such a key is required only in responses, or only in requests.
bool goes_one_way(const Schema& schema) {
    return schema.file->is_openapi && (schema.is_set("readOnly") || schema.is_set("writeOnly"));
}

bool is_false(const Schema& schema) {
    return *schema.value == false;
}

/// Whether keys may be valid by a part of the schemas that does not show in the type.
bool may_evaluate_further_keys(const Schemas& all) {
    return std::ranges::any_of(
        std::to_array(
            {"anyOf", "if", "dependentSchemas", "dependencies", "$dynamicRef", "$recursiveRef"}),
        [&](const char* keyword) { return with_keyword(all, keyword) != nullptr; });
}

} // namespace

void SchemaTypes::fill(Shape& shape, const Schemas& all) {
    unsigned kinds = stated_kinds(all);
    std::vector<Shape*> parts;
    if (const auto values = listed_values(all)) {
        parts = listed_parts(all, *values, kinds);
    } else {
        const bool is_stated = with_keyword(all, "type") != nullptr;
        kinds &= is_stated ? all_kinds : implied_kinds(all);
        if (kinds == all_kinds && implied_kinds(all) == all_kinds) {
            return;
        }
        if (!is_stated && kinds != 0) {
            reader_.note(all.back(), "with no \"type\" any kind of value is valid, but only what "
                                     "the other keywords describe is read");
        }
        parts = parts_by_kind(all, kinds);
    }
    if (kinds == is_object && parts.empty()) {
        fill_object(shape, all);
        return;
    }
    shape.kind = Kind::choice;
    shape.parts = std::move(parts);
    if (shape.parts.size() == 1) {
        shape.parts[0]->title = all.back().text("title");
    }
}

/// Nothing for objects alone.
std::vector<Shape*> SchemaTypes::parts_by_kind(const Schemas& all, unsigned kinds) {
    std::vector<Shape*> parts;
    const auto add_if = [&](unsigned kind, Kind shape) {
        return (kinds & kind) != 0 ? parts.emplace_back(model_.add(shape)) : nullptr;
    };
    add_if(is_null, Kind::null);
    add_if(is_boolean, Kind::boolean);
    if (Shape* number =
            add_if(is_integer | is_real, (kinds & is_real) != 0 ? Kind::real : Kind::integer)) {
        bound_number(all, *number);
    }
    if (Shape* text = add_if(is_string, Kind::text)) {
        describe_text(all, !steering_.has_plain_strings, *text, model_.notes);
    }
    if (Shape* list = add_if(is_list, Kind::list)) {
        fill_list(*list, all);
    }
    if (Shape* object = kinds == is_object ? nullptr : add_if(is_object, Kind::record)) {
        fill_object(*object, all);
    }
    return parts;
}

std::vector<Shape*> SchemaTypes::listed_parts(const Schemas& all, const std::vector<Value>& values,
                                              unsigned& kinds) {
    Shape* names = model_.add(Kind::enumeration);
    Shape* numbers = model_.add(Kind::enumeration);
    const unsigned allowed = kinds | ((kinds & is_integer) != 0 ? is_real : 0U);
    kinds = 0;
    for (const Value& value : values) {
        if ((kind_of(value) & allowed) == 0) {
            continue;
        }
        if (value.is_string()) {
            names->values.push_back(value);
        } else if (is_int64(value)) {
            numbers->values.push_back(value);
            numbers->labels.push_back(label_of(all, value));
        } else {
            kinds |= value.is_number() ? is_real : kind_of(value);
        }
    }
    if ((kinds & (is_list | is_object)) != 0 || (kinds & is_real) != 0) {
        const bool is_numeric = (kinds & (is_list | is_object)) == 0;
        reader_.note(all.back(),
                     std::string("only strings and integers make an enum; the type is ") +
                         (is_numeric ? "double" : "jsonplug::Value"));
        if (!is_numeric) {
            return {model_.add(Kind::any)};
        }
        numbers->values.clear();
    }
    std::vector<Shape*> parts = parts_by_kind({}, kinds);
    for (Shape* listed : {numbers, names}) {
        if (!listed->values.empty()) {
            parts.push_back(name_of(all.back()).empty() ? shared_enum(listed) : listed);
        }
    }
    return parts;
}

/// Lists of the same values that have no name of their own make one enum.
Shape* SchemaTypes::shared_enum(Shape* listed) {
    const auto same = std::ranges::find_if(nameless_enums_, [&](const Shape* other) {
        return other->values == listed->values && other->labels == listed->labels;
    });
    return same != nameless_enums_.end() ? *same : nameless_enums_.emplace_back(listed);
}

void SchemaTypes::fill_list(Shape& list, const Schemas& all) {
    list.bounds = size_bounds(all, "Items");
    Schemas elements;
    std::vector<Schemas> positions;
    for (const Schema& schema : all) {
        const Value* items = schema.find("items");
        const bool is_old_tuple = items != nullptr && items->is_array();
        const Schemas listed = schema.list(is_old_tuple ? "items" : "prefixItems");
        positions.resize(std::max(positions.size(), listed.size()));
        for (std::size_t i = 0; i < listed.size(); ++i) {
            positions[i].push_back(listed[i]);
        }
        if (const char* rest = is_old_tuple ? "additionalItems" : "items"; schema.find(rest)) {
            elements.push_back(schema / rest);
        }
    }
    if (positions.empty()) {
        list.parts = {translate_(elements)};
        return;
    }
    const bool is_closed = stated_kinds(elements) == 0 || list.bounds.max_size == positions.size();
    if (!is_closed || list.bounds.min_size.value_or(positions.size()) != positions.size()) {
        reader_.note(all.back(), "a tuple whose length may vary becomes jsonplug::Array");
        list.parts = {model_.add(Kind::any)};
        return;
    }
    if (!list.bounds.min_size) {
        reader_.note(all.back(), "a tuple needs all its elements, though no minItems says so");
    }
    list.kind = Kind::tuple;
    list.bounds = {};
    for (const Schemas& position : positions) {
        list.parts.push_back(translate_(position));
    }
}

void SchemaTypes::fill_object(Shape& object, const Schemas& all) {
    std::vector<std::string> keys;
    std::map<std::string, Schemas> properties;
    std::set<std::string> required;
    for (const Schema& schema : all) {
        for (const auto& [key, property] : schema.members("properties")) {
            if (properties[key].empty()) {
                keys.push_back(key);
            }
            properties[key].push_back(property);
        }
    }
    for (const Schema& schema : all) {
        for (const Schema& key : schema.list("required")) {
            if (!key.value->is_string()) {
                key.refuse("expected a string");
            }
            required.insert(key.value->string());
            if (properties.try_emplace(key.value->string()).second) {
                keys.push_back(key.value->string());
            }
        }
    }

    Shape* others = other_values(all);
    const bool refuses_others = others != nullptr && others->kind == Kind::never;
    if (keys.size() > most_members) {
        reader_.note(all.back(),
                     "there are too many properties for a struct; it is jsonplug::Object");
    }
    if ((keys.empty() && !refuses_others) || keys.size() > most_members) {
        object.kind = Kind::map;
        object.parts = {others != nullptr && keys.empty() ? others : model_.add(Kind::any)};
        object.bounds = size_bounds(all, "Properties");
        return;
    }
    object.kind = Kind::record;
    for (const Schema& schema : all) {
        const bool is_own_part = schema.place().starts_with(all.back().place() + "/allOf/");
        if ((is_own_part || &schema == &all.back()) && schema.find("description") != nullptr) {
            object.description = schema.text("description");
        }
    }
    object.refuses_other_keys = refuses_others;
    if (const Bounds size = size_bounds(all, "Properties"); size.min_size || size.max_size) {
        reader_.note(all.back(), "the number of a struct's keys is not checked");
    }
    if (others != nullptr && !refuses_others) {
        object.other_keys = model_.add(Kind::map, {others});
    } else if (!refuses_others && !steering_.keeps_unknown_keys) {
        reader_.note(all.back(), "valid keys that the struct lacks are skipped");
    }
    for (const std::string& key : keys) {
        add_property(object, key, properties[key], required.contains(key));
    }
}

/// The type under keys that `properties` lacks. Null where the schemas are silent on them.
Shape* SchemaTypes::other_values(const Schemas& all) {
    Schemas stated;
    Schemas unevaluated;
    std::vector<Shape*> by_pattern;
    for (const Schema& schema : all) {
        if (schema.find("additionalProperties") != nullptr) {
            stated.push_back(schema / "additionalProperties");
        }
        if (schema.find("unevaluatedProperties") != nullptr) {
            unevaluated.push_back(schema / "unevaluatedProperties");
        }
        for (const auto& [pattern, property] : schema.members("patternProperties")) {
            by_pattern.push_back(translate_({property}));
        }
    }
    // `additionalProperties` leaves no key unevaluated.
    if (stated.empty()) {
        const bool are_many = unevaluated.size() > 1 && !std::ranges::all_of(unevaluated, is_false);
        if (are_many || reader_.lacks_a_file(all) ||
            (!unevaluated.empty() && may_evaluate_further_keys(all))) {
            return model_.add(Kind::any);
        }
        stated = unevaluated;
    }
    const bool is_closed = stated_kinds(stated) == 0;
    if (by_pattern.empty()) {
        return stated.empty() ? nullptr : is_closed ? model_.add(Kind::never) : translate_(stated);
    }
    by_pattern.push_back(translate_(stated));
    return model_.add(Kind::choice, by_pattern);
}

void SchemaTypes::add_property(Shape& record, const std::string& key, const Schemas& schemas,
                               bool is_required) {
    const Schemas all = reader_.expanded(schemas);
    const auto values = listed_values(all);
    is_required = is_required && std::ranges::none_of(all, goes_one_way);
    if (is_required && values && values->size() == 1 &&
        std::ranges::none_of(schemas, is_nullable)) {
        const Value& value = values->front();
        if (value.is_string() || value.is_bool() || is_int64(value)) {
            record.constants.push_back({key, value});
            return;
        }
    }
    Field field{key, translate_(schemas), is_required};
    for (const Schema& schema : schemas) {
        if (const std::string text = schema.text("description"); !text.empty()) {
            field.description = text;
        }
    }
    for (const Schema& schema : all) {
        if (const Value* initial = schema.find("default")) {
            field.initial = *initial;
        }
    }
    record.fields.push_back(std::move(field));
}

} // namespace jsonplug::generator
