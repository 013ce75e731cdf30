#pragma once

#include "io/pending_text.hpp"
#include "io/splitter.hpp"

#include <jsonplug/abi/format.h>
#include <jsonplug/serializer.hpp>

#include <vector>

namespace jsonplug::detail {

/// The table of a serializer's format, or null for JSON. It throws a `config` error if the format's
/// documents cannot follow one another.
const jsonplug_format* sequence_format(const JsonObjectSerializer& serializer);

/// Finds documents that follow one another, in input that arrives in pieces. What a document is
/// depends only on the bytes, never on where they were cut.
class DocumentFinder {
public:
    /// Throws Error as `sequence_format` does.
    DocumentFinder(const JsonObjectSerializer& serializer, ReadOptions options);

    /// The string to append input to.
    std::string& input() { return pending_.storage(); }
    void finish() noexcept { is_finished_ = true; }
    bool is_finished() const noexcept { return is_finished_; }

    /// Whether there is a document, or a fault in its place. One stays until it has been read.
    bool find();
    /// Reads it by `read_text(text, options)`, and places the error in the whole input.
    template <class Read> Result<void> read(Read read_text) {
        Result<void> status = take();
        if (status) {
            status = read_text(text(), options_);
            status = status ? status : explain(status.error());
        }
        return status;
    }

    /// After a fault that hides where the next document starts.
    bool has_failed() const noexcept { return has_failed_; }
    /// After such a fault in JSON: goes on with the next line if the input looks like JSON Lines.
    /// False if more input is needed to tell.
    bool try_next_line();

    std::string_view text() const noexcept { return pending_.text().substr(0, size_); }
    Position position() const noexcept { return pending_.position(); }

private:
    /// What the pending text starts with.
    enum class Holding : std::uint8_t {
        space,
        /// The beginning of a number, of a literal, or of something that is not JSON.
        word,
        /// The beginning of a string, array, object or comment, or of another format's document.
        enclosed,
        /// All of a document, or more of one than is allowed.
        document,
        /// The document that was read last.
        spent,
    };

    bool find_in_json();
    bool begin_json();
    bool scan_json();
    bool find_in_format();
    Result<void> take();
    Error explain(const Error& error);

    const JsonObjectSerializer* serializer_;
    const jsonplug_format* format_;
    ReadOptions options_;
    std::size_t max_bytes_;
    PendingText pending_;
    Holding holding_ = Holding::space;
    /// How much of the pending text is known to belong to what it holds.
    std::size_t size_ = 0;
    bool is_finished_ = false;
    bool has_failed_ = false;

    // For JSON.
    Splitter splitter_;
    bool ends_at_delimiter_ = false;

    // For another format.
    std::vector<std::uint64_t> stack_;
    jsonplug_search search_{};
    jsonplug_ending ending_ = JSONPLUG_ENDING_NOT_YET;
};

} // namespace jsonplug::detail
