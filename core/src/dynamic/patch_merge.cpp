// JSON Merge Patch, RFC 7396.
#include <jsonplug/patch.hpp>

#include <algorithm>
#include <utility>

namespace jsonplug::detail {
namespace {

/// In one pass, since erasing them one by one would take quadratic time.
void remove_nulled(Value& target, const Object& patch) {
    const auto removes = [&](const Member& member) {
        return member.value.is_null() && target.contains(member.key);
    };
    if (std::ranges::none_of(patch, removes)) {
        return;
    }
    std::vector<Member> kept;
    kept.reserve(target.size());
    for (const auto& [key, value] : target.items()) {
        if (const Value* change = patch.find(key); change == nullptr || !change->is_null()) {
            kept.push_back({key, std::move(value)});
        }
    }
    target = Object::of(std::move(kept));
}

} // namespace

void ApplyMergePatch::operator()(Value& value, Value patch) const {
    for (std::vector pending{std::pair(&value, &patch)}; !pending.empty();) {
        const auto [target, changes] = pending.back();
        pending.pop_back();
        if (!changes->is_object()) {
            *target = std::move(*changes);
            continue;
        }
        if (!target->is_object()) {
            *target = Object();
        }
        remove_nulled(*target, changes->object());
        // Adding a key may move the others, so all are added before any is pointed to.
        for (const auto& [key, change] : changes->items()) {
            if (!change.is_null()) {
                target->emplace(key, nullptr);
            }
        }
        for (const auto& [key, change] : changes->items()) {
            if (!change.is_null()) {
                pending.emplace_back(&target->at(key), &change);
            }
        }
    }
}

} // namespace jsonplug::detail
