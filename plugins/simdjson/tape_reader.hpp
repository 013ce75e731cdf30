#pragma once

#include "tape.hpp"

#include <jsonplug/sdk/direct.hpp>

#include <bit>
#include <cstdint>

namespace jsonplug::simdjson_plugin {

namespace direct = sdk::direct;

/// Reads a tape into an object, led by a plan that hands nothing back: the tape does not tell
/// where a value's bytes are.
class TapeReader {
public:
    TapeReader(const Tape& tape, staging::Arena& arena,
               const jsonplug_direct_reading& reading) noexcept
        : tape_(tape), arena_(arena), reading_(reading) {}

    bool read_document(const direct::Node& root, void* object) noexcept {
        return read_any(root, tape_.root(), object, reading_.max_depth) != nullptr;
    }

private:
    // Each of these answers the word after its value, or null to stop. `room` is the number of
    // levels that may still be opened.
    using Word = const std::uint64_t*;
    using Node = direct::Node;
    using Op = direct::Op;

    // Inlined into the loops, so that a scalar costs no call.
    [[gnu::always_inline]] Word read(Op op, const Node& node, Word word, void* object,
                                     std::uint32_t room) noexcept {
        switch (op) {
        case Op::boolean:
            direct::store(object, Tape::tag(word) == 't');
            return Tape::tag(word) == 't' || Tape::tag(word) == 'f' ? word + 1 : nullptr;
        case Op::integer:
            return read_integer(node, word, object) ? word + 2 : nullptr;
        case Op::real32:
            return read_real<float>(word, object) ? word + 2 : nullptr;
        case Op::real64:
            return read_real<double>(word, object) ? word + 2 : nullptr;
        case Op::text:
            return read_text(node, word, object) ? word + 1 : nullptr;
        case Op::nullable:
            return read_nullable(node, word, object, room);
        case Op::fixed_list:
            return read_fixed_list(node, word, object, room);
        case Op::list:
            return read_list(node, word, object, room);
        case Op::map:
            return read_map(node, word, object, room);
        case Op::record:
            return read_record<direct::NarrowPresence>(node, word, object, room);
        case Op::wide_record:
            return read_record<direct::WidePresence>(node, word, object, room);
        case Op::positional:
            return read_positional(node, word, object, room);
        case Op::choice:
            return read_choice(node, word, object, room);
        case Op::proxy:
            return read_proxy(node, word, object, room);
        case Op::tag:
        case Op::skip:
            return tape_.skip(word, room);
        default:
            return nullptr;
        }
    }

    [[gnu::noinline]] Word read_any(const Node& node, Word word, void* object,
                                    std::uint32_t room) noexcept {
        return read(node.op, node, word, object, room);
    }

    static bool opens(Word word, char bracket, std::uint32_t room) noexcept {
        return Tape::tag(word) == bracket && room != 0;
    }

    [[gnu::always_inline]] static bool read_integer(const Node& node, Word word,
                                                    void* object) noexcept {
        if (Tape::tag(word) == 'l') [[likely]] {
            return direct::store_integer(node, object,
                                         direct::Integer::of(static_cast<std::int64_t>(word[1])));
        }
        if (Tape::tag(word) == 'u') {
            return direct::store_integer(node, object, {word[1], false});
        }
        return Tape::tag(word) == 'd' &&
               direct::store_whole(node, object, std::bit_cast<double>(word[1]));
    }

    template <class Real> static bool read_real(Word word, void* object) noexcept {
        if (Tape::tag(word) == 'd') [[likely]] {
            if constexpr (std::is_same_v<Real, float>) {
                return direct::store_narrowed(object, std::bit_cast<double>(word[1]));
            } else {
                direct::store(object, word[1]);
            }
        } else if (Tape::tag(word) == 'l') {
            direct::store(object, static_cast<Real>(static_cast<std::int64_t>(word[1])));
        } else if (Tape::tag(word) == 'u') {
            direct::store(object, static_cast<Real>(word[1]));
        } else {
            return false;
        }
        return true;
    }

    [[gnu::always_inline]] bool read_text(const Node& node, Word word,
                                          void* object) const noexcept {
        if (Tape::tag(word) != '"') {
            return false;
        }
        const std::string_view text = tape_.text(word);
        return node.type->as.text.assign_padded(object, text.data(), text.size());
    }

    [[gnu::always_inline]] Word read_nullable(const Node& node, Word word, void* object,
                                              std::uint32_t room) noexcept {
        if (Tape::tag(word) == 'n') {
            node.type->as.nullable.reset(object);
            return word + 1;
        }
        void* target = node.type->as.nullable.engage(object);
        return target != nullptr ? read_any(*node.inner, word, target, room) : nullptr;
    }

    // A closing bracket in an element's place fits no type, so a short array stops by itself.
    [[gnu::noinline]] Word read_fixed_list(const Node& node, Word word, void* object,
                                           std::uint32_t room) noexcept {
        if (!opens(word++, '[', room)) {
            return nullptr;
        }
        const Node& element = *node.inner;
        char* place = static_cast<char*>(object);
        for (std::size_t left = node.type->as.list.length; left != 0; --left) {
            word = read(element.op, element, word, place, room - 1);
            if (word == nullptr) {
                return nullptr;
            }
            place += element.size;
        }
        return Tape::tag(word) == ']' ? word + 1 : nullptr;
    }

    [[gnu::always_inline]] Word read_list(const Node& node, Word word, void* object,
                                          std::uint32_t room) noexcept {
        if (!opens(word++, '[', room)) {
            return nullptr;
        }
        if (Tape::tag(word) != ']') {
            return read_elements(node, word, object, room - 1);
        }
        node.type->as.list.truncate(object, 0);
        return word + 1;
    }

    [[gnu::noinline]] Word read_elements(const Node& node, Word word, void* object,
                                         std::uint32_t room) noexcept {
        const Node& element = *node.inner;
        staging::ListFiller filler(arena_, *node.type, object);
        do {
            void* place = filler.next();
            word = place != nullptr ? read(element.op, element, word, place, room) : nullptr;
        } while (word != nullptr && Tape::tag(word) != ']');
        return word != nullptr && filler.finish() ? word + 1 : nullptr;
    }

    [[gnu::noinline]] Word read_map(const Node& node, Word word, void* object,
                                    std::uint32_t room) noexcept {
        if (!opens(word++, '{', room)) {
            return nullptr;
        }
        node.type->as.map.clear(object);
        while (word != nullptr && Tape::tag(word) != '}') {
            void* value = direct::insert(node, object, tape_.text(word), reading_);
            word = value != nullptr ? read_any(*node.inner, word + 1, value, room - 1) : nullptr;
        }
        return word != nullptr ? word + 1 : nullptr;
    }

    direct::Key key_at(Word word) const noexcept {
        return direct::Key::of_padded(tape_.text(word));
    }

    template <class Presence>
    [[gnu::noinline]] Word read_record(const Node& node, Word word, void* object,
                                       std::uint32_t room) noexcept {
        if (!opens(word++, '{', room--)) {
            return nullptr;
        }
        Presence presence;
        std::size_t expected = 0;
        while (word != nullptr && Tape::tag(word) != '}') {
            // Keys mostly come in the order of the fields. Then the value need not wait for a hash.
            const direct::Key key = key_at(word++);
            const direct::Field* field = &node.fields[expected];
            if (expected < node.field_count && key == node.names[expected]) {
                ++expected;
            } else {
                field = node.keys.find(key);
                expected = field != nullptr ? field->index + 1U : expected;
            }
            if (field == nullptr) {
                word =
                    direct::allows_unknown_keys(node, reading_) ? tape_.skip(word, room) : nullptr;
            } else if (presence.mark(*field, reading_)) {
                word = read(field->read_op, *field->node, word, field->in(object), room);
            } else {
                return nullptr;
            }
        }
        return word != nullptr && presence.restore_missing(node, object) ? word + 1 : nullptr;
    }

    [[gnu::noinline]] Word read_positional(const Node& node, Word word, void* object,
                                           std::uint32_t room) noexcept {
        if (!opens(word++, '[', room--)) {
            return nullptr;
        }
        std::size_t count = 0;
        while (word != nullptr && Tape::tag(word) != ']') {
            if (count == node.field_count) {
                return nullptr;
            }
            const direct::Field& field = node.fields[count++];
            word = field.read_op == Op::skip ? tape_.skip(word, room)
                                             : read_any(*field.node, word, field.in(object), room);
        }
        return word != nullptr && direct::restore_from(count, node, object) ? word + 1 : nullptr;
    }

    [[gnu::noinline]] Word read_choice(const Node& node, Word word, void* object,
                                       std::uint32_t room) noexcept {
        Word key = opens(word, '{', room) ? word + 1 : nullptr;
        while (key != nullptr && Tape::tag(key) != '}' && key_at(key) != node.tag_key) {
            key = tape_.skip(key + 1, room - 1);
        }
        if (key == nullptr || Tape::tag(key) == '}' || Tape::tag(key + 1) != '"') {
            return nullptr;
        }
        const direct::Alternative* alternative = node.tags.find(key_at(key + 1));
        void* record = alternative != nullptr
                           ? node.type->as.choice.select(object, alternative->index)
                           : nullptr;
        return record != nullptr ? read_any(*alternative->node, word, record, room) : nullptr;
    }

    [[gnu::noinline]] Word read_proxy(const Node& node, Word word, void* object,
                                      std::uint32_t room) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const staging::Temporary stand_in(arena_, *proxy.stand_in);
        if (stand_in.get() == nullptr || proxy.load == nullptr) {
            return nullptr;
        }
        word = read_any(*node.inner, word, stand_in.get(), room);
        return word != nullptr && proxy.load(object, stand_in.get()) ? word : nullptr;
    }

    Tape tape_;
    staging::Arena& arena_;
    const jsonplug_direct_reading& reading_;
};

} // namespace jsonplug::simdjson_plugin
