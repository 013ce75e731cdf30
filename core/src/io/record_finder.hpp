#pragma once

#include "io/pending_text.hpp"
#include "io/pointer_walk.hpp"
#include "io/splitter.hpp"
#include "streams/text_source.hpp"
#include "json/strings.hpp"
#include "json/syntax_errors.hpp"

#include <jsonplug/records.hpp>

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace jsonplug::detail {

inline std::string_view without_carriage_return(std::string_view line) noexcept {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

inline bool is_blank(std::string_view text, const ReadOptions& options) {
    return (options.allow_comments ? content_offset(text, options) : skip_space(text, 0)) ==
           text.size();
}

/// Finds the text of each record in a stream or file: its lines, or the elements of its array. No
/// code of the application runs here, so an Error can only be about the input.
class RecordFinder {
public:
    enum class Found : std::uint8_t { record, error, end };

    /// It reads the file if `input` is null. Throws Error if that cannot be opened.
    RecordFinder(const JsonObjectSerializer& json, std::istream* input,
                 const std::filesystem::path& file, Layout layout, const ReadOptions& options,
                 std::string_view pointer = {});

    Found next() { return separator_ == '\n' && find_usual_line() ? Found::record : find_any(); }

    /// Some text that starts at `start`.
    struct Run {
        std::string_view text;
        Position start;
    };
    /// Passes over whole lines that have arrived, within these bounds, and gives them for another
    /// thread to take apart. None is too large. If it is empty, `next` has to be asked.
    Run take_lines(std::size_t most_bytes, std::size_t most_lines) noexcept;

    /// The record that was found. The CR of a line's end is not part of it.
    std::string_view record() const noexcept {
        return is_lines() ? without_carriage_return(text_) : text_;
    }
    /// The same with that CR.
    std::string_view line() const noexcept { return text_; }
    Position position() const noexcept { return pending_.position(); }
    const std::string& file_name() const noexcept { return file_name_; }
    /// At least about so much text is still to come.
    std::size_t known_size() const noexcept {
        return pending_.text().size() + source_.bytes_ahead();
    }
    /// The error that was found, with its place.
    const Error& error() const noexcept { return *error_; }
    /// The array has no end after this record.
    bool is_cut_off() const noexcept { return ended_; }
    Error cut_off_error() const;
    /// An error in the record, with its place and path in the whole input.
    Error placed(const Error& error) const;

private:
    enum class Cut : std::uint8_t { at_separator, at_end, too_large };

    /// The short way to a line that has arrived, is within the limit and is surely not blank.
    bool find_usual_line() noexcept {
        drop_latest();
        const std::string_view text = pending_.text();
        const std::size_t size = text.find('\n');
        if (size >= max_bytes_ || text[0] <= ' ' || text[0] == '/') {
            return false;
        }
        text_ = {text.data(), size};
        separator_ = '\n';
        return true;
    }

    void drop_latest() noexcept {
        if (separator_ == '\n') {
            pending_.drop_lines(text_.size() + 1, 1);
        } else {
            pending_.drop(text_.size() + (separator_ == '\0' ? 0 : 1));
        }
        text_ = {};
        separator_ = '\0';
    }

    Found find_any();
    template <class Find> Cut cut(Find find);
    Cut cut_at_any_of(std::string_view separators);
    Cut cut_element();
    void skip_byte_order_mark();

    Found next_line();
    Found next_element();
    std::optional<Found> open_array();
    Found close_array();
    Found refuse_outside_array(Expected expected);

    bool is_lines() const noexcept { return layout_ == Layout::lines; }
    Found refuse_size();
    Found fail(Error error);
    Error error_at(std::size_t offset, ErrorCode code, std::string reason) const;

    Layout layout_;
    ReadOptions options_;
    std::size_t max_bytes_;
    std::string file_name_;
    std::ifstream file_;
    TextSource source_;
    Splitter splitter_;
    PendingText pending_;
    /// For an array that is not the whole document.
    std::optional<PointerWalk> walk_;

    /// The start of the pending text, up to `separator_`.
    std::string_view text_;
    /// NUL where the input or the allowed size ended the text.
    char separator_ = '\0';
    std::size_t elements_ = 0;
    std::optional<Error> error_;
    bool started_ = false;
    bool ended_ = false;
    /// The rest of a record that was refused is still to be passed over.
    bool in_refused_record_ = false;
};

} // namespace jsonplug::detail
