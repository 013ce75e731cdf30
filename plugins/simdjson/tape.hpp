#pragma once

#include <jsonplug/sdk.hpp>
#include <jsonplug/sdk/direct.hpp>

#include <simdjson.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace jsonplug::simdjson_plugin {

/// A parsed document, in the format of simdjson's doc/tape.md. Each word has a tag in its top
/// byte; a number's value is in the next word. Reading it directly spares the checks of
/// dom::element, which the tag has already made.
struct Tape {
    const std::uint64_t* words = nullptr;
    const std::uint8_t* strings = nullptr;

    /// The word of the document's value.
    const std::uint64_t* root() const noexcept { return words + 1; }

    static char tag(const std::uint64_t* word) noexcept { return static_cast<char>(*word >> 56U); }

    /// simdjson copies strings by whole vectors, so its buffer has room after the last one.
    static_assert(simdjson::SIMDJSON_PADDING >= sdk::direct::text_padding);
    std::string_view text(const std::uint64_t* word) const noexcept {
        const std::uint8_t* start = strings + (*word & simdjson::internal::JSON_VALUE_MASK);
        std::uint32_t size = 0;
        std::memcpy(&size, start, sizeof size);
        return {reinterpret_cast<const char*>(start + sizeof size), size};
    }

    static bool opens(const std::uint64_t* word) noexcept {
        return tag(word) == '[' || tag(word) == '{';
    }

    /// For a word that `opens` an array or object: the word after its closing bracket.
    const std::uint64_t* end_of(const std::uint64_t* word) const noexcept {
        return words + static_cast<std::uint32_t>(*word);
    }

    /// The word after a value. Null if the value opens more than `room` levels.
    const std::uint64_t* skip(const std::uint64_t* word, std::uint32_t room) const noexcept {
        if (!opens(word)) {
            return word + size_of(word);
        }
        const std::uint64_t* end = end_of(word);
        // Each level takes two words, so only a long value can be too deep.
        return (end - word) / 2 <= room || fits(word, end, room) ? end : nullptr;
    }

private:
    static int size_of(const std::uint64_t* word) noexcept {
        return tag(word) == 'l' || tag(word) == 'u' || tag(word) == 'd' ? 2 : 1;
    }

    static bool fits(const std::uint64_t* word, const std::uint64_t* end,
                     std::uint32_t room) noexcept {
        for (std::uint32_t depth = 0; word < end; word += size_of(word)) {
            if (opens(word) && ++depth > room) {
                return false;
            }
            depth -= tag(word) == ']' || tag(word) == '}' ? 1U : 0U;
        }
        return true;
    }
};

/// simdjson's DOM parser and its buffers, reused. On-Demand would not check skipped values.
class TapeParser {
public:
    /// Calls `use(tape)` if the text is JSON, and returns `done` if that returns true. The
    /// document may be one level deeper than `max_depth`, which `use` must refuse.
    template <class Use> Outcome parse(std::string_view text, std::uint32_t max_depth, Use use) {
        // simdjson 4 would skip it.
        if (sdk::starts_with_mark(text)) {
            return Outcome::rejected;
        }
        if (text.size() > simdjson::SIMDJSON_MAXSIZE_BYTES || may_hold_huge_number(text)) {
            return Outcome::declined;
        }
        const simdjson::error_code error = fill_tape(text, max_depth);
        const Outcome outcome =
            error != simdjson::SUCCESS
                ? outcome_of(error)
                : sdk::done_if(use(Tape{parser_.doc.tape.get(), parser_.doc.string_buf.get()}));
        // The copy, the index and the tape take about four times the input.
        if (text.size() > JSONPLUG_RETAINED_BYTES / 4) {
            *this = TapeParser();
        }
        return outcome;
    }

private:
    /// simdjson 3.0 cuts exponents past 65,536, which shows where as many digits make up for them.
    /// Such a run of digits covers a whole stretch, so each needs only a look at its start.
    static bool may_hold_huge_number(std::string_view text) noexcept {
        constexpr std::size_t stretch = 16384;
        for (std::size_t at = 0; at + stretch <= text.size(); at += stretch) {
            if (jsonplug_skip_digits(text.data(), at + stretch, at) == at + stretch) {
                return true;
            }
        }
        return false;
    }

    /// simdjson makes its parsers through static objects, which are gone when the application's
    /// older ones are destroyed. From then on, a document that needs a new parser is left to core.
    static bool can_make_parsers() noexcept {
        static std::atomic<bool> is_ending = false;
        // Naming the implementation makes those objects, so this handler runs just before their
        // end.
        static const bool is_watched = !simdjson::get_active_implementation()->name().empty() &&
                                       std::atexit([] { is_ending = true; }) == 0;
        return is_watched && !is_ending;
    }

    simdjson::error_code fill_tape(std::string_view text, std::uint32_t max_depth) {
        // simdjson counts the root as a level, and an empty array or object as none.
        const std::size_t depth = std::size_t{max_depth} + 1;
        if (parser_.capacity() == 0 || parser_.max_depth() != depth) {
            if (!can_make_parsers()) {
                return simdjson::CAPACITY;
            }
            const std::size_t capacity = std::max(
                {parser_.capacity(), text.size(), simdjson::dom::MINIMAL_DOCUMENT_CAPACITY});
            if (const auto error = parser_.allocate(capacity, depth)) {
                return error;
            }
        }
        return parser_.parse(input_.assign(text), text.size(), false).error();
    }

    // A template, since only later versions have BIGINT_ERROR.
    template <class Code> static Outcome outcome_of(Code error) noexcept {
        if constexpr (requires { Code::BIGINT_ERROR; }) {
            if (error == Code::BIGINT_ERROR) {
                return Outcome::declined;
            }
        }
        // A number that is out of range has the code of a malformed one.
        const bool may_be_valid =
            error == Code::NUMBER_ERROR || error == Code::CAPACITY || error == Code::MEMALLOC;
        return may_be_valid ? Outcome::declined : Outcome::rejected;
    }

    simdjson::dom::parser parser_;
    sdk::PaddedCopy<simdjson::SIMDJSON_PADDING> input_;
};

} // namespace jsonplug::simdjson_plugin
