#pragma once

#include "dynamic/tape.hpp"

#include <jsonplug/common/key_filter.hpp>
#include <jsonplug/options.hpp>

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace jsonplug::detail {

/// Puts events on a tape. Each answers false for "stop", and `failure` then says why. It stays
/// memory-safe under any order of events and never throws, so `sink_of` can take it. It does not
/// check UTF-8, nor that a `real` is finite. Its stacks are kept between documents.
class TapeBuilder {
public:
    enum class Keys : std::uint8_t {
        /// As in a Value, a repeated key keeps its first place and takes its last value.
        resolve,
        /// The event of a repeated key fails.
        refuse,
        /// Every member stays, and nothing is indexed.
        verbatim,
    };

    enum class Failure : std::uint8_t {
        none,
        repeated_key,
        too_deep,
        /// The text of a `number` is too large for a double.
        out_of_range,
        /// The events cannot be those of a document.
        out_of_order,
        no_memory,
    };

    /// Overwrites the tape, and reuses its block.
    void start(jsonplug_tape& tape, Keys keys = Keys::resolve) noexcept;
    /// Whether one whole value has come. Until then, or until `cut`, the tape cannot be read.
    bool complete() const noexcept { return end_ > 0 && open_.empty() && is_building(); }
    Failure failure() const noexcept { return failure_; }
    TapeNode root() const noexcept { return TapeNode(tape_->words); }

    bool null() noexcept;
    bool boolean(bool value) noexcept;
    bool int64(std::int64_t value) noexcept;
    bool uint64(std::uint64_t value) noexcept;
    bool real(double value) noexcept;
    /// The text of any JSON number, so also the digits of a big integer.
    bool number(std::string_view text) noexcept;
    bool string(std::string_view text) noexcept;
    bool key(std::string_view text) noexcept;
    bool begin_array() noexcept;
    bool end_array() noexcept;
    bool begin_object() noexcept;
    bool end_object() noexcept;
    /// The value that this JSON text spells.
    bool raw(std::string_view json) noexcept;

    /// Goes on without the value that is due in an array or object, also after a refused key.
    void pass_over() noexcept;

    // What only binary formats have.
    /// An integer that its source holds in 64 bits.
    bool wide_int64(std::int64_t value) noexcept;
    bool real32(float value) noexcept;
    bool integer_key(std::string_view digits) noexcept;
    /// `meaning` is JSONPLUG_FORM_BYTES, _UUID or _OBJECT_ID.
    bool bytes(std::uint32_t meaning, std::string_view bytes) noexcept;
    bool instant(jsonplug_instant instant) noexcept;

    // For a verbatim tape.
    bool unreadable(ErrorCode code, std::string_view reason) noexcept;
    /// Notes where the next event stands in the source. Call it before every event or before none.
    void at(std::size_t offset) noexcept;
    /// Ends the tape where the events did, also after a failure. False without memory.
    bool cut() noexcept;
    /// What `at` noted for a value or key, and for the end of an array or object.
    std::size_t offset_of(TapeNode node) const noexcept;
    std::size_t end_offset_of(TapeNode node) const noexcept;

private:
    /// An array or object that has not ended.
    struct Open {
        std::size_t node;
        /// In `origins_`.
        std::size_t origin;
        /// Children that have begun.
        std::size_t count;
        bool is_object;
        bool wants_key;
        bool repeats;
        KeyFilter filter;
    };

    struct Origin {
        std::size_t node;
        std::size_t offset;
        std::size_t end_offset;
    };

    /// Orders the keys at two places of the tape by their object, and then by their text.
    struct KeyOrder {
        using Place = std::pair<std::size_t, std::size_t>;
        bool operator()(Place a, Place b) const noexcept;
        const TapeBuilder* builder;
    };

    bool is_building() const noexcept { return failure_ == Failure::none; }
    bool begin_value() noexcept;
    jsonplug_word* add(unsigned kind, std::size_t payload_bytes) noexcept;
    bool add_word(unsigned kind, jsonplug_word word) noexcept;
    bool add_text(unsigned kind, std::string_view text) noexcept;
    bool add_key(unsigned kind, std::string_view text) noexcept;
    bool is_new_key(Open& object, TapeNode key);
    template <class Spell>
    bool add_form(unsigned kind, std::string_view bytes, Spell spell) noexcept;
    bool open(unsigned kind) noexcept;
    bool close(unsigned kind) noexcept;
    void write_head(const Open& container, unsigned flags) noexcept;
    const Origin* origin_of(TapeNode node) const noexcept;
    template <class Work> bool allocating(Work work) noexcept;
    [[gnu::cold]] bool fail(Failure failure) noexcept;

    jsonplug_tape* tape_ = nullptr;
    std::size_t end_ = 0;
    Keys keys_ = Keys::resolve;
    Failure failure_ = Failure::none;
    std::vector<Open> open_;
    std::optional<std::size_t> offset_;
    std::vector<Origin> origins_;
    /// Under Keys::refuse, the keys of the large objects that are open.
    std::optional<std::set<KeyOrder::Place, KeyOrder>> large_keys_;
    std::string scratch_;
};

} // namespace jsonplug::detail
