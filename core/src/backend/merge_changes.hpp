#pragma once

#include "backend/merge_place.hpp"

#include <vector>

namespace jsonplug::detail {

/// The value under a map's key, which is added if need be. It throws what the map does.
void* entry_of(const Node& map, void* object, std::string_view key);

/// What a merge is to do. Nothing changes before `apply`, which makes all changes or none.
class MergeChanges {
public:
    MergeChanges(const ReadOptions& options, const Node& type);

    /// Throws Error for a value that the place's type does not take.
    void replace(const MergePlace& at, const Value& value);
    /// Gives a member the value that its absence means.
    void restore(const MergePlace& at, const Field& field);
    /// Gives a pointer its own copy of its target.
    void unshare(const MergePlace& at);
    /// `entry` is the place of the value under `key`. The first throws as `replace` does.
    void add_entry(const MergePlace& map, const MergePlace& entry, const std::string& key,
                   const Value& value);
    void erase_entry(const MergePlace& map, const MergePlace& entry, const std::string& key);
    /// Runs the application's check of a record.
    void check(const MergePlace& record);
    /// `plan` adds the changes of a member, which must leave it as it is if it is immutable.
    void in_member(const MergePlace& at, const Field& field, const std::function<void()>& plan);

    std::size_t count() const noexcept { return changes_.size(); }
    void drop_from(std::size_t first);

    void apply();

private:
    struct Change {
        MergePlace at;
        std::function<void()> make;
    };

    void try_apart(const Node& declared, const Value& value);
    std::function<void()> reading(const MergePlace& at, const Value& value);
    void change_whole(const MergePlace& at, std::function<void()> make);
    void watch(const MergePlace& at, bool is_immutable, const std::function<void()>& plan);
    void keep_old(const MergePlace& at, bool stays = true);

    ReadOptions options_;
    bool has_immutables_;
    std::vector<Change> changes_;
    std::vector<std::function<void()>> undoing_;
    /// Whether anything but a lack of memory can stop `apply`.
    bool may_be_refused_ = false;
};

} // namespace jsonplug::detail
