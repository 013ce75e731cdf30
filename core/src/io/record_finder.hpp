#pragma once

#include "io/pending_text.hpp"
#include "io/splitter.hpp"
#include "io/text_source.hpp"

#include <jsonplug/records.hpp>

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// Finds the text of each record in a stream or file: its lines, or the elements of its array. No
/// code of the application runs here, so an Error can only be about the input.
class RecordFinder {
public:
    enum class Found : std::uint8_t { record, error, end };

    /// It reads the file if `input` is null. Throws Error if that cannot be opened.
    RecordFinder(const JsonObjectSerializer& json, std::istream* input,
                 const std::filesystem::path& file, Layout layout, const ReadOptions& options);

    Found next();

    /// The record that was found. The CR of a line's end is not part of it.
    std::string_view record() const noexcept {
        return text_.substr(0, text_.size() - (is_lines() && text_.ends_with('\r') ? 1 : 0));
    }
    Position position() const noexcept { return pending_.position(); }
    /// The error that was found, with its place.
    const Error& error() const noexcept { return *error_; }
    /// The array has no end after this record.
    bool is_cut_off() const noexcept { return ended_; }
    Error cut_off_error() const;
    /// An error in the record, with its place and path in the whole input.
    Error placed(const Error& error) const;

private:
    enum class Cut : std::uint8_t { at_separator, at_end, too_large };

    template <class Find> Cut cut(Find find);
    Cut cut_at_any_of(std::string_view separators);
    Cut cut_element();
    void skip_byte_order_mark();

    Found next_line();
    Found next_element();
    std::optional<Found> open_array();
    Found close_array();

    bool is_lines() const noexcept { return layout_ == Layout::lines; }
    bool is_blank() const;
    Found refuse_size();
    Found fail(Error error);
    Error error_at(std::size_t offset, ErrorCode code, std::string reason) const;
    Error as_in_array(const Error& error) const;

    Layout layout_;
    ReadOptions options_;
    std::size_t max_bytes_;
    std::string file_name_;
    std::ifstream file_;
    TextSource source_;
    Splitter splitter_;
    PendingText pending_;

    /// The start of the pending text, up to `separator_`.
    std::string_view text_;
    /// NUL where the input or the allowed size ended the text.
    char separator_ = '\0';
    std::size_t elements_ = 0;
    std::optional<Error> error_;
    bool started_ = false;
    bool ended_ = false;
    /// The rest of a record that was refused for its size is still to be passed over.
    bool in_large_record_ = false;
};

} // namespace jsonplug::detail
