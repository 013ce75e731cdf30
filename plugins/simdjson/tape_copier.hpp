#pragma once

#include "tape.hpp"

#include <jsonplug/sdk/direct/tape_filler.hpp>

#include <cstring>

namespace jsonplug::simdjson_plugin {

/// Copies one value from simdjson's tape to jsonplug's, for a Document or a Value.
class TapeCopier {
public:
    using Word = const std::uint64_t*;

    TapeCopier(const Tape& from, const jsonplug_type& type, void* object,
               sdk::direct::ScratchTape& scratch, std::uint32_t flags) noexcept
        : from_(from), to_(type, object, scratch, flags) {}

    /// Answers the word after the value, or null to stop. `room` is the number of levels that may
    /// still be opened.
    [[gnu::noinline]] Word copy(Word word, std::uint32_t room) noexcept {
        // With its strings, a value takes about three times simdjson's words.
        const Word end = Tape::opens(word) ? from_.end_of(word) : word;
        jsonplug_word* out = to_.start(3 * static_cast<std::size_t>(end - word));
        return to_.finish(out != nullptr && put_value(word, out, room)) ? word : nullptr;
    }

private:
    /// What `put_array` and `put_object` answer, with a null `word` to stop.
    struct Cursors {
        Word word;
        jsonplug_word* out;
    };

    /// Both tapes are padded, so strings are copied in pieces of this size.
    static constexpr std::size_t piece = JSONPLUG_TEXT_PADDING;

    [[gnu::always_inline]] bool put_value(Word& word, jsonplug_word*& out,
                                          std::uint32_t room) noexcept {
        const char tag = Tape::tag(word);
        if (tag == '"') {
            return put_string(from_.text(word++), out);
        }
        if (tag == 'l' || tag == 'd' || tag == 'u') {
            const unsigned kind = tag == 'd'                           ? JSONPLUG_NODE_DOUBLE
                                  : tag == 'l' || word[1] <= INT64_MAX ? JSONPLUG_NODE_INT64
                                                                       : JSONPLUG_NODE_UINT64;
            *out++ = sdk::direct::node_head(kind, sizeof *word);
            *out++ = word[1];
            word += 2;
            return true;
        }
        if (tag == '{' || tag == '[') {
            const Cursors moved = room == 0    ? Cursors{}
                                  : tag == '{' ? put_object(word + 1, out, room - 1)
                                               : put_array(word + 1, out, room - 1);
            word = moved.word;
            out = moved.out;
            return word != nullptr;
        }
        *out++ = tag == 'n'   ? JSONPLUG_NODE_NULL
                 : tag == 't' ? JSONPLUG_NODE_TRUE
                              : JSONPLUG_NODE_FALSE;
        ++word;
        return true;
    }

    /// It leaves room for a short value.
    [[gnu::always_inline]] bool put_string(std::string_view text, jsonplug_word*& out) noexcept {
        const std::size_t words = sdk::direct::words_for(text.size());
        if (text.size() <= piece) [[likely]] {
            std::memcpy(out + 1, text.data(), piece);
        } else if (to_.reserve(out, words)) {
            std::memcpy(out + 1, text.data(), text.size());
        } else {
            return false;
        }
        *out = sdk::direct::node_head(JSONPLUG_NODE_STRING, text.size());
        out += 1 + words;
        return true;
    }

    [[gnu::noinline]] Cursors put_array(Word word, jsonplug_word* out,
                                        std::uint32_t room) noexcept {
        const std::size_t place = to_.place_of(out);
        std::size_t count = 0;
        for (out += 2; Tape::tag(word) != ']'; ++count) {
            if (!to_.reserve(out) || !put_value(word, out, room)) [[unlikely]] {
                return {};
            }
        }
        return {to_.close(out, place, JSONPLUG_NODE_ARRAY, count) ? word + 1 : nullptr, out};
    }

    [[gnu::noinline]] Cursors put_object(Word word, jsonplug_word* out,
                                         std::uint32_t room) noexcept {
        const std::size_t place = to_.place_of(out);
        std::size_t count = 0;
        unsigned kind = JSONPLUG_NODE_OBJECT;
        sdk::direct::KeyFilter filter;
        for (out += 2; Tape::tag(word) != '}'; ++count) {
            const std::string_view key = from_.text(word++);
            kind |= to_.check_key(filter, place, count, key);
            if (!to_.reserve(out) || !put_string(key, out) || !put_value(word, out, room))
                [[unlikely]] {
                return {};
            }
        }
        return {to_.close(out, place, kind, count) ? word + 1 : nullptr, out};
    }

    static_assert(2 * (1 + sdk::direct::words_for(piece)) <= sdk::direct::TapeFiller::step);

    Tape from_;
    sdk::direct::TapeFiller to_;
};

} // namespace jsonplug::simdjson_plugin
