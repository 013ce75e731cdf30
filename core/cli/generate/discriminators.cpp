#include "generate/discriminators.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>

namespace jsonplug::generator {
namespace {

/// An entry is a definition's name, or a reference.
std::optional<Schema> mapped_by(const Schema& entry, SchemaReader& reader) {
    if (!entry.value->is_string()) {
        entry.refuse("expected a string");
    }
    const std::string& name = entry.value->string();
    if (name.find_first_of("#/") == std::string::npos) {
        const Schemas definitions = entry.file->definitions();
        if (const auto named = std::ranges::find(definitions, name, &Schema::key);
            named != definitions.end()) {
            return *named;
        }
    }
    try {
        return reader.files().follow(entry, name);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

Discriminator::Discriminator(const Schema& schema, SchemaReader& reader) : schema_(schema) {
    const Schema keyword = schema / "discriminator";
    // Swagger 2 has only the key.
    key_ = keyword.value->is_string() ? keyword.value->string() : keyword.text("propertyName");
    if (key_.empty()) {
        keyword.refuse("expected a propertyName");
    }
    for (const auto& [value, entry] : keyword.members("mapping")) {
        if (const auto target = mapped_by(entry, reader)) {
            mapping_.emplace_back(value, *target);
        } else {
            reader.note(entry, "this entry of a discriminator leads to no schema");
        }
    }
}

Schemas Discriminator::subtypes(SchemaReader& reader) const {
    Schemas subtypes;
    const auto add = [&](const Schema& subtype) {
        if (subtype.value != schema_.value &&
            std::ranges::count(subtypes, subtype.value, &Schema::value) == 0) {
            subtypes.push_back(subtype);
        }
    };
    for (const auto& [value, target] : mapping_) {
        add(target);
    }
    for (const Schema& other : schema_.file->definitions()) {
        if (other.find("allOf") != nullptr &&
            std::ranges::count(reader.expanded({other}), schema_.value, &Schema::value) > 0) {
            add(other);
        }
    }
    return subtypes;
}

Selector Discriminator::selector_for(const Schema& target, Shape* shape) const {
    Selector selector{.shape = shape, .key = key_, .values = {}, .place = schema_.place()};
    for (const auto& [value, mapped] : mapping_) {
        if (mapped.value == target.value) {
            selector.values.emplace_back(value);
        }
    }
    if (selector.values.empty()) {
        selector.values.emplace_back(target.pointer.empty() ? target.file->path.stem().string()
                                                            : target.key());
    }
    return selector;
}

} // namespace jsonplug::generator
