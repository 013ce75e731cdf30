#pragma once

#include <jsonplug/value.hpp>

#include <random>
#include <string>
#include <vector>

// Values from so few parts that two of them, or a value and a pointer, often have much in common.
namespace jsonplug::test {

class RandomValues {
public:
    explicit RandomValues(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t bound) { return random_() % bound; }

    std::string key() {
        constexpr const char* keys[] = {"a", "b", "c", "0", "1", "", "x/y", "~", "é"};
        return keys[below(std::size(keys))];
    }

    Value value(int depth = 3) {
        const std::size_t kind = below(depth > 0 ? 10 : 5);
        if (kind < 5) {
            return Array{nullptr, below(2) == 0, static_cast<int>(below(4)) - 1, 1.5, key()}[kind];
        }
        Value container = kind < 7 ? Value(Array()) : Value(Object());
        for (std::size_t count = below(5); count > 0; --count) {
            (container.is_array() ? container.emplace_back() : container[key()]) = value(depth - 1);
        }
        return container;
    }

    /// Mostly to a part of the value, or to a place where one can be added.
    std::string pointer_into(const Value& value) {
        if (value.is_primitive() || below(8) == 0) {
            return below(12) == 0 ? "/a" : "";
        }
        const auto child = value.begin() + static_cast<std::ptrdiff_t>(below(value.size() + 1));
        const bool exists = child != value.end();
        std::string pointer = "/";
        if (value.is_array()) {
            pointer += !exists && below(2) == 0 ? "-" : std::to_string(child - value.begin());
        }
        for (const char c : value.is_array() ? "" : exists ? child.key() : key()) {
            pointer += c == '/' ? "~1" : c == '~' ? "~0" : std::string(1, c);
        }
        return exists ? pointer + pointer_into(*child) : pointer;
    }

private:
    std::mt19937 random_;
};

/// Arrays and objects in turn, around `leaf`.
inline Value nested(std::size_t depth, Value leaf) {
    for (std::size_t level = 0; level < depth; ++level) {
        Value outer;
        (level % 2 == 0 ? outer.emplace_back() : outer["k"]) = std::move(leaf);
        leaf = std::move(outer);
    }
    return leaf;
}

} // namespace jsonplug::test
