#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/plan.hpp>
#include <jsonplug/codec/syntax_tree.hpp>

#include <span>
#include <string>
#include <vector>

// What a type says of the places in a document. A null type stands for one that is not known.
namespace jsonplug::detail {

/// What is left inside optionals and converters.
const Node* bare_type(const Node* type) noexcept;

/// A key of an object, or an element.
struct Place {
    /// The member's own name, where the key is an alias.
    std::string_view name;
    const Node* type = nullptr;
    const Field* field = nullptr;
    /// The type has fixed keys, and this is none of them.
    bool is_unknown = false;
};

Place member_of(const Node* type, std::string_view key);
const Node* element_of(const Node* type, std::size_t index) noexcept;

/// Whether a text at this path can be shown: it is a known member's, and no alternative of a
/// variant on the way takes it for a secret.
bool is_harmless(const Node* type, std::span<const std::string> path);

/// The keys that the type names, also aliases and those of each alternative.
std::vector<std::string_view> keys_of(const Node* type);

/// The alternative that an object names by its tag, if the type is a variant with one.
const Alternative* tagged_alternative(const Node* type, const Part& object);
/// The type that has the object's keys: that alternative, or else `type`.
const Node* type_of_object(const Node* type, const Part& object);

} // namespace jsonplug::detail
