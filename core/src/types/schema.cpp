#include "types/integers.hpp"
#include "types/registry.hpp"

#include <jsonplug/schema.hpp>

#include <map>

namespace jsonplug {
namespace {

using namespace detail;

constexpr const char* number_pattern = R"(^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$)";

Value of_type(const char* name) {
    return Object{{"type", name}};
}

Value any_of(Array options) {
    return Object{{"anyOf", std::move(options)}};
}

Value among(const std::vector<std::string_view>& names) {
    return Object{{"enum", Array(names.begin(), names.end())}};
}

Value requiring(std::string_view key) {
    return Object{{"required", Array(1, key)}};
}

Value unknown_tag(const jsonplug_type& choice) {
    return Object{{"type", "string"}, {"not", among(known_names(choice))}};
}

class SchemaMaker {
public:
    Value document(const jsonplug_type& type) {
        Value schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
        for (const Value root = of(type); const Member& member : root.object()) {
            schema[member.key] = member.value;
        }
        if (!definitions_.empty()) {
            schema["$defs"] = std::move(definitions_);
        }
        return schema;
    }

private:
    Value of(const jsonplug_type& type) {
        if (has(type, JSONPLUG_FEATURE_RAW | JSONPLUG_FEATURE_DYNAMIC) ||
            type.kind == JSONPLUG_KIND_DOCUMENT) {
            return Object{};
        }
        switch (type.kind) {
        case JSONPLUG_KIND_BOOL:
            return of_type("boolean");
        case JSONPLUG_KIND_INTEGER:
        case JSONPLUG_KIND_REAL:
            return number(type);
        case JSONPLUG_KIND_TEXT:
            return text(type);
        case JSONPLUG_KIND_NULLABLE:
            return type.as.nullable.target == nullptr
                       ? of_type("null")
                       : any_of({of(*type.as.nullable.target), of_type("null")});
        case JSONPLUG_KIND_LIST:
            return list(type);
        case JSONPLUG_KIND_MAP:
            return Object{{"type", "object"},
                          {"propertyNames", key(*type.as.map.key)},
                          {"additionalProperties", of(*type.as.map.value)}};
        case JSONPLUG_KIND_RECORD:
            return has(type, JSONPLUG_FEATURE_POSITIONAL) ? defined(type, &SchemaMaker::positional)
                                                          : defined(type, &SchemaMaker::record);
        case JSONPLUG_KIND_CHOICE:
            return defined(type, &SchemaMaker::choice);
        default:
            return proxy(type);
        }
    }

    /// Records and choices go by reference, since they may contain themselves.
    Value defined(const jsonplug_type& type, Value (SchemaMaker::*make)(const jsonplug_type&)) {
        const auto [entry, is_new] = names_.try_emplace(&type);
        if (is_new) {
            const std::string base(short_type_name(details_of(type).name));
            entry->second = base;
            for (int count = 2; definitions_.contains(entry->second); ++count) {
                entry->second = base + std::to_string(count);
            }
            definitions_[entry->second] = nullptr;
            Value definition = (this->*make)(type);
            definitions_[entry->second] = std::move(definition);
        }
        return Object{{"$ref", "#/$defs/" + entry->second}};
    }

    static Value number(const jsonplug_type& type) {
        Value bare = of_type("number");
        if (type.kind == JSONPLUG_KIND_INTEGER) {
            bare =
                Object{{"type", "integer"}, {"minimum", lowest(type)}, {"maximum", highest(type)}};
        }
        return has(type, JSONPLUG_FEATURE_QUOTED)
                   ? any_of({Object{{"type", "string"}, {"pattern", number_pattern}}, bare})
                   : bare;
    }

    static Value text(const jsonplug_type& type) {
        const TypeDetails& details = details_of(type);
        if (details.is_enum && !details.fallback_value) {
            return among(known_names(type));
        }
        Value schema = of_type("string");
        const std::uint32_t meaning = type.form != nullptr ? type.form->meaning : 0;
        if (meaning == JSONPLUG_FORM_BYTES) {
            schema["contentEncoding"] = "base64";
        } else if (meaning != 0) {
            schema["format"] = meaning == JSONPLUG_FORM_UUID   ? "uuid"
                               : meaning == JSONPLUG_FORM_DATE ? "date"
                                                               : "date-time";
        }
        return schema;
    }

    static Value key(const jsonplug_type& type) {
        return type.kind == JSONPLUG_KIND_TEXT ? text(type)
                                               : Object{{"pattern", "^-?(0|[1-9][0-9]*)$"}};
    }

    Value list(const jsonplug_type& type) {
        Value schema = Object{{"type", "array"}, {"items", of(*type.as.list.element)}};
        if (has(type, JSONPLUG_FEATURE_FIXED)) {
            schema["minItems"] = type.as.list.length;
            schema["maxItems"] = type.as.list.length;
        }
        return schema;
    }

    Value proxy(const jsonplug_type& type) {
        const TypeDetails& details = details_of(type);
        if (details.enumerators.empty() || details.fallback_value) {
            return of(has(type, JSONPLUG_FEATURE_LATE_BOUND) ? *converter_of(type).stand_in_type
                                                             : *type.as.proxy.stand_in);
        }
        Value schema;
        for (const Enumerator& enumerator : details.enumerators) {
            schema["enum"].push_back(has(*type.as.proxy.stand_in, JSONPLUG_FEATURE_SIGNED)
                                         ? Value(enumerator.value)
                                         : Value(static_cast<std::uint64_t>(enumerator.value)));
        }
        return schema;
    }

    Value positional(const jsonplug_type& type) {
        Value schema =
            Object{{"type", "array"}, {"minItems", 0}, {"maxItems", fields_of(type).size()}};
        for (const jsonplug_field& field : fields_of(type)) {
            schema["prefixItems"].push_back(of(*field.type));
            if (is_required(field)) {
                const std::size_t count = schema["prefixItems"].size();
                schema["minItems"] = count;
            }
        }
        return schema;
    }

    Value record(const jsonplug_type& type) {
        Value schema = Object{{"type", "object"}, {"properties", Object{}}, {"required", Array{}}};
        for (const jsonplug_field& field : fields_of(type)) {
            const bool is_sibling =
                (field.flags & (JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) != 0;
            Value property = is_sibling ? Object{} : of(*field.type);
            if ((field.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0) {
                property["readOnly"] = true;
            }
            schema["properties"][view(field.name)] = property;
            Array spellings(1, requiring(view(field.name)));
            for (const jsonplug_chars alias : std::span(field.aliases, field.alias_count)) {
                schema["properties"][view(alias)] = property;
                spellings.push_back(requiring(view(alias)));
            }
            if (is_required(field)) {
                field.alias_count == 0 ? schema["required"].push_back(view(field.name))
                                       : schema["allOf"].push_back(any_of(spellings));
            }
            if ((field.flags & JSONPLUG_FIELD_TAGGED) != 0) {
                schema["allOf"].push_back(
                    sibling(field, view(fields_of(type)[field.partner].name)));
            }
        }
        if (const jsonplug_field* keeper = type.as.record.unknown_keys) {
            schema["additionalProperties"] = of(*keeper->type->as.map.value);
        } else if (has(type, JSONPLUG_FEATURE_REFUSES_UNKNOWN)) {
            schema["additionalProperties"] = false;
        }
        return schema;
    }

    Value sibling(const jsonplug_field& field, std::string_view tag_key) {
        Array options;
        for (const jsonplug_alternative& alternative : details_of(*field.type).alternatives) {
            Value& properties = options.emplace_back()["properties"];
            if (alternative.tag.data == nullptr) {
                properties[tag_key] = unknown_tag(*field.type);
            } else {
                properties[tag_key]["const"] = view(alternative.tag);
                properties[view(field.name)] = of(*alternative.type);
            }
        }
        return any_of(std::move(options));
    }

    Value choice(const jsonplug_type& type) {
        const TypeDetails& details = details_of(type);
        const jsonplug_chars tag_key = type.as.choice.tag_key;
        Array options;
        for (const jsonplug_alternative& alternative : details.alternatives) {
            const bool is_fallback = options.size() == details.fallback_alternative;
            if (tag_key.data == nullptr || (alternative.tag.data == nullptr && !is_fallback)) {
                options.push_back(of(*alternative.type));
                continue;
            }
            // Spelt out rather than referred to, because the tag is one more known key.
            Value option = is_fallback ? of_type("object") : record(*alternative.type);
            option["properties"][view(tag_key)] =
                is_fallback ? unknown_tag(type) : Object{{"const", view(alternative.tag)}};
            option["required"].push_back(view(tag_key));
            options.push_back(std::move(option));
        }
        return any_of(std::move(options));
    }

    std::map<const jsonplug_type*, std::string> names_;
    Object definitions_;
};

} // namespace

Value schema_of(Type type) {
    return SchemaMaker().document(type.descriptor());
}

} // namespace jsonplug
