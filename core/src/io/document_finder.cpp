#include "io/document_finder.hpp"

#include "backend/engine.hpp"
#include "io/advice.hpp"
#include "io/json_only.hpp"
#include "text/wording.hpp"
#include "json/strings.hpp"

#include <utility>

namespace jsonplug::detail {
namespace {

bool ends_word(char c) noexcept {
    return is_space(c) || std::string_view("{}[]\",:/").find(c) != std::string_view::npos;
}

/// Whether no further byte can belong to it. The byte after a slash tells whether it is a comment.
bool is_whole_word(std::string_view word) noexcept {
    if (word.front() == '/') {
        return word.size() > 1;
    }
    return word == "true" || word == "false" || word == "null" || word == byte_order_mark ||
           ends_word(word.front());
}

Splitter splitter_for(const ReadOptions& options) noexcept {
    return Splitter({.knows_comments = options.allow_comments, .stops_at_damage = true});
}

/// The lines after the first that start with a bracket.
std::ptrdiff_t count_starts_of_records(std::string_view text) noexcept {
    std::ptrdiff_t count = 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        count += text[at - 1] == '\n' && (text[at] == '{' || text[at] == '[') ? 1 : 0;
    }
    return count;
}

std::string at_byte(std::size_t offset) {
    return " at byte " + std::to_string(offset) + ": ";
}

} // namespace

const jsonplug_format* sequence_format(const JsonObjectSerializer& serializer) {
    const jsonplug_format* const format = Engine::of(serializer).reader().format;
    if (format != nullptr && !has_sequences(*format)) {
        throw Error(ErrorCode::config, "records need documents that can follow one another, and " +
                                           in_quotes(serializer.name()) +
                                           " has only one in a file");
    }
    return format;
}

DocumentFinder::DocumentFinder(const JsonObjectSerializer& serializer, ReadOptions options)
    : serializer_(&serializer), format_(sequence_format(serializer)),
      options_(options | serializer.read_options()), max_bytes_(serializer.limits().max_bytes),
      splitter_(splitter_for(options_)),
      // A string in chunks is a level of its own for the search.
      stack_(format_ != nullptr ? serializer.limits().max_depth + 1 : 0) {}

bool DocumentFinder::find() {
    while (holding_ != Holding::document && !has_failed_) {
        if (holding_ == Holding::spent) {
            pending_.drop(std::exchange(size_, 0));
            holding_ = Holding::space;
        }
        if (!(format_ != nullptr ? find_in_format() : find_in_json())) {
            return false;
        }
    }
    return !has_failed_;
}

bool DocumentFinder::find_in_json() {
    if ((holding_ == Holding::space && !begin_json()) || !(scan_json() || is_finished_)) {
        return false;
    }
    if (text() == byte_order_mark) {
        pending_.drop_byte_order_mark();
        size_ = 0;
    }
    const bool is_blank = size_ <= max_bytes_ && content_offset(text(), options_) == size_;
    holding_ = is_blank ? Holding::spent : Holding::document;
    return true;
}

bool DocumentFinder::begin_json() {
    pending_.drop(skip_space(pending_.text(), 0));
    if (pending_.text().empty()) {
        return false;
    }
    splitter_.enter(pending_.text().front());
    holding_ = splitter_.is_outside() ? Holding::word : Holding::enclosed;
    size_ = 1;
    ends_at_delimiter_ = false;
    return true;
}

/// Goes on where it stopped. True once it has reached the document's end or the limit.
bool DocumentFinder::scan_json() {
    std::string_view all = pending_.text();
    all = all.size() > max_bytes_ ? all.substr(0, max_bytes_ + 1) : all;
    if (holding_ == Holding::enclosed) {
        size_ = splitter_.leave(all, size_);
        return splitter_.is_outside() || splitter_.is_damaged() || size_ > max_bytes_;
    }
    for (; !is_whole_word(text()); ++size_) {
        if (size_ == all.size()) {
            return size_ > max_bytes_;
        }
        if (ends_word(all[size_])) {
            ends_at_delimiter_ = true;
            break;
        }
    }
    return true;
}

bool DocumentFinder::find_in_format() {
    const std::string_view all = pending_.text();
    if (all.empty()) {
        return false;
    }
    if (std::exchange(holding_, Holding::enclosed) == Holding::space) {
        search_ = {0, 0, 0, static_cast<std::uint32_t>(stack_.size()), stack_.data(), nullptr};
    }
    // What marks a document's end may stand a little after it.
    constexpr std::size_t look_ahead = 16;
    const bool is_past_limit = all.size() > look_ahead && all.size() - look_ahead > max_bytes_;
    const std::size_t shown = is_past_limit ? max_bytes_ + look_ahead + 1 : all.size();
    ending_ = format_->find_end(all.data(), shown, is_finished_ && !is_past_limit, &search_);
    if (ending_ == JSONPLUG_ENDING_NOT_YET) {
        if (!is_finished_ && !is_past_limit) {
            return false;
        }
        search_.offset = shown;
    } else if (search_.offset > shown ||
               (search_.offset == 0 && ending_ != JSONPLUG_ENDING_BROKEN)) {
        ending_ = JSONPLUG_ENDING_BROKEN;
        search_ = {0, 0, 0, 0, nullptr, "the plugin has found an end outside the input"};
    }
    size_ = search_.offset;
    holding_ = ending_ == JSONPLUG_ENDING_BLANK ? Holding::spent : Holding::document;
    return true;
}

/// The fault that stands in the place of a document, if any.
Result<void> DocumentFinder::take() {
    holding_ = Holding::spent;
    has_failed_ = size_ > max_bytes_ || (format_ != nullptr && ending_ != JSONPLUG_ENDING_FOUND);
    if (!has_failed_) [[likely]] {
        return {};
    }
    if (size_ > max_bytes_) {
        return in_whole_input(too_large(max_bytes_), Engine::of(*serializer_).is_text()
                                                         ? position()
                                                         : Position{position().offset});
    }
    const std::size_t offset = position().offset + size_;
    return Error(ErrorCode::syntax,
                 "invalid " + serializer_->name() + at_byte(offset) +
                     (ending_ == JSONPLUG_ENDING_NOT_YET
                          ? "the input ends inside a record; it is cut off"
                          : visible(search_.problem != nullptr ? search_.problem : "")),
                 {}, {offset});
}

Error DocumentFinder::explain(const Error& error) {
    const Position start = pending_.position();
    if (format_ != nullptr && error.line == 0) {
        std::string reason = error.reason;
        if (const std::size_t at = reason.find(at_byte(error.offset)); at != std::string::npos) {
            reason.replace(at, at_byte(error.offset).size(), at_byte(start.offset + error.offset));
        }
        return {error.code, std::move(reason), error.path, {start.offset + error.offset}};
    }
    // A type error may hide a later syntax error, after which no document's start is certain.
    has_failed_ = format_ == nullptr && !check_syntax(text(), options_);
    if (!has_failed_ || error.code == ErrorCode::too_deep) {
        return in_whole_input(error, start);
    }
    // Without its delimiter, a wrong word would look like one that is cut off.
    const std::string_view shown = pending_.text().substr(0, size_ + (ends_at_delimiter_ ? 1 : 0));
    return in_whole_input(naming_comment(check_syntax(shown, options_).error(), shown, options_),
                          start);
}

// The lines inside an indented document start with a space or a quote, and are no records.
bool DocumentFinder::try_next_line() {
    // Damage in a line shows within the next few. Without this limit, each try could scan all that
    // follows.
    constexpr std::ptrdiff_t most_lines = 16;
    if (format_ != nullptr || size_ > max_bytes_ || count_starts_of_records(text()) > most_lines) {
        return true;
    }
    const std::string_view all = pending_.text();
    const std::size_t line_end = all.find('\n');
    const std::size_t next = all.find_first_not_of("\r\n", line_end);
    if (next == std::string_view::npos) {
        return is_finished_ || all.size() > max_bytes_;
    }
    if (all[next] == '{' || all[next] == '[') {
        splitter_ = splitter_for(options_);
        size_ = next;
        has_failed_ = false;
    }
    return true;
}

} // namespace jsonplug::detail
