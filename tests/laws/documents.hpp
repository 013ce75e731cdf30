#pragma once

#include "core/everywhere.hpp"

#include <jsonplug/document.hpp>

#include <functional>
#include <random>

// Awkward values, and documents that differ from a good one in one place.
namespace jsonplug::test {

using Random = std::mt19937_64;

/// From 0 to `count` - 1.
inline int below(Random& random, std::size_t count) {
    return static_cast<int>(random() % count);
}

template <class T> T one_of(Random& random, std::initializer_list<T> choices) {
    return choices.begin()[below(random, choices.size())];
}

std::string any_text(Random& random);
double any_double(Random& random);
/// The text of a number of any length.
std::string any_number(Random& random);
/// The text of an array or an object.
std::string any_json(Random& random, int depth = 2);

/// Every backend, and then every format.
const std::vector<Serializer>& all_serializers();

/// A value below the root of a document, and the texts around it.
struct Spot {
    std::string pointer;
    /// Empty for an element.
    std::string key;
    Value value;
    /// The document with this text in the place of the value.
    std::string with_value(std::string_view text) const;
    /// For a member: the same in the place of its key, colon and value.
    std::string with_members(std::string_view text) const;

    std::string before;
    std::string after;
};

std::vector<Spot> spots_in(const Value& document);

} // namespace jsonplug::test
