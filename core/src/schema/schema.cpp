// The schema as a whole, its definitions, and the kinds that hold one other type.
#include "schema/maker.hpp"
#include "schema/scalars.hpp"
#include "types/registry.hpp"

#include <jsonplug/detail/names.hpp>
#include <jsonplug/schema.hpp>

#include <utility>

namespace jsonplug {
namespace detail {
namespace {

/// A C++ name as it stands in a URI, which has only ASCII.
std::string percent_encoded(std::string_view name) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const char c : name) {
        if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80) {
            encoded += {'%', digits[byte / 16], digits[byte % 16]};
        } else {
            encoded += c;
        }
    }
    return encoded;
}

} // namespace

Value described(Value schema, std::string_view description) {
    if (!description.empty()) {
        schema.erase("description");
        schema.object().insert_at(0, {"description", description});
    }
    return schema;
}

Value SchemaMaker::document(const jsonplug_type& type) {
    Value schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    schema.update(of(type));
    if (!definitions_.empty()) {
        schema["$defs"] = std::move(definitions_);
    }
    return schema;
}

/// Records and choices go by reference, and so does any other type that turns out to hold itself.
Value SchemaMaker::of(const jsonplug_type& type) {
    const bool is_defined =
        type.kind == JSONPLUG_KIND_RECORD ||
        (type.kind == JSONPLUG_KIND_CHOICE && !has(type, JSONPLUG_FEATURE_DYNAMIC));
    if (is_defined || names_.contains(&type) || !open_.insert(&type).second) {
        return reference_to(type);
    }
    Value schema = spelt_out(type);
    open_.erase(&type);
    return names_.contains(&type) ? reference_to(type) : schema;
}

Value SchemaMaker::reference_to(const jsonplug_type& type) {
    const auto [entry, is_new] = names_.try_emplace(&type);
    std::string& name = entry->second;
    if (is_new) {
        const std::string base(short_type_name(details_of(type).name));
        name = base;
        for (int count = 2; definitions_.contains(name); ++count) {
            name = base + std::to_string(count);
        }
        definitions_[name] = nullptr;
        auto outer = std::exchange(open_, {});
        Value definition = spelt_out(type);
        open_ = std::move(outer);
        definitions_[name] = std::move(definition);
    }
    return Object{{"$ref", "#/$defs/" + percent_encoded(name)}};
}

Value SchemaMaker::spelt_out(const jsonplug_type& type) {
    return described(by_kind(type), details_of(type).description);
}

Value SchemaMaker::by_kind(const jsonplug_type& type) {
    if (type.kind == JSONPLUG_KIND_DOCUMENT ||
        has(type, JSONPLUG_FEATURE_RAW | JSONPLUG_FEATURE_DYNAMIC)) {
        return Object();
    }
    switch (type.kind) {
    case JSONPLUG_KIND_NULLABLE:
        return nullable(type);
    case JSONPLUG_KIND_LIST:
        return list(type);
    case JSONPLUG_KIND_MAP:
        return map(type);
    case JSONPLUG_KIND_RECORD:
        return has(type, JSONPLUG_FEATURE_POSITIONAL) ? positional(type) : record(type);
    case JSONPLUG_KIND_CHOICE:
        return choice(type);
    case JSONPLUG_KIND_PROXY:
        if (Value selective = selective_schema(type); !selective.is_null()) {
            return selective;
        }
        return of(stand_in_of(type));
    default:
        return scalar_schema(type);
    }
}

Value SchemaMaker::nullable(const jsonplug_type& type) {
    const jsonplug_type* target = type.as.nullable.target;
    if (target == nullptr) {
        return schema_of_kind("null");
    }
    return details_of(type).lends ? of(*target) : any_of({of(*target), schema_of_kind("null")});
}

Value SchemaMaker::list(const jsonplug_type& type) {
    Value schema = Object{{"type", "array"}, {"items", of(*type.as.list.element)}};
    add_size_bounds(schema, type, "Items");
    if (has(type, JSONPLUG_FEATURE_FIXED)) {
        schema["minItems"] = type.as.list.length;
        schema["maxItems"] = type.as.list.length;
    }
    return schema;
}

Value SchemaMaker::map(const jsonplug_type& type) {
    Value schema = Object{{"type", "object"},
                          {"propertyNames", key_schema(*type.as.map.key)},
                          {"additionalProperties", of(*type.as.map.value)}};
    add_size_bounds(schema, type, "Properties");
    return schema;
}

} // namespace detail

Value schema_of(Type type) {
    using detail::Use;
    for (const Use use : {Use::create, Use::write}) {
        if (const jsonplug_type* descriptor = detail::descriptor_for(type.descriptor(), use)) {
            return detail::SchemaMaker().document(*descriptor);
        }
    }
    throw detail::one_way_error(type.descriptor(), Use::write);
}

} // namespace jsonplug
