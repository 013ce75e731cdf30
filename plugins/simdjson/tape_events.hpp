#pragma once

#include "tape.hpp"

#include <bit>
#include <cstdint>

namespace jsonplug::simdjson_plugin {

/// Sends a tape as events, and jumps over the members that the sink does not want.
class TapeEvents {
public:
    TapeEvents(const Tape& tape, const EventSink& sink) noexcept : tape_(tape), sink_(sink) {}

    bool send(std::uint32_t max_depth) const noexcept {
        return value(tape_.root(), max_depth) != nullptr;
    }

private:
    // Each of these returns the word after its value, or null to stop. `room` is the number of
    // levels that may still be opened.
    using Word = const std::uint64_t*;

    // Inlined into both loops, so that a scalar costs no call but its event.
    JSONPLUG_ALWAYS_INLINE Word value(Word word, std::uint32_t room) const noexcept {
        switch (Tape::tag(word)) {
        case '"':
            return sink_.string(tape_.text(word)) ? word + 1 : nullptr;
        case 'l':
            return sink_.int64(static_cast<std::int64_t>(word[1])) ? word + 2 : nullptr;
        case 'u':
            return sink_.uint64(word[1]) ? word + 2 : nullptr;
        case 'd':
            return sink_.real(std::bit_cast<double>(word[1])) ? word + 2 : nullptr;
        case '[':
            return room > 0 ? array(word + 1, room - 1) : nullptr;
        case '{':
            return room > 0 ? object(word + 1, room - 1) : nullptr;
        case 'n':
            return sink_.null() ? word + 1 : nullptr;
        default:
            return sink_.boolean(Tape::tag(word) == 't') ? word + 1 : nullptr;
        }
    }

    JSONPLUG_NOINLINE Word array(Word word, std::uint32_t room) const noexcept {
        if (!sink_.begin_array()) {
            return nullptr;
        }
        while (word != nullptr && Tape::tag(word) != ']') {
            word = value(word, room);
        }
        return word != nullptr && sink_.end_array() ? word + 1 : nullptr;
    }

    JSONPLUG_NOINLINE Word object(Word word, std::uint32_t room) const noexcept {
        if (!sink_.begin_object()) {
            return nullptr;
        }
        while (word != nullptr && Tape::tag(word) != '}') {
            const jsonplug_flow flow = sink_.offer_key(tape_.text(word));
            if (flow == JSONPLUG_STOP) {
                return nullptr;
            }
            word = flow == JSONPLUG_SKIP ? skip(word + 1, room) : value(word + 1, room);
        }
        return word != nullptr && sink_.end_object() ? word + 1 : nullptr;
    }

    Word skip(Word word, std::uint32_t room) const noexcept {
        const Word end = tape_.skip(word, room);
        return end != nullptr && sink_.skipped() ? end : nullptr;
    }

    Tape tape_;
    EventSink sink_;
};

} // namespace jsonplug::simdjson_plugin
