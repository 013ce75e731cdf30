#pragma once

#include "text/wording.hpp"

#include <jsonplug/value.hpp>

#include <string>
#include <vector>

namespace jsonplug::detail {

/// Walks two values side by side, depth first and without recursion, and knows the path.
class ValuePairs {
public:
    struct Pair {
        const Value* first;
        const Value* second;
    };

    ValuePairs(const Value& first, const Value& second) : pending_{{{&first, &second}}} {}

    bool empty() const noexcept { return pending_.empty(); }

    /// Goes to the pair that was added last.
    Pair next() {
        const Pending step = pending_.back();
        pending_.pop_back();
        path_.resize(step.parent_path_size);
        if (step.parent != nullptr) {
            path_ = path_to(std::move(path_), *step.parent, step.position);
        }
        return step.pair;
    }

    /// Adds children of the present pair. They are named after the child of `parent` at `position`.
    void add(Pair children, const Value& parent, std::size_t position) {
        pending_.push_back({children, &parent, position, path_.size()});
    }

    /// The JSON Pointer of the present pair.
    const std::string& path() const noexcept { return path_; }

    static std::string path_to(std::string path, const Value& parent, std::size_t position) {
        append_to_pointer(path, parent.is_object() ? parent.object().begin()[position].key
                                                   : std::to_string(position));
        return path;
    }

private:
    struct Pending {
        Pair pair;
        const Value* parent = nullptr;
        std::size_t position = 0;
        std::size_t parent_path_size = 0;
    };

    std::vector<Pending> pending_;
    std::string path_;
};

/// The element, or the member's value, at a position.
inline const Value& child_at(const Value& container, std::size_t position) noexcept {
    return container.begin()[static_cast<std::ptrdiff_t>(position)];
}

} // namespace jsonplug::detail
