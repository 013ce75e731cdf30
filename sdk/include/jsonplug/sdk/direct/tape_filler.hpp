#pragma once

#include <jsonplug/abi/direct.h>
#include <jsonplug/common/key_filter.hpp>
#include <jsonplug/common/tape_node.hpp>
#include <jsonplug/sdk/entry.h>

// For a plugin that reads and writes a `Document` or a `Value` itself, by way of abi/tape.h.
namespace jsonplug::sdk::direct {

using jsonplug::detail::KeyFilter;
using jsonplug::detail::node_head;
using jsonplug::detail::TapeNode;
using jsonplug::detail::words_for;

/// Guesses the size of each key of an object from its depth and the sizes of the keys before it.
/// A parser that finds the guess right goes on without waiting for its search to end.
class KeySizes {
public:
    /// Stands for the keys that an object has had so far.
    enum class History : std::size_t {};

    /// The history of an object at this depth, before its first key.
    static History start(std::uint32_t depth) noexcept {
        return History{std::size_t{depth} * 67 % slots};
    }
    /// The history once a key of this size has followed.
    static History after(History history, std::size_t size) noexcept {
        return History{(static_cast<std::size_t>(history) * 5 + size) % slots};
    }

    /// Less than 32.
    std::size_t guess(History history) const noexcept {
        return sizes_[static_cast<std::size_t>(history)];
    }
    /// Notes the real size after a wrong guess.
    void correct(History history, std::size_t size) noexcept {
        sizes_[static_cast<std::size_t>(history)] = static_cast<std::uint8_t>(size % 32);
    }

private:
    static constexpr std::size_t slots = 2048;

    std::array<std::uint8_t, slots> sizes_{};
};

/// The tape that a Value passes through. A plugin keeps one in its state.
class ScratchTape {
public:
    ScratchTape() = default;
    ScratchTape(const ScratchTape&) = delete;
    ScratchTape& operator=(const ScratchTape&) = delete;
    ~ScratchTape() { keep_at_most(0); }

    /// The `scratch` for the functions of `access`, which then also free it.
    jsonplug_tape* lend_to(const jsonplug_tape_access& access) noexcept {
        release_ = access.release;
        return &tape_;
    }

    /// Lets go of what one large document has needed.
    void trim() noexcept { keep_at_most(JSONPLUG_RETAINED_BYTES / 4); }

    /// It lasts from one document to the next, since those are often alike.
    KeySizes key_sizes;

private:
    void keep_at_most(std::size_t bytes) noexcept {
        if (tape_.capacity > words_for(bytes)) {
            release_(&tape_);
        }
    }

    jsonplug_tape tape_{};
    void (*release_)(jsonplug_tape*) = nullptr;
};

/// Reads one value into an object whose type has a tape. The cursor travels by value so that it
/// stays in a register: each function takes it and answers the new one, or null to stop.
class TapeFiller {
public:
    /// The words that `reserve` makes room for: enough for a short key and a short value.
    static constexpr std::size_t step = 10;

    /// `flags` are those of jsonplug_direct_reading.
    TapeFiller(const jsonplug_type& type, void* object, ScratchTape& scratch,
               std::uint32_t flags) noexcept
        : access_(*jsonplug_extras(&type)->tape), object_(object), scratch_(scratch),
          tape_(access_.open(object, scratch.lend_to(access_))),
          unique_((flags & JSONPLUG_REFUSE_REPEATED_KEYS) != 0) {}

    /// Answers the first cursor. `expected_words` is a guess, so a block that is not far
    /// smaller is tried as it is.
    jsonplug_word* start(std::size_t expected_words) noexcept {
        const std::size_t words =
            step +
            (expected_words / 8 > tape_->capacity || tape_->capacity == 0 ? expected_words : 0);
        return words <= tape_->capacity || access_.reserve(tape_, words) ? resume(0) : nullptr;
    }

    /// Must follow `start`. Answers whether the object has its value.
    bool finish(bool is_whole) noexcept {
        const bool is_stored = access_.close(object_, tape_, is_whole);
        scratch_.trim();
        return is_stored && is_whole;
    }

    /// Makes room for `step` words, and `more`. False without memory.
    [[gnu::always_inline]] bool reserve(jsonplug_word*& out, std::size_t more = 0) noexcept {
        if (more == 0 ? out > limit_ : limit_ - out < static_cast<std::ptrdiff_t>(more))
            [[unlikely]] {
            out = grow(out, more);
            return out != nullptr;
        }
        return true;
    }

    /// A cursor as a number, which outlasts a move of the block.
    std::size_t place_of(const jsonplug_word* out) const noexcept {
        return static_cast<std::size_t>(out - words_);
    }
    /// The reverse of `place_of`.
    jsonplug_word* at(std::size_t place) const noexcept { return words_ + place; }

    /// Those of the scratch tape.
    KeySizes& key_sizes() const noexcept { return scratch_.key_sizes; }

    /// JSONPLUG_NODE_REPEATS if the open object at `place` has the key among its first `count`
    /// members, else 0. Eight bytes can be read at the key.
    [[gnu::always_inline]] unsigned check_key(KeyFilter& filter, std::size_t place,
                                              std::size_t count,
                                              std::string_view key) const noexcept {
        if (filter.may_repeat(key) && KeyFilter::repeats(TapeNode(at(place)).first(), count, key))
            [[unlikely]] {
            return JSONPLUG_NODE_REPEATS;
        }
        return 0;
    }

    /// Ends the array or object for whose head and count two words were left at `place`.
    [[gnu::always_inline]] bool close(jsonplug_word*& out, std::size_t place, unsigned kind,
                                      std::size_t count) noexcept {
        jsonplug_word* const head = at(place);
        head[0] = node_head(kind, static_cast<std::size_t>(out - head - 1) * sizeof *head);
        head[1] = count;
        if (count > JSONPLUG_TAPE_LARGE || (kind & JSONPLUG_NODE_REPEATS) != 0) [[unlikely]] {
            out = seal(place);
            return out != nullptr;
        }
        return true;
    }

private:
    jsonplug_word* resume(std::size_t place) noexcept {
        words_ = tape_->words;
        limit_ = words_ + (tape_->capacity - step);
        return at(place);
    }

    [[gnu::noinline]] jsonplug_word* grow(jsonplug_word* out, std::size_t more) noexcept {
        const std::size_t place = place_of(out);
        return access_.reserve(tape_, place + step + more) ? resume(place) : nullptr;
    }

    [[gnu::noinline]] jsonplug_word* seal(std::size_t place) noexcept {
        const std::size_t end = access_.seal(tape_, place, unique_);
        return end != 0 ? resume(end) : nullptr;
    }

    const jsonplug_tape_access& access_;
    void* object_;
    ScratchTape& scratch_;
    jsonplug_tape* tape_;
    bool unique_;
    jsonplug_word* words_ = nullptr;
    /// Up to here, `step` words are left.
    jsonplug_word* limit_ = nullptr;
};

} // namespace jsonplug::sdk::direct
