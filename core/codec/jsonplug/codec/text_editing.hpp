#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// Changes to a text that keep its lines and comments, for core and for text formats.
namespace jsonplug::codec::editing {

inline constexpr std::size_t nowhere = std::string_view::npos;

inline std::size_t line_start(std::string_view text, std::size_t at) noexcept {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

/// Where the line break is.
inline std::size_t line_end(std::string_view text, std::size_t at) noexcept {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    return end > at && text[end - 1] == '\r' ? end - 1 : end;
}

inline std::size_t next_line(std::string_view text, std::size_t at) noexcept {
    const std::size_t end = text.find('\n', at);
    return end == nowhere ? text.size() : end + 1;
}

/// Passes blanks within a line.
inline std::size_t skip_blanks(std::string_view text, std::size_t at) noexcept {
    return std::min(text.find_first_not_of(" \t", at), text.size());
}

inline bool starts_line(std::string_view text, std::size_t at) noexcept {
    return skip_blanks(text, line_start(text, at)) >= at;
}

/// The blanks at the start of the line.
inline std::string indent_at(std::string_view text, std::size_t at) {
    const std::size_t start = line_start(text, at);
    return std::string(text.substr(start, skip_blanks(text, start) - start));
}

/// Passes blanks and comments between two tokens, in any of the usual styles.
inline std::size_t skip_comments(std::string_view text, std::size_t at,
                                 bool stays_on_line = false) noexcept {
    for (;;) {
        at = std::min(text.find_first_not_of(stays_on_line ? " \t" : " \t\r\n", at), text.size());
        const std::string_view rest = text.substr(at);
        if (rest.starts_with('#') || rest.starts_with("//")) {
            at = line_end(text, at);
        } else if (rest.starts_with("/*")) {
            at = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
        } else {
            return at;
        }
    }
}

/// The start of a line, or of the comment lines with `#` that stand right above it.
inline std::size_t above_comments(std::string_view text, std::size_t at) noexcept {
    at = line_start(text, at);
    while (at != 0 && text[skip_blanks(text, line_start(text, at - 1))] == '#') {
        at = line_start(text, at - 1);
    }
    return at;
}

/// Puts a piece in the place of some bytes. Its line breaks become those of the text, and each that
/// has more after it is followed by `indent`.
inline void put(std::string& text, std::size_t begin, std::size_t end, std::string_view piece,
                std::string_view indent = {}) {
    const bool has_returns = text.find("\r\n") != nowhere && text.find("\r\n") < text.find('\n');
    std::string adapted;
    for (std::size_t at = 0; at < piece.size(); ++at) {
        adapted.append(piece[at] == '\n' && has_returns ? "\r" : "") += piece[at];
        if (piece[at] == '\n' && at + 1 < piece.size() && piece[at + 1] != '\n') {
            adapted += indent;
        }
    }
    text.replace(begin, end - begin, adapted);
}

/// Adds lines after the one that has `at`. They come without a last line break.
inline void add_lines(std::string& text, std::size_t at, const std::string& lines,
                      std::string_view indent) {
    at = line_end(text, at);
    put(text, at, at, '\n' + lines, indent);
}

/// Removes some bytes with the blanks after them, and their line if nothing else is left on it.
inline void erase(std::string& text, std::size_t begin, std::size_t end) {
    end = skip_blanks(text, end);
    if (end == line_end(text, end) && starts_line(text, begin)) {
        begin = line_start(text, begin);
        end = next_line(text, end);
    } else if (end == line_end(text, end)) {
        begin = text.find_last_not_of(" \t", begin - 1) + 1;
    }
    text.erase(begin, end - begin);
}

/// Entries between brackets, with commas between them. It makes one change.
class Bracketed {
public:
    /// `open` is the place of the opening bracket, and `ends` has that after each entry.
    Bracketed(std::string& text, std::size_t open, std::vector<std::size_t> ends) noexcept
        : text_(text), open_(open), ends_(std::move(ends)) {}

    std::size_t begin_of(std::size_t index) const noexcept {
        return skip_comments(text_, (index == 0 ? open_ : comma_after(index - 1)) + 1);
    }

    /// Adds an entry before the one with this index: on a line of its own if its neighbour has
    /// one, and else after a comma and the `gap`.
    void insert(std::size_t index, const std::string& entry, const std::string& gap = " ") {
        if (ends_.empty()) {
            put(text_, open_ + 1, open_ + 1, entry, indent_at(text_, open_));
            return;
        }
        const std::size_t neighbour = begin_of(index == 0 ? 0 : index - 1);
        const std::string indent = indent_at(text_, neighbour);
        const bool has_lines = starts_line(text_, neighbour);
        if (index == 0) {
            const std::size_t at = has_lines ? skip_comments(text_, open_ + 1, true) : neighbour;
            put(text_, at, at, has_lines ? '\n' + entry + ',' : entry + ',' + gap, indent);
            return;
        }
        const std::size_t comma = comma_after(index - 1);
        const std::size_t tail = comma != nowhere ? comma + 1 : ends_[index - 1];
        const std::size_t after_comments = skip_comments(text_, tail, true);
        const std::size_t at =
            has_lines && after_comments == line_end(text_, after_comments) ? after_comments : tail;
        put(text_, at, at, (has_lines ? "\n" : gap) + entry + (comma != nowhere ? "," : ""),
            indent);
        text_.insert(tail, comma != nowhere ? 0 : 1, ',');
    }

    void remove(std::size_t index) {
        const std::size_t begin = begin_of(index);
        const std::size_t comma = comma_after(index);
        const std::size_t before =
            index != 0 && comma == nowhere ? comma_after(index - 1) : nowhere;
        if (before != nowhere && skip_blanks(text_, before + 1) == begin) {
            text_.erase(before, ends_[index] - before);
            return;
        }
        if (comma != nowhere) {
            text_.erase(comma, 1);
        }
        erase(text_, begin, ends_[index]);
        if (before != nowhere) {
            text_.erase(before, 1);
        }
    }

private:
    std::size_t comma_after(std::size_t index) const noexcept {
        const std::size_t at = skip_comments(text_, ends_[index]);
        return at < text_.size() && text_[at] == ',' ? at : nowhere;
    }

    std::string& text_;
    std::size_t open_;
    std::vector<std::size_t> ends_;
};

} // namespace jsonplug::codec::editing
