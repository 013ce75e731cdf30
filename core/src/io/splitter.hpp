#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jsonplug::detail {

/// Finds where strings, comments, arrays and objects end, in text that arrives in pieces. It looks
/// at each byte once, gives the same results wherever the text is cut, and leaves the checking to
/// the parser.
class Splitter {
public:
    struct Options {
        bool knows_comments = false;
        /// Stop where a document seems to break off and the next to begin: at a line break in a
        /// string, or an opening bracket that follows no comma or colon. Otherwise one lost
        /// bracket would make all that follows look like part of that document.
        bool stops_at_damage = false;
    };

    explicit Splitter(Options options) noexcept : options_(options) {}

    /// Takes a character that is outside everything. It may open something.
    void enter(char c) noexcept;
    /// Goes on from `at` until all is closed, or past the damage. Returns where it stopped, which
    /// is the text's size if more is needed. To find damage, `text` must start with the document.
    std::size_t leave(std::string_view text, std::size_t at) noexcept;

    /// The first character from `at` on that is outside everything and `is_wanted`; or the text's
    /// size.
    template <class Test>
    std::size_t find(std::string_view text, std::size_t at, Test is_wanted) noexcept {
        for (;; enter(text[at++])) {
            at = is_outside() ? at : leave(text, at);
            if (at == text.size() || is_wanted(text[at])) {
                return at;
            }
        }
    }

    bool is_outside() const noexcept { return depth_ == 0 && in_ == In::structure; }
    bool is_damaged() const noexcept { return in_ == In::damage; }

private:
    enum class In : std::uint8_t {
        structure,
        string,
        slash,
        line_comment,
        block_comment,
        star,
        damage,
    };

    template <bool StopsAtDamage>
    std::size_t skip_blocks(std::string_view text, std::size_t at) noexcept;
    std::size_t step(std::string_view text, std::size_t at) noexcept;

    Options options_;
    In in_ = In::structure;
    /// The next character follows a backslash.
    bool is_escaped_ = false;
    std::size_t depth_ = 0;
};

inline void Splitter::enter(char c) noexcept {
    if (c == '[' || c == '{') {
        ++depth_;
    } else if (c == '"') {
        in_ = In::string;
    } else if (c == '/' && options_.knows_comments) {
        in_ = In::slash;
    }
}

} // namespace jsonplug::detail
