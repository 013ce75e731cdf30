#pragma once

#include "dynamic/tape.hpp"

#include <jsonplug/codec/event_sink.hpp>

#include <vector>

namespace jsonplug::detail {

/// Puts events on a tape as they come, with every key and no index. It stays memory-safe under any
/// order of events, and ignores all after a stop. Its memory is kept between documents.
class TapeBuilder {
public:
    enum class State : std::uint8_t { building, too_deep, malformed, out_of_order, no_memory };

    /// A format's parser is not trusted with UTF-8.
    void start(std::uint32_t max_depth, bool checks_utf8 = false) noexcept;
    jsonplug_sink sink() noexcept;
    static const jsonplug_more_events more_events;

    State state() const noexcept { return state_; }
    /// Whether one whole value has come. Until then, or until `cut`, the tape cannot be read.
    bool is_complete() const noexcept {
        return state_ == State::building && end_ != 0 && open_.empty();
    }
    /// Whether no event has come, or only a null for which nothing is written.
    bool is_blank() const noexcept { return state_ == State::building && (end_ == 0 || is_blank_); }
    /// After State::too_deep or State::malformed: ends the open arrays and objects.
    void cut() noexcept;

    TapeNode root() const noexcept { return tape.root(); }
    /// The place after the root, where a fault stands that follows the document.
    bool has_more_after_root() const noexcept { return root().word_count() < end_; }
    /// What a parser has said of the node at this word, or of the end of the container before it.
    std::size_t offset_of(std::size_t place) const noexcept;

    // Each returns false for "stop".
    bool null() noexcept;
    bool boolean(bool value) noexcept;
    bool int64(std::int64_t value) noexcept;
    bool uint64(std::uint64_t value) noexcept;
    bool real(double value) noexcept;
    bool number(std::string_view text) noexcept;
    bool string(std::string_view text) noexcept;
    bool key(std::string_view text) noexcept;
    bool raw(std::string_view json) noexcept;
    bool item(const Item& item) noexcept;
    bool begin_array() noexcept;
    bool end_array() noexcept;
    bool begin_object() noexcept;
    bool end_object() noexcept;
    bool skipped() noexcept;

    OwnedTape tape;
    /// Raw JSON is no event of a parser. `start` clears this.
    bool refuses_raw = false;
    /// Whether a format's invalid UTF-8 becomes U+FFFD, rather than a fault.
    bool replaces_invalid_text = false;

private:
    /// What may come next.
    enum class Due : std::uint8_t { root, element, key, value, nothing };

    /// An array or object that has not ended, with the state of the one around it.
    struct Open {
        std::size_t place;
        std::size_t origin;
        std::size_t outer_count;
        Due outer_due;
    };

    struct Origin {
        std::size_t place;
        std::size_t offset;
    };

    bool begin_value() noexcept;
    bool begin_key() noexcept;
    Word* add(unsigned kind, std::size_t payload_bytes) noexcept;
    Word* add_slowly(unsigned kind, std::size_t payload_bytes) noexcept;
    bool add_word(unsigned kind, Word word) noexcept;
    bool add_text(unsigned kind, std::string_view text) noexcept;
    bool add_item(const Item& item, unsigned flags) noexcept;
    bool other_number(std::string_view text) noexcept;
    bool text_item(const Item& item) noexcept;
    bool add_invalid_text(std::string_view text) noexcept;
    bool add_malformed(const Item& item) noexcept;
    bool open(unsigned kind) noexcept;
    bool close(Due due) noexcept;
    void write_head(unsigned flags) noexcept;
    JSONPLUG_COLD bool fail(State state) noexcept;

    std::size_t end_ = 0;
    /// Up to here, `add` has room and nothing to note.
    std::size_t limit_ = 0;
    /// The children of the innermost container that have begun.
    std::size_t count_ = 0;
    Due due_ = Due::root;
    State state_ = State::building;
    bool checks_utf8_ = false;
    bool is_blank_ = false;
    std::uint32_t max_depth_ = 0;
    std::vector<Open> open_;
    std::optional<std::size_t> offset_;
    std::vector<Origin> origins_;
};

} // namespace jsonplug::detail
