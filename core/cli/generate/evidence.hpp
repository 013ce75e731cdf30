#pragma once

#include "generate/survey.hpp"

#include <optional>

// What the objects in the samples suggest: a struct, a map or a union. A wrong guess here gives
// a clumsier type, but never one that fails to read a sample.
namespace jsonplug::generator {

using Places = std::vector<const Place*>;
using Groups = std::vector<const Group*>;

unsigned traits_of(const Places& places);
Places elements_of(const Places& places);
Groups groups_of(const Places& places);

/// One key in several groups.
struct Column {
    std::string_view key;
    std::size_t count = 0;
    Places values{};
};

/// Several groups taken together.
struct Table {
    explicit Table(Groups all);

    const Column* find(std::string_view key) const;
    bool always_has(std::string_view key) const;
    /// The values under all keys.
    Places all_values() const;

    Groups groups;
    /// The number of objects.
    std::size_t count = 0;
    std::vector<Column> columns;
    std::unordered_map<std::string_view, std::size_t> column_numbers;
    Places map_values;
};

/// Whether the keys are data, such as ids, rather than names.
bool is_map(const Table& table);
/// Whether objects at two places should share their type.
bool are_alike(const Table& a, const Table& b);

/// The alternatives of a union.
struct Split {
    std::vector<Table> parts;
    /// If a key selects: that key, and its value for each part. Any further parts lack the key.
    std::optional<std::string_view> tag{};
    std::vector<std::string_view> tag_values{};
};

/// By a tag or else by their keys. Nothing if one struct suits the objects better.
std::optional<Split> find_split(const Table& table);

} // namespace jsonplug::generator
