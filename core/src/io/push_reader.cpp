#include "io/advice.hpp"
#include "io/json_only.hpp"
#include "io/pending_text.hpp"
#include "io/splitter.hpp"
#include "text/mistake.hpp"
#include "json/strings.hpp"

#include <jsonplug/streams.hpp>

#include <utility>

namespace jsonplug {
namespace {

bool ends_word(char c) noexcept {
    return detail::is_space(c) || std::string_view("{}[]\",:/").find(c) != std::string_view::npos;
}

/// Whether no further byte can belong to it. The byte after a slash tells whether it is a comment.
bool is_whole_word(std::string_view word) noexcept {
    if (word.front() == '/') {
        return word.size() > 1;
    }
    return word == "true" || word == "false" || word == "null" || word == detail::byte_order_mark ||
           ends_word(word.front());
}

} // namespace

// What a document is depends only on the bytes, never on where they were cut.
struct PushReader::State {
    /// What the pending text starts with.
    enum class Holding : std::uint8_t {
        space,
        /// The beginning of a number, of a literal, or of something that is not JSON.
        word,
        /// The beginning of a string, array, object or comment.
        enclosed,
        /// All of a document, or more of one than is allowed.
        document,
        /// The document that was read last.
        spent,
    };

    State(const JsonObjectSerializer& serializer, ReadOptions call_options)
        : json(detail::json_only(&serializer, "PushReader")),
          options(call_options | serializer.read_options()),
          max_bytes(serializer.limits().max_bytes),
          splitter({.knows_comments = options.allow_comments, .stops_at_damage = true}) {}

    std::string_view text() const noexcept { return pending.text().substr(0, size); }

    bool find_document() {
        while (holding != Holding::document && !failed) {
            if (holding == Holding::spent) {
                pending.drop(std::exchange(size, 0));
                holding = Holding::space;
            }
            if ((holding == Holding::space && !begin()) || !(scan() || finished)) {
                return false;
            }
            holding = Holding::document;
            if (text() == detail::byte_order_mark) {
                pending.drop_byte_order_mark();
                size = 0;
            }
            if (size <= max_bytes && detail::content_offset(text(), options) == size) {
                holding = Holding::spent;
            }
        }
        return !failed;
    }

    bool begin() {
        pending.drop(detail::skip_space(pending.text(), 0));
        if (pending.text().empty()) {
            return false;
        }
        splitter.enter(pending.text().front());
        holding = splitter.is_outside() ? Holding::word : Holding::enclosed;
        size = 1;
        ends_at_delimiter = false;
        return true;
    }

    /// Goes on where it stopped. True once it has reached the document's end or the limit.
    bool scan() {
        std::string_view all = pending.text();
        all = all.size() > max_bytes ? all.substr(0, max_bytes + 1) : all;
        if (holding == Holding::enclosed) {
            size = splitter.leave(all, size);
            return splitter.is_outside() || splitter.is_damaged() || size > max_bytes;
        }
        for (; !is_whole_word(text()); ++size) {
            if (size == all.size()) {
                return size > max_bytes;
            }
            if (ends_word(all[size])) {
                ends_at_delimiter = true;
                break;
            }
        }
        return true;
    }

    Result<void> read(Type type, void* object) {
        holding = Holding::spent;
        if (size > max_bytes) {
            failed = true;
            return placed(detail::too_large(max_bytes));
        }
        const Result<void> status = json->try_deserialize_into(text(), type, object, options);
        return status ? status : placed(explain(status.error()));
    }

    /// A type error may hide a later syntax error, after which no document's start is certain.
    Error explain(const Error& error) {
        failed = !detail::check_syntax(text(), options);
        if (!failed || error.code == ErrorCode::too_deep) {
            return error;
        }
        // Without its delimiter, a wrong word would look like one that is cut off.
        const std::string_view shown = pending.text().substr(0, size + (ends_at_delimiter ? 1 : 0));
        return detail::naming_comment(detail::check_syntax(shown, options).error(), shown, options);
    }

    Error placed(const Error& error) const {
        return detail::in_whole_input(error, pending.position());
    }

    const JsonObjectSerializer* json;
    ReadOptions options;
    std::size_t max_bytes;
    detail::Splitter splitter;
    detail::PendingText pending;
    Holding holding = Holding::space;
    /// How much of the pending text is known to belong to what it holds.
    std::size_t size = 0;
    bool ends_at_delimiter = false;
    bool finished = false;
    bool failed = false;
};

PushReader::PushReader(const JsonObjectSerializer& json, ReadOptions options)
    : state_(std::make_unique<State>(json, options)) {}

PushReader::PushReader(PushReader&& other) noexcept = default;
PushReader& PushReader::operator=(PushReader&& other) noexcept = default;
PushReader::~PushReader() = default;

void PushReader::feed(std::string_view chunk) {
    if (state_->failed) {
        return;
    }
    if (state_->finished && !chunk.empty()) {
        throw Error(ErrorCode::io, "cannot take more input: finish() has been called");
    }
    state_->pending.storage().append(chunk);
}

void PushReader::finish() noexcept {
    state_->finished = true;
}

bool PushReader::has_next() {
    return state_->find_document();
}

std::optional<Result<void>> PushReader::next(Type type, void* object) {
    return has_next() ? std::optional(state_->read(type, object)) : std::nullopt;
}

bool PushReader::failed() const noexcept {
    return state_->failed;
}

std::string_view PushReader::text() const noexcept {
    return state_->text();
}

Position PushReader::position() const noexcept {
    return state_->pending.position();
}

} // namespace jsonplug
