#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jsonplug::detail {

/// Finds the punctuation of a top-level array in text that arrives in pieces. It knows strings,
/// comments and nesting, and leaves all checking to the parser.
class ArraySplitter {
public:
    explicit ArraySplitter(bool knows_comments) noexcept : knows_comments_(knows_comments) {}

    /// The first of `wanted` in the piece that is in no string, comment, array or object; or npos.
    /// The next call goes on after it.
    std::size_t find(std::string_view piece, std::string_view wanted) noexcept {
        for (std::size_t at = 0; at < piece.size(); ++at) {
            const char c = piece[at];
            if (!is_structure(c)) {
                continue;
            }
            if (depth_ == 0 && wanted.find(c) != std::string_view::npos) {
                return at;
            }
            depth_ += c == '[' || c == '{' ? 1 : 0;
            depth_ -= depth_ > 0 && (c == ']' || c == '}') ? 1 : 0;
        }
        return std::string_view::npos;
    }

private:
    enum class In : std::uint8_t {
        structure,
        string,
        escape,
        slash,
        line_comment,
        block_comment,
        star
    };

    bool is_structure(char c) noexcept {
        switch (in_) {
        case In::string:
            in_ = c == '"' ? In::structure : c == '\\' ? In::escape : in_;
            return false;
        case In::escape:
            in_ = In::string;
            return false;
        case In::line_comment:
            in_ = c == '\n' || c == '\r' ? In::structure : in_;
            return false;
        case In::block_comment:
            in_ = c == '*' ? In::star : in_;
            return false;
        case In::star:
            in_ = c == '/' ? In::structure : c == '*' ? in_ : In::block_comment;
            return false;
        default:
            if (in_ == In::slash && (c == '/' || c == '*')) {
                in_ = c == '/' ? In::line_comment : In::block_comment;
            } else {
                in_ = c == '"'                      ? In::string
                      : c == '/' && knows_comments_ ? In::slash
                                                    : In::structure;
            }
            return in_ == In::structure;
        }
    }

    bool knows_comments_;
    In in_ = In::structure;
    std::size_t depth_ = 0;
};

} // namespace jsonplug::detail
