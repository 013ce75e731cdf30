#pragma once

#include "generate/outline.hpp"
#include "generate/steering.hpp"

#include <deque>
#include <limits>
#include <unordered_map>

// What the samples have at each place. It grows with their variety, and not with their number.
namespace jsonplug::generator {

struct Group;

/// All values that stood at one place, such as the elements of the lists under one key.
struct Place {
    /// Those of all values together.
    unsigned traits = 0;
    std::size_t lists = 0;
    std::size_t shortest_list = std::numeric_limits<std::size_t>::max();
    std::size_t longest_list = 0;
    Place* elements = nullptr;
    std::vector<Group*> groups;
};

/// One key of a group's objects.
struct Key {
    std::string text;
    /// The objects that have it, and the number of the latest.
    std::size_t count = 0;
    std::size_t latest_object = 0;
    Place values{};
    /// Its strings or integers, for as long as they are few enough to be tags.
    std::vector<std::string> tags{};
    bool may_be_tag = true;
};

/// Objects at one place that have the same keys and the same tag. Only when all samples are in is
/// it decided which groups make one struct.
struct Group {
    /// Groups count from 0 in the order in which they came.
    std::size_t number = 0;
    /// A hash of the keys and tags. Where a place has too many, a group takes various objects.
    std::uint64_t signature = 0;
    bool has_tag = false;
    std::size_t count = 0;
    std::vector<Key*> keys{};
    std::unordered_map<std::string_view, Key*> keys_by_text{};
    /// The values of keys that are data rather than names.
    Place* map_values = nullptr;
};

/// Whether a key is called as tags usually are: "type", "event_kind", "op".
bool is_called_like_tag(std::string_view key);

class Survey {
public:
    /// The objects at these paths are maps, whatever their keys.
    explicit Survey(std::vector<Path> maps) : maps_(std::move(maps)) {}

    void add(const Outline& sample) { add_at(root_, sample, sample.root()); }
    /// For a list that is read piece by piece.
    void add_element(const Outline& element);

    const Place& root() const noexcept { return root_; }
    std::size_t group_count() const noexcept { return groups_.size(); }

private:
    using Node = Outline::Node;

    void add_at(Place& place, const Outline& sample, const Node& node);
    void add_under(std::string_view key, Place& place, const Outline& sample, const Node& node);
    void add_object(Place& place, const Outline& sample, const Node& object);
    Group* find_group(Place& place, std::uint64_t signature, std::size_t most_groups_here);
    Key* find_key(Group& group, std::string_view text);
    Place& made(Place*& place);

    std::vector<Path> maps_;
    /// Those that lead to the value at hand.
    std::vector<std::string_view> open_keys_;
    Place root_;
    std::deque<Place> places_;
    std::deque<Group> groups_;
    std::deque<Key> keys_;
};

} // namespace jsonplug::generator
