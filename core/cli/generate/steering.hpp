#pragma once

#include "generate/model.hpp"

#include <span>

// Where the user knows better than the samples or the schema.
namespace jsonplug::generator {

/// A JSON Pointer into the documents, in which `*` is any key or element. Without the first slash
/// it may start anywhere.
struct Path {
    explicit Path(std::string written);

    /// `keys` lead from a document's root to a value.
    bool matches(std::span<const std::string_view> keys) const;

    std::string text;
    std::vector<std::string> steps;
};

struct Renaming {
    /// The name that the type would have, or else a path.
    std::string type;
    std::string name;
};

struct Steering {
    /// The objects there are maps.
    std::vector<Path> maps{};
    std::vector<Renaming> renamings{};
    bool keeps_unknown_keys = false;
    /// Times, dates and UUIDs stay strings.
    bool has_plain_strings = false;
};

/// Makes the maps, and the members for unknown keys. Throws std::invalid_argument for a path that
/// leads to no object.
void reshape(Model& model, const Steering& steering);
/// For a model that is simplified and named; it must be named again. Throws std::invalid_argument
/// unless there is exactly one such type, and the name is free.
void give_name(Model& model, const Renaming& renaming);

} // namespace jsonplug::generator
