// JSON Patch, RFC 6902.
#include "dynamic/access_errors.hpp"
#include "dynamic/patch_shifts.hpp"
#include "dynamic/pointer.hpp"
#include "text/wording.hpp"

#include <jsonplug/patch.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace jsonplug::detail {
namespace {

enum class Verb : std::uint8_t { add, remove, replace, move, copy, test };
constexpr std::array<std::string_view, 6> verb_names{"add",  "remove", "replace",
                                                     "move", "copy",   "test"};

/// It owns its parts, because the patch may lie inside the value that it changes.
struct Operation {
    Verb verb;
    Pointer path;
    Pointer from{""};
    Value value{};
};

const std::string& text_under(std::string_view key, const Value& operation) {
    const Value& member = operation.at(key);
    if (!member.is_string()) {
        throw wrong_kind("a string as " + in_quotes(key), member.kind());
    }
    return member.string();
}

Operation read_operation(const Value& source) {
    const std::string& name = text_under("op", source);
    const auto known = std::ranges::find(verb_names, name);
    if (known == verb_names.end()) {
        throw Error(ErrorCode::unknown_value,
                    "expected " + one_of_quoted(verb_names) + ", found " + in_quotes(name));
    }
    Operation operation{static_cast<Verb>(known - verb_names.begin()),
                        Pointer(text_under("path", source))};
    if (operation.verb == Verb::move || operation.verb == Verb::copy) {
        operation.from = Pointer(text_under("from", source));
    } else if (operation.verb != Verb::remove) {
        operation.value = source.at("value");
    }
    return operation;
}

/// About the bytes that a copy of the value takes.
std::size_t memory_of(const Value& value) {
    // Its key, and at most four places in the index.
    constexpr std::size_t member_bytes = sizeof(std::string) + 4 * sizeof(std::uint32_t);
    std::size_t bytes = 0;
    for (std::vector pending{&value}; !pending.empty();) {
        const Value& part = *pending.back();
        pending.pop_back();
        bytes += sizeof(Value);
        if (part.is_string()) {
            bytes += part.string().size();
        } else if (const auto* big = std::get_if<BigInteger>(&part.storage())) {
            bytes += big->digits.size();
        } else if (const auto* decimal = std::get_if<Decimal>(&part.storage())) {
            bytes += decimal->digits.size();
        }
        for (auto child = part.begin(); part.is_structured() && child != part.end(); ++child) {
            bytes += part.is_object() ? member_bytes + child.key().size() : 0;
            pending.push_back(&*child);
        }
    }
    return bytes;
}

/// Changes a value in place, and notes how to take each change back. So a patch costs what it
/// touches, and not a copy of the whole value.
class Patcher {
public:
    Patcher(Value& root, std::size_t operations, std::size_t max_copied_bytes)
        : root_(&root), max_copied_bytes_(max_copied_bytes) {
        // Noting a change that has been made must not fail.
        changes_.reserve(3 * operations);
    }

    void apply(Operation& operation) {
        const Pointer& path = operation.path;
        require_few_shifts(path);
        switch (operation.verb) {
        case Verb::add:
            return add(path, operation.value);
        case Verb::remove:
            return remove(path);
        case Verb::replace:
            return replace(path, at(path), operation.value);
        case Verb::move:
            return move(operation.from, path);
        case Verb::copy:
            return copy(at(operation.from), path);
        case Verb::test:
            return test(path, operation.value);
        }
    }

    /// After the last operation. If it throws, the changes can still be taken back.
    void finish() {
        gap_.close();
        if (has_holes_) {
            Holes::erase_all(*root_);
        }
    }

    /// Allocates nothing, since each container still has the room that it had.
    void take_back() noexcept {
        Value taken;
        for (; !changes_.empty(); changes_.pop_back()) {
            Change& change = changes_.back();
            const Pointer& path = *change.path;
            if (change.has_moved_away) {
                change.before.value.swap(taken);
            }
            if (change.kind == Change::replaced) {
                gap_.close();
                taken = std::exchange(path.follow(*root_), std::move(change.before.value));
            } else if (change.kind == Change::inserted) {
                taken = take(parent_of(path), change.position);
            } else {
                insert(parent_of(path), change.position, change.before);
            }
        }
        gap_.close();
    }

private:
    /// Past so many shifted members, removed ones become holes. Erasing those takes a look at the
    /// whole value, which a short patch is spared.
    static constexpr std::size_t member_shifts_before_holes = 65536;

    struct Change {
        enum : std::uint8_t { inserted, replaced, removed } kind;
        const Pointer* path;
        /// Among the parent's children.
        std::size_t position = 0;
        Member before{};
        /// What was here comes back from a change after this one.
        bool has_moved_away = false;
    };

    /// Changes all over a long array take quadratic time even with a gap.
    void require_few_shifts(const Pointer& path) const {
        constexpr std::size_t shifts_per_byte = 4;
        // Who forbids copies does not mean to forbid ordinary changes.
        const std::size_t bytes = std::max(max_copied_bytes_, std::size_t{1} << 20U);
        if ((gap_.shifts() + member_shifts_) / shifts_per_byte > bytes) {
            throw Error(ErrorCode::too_large,
                        "the patch shifts more than the limit of " +
                            std::to_string(shifts_per_byte * bytes) + " values to other places",
                        path.text(path.size()));
        }
    }

    Value& follow(const Pointer& path, std::size_t steps) const {
        const Value* value = root_;
        for (std::size_t step = 0; step < steps; ++step) {
            const Value* child = path.child(*value, step);
            if (child == nullptr || Holes::is_one(*child)) {
                throw dead_end(path, step, *value);
            }
            value = child;
        }
        return const_cast<Value&>(*value);
    }

    Error dead_end(const Pointer& path, std::size_t step, const Value& parent) const {
        return path.dead_end(step, parent.kind(),
                             parent.is_array() ? gap_.size_of(parent.array()) : 0);
    }

    Value& at(const Pointer& path) {
        gap_.close();
        return follow(path, path.size());
    }

    /// If that is an array, it may have the gap.
    Value& parent_of(const Pointer& path) {
        if (const Pointer* latest = std::exchange(latest_path_, &path);
            latest != nullptr && !path.has_parent_of(*latest)) {
            gap_.close();
        }
        return follow(path, path.size() - 1);
    }

    void insert(Value& parent, std::size_t position, Member& member) {
        if (parent.is_array()) {
            gap_.insert(parent.array(), position, member.value);
        } else {
            parent.object().insert_at(position, std::move(member));
        }
    }

    Value take(Value& parent, std::size_t position) {
        if (parent.is_array()) {
            return gap_.take(parent.array(), position);
        }
        Value value = std::move(parent.begin()[static_cast<std::ptrdiff_t>(position)]);
        parent.object().erase_at(position);
        member_shifts_ += parent.size() - position;
        return value;
    }

    /// If this throws, `value` is as it was.
    void add(const Pointer& path, Value& value) {
        if (path.size() == 0) {
            return replace(path, at(path), value);
        }
        const std::size_t last = path.size() - 1;
        const std::string& key = path.key(last);
        Value& parent = parent_of(path);
        if (parent.is_object()) {
            if (Value* member = parent.object().find(key)) {
                if (!Holes::is_one(*member)) {
                    return replace(path, *member, value);
                }
                erase(path, parent, parent.object().position_of(key));
            }
            parent[key].swap(value);
            changes_.push_back({Change::inserted, &path, parent.size() - 1});
            return;
        }
        const std::size_t size = parent.is_array() ? gap_.size_of(parent.array()) : 0;
        const auto index = key == "-" ? size : path.index(last);
        if (!parent.is_array() || !index || *index > size) {
            throw dead_end(path, last, parent);
        }
        gap_.insert(parent.array(), *index, value);
        changes_.push_back({Change::inserted, &path, *index});
    }

    void replace(const Pointer& path, Value& target, Value& value) {
        changes_.push_back(
            {Change::replaced, &path, 0, {{}, std::exchange(target, std::move(value))}});
    }

    void erase(const Pointer& path, Value& parent, std::size_t position) {
        Member before{path.key(path.size() - 1), {}};
        before.value = take(parent, position);
        changes_.push_back({Change::removed, &path, position, std::move(before)});
    }

    void remove(const Pointer& path) {
        if (path.size() == 0) {
            throw Error(ErrorCode::invalid_value, "the whole value cannot be removed");
        }
        const std::size_t last = path.size() - 1;
        Value& parent = parent_of(path);
        if (parent.is_array()) {
            const auto index = path.index(last);
            if (!index || *index >= gap_.size_of(parent.array())) {
                throw dead_end(path, last, parent);
            }
            return erase(path, parent, *index);
        }
        Value& target = at(path);
        if (member_shifts_ < member_shifts_before_holes) {
            return erase(path, parent, parent.object().position_of(path.key(last)));
        }
        Value hole = Holes::make();
        replace(path, target, hole);
        has_holes_ = true;
    }

    void test(const Pointer& path, const Value& expected) {
        const Value& found = at(path);
        // The holes in it are work that the patch's size does not show.
        member_shifts_ += has_holes_ ? memory_of(found) / sizeof(Value) : 0;
        if (has_holes_ ? copy_of(found) != expected : found != expected) {
            throw Error(ErrorCode::invalid_value, "the test failed: the value is another",
                        path.text(path.size()));
        }
    }

    Value copy_of(const Value& source) const {
        Value value = source;
        if (has_holes_) {
            Holes::erase_all(value);
        }
        return value;
    }

    void move(const Pointer& from, const Pointer& path) {
        if (!path.starts_with(from)) {
            remove(from);
            Change& removal = changes_.back();
            add(path, removal.before.value);
            removal.has_moved_away = true;
            return;
        }
        at(from); // It must exist, even if it stays where it is.
        if (path.size() > from.size()) {
            throw Error(ErrorCode::invalid_value, "a value cannot be moved into itself",
                        from.text(from.size()));
        }
    }

    void copy(const Value& source, const Pointer& path) {
        copied_bytes_ += memory_of(source);
        if (copied_bytes_ > max_copied_bytes_) {
            throw Error(ErrorCode::too_large,
                        "the patch copies more than the limit of " +
                            std::to_string(max_copied_bytes_) + " bytes",
                        path.text(path.size()));
        }
        Value value = copy_of(source);
        add(path, value);
    }

    Value* root_;
    std::size_t max_copied_bytes_;
    std::size_t copied_bytes_ = 0;
    std::vector<Change> changes_;
    Gap gap_;
    const Pointer* latest_path_ = nullptr;
    std::size_t member_shifts_ = 0;
    bool has_holes_ = false;
};

/// Calls `work` with each index, and puts the index into its errors.
template <class Work> void for_each_operation(std::size_t count, Work work) {
    for (std::size_t index = 0; index < count; ++index) {
        try {
            work(index);
        } catch (const Error& error) {
            throw Error(error.code,
                        "operation " + std::to_string(index) + " of the patch: " + error.reason,
                        error.path);
        }
    }
}

} // namespace

void ApplyPatch::operator()(Value& value, const Value& patch, std::size_t max_copied_bytes) const {
    if (!patch.is_array()) {
        throw wrong_kind("a JSON Patch, which is an array of operations", patch.kind());
    }
    std::vector<Operation> operations;
    for_each_operation(patch.size(),
                       [&](std::size_t i) { operations.push_back(read_operation(patch[i])); });
    Patcher patcher(value, operations.size(), max_copied_bytes);
    try {
        for_each_operation(operations.size(), [&](std::size_t i) { patcher.apply(operations[i]); });
        patcher.finish();
    } catch (...) {
        patcher.take_back();
        throw;
    }
}

} // namespace jsonplug::detail
