#pragma once

#include <jsonplug/codec/functions.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The parts of a query with their C++ types erased. The library turns them into SphinxQL.
namespace jsonplug::search::detail {

struct Step {
    enum class Kind : std::uint8_t { member, key, element };

    Kind kind = Kind::member;
    /// A member's offset, or an element's index.
    std::size_t number = 0;
    std::string key{};
    /// Of a member. A flattened struct has the offset of its first field, but not its type.
    std::string_view type_name{};
    std::size_t size = 0;

    friend bool operator==(const Step&, const Step&) = default;
};

/// A member of a document, and a place inside its JSON.
struct Path {
    Step member{};
    std::vector<Step> inside{};
    /// What the caller says is there, where no descriptor does.
    const codec::Node* stated_type = nullptr;
};

struct Operand {
    std::shared_ptr<const void> object;
    /// Null if the object has the type of the member that it is compared with or assigned to.
    const codec::Node* type = nullptr;
    /// The member is a plain number, and this is another number that its type does not hold.
    bool is_unconverted = false;
    /// The name of the object's type.
    std::string_view type_name{};
};

struct Predicate {
    enum class Kind : std::uint8_t {
        one_of,
        less,
        at_most,
        greater,
        at_least,
        contains,
        exists,
        both,
        either,
        negation,
    };

    Kind kind;
    Path path{};
    std::vector<Operand> operands{};
    std::vector<Predicate> parts{};
};

struct Term {
    enum class Kind : std::uint8_t { path, weight, count, group_key, sum, min, max, average, raw };

    Kind kind;
    Path path{};
    std::string sql{};
};

struct Change {
    Path path;
    Operand value;
};

} // namespace jsonplug::search::detail
