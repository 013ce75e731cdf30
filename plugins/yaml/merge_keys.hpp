#pragma once

#include "format.hpp"

#include <set>

namespace jsonplug::yaml {

/// Adds the members of a source whose keys are not among `keys` yet.
inline void take_members(const Part& source, std::set<std::string_view>& keys,
                         std::vector<const Part*>& members, SyntaxTree& tree) {
    if (!source.is_object()) {
        throw TextFault{"the merge key << takes an object, or an array of objects", source.begin,
                        JSONPLUG_REFUSAL_TYPE_MISMATCH};
    }
    // A key that the source repeats comes twice, so that it is judged like any other.
    const std::size_t first = members.size();
    for (std::size_t index = 0; index < source.size(); ++index) {
        // Merges inside merges take each key anew at each level.
        tree.count_repeat(source.key(index), source.begin);
        if (!keys.contains(source.key(index).item.view())) {
            Part& key = tree.store(source.key(index));
            key.marks |= merged;
            members.insert(members.end(), {&key, &source.value(index)});
        }
    }
    for (std::size_t at = first; at < members.size(); at += 2) {
        keys.insert(members[at]->item.view());
    }
}

/// Puts what each key `<<` brings in its place. The object's own keys win, and then those of the
/// first source that has them.
inline void resolve_merge_keys(Part& object, SyntaxTree& tree) {
    std::set<std::string_view> keys;
    for (std::size_t index = 0; index < object.size(); ++index) {
        if (!object.key(index).has(merge_key)) {
            keys.insert(object.key(index).item.view());
        }
    }
    std::vector<const Part*> members;
    for (std::size_t index = 0; index < object.size(); ++index) {
        const Part* const value = &object.value(index);
        if (!object.key(index).has(merge_key)) {
            members.insert(members.end(), {&object.key(index), value});
            continue;
        }
        for (const Part* source : value->is_array() ? value->children : std::span(&value, 1)) {
            take_members(*source, keys, members, tree);
        }
    }
    object.children = tree.store(members);
}

} // namespace jsonplug::yaml
