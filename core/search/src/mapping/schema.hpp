#pragma once

#include "mapping/cell.hpp"
#include "mapping/rounding.hpp"

#include <jsonplug/search/reply.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search::detail {

/// A column of an index, as the server describes it.
struct Attribute {
    enum class Kind : std::uint8_t {
        full_text,
        integer,
        real,
        text,
        json,
        multi_value,
        float_vector,
        other
    };

    std::string name;
    std::string type_name{};
    Kind kind = Kind::full_text;
    /// Of an integer, or of a multi-value's elements.
    Wide lowest = 0;
    Wide highest = 0;

    /// The server counts the words of each field into such a column, with `index_field_lengths`.
    bool is_filled_by_server() const noexcept { return type_name == "tokencount"; }
    /// Throws SearchError if the column would not give the value back.
    void append_literal(std::string& sql, const Cell& cell, Tolerance tolerance) const;
};

struct Schema {
    std::vector<Attribute> attributes;
    bool is_distributed = false;

    /// Takes in one row of DESCRIBE.
    void read(const Row& row);
    const Attribute* find(std::string_view name) const noexcept;
};

/// What an index does with a character of a text.
enum class Indexed : std::uint8_t { not_at_all, in_words, by_itself };
/// By the character's UTF-8.
using Alphabet = std::map<std::string, Indexed, std::less<>>;

} // namespace jsonplug::search::detail
