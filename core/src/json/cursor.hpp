#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// Finds the bytes behind an event, for raw JSON, number text and tags that come late. It runs
/// only when asked and only forward, so all its moves in a document take linear time. It checks
/// nothing: on bad text its answers are harmless, because the parser will refuse that text.
class Cursor {
public:
    void reset(std::string_view text) noexcept {
        text_ = text;
        at_ = 0;
        levels_.clear();
    }

    /// Moves to the value that is child `child_at(level)` of each of `depth` nested containers.
    template <class ChildAt> void seek(std::size_t depth, ChildAt child_at) {
        std::size_t level = 0;
        while (level < depth && level < levels_.size() && levels_[level].child == child_at(level)) {
            ++level;
        }
        for (; level < depth; ++level) {
            move_to_child(level, child_at(level));
        }
    }

    /// The bytes of the value at the cursor.
    std::string_view value() const noexcept;

    // These give the string under `key`, or nothing if that is missing or is no string.
    /// Among the members of the object at the cursor.
    std::optional<std::string_view> tag_inside(std::string_view key);
    /// Among the members after the value at the cursor.
    std::optional<std::string_view> tag_after(std::string_view key);

private:
    struct Level {
        bool is_object;
        std::size_t child;
    };

    void move_to_child(std::size_t level, std::size_t child);
    std::size_t start_of_child(std::size_t separator, bool is_object) const noexcept;
    std::size_t end_of_value(std::size_t at, std::size_t open = 0) const noexcept;
    std::size_t after(std::size_t at) const noexcept;
    std::optional<std::string_view> find_tag(std::size_t separator, std::string_view key);

    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Level> levels_;
    std::string unescaped_;
};

} // namespace jsonplug::detail
