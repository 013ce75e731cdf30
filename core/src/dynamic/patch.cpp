// JSON Patch, RFC 6902.
#include "dynamic/access_errors.hpp"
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
    std::size_t bytes = 0;
    for (std::vector pending{&value}; !pending.empty();) {
        const Value& part = *pending.back();
        pending.pop_back();
        bytes += sizeof(Value);
        if (part.is_string()) {
            bytes += part.string().size();
        } else if (const auto* big = std::get_if<BigInteger>(&part.storage())) {
            bytes += big->digits.size();
        }
        for (auto child = part.begin(); part.is_structured() && child != part.end(); ++child) {
            bytes += part.is_object() ? sizeof(std::string) + child.key().size() : 0;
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
        changes_.reserve(2 * operations);
    }

    void apply(Operation& operation) {
        const Pointer& path = operation.path;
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
            if (at(path) != operation.value) {
                throw Error(ErrorCode::invalid_value, "the test failed: the value is another",
                            path.text(path.size()));
            }
        }
    }

    /// Allocates nothing, since each container still has the room that it had.
    void take_back() noexcept {
        Value taken;
        for (; !changes_.empty(); changes_.pop_back()) {
            Change& change = changes_.back();
            const Pointer& path = *change.path;
            if (change.kind == Change::replaced) {
                taken = std::exchange(at(path), std::move(change.before.value));
                continue;
            }
            Value& parent = parent_of(path);
            const Value::iterator place = parent.begin() + change.position;
            if (change.kind == Change::inserted) {
                taken = std::move(*place);
                parent.erase(place);
                continue;
            }
            if (change.kind == Change::moved_away) {
                change.before.value.swap(taken);
            }
            insert(parent, change.position, change.before);
        }
    }

private:
    struct Change {
        /// What has `moved_away` comes back from the change after it.
        enum : std::uint8_t { inserted, replaced, removed, moved_away } kind;
        const Pointer* path;
        /// Among the parent's children.
        std::ptrdiff_t position = 0;
        Member before{};
    };

    Value& at(const Pointer& path) const { return path.follow(*root_, path.size()); }
    Value& parent_of(const Pointer& path) const { return path.follow(*root_, path.size() - 1); }

    static void insert(Value& parent, std::ptrdiff_t position, Member& member) {
        if (parent.is_array()) {
            parent.insert(parent.begin() + position, std::move(member.value));
        } else {
            parent.object().insert_at(static_cast<std::size_t>(position), std::move(member));
        }
    }

    /// If this throws, `value` is as it was.
    void add(const Pointer& path, Value& value) {
        if (path.size() == 0) {
            return replace(path, *root_, value);
        }
        const std::size_t last = path.size() - 1;
        Value& parent = parent_of(path);
        if (const auto member = parent.find(path.key(last)); member != parent.end()) {
            return replace(path, *member, value);
        }
        const std::size_t size = parent.is_structured() ? parent.size() : 0;
        const auto index = parent.is_object() || path.key(last) == "-" ? size : path.index(last);
        if (parent.is_primitive() || !index || *index > size) {
            throw path.dead_end(last, parent.kind(), size);
        }
        const auto position = static_cast<std::ptrdiff_t>(*index);
        Member place{path.key(last), {}};
        insert(parent, position, place);
        parent.begin()[position] = std::move(value);
        changes_.push_back({Change::inserted, &path, position});
    }

    void replace(const Pointer& path, Value& target, Value& value) {
        changes_.push_back(
            {Change::replaced, &path, 0, {{}, std::exchange(target, std::move(value))}});
    }

    void remove(const Pointer& path) {
        if (path.size() == 0) {
            throw Error(ErrorCode::invalid_value, "the whole value cannot be removed");
        }
        Value& target = at(path);
        Value& parent = parent_of(path);
        const std::string& key = path.key(path.size() - 1);
        const std::ptrdiff_t position =
            parent.is_object() ? parent.find(key) - parent.begin() : &target - &parent.front();
        changes_.push_back({Change::removed, &path, position, {key, std::move(target)}});
        parent.erase(parent.begin() + position);
    }

    void move(const Pointer& from, const Pointer& path) {
        at(from); // It must exist, even if it stays where it is.
        if (!path.starts_with(from)) {
            remove(from);
            Change& removal = changes_.back();
            add(path, removal.before.value);
            removal.kind = Change::moved_away;
        } else if (path.size() > from.size()) {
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
        Value value = source;
        add(path, value);
    }

    Value* root_;
    std::size_t max_copied_bytes_;
    std::size_t copied_bytes_ = 0;
    std::vector<Change> changes_;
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
    } catch (...) {
        patcher.take_back();
        throw;
    }
}

} // namespace jsonplug::detail
