#pragma once

#include "tape.hpp"

#include <bit>
#include <cstdint>

namespace jsonplug::simdjson_plugin {

namespace direct = sdk::direct;

/// The words of a tape, as the plan reader asks for them.
class TapeSource {
    using Container = direct::Container;
    using Token = direct::Token;

public:
    using At = const std::uint64_t*;
    struct Scope {};
    static constexpr bool pads_text = true;

    TapeSource(const Tape& tape, std::uint32_t max_depth) noexcept
        : tape_(tape), max_depth_(max_depth) {}
    static Token peek(At at) noexcept {
        switch (Tape::tag(at)) {
        case 'n':
            return Token::null;
        case 't':
        case 'f':
            return Token::boolean;
        case '"':
            return Token::string;
        case '[':
            return Token::array;
        case '{':
            return Token::object;
        default:
            return Token::number;
        }
    }

    static bool is_null(At at) noexcept { return Tape::tag(at) == 'n'; }
    static At read_null(At at) noexcept { return at + 1; }

    static At read_boolean(At at, bool& value) noexcept {
        value = Tape::tag(at) == 't';
        return value || Tape::tag(at) == 'f' ? at + 1 : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static At read_integer(At at, direct::Integer& value) noexcept {
        if (Tape::tag(at) == 'l') [[likely]] {
            value = direct::Integer::of(static_cast<std::int64_t>(at[1]));
        } else if (Tape::tag(at) == 'u') {
            value = {at[1], false};
        } else {
            return nullptr;
        }
        return at + 2;
    }

    template <class Real> JSONPLUG_ALWAYS_INLINE static At read_real(At at, Real& value) noexcept {
        if (Tape::tag(at) == 'd') [[likely]] {
            if constexpr (std::is_same_v<Real, float>) {
                return direct::store_narrowed(&value, std::bit_cast<double>(at[1])) ? at + 2
                                                                                    : nullptr;
            } else {
                value = std::bit_cast<double>(at[1]);
            }
        } else if (Tape::tag(at) == 'l') {
            value = static_cast<Real>(static_cast<std::int64_t>(at[1]));
        } else if (Tape::tag(at) == 'u') {
            value = static_cast<Real>(at[1]);
        } else {
            return nullptr;
        }
        return at + 2;
    }

    JSONPLUG_ALWAYS_INLINE At read_string(At at, std::string_view& text) const noexcept {
        return Tape::tag(at) == '"' ? read_key(at, text) : nullptr;
    }

    At skip(At at, std::uint32_t depth) const noexcept {
        return tape_.skip(at, max_depth_ - depth);
    }

    At open(At at, Container kind, Scope&, std::uint32_t depth) const noexcept {
        return Tape::tag(at) == static_cast<char>(kind) && depth < max_depth_ ? at + 1 : nullptr;
    }

    static bool is_empty(At at, Container kind, Scope&) noexcept {
        return Tape::tag(at) == direct::closing_bracket(kind);
    }

    static bool has_next(At& at, Container kind, Scope& scope, std::uint32_t) noexcept {
        return !is_empty(at, kind, scope);
    }

    static At close(At at, Container, Scope&, std::uint32_t) noexcept { return at + 1; }

    JSONPLUG_ALWAYS_INLINE At read_key(At at, std::string_view& key) const noexcept {
        key = tape_.text(at);
        return at + 1;
    }

    /// With the expected name, the value need not wait for a hash.
    JSONPLUG_ALWAYS_INLINE bool match_key(At& at, const direct::Node& /*record*/,
                                          const direct::Field*& field) const noexcept {
        const bool matches =
            field->node != nullptr && direct::Key::of_padded(tape_.text(at)) == field->name;
        at += matches ? 1 : 0;
        return matches;
    }

    JSONPLUG_ALWAYS_INLINE At read_item(At at, direct::Item& item) const noexcept {
        using direct::Item;
        const char tag = Tape::tag(at);
        if (tag == '"') {
            item = Item::string(tape_.text(at));
        } else if (tag == 'l' || tag == 'd' || tag == 'u') {
            item = tag == 'l'   ? Item::signed_integer(static_cast<std::int64_t>(at[1]))
                   : tag == 'd' ? Item::double_real(std::bit_cast<double>(at[1]))
                                : Item::integer(at[1]);
            return at + 2;
        } else if (tag == '{' || tag == '[') {
            item = tag == '{' ? Item::object(Item::uncounted) : Item::array(Item::uncounted);
        } else {
            item = tag == 'n' ? Item::null() : Item::boolean(tag == 't');
        }
        return at + 1;
    }

    std::size_t offset_of(At at) const noexcept {
        return static_cast<std::size_t>(at - tape_.words);
    }

    /// The tape's first word tells how many it has.
    std::size_t bytes_left(At at) const noexcept {
        return (static_cast<std::uint32_t>(*tape_.words) - offset_of(at)) * sizeof *at;
    }

private:
    Tape tape_;
    std::uint32_t max_depth_;
};

} // namespace jsonplug::simdjson_plugin
