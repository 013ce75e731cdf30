#include "schema/strict.hpp"

#include "schema/maker.hpp"
#include "schema/scalars.hpp"
#include "text/wording.hpp"
#include "types/registry.hpp"

#include <cmath>

// A strict schema tells a model what to write, so it has one form for each value where the usual
// schema has all that are read. It keeps to type, enum, anyOf, $ref, and closed objects.
namespace jsonplug::detail {
namespace {

Value typed_enum(Value values) {
    const Value& first = values[0];
    return Object{{"type", first.is_string() ? "string"
                           : first.is_bool() ? "boolean"
                                             : "integer"},
                  {"enum", std::move(values)}};
}

Value strict_number(const Node& type) {
    Value usual = scalar_schema(type);
    Value schema = type.is_quoted || plan_of(type).tick_numerator != 0 ? usual["anyOf"][1] : usual;
    const auto [min, max] = type.bounds;
    const bool is_real = type.kind == Kind::real;
    if (!type.is_bounded ||
        (is_real ? std::isinf(min.real) : type.is_signed && min.integer == lowest(type))) {
        schema.erase("minimum");
    }
    if (!type.is_bounded || (is_real ? std::isinf(max.real) : max.natural == highest(type))) {
        schema.erase("maximum");
    }
    return schema;
}

Value strict_text(const Node& type) {
    if (plan_of(type).is_enum) {
        return typed_enum(known_names(type));
    }
    if (type.text.form != nullptr && type.text.form->meaning == JSONPLUG_FORM_TIME) {
        return Object{{"type", "string"}, {"format", "date-time"}};
    }
    Value schema = scalar_schema(type);
    if (schema.contains("format")) {
        schema.erase("pattern");
    }
    if (type.bounds.max.natural == plan_of(type).most_bytes) {
        schema.erase("maxLength");
    }
    schema.erase("contentEncoding");
    return schema;
}

Value closed_object(Value properties) {
    Array required;
    for (const Member& property : properties.object()) {
        required.emplace_back(property.key);
    }
    return Object{{"type", "object"},
                  {"properties", std::move(properties)},
                  {"required", std::move(required)},
                  {"additionalProperties", false}};
}

/// Those that are such a choice themselves give their options.
Value one_of_these(const Array& schemas) {
    Array options;
    for (const Value& schema : schemas) {
        const bool is_choice = schema.size() == 1 && schema.contains("anyOf");
        for (const Value& option : is_choice ? schema["anyOf"].array() : Array(1, schema)) {
            options.push_back(option);
        }
    }
    return options.size() == 1 ? options[0] : any_of(std::move(options));
}

/// Providers take no keyword beside a reference.
Value with_description(const Value& schema, std::string_view description) {
    return described(!description.empty() && schema.contains("$ref") ? any_of(Array(1, schema))
                                                                     : schema,
                     description);
}

class StrictMaker {
public:
    Value document(const Node& type) {
        root_ = &type;
        Value schema = of(type);
        if (!schema.contains("properties")) {
            refuse(type, "its root must be one struct; make this a member of one");
        }
        if (!definitions_.empty()) {
            schema["$defs"] = std::move(definitions_);
        }
        return schema;
    }

private:
    /// Only a type that holds itself goes by reference.
    Value of(const Node& type) {
        if (!open_.insert(&type).second || names_.contains(&type)) {
            return reference_to(type);
        }
        Value schema = with_description(by_kind(type), plan_of(type).description);
        if (names_.contains(&type)) {
            definitions_[names_[&type]] = std::move(schema);
            return reference_to(type);
        }
        open_.erase(&type);
        return schema;
    }

    Value reference_to(const Node& type) {
        if (&type == root_) {
            return Object{{"$ref", "#"}};
        }
        const auto entry =
            names_.try_emplace(&type, std::to_string(names_.size() + 1).insert(0, 1, 'T')).first;
        return Object{{"$ref", "#/$defs/" + entry->second}};
    }

    Value by_kind(const Node& type) {
        if (type.is_constant) {
            return typed_enum(Array(1, scalar_schema(type)["const"]));
        }
        switch (type.kind) {
        case Kind::null:
            return schema_of_kind("null");
        case Kind::integer:
        case Kind::real:
            return strict_number(type);
        case Kind::text:
            return strict_text(type);
        case Kind::nullable:
            return plan_of(type).lends ? of(*type.inner)
                                       : one_of_these({of(*type.inner), schema_of_kind("null")});
        case Kind::list:
            return list(type);
        case Kind::record:
            return record(type);
        case Kind::choice:
            return choice(type);
        case Kind::proxy:
            return proxy(type);
        case Kind::map:
        case Kind::tree:
        case Kind::raw:
            refuse(type, "all keys must be known beforehand; use a struct, or a list of structs");
        default:
            return is_long_integer(type) ? schema_of_kind("integer") : scalar_schema(type);
        }
    }

    Value proxy(const Node& type) {
        const Value selective = selective_schema(type);
        return selective.contains("enum") ? typed_enum(selective["enum"]) : of(stand_in_of(type));
    }

    Value list(const Node& type) {
        Value schema = Object{{"type", "array"}, {"items", of(*type.inner)}};
        add_size_bounds(schema, type, "Items");
        return schema;
    }

    /// A tag beside its content makes one object for each alternative.
    Value record(const Node& type) {
        if (type.is_positional) {
            refuse(type, "all elements of an array must have one type; use a struct with keys");
        }
        Array forms = forms_of(type);
        std::ranges::transform(forms, forms.begin(), closed_object);
        return one_of_these(forms);
    }

    /// The sets of properties that a record can have.
    Array forms_of(const Node& type) {
        if (type.kind != Kind::record) {
            return forms_of(*type.inner);
        }
        Array forms(1, Object());
        for (const Field& field : type.fields) {
            const std::size_t outer = path_.size();
            if (!field.is_of_group()) {
                append_to_pointer(path_, field.name.text);
            }
            const Array keys = keys_for(type, field);
            Array longer;
            for (const Value& form : forms) {
                for (const Value& more : keys) {
                    longer.push_back(form);
                    longer.back().update(more);
                }
            }
            forms = std::move(longer);
            path_.resize(outer);
        }
        return forms;
    }

    Array forms_of_group(const Node& holder) {
        Array forms = holder.kind == Kind::nullable ? forms_of(holder) : Array();
        for (const Alternative& alternative : holder.alternatives) {
            std::ranges::move(forms_of(*alternative.tagged), std::back_inserter(forms));
        }
        if (holder.kind == Kind::nullable) {
            forms.emplace_back(Object());
        }
        return forms;
    }

    /// The sets of properties that a field can add to its object.
    Array keys_for(const Node& type, const Field& field) {
        const std::string key(field.name.text.view());
        if (field.role == Field::Role::sibling_content) {
            Array keys;
            for (const Alternative& alternative : field.node->alternatives) {
                if (&alternative != field.node->fallback) {
                    keys.emplace_back(
                        Object{{std::string(type.fields[field.partner].name.text.view()),
                                of(*alternative.constant)},
                               {key, of(*alternative.node)}});
                }
            }
            return keys;
        }
        if (field.role == Field::Role::group) {
            return forms_of_group(holder_of(*field.node));
        }
        if (field.role != Field::Role::value && field.role != Field::Role::inner_tag) {
            return Array(1, Object());
        }
        Value schema = of(*field.node);
        if (field.takes_null_as_absent && !field.is_required()) {
            schema = one_of_these({std::move(schema), schema_of_kind("null")});
        }
        return Array(1, Object{{key, with_description(schema, field.description)}});
    }

    Value choice(const Node& type) {
        Array options;
        for (const Alternative& alternative : type.alternatives) {
            if (&alternative == type.fallback) {
                continue;
            }
            Value schema = of(node_of(alternative));
            if (type.tagging == Tagging::as_key) {
                schema = closed_object(Object{{std::string(alternative.tag.view()), schema}});
            }
            options.push_back(std::move(schema));
        }
        return one_of_these(options);
    }

    [[noreturn]] void refuse(const Node& type, const char* rule) const {
        throw Error(ErrorCode::config,
                    std::string(type.name) + " has no strict schema, in which " + rule, path_);
    }

    const Node* root_ = nullptr;
    /// The types that are being spelt out, or have been defined.
    std::set<const Node*> open_;
    std::map<const Node*, std::string> names_;
    Object definitions_;
    std::string path_;
};

} // namespace

Value strict_schema(const Node& type) {
    if (!plan_of(type).unreadable_part.empty()) {
        throw one_way_error(type, Direction::read);
    }
    return StrictMaker().document(type);
}

} // namespace jsonplug::detail
