#include "io/record_finder.hpp"

#include "io/advice.hpp"
#include "io/json_only.hpp"

#include <utility>

namespace jsonplug::detail {

using Found = RecordFinder::Found;

RecordFinder::RecordFinder(const JsonObjectSerializer& json, std::istream* input,
                           const std::filesystem::path& file, Layout layout,
                           const ReadOptions& options, std::string_view pointer)
    : layout_(layout),
      options_(options |
               json_only(&json, "reading lines or an array, unlike read_records,")->read_options()),
      max_bytes_(json.limits().max_bytes), file_name_(file.string()),
      file_(input == nullptr ? open_file(file) : std::ifstream()),
      source_(input == nullptr ? file_ : *input, TextSource::Utf16::converted),
      splitter_({.knows_comments = options_.allow_comments}) {
    if (!pointer.empty()) {
        walk_.emplace(pointer, pending_, source_, options_, json.limits());
    }
}

RecordFinder::Run RecordFinder::take_lines(std::size_t most_bytes,
                                           std::size_t most_lines) noexcept {
    if (separator_ != '\n') {
        return {};
    }
    drop_latest();
    const Position start = position();
    for (std::size_t size = std::min(most_bytes, max_bytes_);; size /= 2) {
        std::string_view text = pending_.text().substr(0, size);
        text = text.substr(0, text.rfind('\n') + 1);
        if (const std::size_t count = advance(start, text).line - start.line; count <= most_lines) {
            pending_.drop_lines(text.size(), count);
            return {text, start};
        }
    }
}

Found RecordFinder::find_any() {
    while (!ended_) {
        try {
            if (!std::exchange(started_, true)) {
                skip_byte_order_mark();
                if (const auto failure = is_lines() ? std::nullopt : open_array()) {
                    return *failure;
                }
            }
            return is_lines() ? next_line() : next_element();
        } catch (const Error& error) {
            error_ = in_whole_input(error, position(), file_name_);
            // Text that cannot be decoded spoils only its line.
            ended_ = !is_lines() || error.code != ErrorCode::invalid_encoding;
            if (!std::exchange(in_refused_record_, true) || ended_) {
                return Found::error;
            }
        }
    }
    return Found::end;
}

// Makes `text_` all up to the next separator. `find` gives its index, or the text's size.
template <class Find> RecordFinder::Cut RecordFinder::cut(Find find) {
    drop_latest();
    for (std::size_t size = 0;;) {
        const std::string_view text = pending_.text();
        size = find(text, size);
        const bool complete = size < text.size();
        const bool large = size > max_bytes_ && (size - 1 > max_bytes_ || text[size - 1] != '\r');
        if (complete || large || !source_.read_some(pending_.storage())) {
            text_ = {pending_.text().data(), size};
            separator_ = complete ? text[size] : '\0';
            in_refused_record_ = large && !complete;
            return large ? Cut::too_large : complete ? Cut::at_separator : Cut::at_end;
        }
    }
}

RecordFinder::Cut RecordFinder::cut_at_any_of(std::string_view separators) {
    return cut([&](std::string_view text, std::size_t at) {
        return splitter_.find(text, at, [&](char c) { return separators.find(c) != text.npos; });
    });
}

RecordFinder::Cut RecordFinder::cut_element() {
    return cut([&](std::string_view text, std::size_t at) {
        return splitter_.find(text, at, [](char c) { return c == ',' || c == ']'; });
    });
}

void RecordFinder::skip_byte_order_mark() {
    while (pending_.text().size() < byte_order_mark.size() &&
           byte_order_mark.starts_with(pending_.text()) && source_.read_some(pending_.storage())) {
    }
    if (pending_.text().starts_with(byte_order_mark)) {
        pending_.drop_byte_order_mark();
    }
}

Found RecordFinder::next_line() {
    for (Cut end = Cut::at_separator; end != Cut::at_end;) {
        const bool is_rest_of_refused_line = in_refused_record_;
        end = cut([](std::string_view text, std::size_t at) {
            return std::min(text.find('\n', at), text.size());
        });
        if (is_rest_of_refused_line) {
            continue;
        }
        if (end == Cut::too_large) {
            return refuse_size();
        }
        if (!is_blank(text_, options_)) {
            return Found::record;
        }
    }
    ended_ = true;
    return Found::end;
}

std::optional<Found> RecordFinder::open_array() {
    if (walk_) {
        walk_->go_to_array();
    }
    // Anything that can begin a value ends the cut, so that a wrong document is not read whole.
    const Cut end = cut_at_any_of("[{-0123456789tfn");
    if (!is_blank(text_, options_) || (end == Cut::at_separator && separator_ != '[')) {
        return refuse_outside_array(Expected::value);
    }
    if (end == Cut::at_end) {
        return fail(error_at(text_.size(), ErrorCode::empty_input,
                             "expected an array, but the input is empty"));
    }
    if (end == Cut::too_large) {
        return fail(error_at(0, ErrorCode::too_large, too_large(max_bytes_).reason));
    }
    return std::nullopt;
}

Found RecordFinder::close_array() {
    if (walk_) {
        drop_latest();
        walk_->go_to_end();
    }
    if (cut_at_any_of("[]{},") == Cut::at_end && is_blank(text_, options_)) {
        ended_ = true;
        return Found::end;
    }
    return refuse_outside_array(Expected::end_of_input);
}

// The text was cut without regard to words, so this reads on until it can name what it found.
Found RecordFinder::refuse_outside_array(Expected expected) {
    constexpr std::size_t enough = 32;
    pending_.drop(content_offset(text_, options_));
    text_ = {};
    while (pending_.text().size() < enough &&
           pending_.text().find('\n') == std::string_view::npos &&
           source_.read_some(pending_.storage())) {
    }
    std::string_view rest = pending_.text().substr(0, enough);
    rest = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
    if (!starts_like_value(rest)) {
        Mistake fault = unexpected_start(rest, expected, options_);
        return fail(error_at(0, fault.code, std::move(fault.reason)));
    }
    if (expected == Expected::value) {
        return fail(error_at(0, ErrorCode::type_mismatch,
                             "expected an array of records, which starts with '['; for JSON Lines "
                             "use read_lines"));
    }
    return fail(
        error_at(0, ErrorCode::syntax,
                 "expected the end of the input after the array; for JSON Lines use read_lines"));
}

Found RecordFinder::next_element() {
    while (in_refused_record_) {
        if (cut_element() == Cut::at_end) {
            return fail(cut_off_error());
        }
    }
    if (separator_ == ']') {
        return close_array();
    }
    ++elements_;
    const Cut end = cut_element();
    if (end == Cut::too_large) {
        return refuse_size();
    }
    if (text_.starts_with(byte_order_mark)) {
        return fail(
            error_at(0, ErrorCode::syntax, unexpected_text(text_, 0, Expected::value).reason));
    }
    if (!is_blank(text_, options_)) {
        ended_ = end == Cut::at_end;
        return Found::record;
    }
    if (end == Cut::at_end) {
        return fail(cut_off_error());
    }
    if (separator_ == ']' && (elements_ == 1 || options_.allow_trailing_commas)) {
        return close_array();
    }
    return fail(error_at(text_.size(), ErrorCode::syntax,
                         separator_ == ','
                             ? "expected a value, found ','"
                             : unexpected_text(",]", 1, Expected::next_element).reason));
}

Found RecordFinder::refuse_size() {
    error_ = placed(too_large(max_bytes_));
    return Found::error;
}

Found RecordFinder::fail(Error error) {
    ended_ = true;
    error_ = std::move(error);
    return Found::error;
}

Error RecordFinder::error_at(std::size_t offset, ErrorCode code, std::string reason) const {
    return {code, std::move(reason), {}, advance(position(), text_.substr(0, offset)), file_name_};
}

Error RecordFinder::cut_off_error() const {
    return error_at(text_.size(), ErrorCode::syntax,
                    "expected ']', found the end of the input; the document is cut off");
}

Error RecordFinder::placed(const Error& error) const {
    // Of a record that is too large, more may have arrived in one run than in another.
    const std::string_view text = record().substr(0, max_bytes_);
    return is_lines() ? in_whole_input(as_in_line(error, text, options_), position(), file_name_)
                      : in_whole_input(as_in_array(error, text, options_), position(), file_name_,
                                       (walk_ ? walk_->path() : std::string())
                                           .append("/")
                                           .append(std::to_string(elements_ - 1)));
}

} // namespace jsonplug::detail
