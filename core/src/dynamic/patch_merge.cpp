// JSON Merge Patch, RFC 7396.
#include <jsonplug/patch.hpp>

#include <algorithm>
#include <deque>
#include <utility>

namespace jsonplug::detail {
namespace {

/// Does all that needs memory before it overwrites anything, so that a failure changes nothing.
class Merger {
public:
    /// Adds the new keys, and notes the other changes. It takes the patch's values.
    void prepare(Value& root, Value& patch) {
        for (std::vector pending{std::pair(&root, &patch)}; !pending.empty();) {
            auto [target, changes] = pending.back();
            pending.pop_back();
            if (!changes->is_object()) {
                replacements_.push_back({target, std::move(*changes)});
                continue;
            }
            if (!target->is_object()) {
                replacements_.push_back({target, Object()});
                target = &replacements_.back().value;
            }
            // Adding a key may move the others, so all are added before any is pointed to.
            add_keys(target->object(), changes->object());
            note_removals(*target, changes->object());
            for (const auto& [key, change] : changes->items()) {
                if (!change.is_null()) {
                    pending.emplace_back(&target->at(key), &change);
                }
            }
        }
    }

    // Both go from the inside out, so that nothing moves while it is still pointed to.

    void commit() noexcept {
        for (; !replacements_.empty(); replacements_.pop_back()) {
            Replacement& step = replacements_.back();
            if (step.takes_members) {
                for (const auto& [key, value] : step.value.items()) {
                    value = std::move(step.target->at(key));
                }
            }
            *step.target = std::move(step.value);
        }
    }

    void take_back() noexcept {
        for (; !growths_.empty(); growths_.pop_back()) {
            const auto [object, old_size] = growths_.back();
            object->erase_at(old_size, object->size() - old_size);
        }
    }

private:
    struct Replacement {
        Value* target;
        Value value;
        /// `value` has only the keys that stay, and gets their values from the target.
        bool takes_members = false;
    };
    struct Growth {
        Object* object;
        std::size_t old_size;
    };

    void add_keys(Object& target, const Object& changes) {
        growths_.push_back({&target, target.size()});
        for (const auto& [key, change] : changes) {
            if (!change.is_null()) {
                target[key];
            }
        }
    }

    /// All at once, since erasing them one by one would take quadratic time.
    void note_removals(Value& target, const Object& changes) {
        const auto removes = [&](const Member& change) {
            return change.value.is_null() && target.contains(change.key);
        };
        if (std::ranges::none_of(changes, removes)) {
            return;
        }
        std::vector<Member> kept;
        kept.reserve(target.size());
        for (const Member& member : target.object()) {
            const Value* change = changes.find(member.key);
            if (change == nullptr || !change->is_null()) {
                kept.push_back({member.key, {}});
            }
        }
        replacements_.push_back({&target, Object::of(std::move(kept)), true});
    }

    std::deque<Replacement> replacements_;
    std::vector<Growth> growths_;
};

} // namespace

void ApplyMergePatch::operator()(Value& value, Value patch) const {
    Merger merger;
    try {
        merger.prepare(value, patch);
    } catch (...) {
        merger.take_back();
        throw;
    }
    merger.commit();
}

} // namespace jsonplug::detail
