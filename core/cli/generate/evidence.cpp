#include "generate/evidence.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <span>

namespace jsonplug::generator {
namespace {

/// Integers and reals count as one kind, and null as none.
unsigned kinds_of(const Places& places) {
    const unsigned traits = traits_of(places);
    return (traits & (is_boolean | is_real | is_string | is_list | is_object)) |
           ((traits & is_integer) != 0 ? is_real : 0U);
}

std::size_t count_common_keys(const Table& a, const Table& b) {
    return static_cast<std::size_t>(std::ranges::count_if(
        a.columns, [&](const Column& column) { return b.find(column.key) != nullptr; }));
}

/// Whether the smaller has half of its keys or more in common with the other.
bool overlap(const Table& a, const Table& b) {
    return 2 * count_common_keys(a, b) >= std::min(a.columns.size(), b.columns.size());
}

/// A comparison looks at so few that its cost does not grow with the samples.
template <class Items> Items first_few(const Items& items) {
    return {items.begin(), items.begin() + std::min<std::ptrdiff_t>(std::ssize(items), 8)};
}

bool have_clashing_members(const Table& a, const Table& b, int levels = 2);

/// Whether one type for both would have to be a union.
bool clash(const Places& all_of_a, const Places& all_of_b, int levels) {
    const Places a = first_few(all_of_a);
    const Places b = first_few(all_of_b);
    const unsigned shared = kinds_of(a) & kinds_of(b);
    if (shared == 0) {
        return kinds_of(a) != 0 && kinds_of(b) != 0;
    }
    if (shared == is_list) {
        return clash(elements_of(a), elements_of(b), levels);
    }
    if (shared != is_object || levels == 0) {
        return false;
    }
    const Table first(first_few(groups_of(a)));
    const Table second(first_few(groups_of(b)));
    return !overlap(first, second) || have_clashing_members(first, second, levels - 1);
}

bool have_clashing_members(const Table& a, const Table& b, int levels) {
    return std::ranges::any_of(a.columns, [&](const Column& column) {
        const Column* other = b.find(column.key);
        return other != nullptr && clash(column.values, other->values, levels);
    });
}

bool has_uniform_values(const Table& table) {
    const Places& first = table.columns.front().values;
    return std::has_single_bit(kinds_of(table.all_values())) &&
           std::ranges::none_of(
               table.columns, [&](const Column& column) { return clash(first, column.values, 1); });
}

/// As in "user1", "user2" and "user7".
bool has_numbered_keys(const Table& table) {
    const auto stem = [](std::string_view key) {
        return key.substr(0, key.find_last_not_of("0123456789") + 1);
    };
    return std::ranges::all_of(table.columns, [&](const Column& column) {
        return stem(column.key) == stem(table.columns.front().key);
    });
}

/// The objects by the values of one key, if all have it and its values are few.
std::optional<Split> split_by_tag(const Table& table, const Column& column) {
    constexpr std::size_t most_alternatives = 200;
    const unsigned traits = traits_of(column.values) & ~unsigned{is_negative};
    if (column.key.empty() || column.count < table.count ||
        (traits != is_string && (traits != is_integer || !is_called_like_tag(column.key)))) {
        return std::nullopt;
    }
    Split split{.parts = {}, .tag = column.key};
    std::vector<Groups> parts;
    for (const Group* group : table.groups) {
        const Key& key = *group->keys_by_text.at(column.key);
        if (!key.may_be_tag) {
            return std::nullopt;
        }
        for (const std::string& tag : key.tags) {
            const auto index = static_cast<std::size_t>(std::ranges::find(split.tag_values, tag) -
                                                        split.tag_values.begin());
            if (index == most_alternatives) {
                return std::nullopt;
            }
            if (index == parts.size()) {
                split.tag_values.emplace_back(tag);
                parts.emplace_back();
            }
            parts[index].push_back(group);
        }
    }
    for (Groups& part : parts) {
        split.parts.emplace_back(std::move(part));
    }
    return split;
}

/// The keys that are optional in the whole, and in each part either required or unknown.
std::vector<std::string_view> explained_keys(const Table& table, const Split& split) {
    std::vector<std::string_view> keys;
    for (const Column& column : table.columns) {
        if (column.count < table.count && std::ranges::all_of(
                                              split.parts,
                                              [&](const Table& part) {
                                                  return part.always_has(column.key) ||
                                                         part.find(column.key) == nullptr;
                                              })) {
            keys.push_back(column.key);
        }
    }
    return keys;
}

/// Not an id, a time or a sentence.
bool looks_like_word(std::string_view text) {
    return text.find(' ') == std::string_view::npos &&
           std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; }) <= 2;
}

/// How much a split tells about the objects; 0 if it may be chance.
std::size_t worth_of_tag(const Table& table, const Split& split) {
    const std::vector<std::string_view> explained = explained_keys(table, split);
    std::set<std::vector<bool>> patterns;
    std::size_t clashes = 0;
    for (const Table& part : split.parts) {
        std::vector<bool> pattern;
        pattern.reserve(explained.size());
        for (const std::string_view key : explained) {
            pattern.push_back(part.always_has(key));
        }
        patterns.insert(pattern);
        clashes += have_clashing_members(split.parts.front(), part) ? 1U : 0U;
    }
    // Many tags with few patterns would give many structs that are the same.
    const bool explains = !explained.empty() && split.parts.size() <= 4 * patterns.size();
    const std::size_t differences = explained.size() + clashes;
    // A value that only a few objects have explains any optional key.
    const bool is_frequent = table.count >= 8 * split.parts.size();
    if (is_called_like_tag(*split.tag)) {
        const bool are_many =
            2 * differences + 2 >= split.parts.size() && 8 * differences >= table.columns.size();
        return (explains || clashes > 0) && (is_frequent || are_many) ? 2 * differences + 1 : 0;
    }
    // Any other key must repeat its words, and each side must have something of its own.
    const bool is_clear = table.count >= 2 * split.parts.size() &&
                          (is_frequent || 4 * explained.size() >= table.columns.size()) &&
                          std::ranges::all_of(split.tag_values, looks_like_word) &&
                          !patterns.contains(std::vector<bool>(explained.size(), true));
    return explains && is_clear ? 2 * explained.size() : 0;
}

/// Each part requires a key that each other part lacks, so that an object fits only its own.
std::optional<Split> split_by_keys(const Table& table) {
    constexpr std::size_t most_alternatives = 16;
    std::vector<Table> first_members;
    std::vector<Groups> parts;
    for (const Group* group : table.groups) {
        Table alone({group});
        const auto index = static_cast<std::size_t>(
            std::ranges::find_if(first_members,
                                 [&](const Table& first) { return overlap(alone, first); }) -
            first_members.begin());
        if (index == most_alternatives) {
            return std::nullopt;
        }
        if (index == parts.size()) {
            first_members.push_back(std::move(alone));
            parts.emplace_back();
        }
        parts[index].push_back(group);
    }
    Split split;
    for (Groups& part : parts) {
        split.parts.emplace_back(std::move(part));
    }
    for (const Table& part : split.parts) {
        for (const Table& other : split.parts) {
            const auto sets_apart = [&](const Column& column) {
                return column.count == part.count && other.find(column.key) == nullptr;
            };
            if (&part != &other && std::ranges::none_of(part.columns, sets_apart)) {
                return std::nullopt;
            }
        }
    }
    return parts.size() > 1 ? std::optional(std::move(split)) : std::nullopt;
}

std::optional<Split> best_split_by_tag(const Table& table) {
    std::optional<Split> best;
    std::size_t best_worth = 0;
    for (const Column& column : table.columns) {
        auto split = split_by_tag(table, column);
        const std::size_t worth =
            split && split->parts.size() > 1 ? worth_of_tag(table, *split) : 0;
        if (worth > best_worth) {
            best = std::move(split);
            best_worth = worth;
        }
    }
    return best;
}

/// By a tag that most of the objects have. The others follow, as one part or by their keys.
std::optional<Split> split_by_common_tag(const Table& table) {
    constexpr std::size_t most_tries = 8;
    std::size_t tries = 0;
    for (const Column& column : table.columns) {
        if (column.count == table.count || 2 * column.count <= table.count ||
            ++tries > most_tries) {
            continue;
        }
        Groups with;
        Groups without;
        for (const Group* group : table.groups) {
            (group->keys_by_text.contains(column.key) ? with : without).push_back(group);
        }
        auto split = best_split_by_tag(Table(with));
        if (split && split->tag == column.key) {
            Table rest(without);
            auto others = split_by_keys(rest);
            for (Table& part : others ? std::span(others->parts) : std::span(&rest, 1)) {
                split->parts.push_back(std::move(part));
            }
            return split;
        }
    }
    return std::nullopt;
}

} // namespace

unsigned traits_of(const Places& places) {
    unsigned traits = 0;
    for (const Place* place : places) {
        traits |= place->traits;
    }
    return traits;
}

Places elements_of(const Places& places) {
    Places elements;
    for (const Place* place : places) {
        if (place->elements != nullptr) {
            elements.push_back(place->elements);
        }
    }
    return elements;
}

Groups groups_of(const Places& places) {
    Groups groups;
    for (const Place* place : places) {
        groups.insert(groups.end(), place->groups.begin(), place->groups.end());
    }
    return groups;
}

Table::Table(Groups all) : groups(std::move(all)) {
    std::ranges::sort(groups, {}, &Group::number);
    for (const Group* group : groups) {
        count += group->count;
        for (const Key* key : group->keys) {
            const auto [entry, is_new] = column_numbers.emplace(key->text, columns.size());
            Column& column =
                is_new ? columns.emplace_back(Column{key->text}) : columns[entry->second];
            column.count += key->count;
            column.values.push_back(&key->values);
        }
        if (group->map_values != nullptr) {
            map_values.push_back(group->map_values);
        }
    }
}

const Column* Table::find(std::string_view key) const {
    const auto found = column_numbers.find(key);
    return found == column_numbers.end() ? nullptr : &columns[found->second];
}

bool Table::always_has(std::string_view key) const {
    const Column* column = find(key);
    return column != nullptr && column->count == count;
}

Places Table::all_values() const {
    Places values = map_values;
    for (const Column& column : columns) {
        values.insert(values.end(), column.values.begin(), column.values.end());
    }
    return values;
}

bool is_map(const Table& table) {
    const std::size_t keys = table.columns.size();
    if (keys == 0 || !table.map_values.empty()) {
        return true;
    }
    if (keys < 3 || !has_uniform_values(table)) {
        return false;
    }
    std::size_t uses = 0;
    for (const Column& column : table.columns) {
        uses += column.count;
    }
    const bool keys_come_and_go = 3 * uses <= keys * table.count;
    const bool holds_objects = kinds_of(table.all_values()) == is_object;
    if (has_numbered_keys(table)) {
        return holds_objects || 3 * uses <= 2 * keys * table.count;
    }
    const bool has_steady_key = std::ranges::count(table.columns, table.count, &Column::count) > 0;
    return keys >= 8 && (holds_objects || (keys_come_and_go && (keys >= 32 || !has_steady_key)));
}

bool are_alike(const Table& a, const Table& b) {
    const std::size_t common = count_common_keys(a, b);
    const std::size_t all = a.columns.size() + b.columns.size() - common;
    if (common == all || (common >= 5 && 4 * common >= 3 * all)) {
        return !have_clashing_members(a, b);
    }
    // Each of two places may show only some alternatives of a union.
    for (const Group* group : first_few(a.groups)) {
        const auto twin = std::ranges::find(b.groups, group->signature, &Group::signature);
        if (group->has_tag && group->keys.size() > 1 && twin != b.groups.end()) {
            return !have_clashing_members(Table({group}), Table({*twin}));
        }
    }
    return false;
}

std::optional<Split> find_split(const Table& table) {
    if (table.groups.size() < 2) {
        return std::nullopt;
    }
    auto split = best_split_by_tag(table);
    if (!split) {
        split = split_by_common_tag(table);
    }
    return split ? split : split_by_keys(table);
}

} // namespace jsonplug::generator
