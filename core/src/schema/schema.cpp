// The schema as a whole, its definitions, and the kinds that hold one other type.
#include "schema/maker.hpp"
#include "schema/scalars.hpp"
#include "schema/strict.hpp"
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

Value SchemaMaker::document(const Node& type) {
    Value schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    schema.update(of(type));
    if (!definitions_.empty()) {
        schema["$defs"] = std::move(definitions_);
    }
    return schema;
}

/// Records and choices go by reference, and so does any other type that turns out to hold itself.
Value SchemaMaker::of(const Node& type) {
    const bool is_defined = type.kind == Kind::record || type.kind == Kind::choice;
    if (is_defined || names_.contains(&type) || !open_.insert(&type).second) {
        return reference_to(type);
    }
    Value schema = spelt_out(type);
    open_.erase(&type);
    return names_.contains(&type) ? reference_to(type) : schema;
}

Value SchemaMaker::reference_to(const Node& type) {
    const auto [entry, is_new] = names_.try_emplace(&type);
    std::string& name = entry->second;
    if (is_new) {
        const std::string base(short_type_name(type.name));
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

Value SchemaMaker::spelt_out(const Node& type) {
    return described(by_kind(type), plan_of(type).description);
}

Value SchemaMaker::by_kind(const Node& type) {
    switch (type.kind) {
    case Kind::tree:
    case Kind::raw:
        return Object();
    case Kind::null:
        return schema_of_kind("null");
    case Kind::nullable:
        return nullable(type);
    case Kind::list:
        return list(type);
    case Kind::map:
        return map(type);
    case Kind::record:
        return type.is_positional ? positional(type) : record(type);
    case Kind::choice:
        return choice(type);
    case Kind::proxy:
        if (Value selective = selective_schema(type); !selective.is_null()) {
            return selective;
        }
        return of(stand_in_of(type));
    default:
        return scalar_schema(type);
    }
}

Value SchemaMaker::nullable(const Node& type) {
    return plan_of(type).lends ? of(*type.inner)
                               : any_of({of(*type.inner), schema_of_kind("null")});
}

Value SchemaMaker::list(const Node& type) {
    Value schema = Object{{"type", "array"}, {"items", of(*type.inner)}};
    add_size_bounds(schema, type, "Items");
    return schema;
}

Value SchemaMaker::map(const Node& type) {
    Value schema = Object{{"type", "object"},
                          {"propertyNames", key_schema(*type.key)},
                          {"additionalProperties", of(*type.inner)}};
    add_size_bounds(schema, type, "Properties");
    return schema;
}

} // namespace detail

Value schema_of(Type type, SchemaOptions options) {
    const codec::Node& plan = type.descriptor();
    if (options.strict) {
        return detail::strict_schema(for_creating(plan));
    }
    if (!for_creating(plan).is_readable && !plan.is_writable) {
        throw detail::one_way_error(plan, detail::Direction::write);
    }
    return detail::SchemaMaker().document(for_creating(plan).is_readable ? for_creating(plan)
                                                                         : for_writing(plan));
}

} // namespace jsonplug
