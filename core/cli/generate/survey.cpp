#include "generate/survey.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jsonplug::generator {
namespace {

/// Beyond this many at one place, objects are grouped by their tags alone, and then not at all.
constexpr std::size_t most_groups = 256;
/// Beyond this many in all, likewise. So memory is bounded, however much the samples vary.
constexpr std::size_t most_keys = 100'000;
constexpr std::size_t most_tags_in_group = 16;

constexpr std::uint64_t signature_of_maps = 1;
constexpr std::uint64_t signature_of_the_rest = 2;

/// A number, a date, a hash, a path or an address.
bool looks_like_id(std::string_view key) {
    const auto digits = static_cast<std::size_t>(
        std::ranges::count_if(key, [](char c) { return c >= '0' && c <= '9'; }));
    const bool is_number = digits > 0 && digits + (key.starts_with('-') ? 1 : 0) == key.size();
    return is_number || digits >= 4 || key.find('/') != std::string_view::npos ||
           key.find('@', 1) != std::string_view::npos;
}

void note_tag(Key& key, unsigned traits, std::string_view text) {
    const bool is_other_kind = (key.values.traits & ~(traits | is_negative)) != 0;
    const bool is_known = std::ranges::count(key.tags, text) > 0;
    if (text.empty() || text == "-0" || is_other_kind || (traits & exceeds_double) != 0 ||
        (traits & exceeds_64_bits) != 0 || (!is_known && key.tags.size() == most_tags_in_group)) {
        key.may_be_tag = false;
        key.tags = std::vector<std::string>();
    } else if (!is_known) {
        key.tags.emplace_back(text);
    }
}

} // namespace

bool is_called_like_tag(std::string_view key) {
    constexpr auto names = std::to_array<std::string_view>(
        {"action", "class", "cmd", "command", "discriminator", "event", "method", "op", "opcode",
         "tag", "typename", "variant"});
    key.remove_prefix(std::min(key.find_first_not_of("_$@"), key.size()));
    return key.ends_with("type") || key.ends_with("Type") || key.ends_with("kind") ||
           key.ends_with("Kind") || std::ranges::binary_search(names, key);
}

Place& Survey::made(Place*& place) {
    return *(place = place != nullptr ? place : &places_.emplace_back());
}

void Survey::add_element(const Outline& element) {
    root_.traits |= is_list;
    root_.shortest_list = 0;
    add_under("*", made(root_.elements), element, element.root());
}

void Survey::add_under(std::string_view key, Place& place, const Outline& sample,
                       const Node& node) {
    open_keys_.push_back(key);
    add_at(place, sample, node);
    open_keys_.pop_back();
}

void Survey::add_at(Place& place, const Outline& sample, const Node& node) {
    place.traits |= node.traits;
    if (node.traits == is_object) {
        add_object(place, sample, node);
    } else if (node.traits == is_list) {
        std::size_t length = 0;
        for (const Node* each = node.first_child(); each != node.next(); each = each->next()) {
            add_under("*", made(place.elements), sample, *each);
            ++length;
        }
        ++place.lists;
        place.shortest_list = std::min(place.shortest_list, length);
        place.longest_list = std::max(place.longest_list, length);
    }
}

void Survey::add_object(Place& place, const Outline& sample, const Node& object) {
    constexpr std::hash<std::string_view> hash;
    std::uint64_t keys_hash = 0;
    std::uint64_t tags_hash = 0;
    std::size_t size = 0;
    bool has_only_ids = true;
    for (const Node* each = object.first_child(); each != object.next(); each = each->next()) {
        const std::string_view key = sample.key(*each);
        keys_hash += hash(key);
        if (!sample.text(*each).empty() && is_called_like_tag(key)) {
            tags_hash += hash(key) * (hash(sample.text(*each)) | 1U);
        }
        has_only_ids = has_only_ids && looks_like_id(key);
        ++size;
    }

    const bool is_map =
        size > most_members || (size > 0 && has_only_ids) ||
        std::ranges::any_of(maps_, [&](const Path& path) { return path.matches(open_keys_); });
    const bool has_room = keys_.size() < most_keys;
    Group* group = is_map ? find_group(place, signature_of_maps, SIZE_MAX)
                          : find_group(place, keys_hash + tags_hash, has_room ? most_groups : 0);
    if (group == nullptr && tags_hash != 0) {
        group = find_group(place, tags_hash, keys_.size() < 2 * most_keys ? 2 * most_groups : 0);
    }
    if (group == nullptr) {
        group = find_group(place, signature_of_the_rest, SIZE_MAX);
    } else {
        group->has_tag = tags_hash != 0 && !is_map;
    }

    const std::size_t number = ++group->count;
    for (const Node* each = object.first_child(); each != object.next(); each = each->next()) {
        Key* key = is_map ? nullptr : find_key(*group, sample.key(*each));
        if (key == nullptr) {
            add_under(sample.key(*each), made(group->map_values), sample, *each);
            continue;
        }
        const bool is_repeated = std::exchange(key->latest_object, number) == number;
        key->count += is_repeated ? 0 : 1;
        if (key->may_be_tag) {
            note_tag(*key, each->traits, is_repeated ? "" : sample.text(*each));
        }
        add_under(key->text, key->values, sample, *each);
    }
}

Group* Survey::find_group(Place& place, std::uint64_t signature, std::size_t most_groups_here) {
    const auto found = std::ranges::find(place.groups, signature, &Group::signature);
    if (found != place.groups.end()) {
        return *found;
    }
    if (place.groups.size() >= most_groups_here) {
        return nullptr;
    }
    return place.groups.emplace_back(
        &groups_.emplace_back(Group{.number = groups_.size(), .signature = signature}));
}

Key* Survey::find_key(Group& group, std::string_view text) {
    if (const auto found = group.keys_by_text.find(text); found != group.keys_by_text.end()) {
        return found->second;
    }
    if (group.keys.size() >= most_members) {
        return nullptr;
    }
    Key* key = group.keys.emplace_back(&keys_.emplace_back(Key{.text = std::string(text)}));
    group.keys_by_text.emplace(key->text, key);
    return key;
}

} // namespace jsonplug::generator
