#pragma once

#include <jsonplug/codec/call.hpp>
#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/key_filter.hpp>

namespace jsonplug::codec {

/// Puts one value on a tape. The cursor travels by value so that it stays in a register: each
/// function takes it and returns the new one, or null to stop.
class TapeFiller {
public:
    /// What becomes of an object's keys: they stay as they come, get an index, or must also differ.
    enum class Keys : std::uint8_t { verbatim, indexed, unique };

    /// The words that `reserve` makes room for: enough for a short key and a short value.
    static constexpr std::size_t step = 10;

    TapeFiller(Call& call, Tape& tape, Keys keys) noexcept
        : call_(call), tape_(tape), keys_(keys) {}

    Keys keys() const noexcept { return keys_; }
    bool is_for_document() const noexcept { return &tape_ != &call_.tape; }

    /// Returns the first cursor. `expected_words` is a guess, so a block that is not far smaller
    /// is tried as it is.
    Word* start(std::size_t expected_words) noexcept {
        const std::size_t words =
            step +
            (expected_words / 8 > tape_.capacity || tape_.capacity == 0 ? expected_words : 0);
        return words <= tape_.capacity || call_.reserve(tape_, words) ? resume(0) : nullptr;
    }

    /// Makes room for `step` words, and `more`. False without memory.
    JSONPLUG_ALWAYS_INLINE bool reserve(Word*& out, std::size_t more = 0) noexcept {
        if (more == 0 ? out > limit_ : limit_ - out < static_cast<std::ptrdiff_t>(more))
            [[unlikely]] {
            out = grow(out, more);
            return out != nullptr;
        }
        return true;
    }

    /// A cursor as a number, which outlasts a move of the block.
    std::size_t place_of(const Word* out) const noexcept {
        return static_cast<std::size_t>(out - words_);
    }
    /// The reverse of `place_of`.
    Word* at(std::size_t place) const noexcept { return words_ + place; }

    /// node::repeats if the open object at `place` has the key among its first `count`
    /// members, else 0. Eight bytes can be read at the key.
    JSONPLUG_ALWAYS_INLINE unsigned check_key(KeyFilter& filter, std::size_t place,
                                              std::size_t count,
                                              std::string_view key) const noexcept {
        if (filter.may_repeat(key) && KeyFilter::repeats(TapeNode(at(place)).first(), count, key))
            [[unlikely]] {
            return node::repeats;
        }
        return 0;
    }

    /// Ends the array or object for whose head and count two words were left at `place`.
    JSONPLUG_ALWAYS_INLINE bool close(Word*& out, std::size_t place, unsigned kind,
                                      std::size_t count) noexcept {
        Word* const head = at(place);
        head[0] = node_head(kind, static_cast<std::size_t>(out - head - 1) * sizeof *head);
        head[1] = count;
        if (count > TapeNode::largest_unindexed || (kind & node::repeats) != 0) [[unlikely]] {
            out = seal(place);
            return out != nullptr;
        }
        return true;
    }

    /// Adds any other scalar, and leaves room for a short value.
    JSONPLUG_NOINLINE Flaw append(Word*& out, const Item& item, Text own_bytes = {}) noexcept {
        std::size_t end = place_of(out);
        const Flaw flaw = call_.append(tape_, end, item, own_bytes);
        out = call_.reserve(tape_, end + step) ? resume(end) : nullptr;
        return out != nullptr ? flaw : Flaw::thrown;
    }

private:
    Word* resume(std::size_t place) noexcept {
        words_ = tape_.words;
        limit_ = words_ + (tape_.capacity - step);
        return at(place);
    }

    JSONPLUG_NOINLINE Word* grow(Word* out, std::size_t more) noexcept {
        const std::size_t place = place_of(out);
        return call_.reserve(tape_, place + step + more) ? resume(place) : nullptr;
    }

    JSONPLUG_NOINLINE Word* seal(std::size_t place) noexcept {
        const std::size_t end = keys_ == Keys::verbatim
                                    ? place + TapeNode(at(place)).word_count()
                                    : call_.seal(tape_, place, keys_ == Keys::unique);
        return end != 0 ? resume(end) : nullptr;
    }

    Call& call_;
    Tape& tape_;
    Keys keys_;
    Word* words_ = nullptr;
    /// Up to here, `step` words are left.
    Word* limit_ = nullptr;
};

} // namespace jsonplug::codec
