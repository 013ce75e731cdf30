#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/plan.hpp>

// What reading, writing and the schema ask of an object through its node.
namespace jsonplug::codec {

/// The range of an integer type, whatever its bounds.
inline std::uint64_t highest(const Node& integer) noexcept {
    return UINT64_MAX >> (64 - 8 * integer.size + (integer.is_signed ? 1 : 0));
}

inline std::int64_t lowest(const Node& integer) noexcept {
    return integer.is_signed ? -static_cast<std::int64_t>(highest(integer)) - 1 : 0;
}

/// Whether an integer type has more values than an int32_t.
inline bool is_wide(const Node& integer) noexcept {
    return integer.size > 4 || (integer.size == 4 && !integer.is_signed);
}

/// An integer of 128 bits is a decimal that has no digits of its own.
inline bool is_long_integer(const Node& node) noexcept {
    return node.kind == Kind::decimal && node.text.view == nullptr;
}

inline bool is_in_range(const Node& integer, Integer value) noexcept {
    return value.magnitude <= integer.largest[value.negative ? 1 : 0];
}

/// The value of an integer of any width and signedness.
inline Integer load_integer(const Node& integer, const void* object) noexcept {
    const std::uint64_t bits = load_bits(integer.size, object);
    if (!integer.is_signed) {
        return {bits, false};
    }
    const std::size_t unused_bits = 64 - 8 * integer.size;
    return Integer::of(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
}

/// A float is widened exactly.
inline double load_real(const Node& real, const void* object) noexcept {
    return real.size == sizeof(float) ? load<float>(object) : load<double>(object);
}

inline bool allows_real(const Node& real, double value) noexcept {
    return value >= real.bounds.min.real && value <= real.bounds.max.real;
}

/// A real with `decimals`, as JSON gets it.
inline double load_rounded(const Node& real, const void* object) noexcept {
    const double value = load_real(real, object);
    return !std::isfinite(value)
               ? value
               : round_to(real.size == sizeof(float) ? widen(load<float>(object)) : value,
                          real.decimals);
}

/// Whether the bounds allow what such a number reads back as.
inline bool allows_rounded(const Node& real, double rounded) noexcept {
    return !real.is_bounded ||
           allows_real(real, real.size == sizeof(float) ? static_cast<float>(rounded) : rounded);
}

inline bool allows_integer(const Node& integer, Integer value) noexcept {
    const auto& [min, max] = integer.bounds;
    // Counted from the lower end, one comparison serves both signs.
    const bool has_values =
        integer.is_signed ? min.integer <= max.integer : min.natural <= max.natural;
    return has_values && value.bits() - min.natural <= max.natural - min.natural;
}

/// For an integer or a real that has bounds.
inline bool is_within_bounds(const Node& number, const void* object) noexcept {
    return number.kind == Kind::real ? allows_real(number, load_real(number, object))
                                     : allows_integer(number, load_integer(number, object));
}

/// Bytes and a list of them are written differently, but each reads the other's form too.
inline bool is_byte_string(const Node& node) noexcept {
    return node.kind == Kind::text && node.text.form != nullptr &&
           node.text.form->meaning == JSONPLUG_FORM_BYTES;
}

inline bool is_byte_list(const Node& node) noexcept {
    const Node* const element = node.kind == Kind::list ? node.inner : nullptr;
    return element != nullptr && element->kind == Kind::integer && element->size == 1 &&
           !element->is_signed && !element->is_bounded && !element->is_quoted;
}

inline bool allows_size(const Node& node, std::uint64_t count) noexcept {
    return count >= node.bounds.min.natural && count <= node.bounds.max.natural;
}

/// The size of a text is that in characters.
inline bool allows_text_size(const Node& node, std::string_view text) noexcept {
    // A character has one to four bytes, which mostly settles it without counting.
    const bool is_clear =
        allows_size(node, text.size()) && allows_size(node, (text.size() + 3) / 4);
    return is_clear || allows_size(node, count_characters(text));
}

/// The target of a nullable, or null.
JSONPLUG_ALWAYS_INLINE inline const void* target_of(const Node& nullable,
                                                    const void* object) noexcept {
    if (nullable.offset != 0) [[likely]] {
        return static_cast<const char*>(object)[nullable.offset] != 0 ? object : nullptr;
    }
    return nullable.nullable.get(object);
}

/// The layout of an open string: it points to its own `bytes` while its text is short.
struct OpenString {
    char* data;
    std::size_t size;
    char bytes[16];
};

/// The layout of an open list's start.
struct OpenList {
    char* first;
    char* end;
};

/// The map that keeps a record's unknown keys, for a node with an `inner`.
inline void* unknown_keys_of(const Node& record, const void* object) noexcept {
    return static_cast<char*>(const_cast<void*>(object)) + record.offset;
}

/// For a key that a record with `ignores_case` does not have in that very spelling.
JSONPLUG_NOINLINE inline const Field* find_in_other_case(const Node& record, Key key) noexcept {
    if (key.text.size <= Key::longest_in_words) {
        return record.lowered_keys.find(key.in_lower_case());
    }
    const auto is_key = [&](Text name) { return is_same_in_any_case(name, key.text); };
    const Field* field = std::ranges::find_if(record.fields, [&](const Field& each) {
        return each.role != Field::Role::inner_tag &&
               (is_key(each.name.text) || std::ranges::any_of(each.aliases, is_key));
    });
    return field != record.fields.end() ? field : nullptr;
}

JSONPLUG_NOINLINE inline const Field* search_near_miss(const Node& record,
                                                       std::string_view key) noexcept {
    const auto is_near = [&](Text name) { return is_near_miss(name, key); };
    const Field* field = std::ranges::find_if(record.fields, [&](const Field& each) {
        return each.restore != nullptr &&
               (is_near(each.name.text) || std::ranges::any_of(each.aliases, is_near));
    });
    return field != record.fields.end() ? field : nullptr;
}

/// The field that a key stands for, or null.
JSONPLUG_ALWAYS_INLINE inline const Field* find_field(const Node& record, const Key& key) noexcept {
    const Field* field = record.keys.find(key);
    return field == nullptr && record.ignores_case ? find_in_other_case(record, key) : field;
}

/// The field that an unknown key of three or more characters nearly names, if that may be absent.
JSONPLUG_ALWAYS_INLINE inline const Field* find_near_miss(const Node& record,
                                                          std::string_view key) noexcept {
    if (record.near_misses == 0 || key.size() < 3 || (record.near_misses & ends_bit(key)) == 0)
        [[likely]] {
        return nullptr;
    }
    return search_near_miss(record, key);
}

/// The alternative with this tag, or else the one for unknown tags, or else null.
inline const Alternative* find_alternative(const Node& choice, const Key& tag) noexcept {
    const Alternative* known = choice.tags.find(tag);
    return known != nullptr ? known : choice.fallback;
}

/// What is left of a group inside its stand-ins: a nullable or a choice.
inline const Node& holder_of(const Node& group) noexcept {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes never go away.
    return group.kind == Kind::proxy ? holder_of(*group.inner) : group;
}

/// The two fields of the alternative for unknown tags.
inline const Field& unknown_tag(const Node& choice) noexcept {
    return choice.fallback->node->fields[0];
}

inline const Field& unknown_content(const Node& choice) noexcept {
    return choice.fallback->node->fields[1];
}

} // namespace jsonplug::codec
