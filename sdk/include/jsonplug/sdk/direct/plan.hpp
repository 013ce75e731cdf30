#pragma once

#include <jsonplug/abi/direct.h>
#include <jsonplug/common/fields.hpp>
#include <jsonplug/common/shape_source.hpp>
#include <jsonplug/sdk/direct/exact_divisor.hpp>
#include <jsonplug/sdk/direct/keys.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// A plan is a graph of nodes, one for each type that can be reached from a document's type. It
// holds what can be worked out before any text is seen, and never changes once it is made.
namespace jsonplug::sdk::direct {

/// What to do with a value.
enum class Op : std::uint8_t {
    boolean,
    integer,
    real32,
    real64,
    text,
    nullable,
    fixed_list,
    list,
    map,
    record,
    /// A record with more fields than a word has bits.
    wide_record,
    /// A record of any width that has sibling tags or keeps unknown keys.
    special_record,
    positional,
    /// A choice with an inner tag.
    choice,
    proxy,
    /// The tag among the fields of a choice's alternative: skipped on reading, and never repeated.
    tag,
    /// A choice as two fields of a record: the one with its tag, and the one with its content.
    sibling_tag,
    sibling_content,
    /// On reading, the value of a write-only field.
    skip,
    /// Core reads and writes it.
    handed_back,

    // Only a plan that is made for a Dialect has the operations from here on.
    null,
    constant,
    raw,
    /// A text that the format has a form of its own for.
    formed,
    /// A `Document`; a `Value`.
    document,
    dynamic,
    bounded_text,
    bounded_list,
    bounded_map,
    /// The value is that of the `inner` node, under one more rule.
    quoted,
    bounded_number,
    checked,
    null_as_absent,
    /// Choices: `{"tag": content}`, by the first token, and by the whole value.
    choice_by_key,
    choice_by_token,
    choice_by_shape,
    /// The commonest texts, lists and integers, which need no call and no look at their node.
    /// These are never a node's `op`, only a `write_op`.
    open_text,
    open_list,
    int32,
    int64,
};

/// What a value starts with. `other` is anything that JSON does not have, such as a byte string.
using Token = jsonplug::detail::ValueKind;

/// A set of a choice's alternatives, one bit for each.
using Candidates = std::uint64_t;

/// The alternatives that a value may belong to, by its first token.
class CandidatesByToken {
public:
    static constexpr std::size_t most_alternatives = 64;

    Candidates operator[](Token token) const noexcept {
        return sets_[static_cast<std::size_t>(token)];
    }

    /// `tokens` has one bit for each Token.
    void add(unsigned tokens, Candidates alternatives) noexcept {
        for (std::size_t token = 0; token < sets_.size(); ++token) {
            sets_[token] |= (tokens >> token & 1U) != 0 ? alternatives : 0;
        }
    }

private:
    std::array<Candidates, static_cast<std::size_t>(Token::other) + 1> sets_{};
};

/// A sign and a magnitude, which hold a value of any integer type.
struct Integer {
    std::uint64_t magnitude = 0;
    bool negative = false;

    static Integer of(std::int64_t value) noexcept {
        // Without a branch, as signs are seldom predictable.
        const auto sign = static_cast<std::uint64_t>(value >> 63);
        return {(static_cast<std::uint64_t>(value) ^ sign) - sign, sign != 0};
    }
};

/// A scalar that the type fixes: a tag, or the value of a constant key.
struct Literal {
    Token token = Token::string;
    /// Of a number; 0 or 1 for a boolean.
    Integer integer{};
    std::string_view text{};

    bool operator==(const Literal& other) const noexcept {
        return token == other.token && text == other.text &&
               integer.magnitude == other.integer.magnitude &&
               (integer.negative == other.integer.negative || integer.magnitude == 0);
    }
};

/// The most fields of an Op::record, and of any record that is not handed back.
inline constexpr std::size_t most_narrow_fields = 64;
inline constexpr std::size_t most_fields = 1024;

/// When writing leaves a member out. `is_omitted` gives the answer in any case.
enum class Omission : std::uint8_t { never, if_null, ask };

struct Node;

/// A record's field, in one cache line.
struct alignas(64) Field {
    static constexpr std::size_t prefix_capacity = 32;

    /// The key as it is written, such as `"name":`, if that fits. Otherwise see Node::prefixes.
    std::array<char, prefix_capacity> prefix{};
    const Node* node = nullptr;
    std::size_t offset = 0;
    /// Null for a tag.
    const jsonplug_field* source = nullptr;
    std::uint16_t index = 0;
    /// The index of the other field of a sibling tag and its content.
    std::uint16_t partner = 0;
    /// 0 if the prefix does not fit.
    std::uint8_t prefix_size = 0;
    Op read_op = Op::skip;
    Op write_op = Op::skip;
    Omission omission = Omission::never;

    /// The member inside its record.
    void* in(void* record) const noexcept { return static_cast<char*>(record) + offset; }
    const void* in(const void* record) const noexcept {
        return static_cast<const char*>(record) + offset;
    }
};

/// The size of Node::guesses.
inline constexpr std::size_t guess_slots = 256;

/// A hash of the four bytes after a key's opening quote, wherever the key may end.
inline std::size_t guess_slot(const char* quote) noexcept {
    std::uint32_t start = 0;
    std::memcpy(&start, quote + 1, sizeof start);
    return start * 0x9E3779B1U >> 24U;
}

/// One alternative of a choice. `index` is the one that the descriptor's `select` takes.
struct Alternative {
    std::size_t index = 0;
    /// Under an inner tag, a record whose first field is the tag, or null if core must take the
    /// whole choice.
    const Node* node = nullptr;
    /// Under a sibling tag, the tag as JSON.
    std::string literal{};
    Literal tag{};
};

/// What one key of an object tells about the alternatives of a choice by shape.
struct ShapeKey {
    struct Demand {
        Candidates alternative = 0;
        Literal value;
    };

    /// Those that the object may still be, by the start of this key's value.
    CandidatesByToken admitted;
    /// Those that may read it, rather than skip it.
    Candidates taken_by = 0;
    /// Those in which this key has a constant.
    std::vector<Demand> constants;
    /// The key's bit in ShapeFilter::required, or 0.
    std::uint64_t bit = 0;
};

/// Rules alternatives out by an object's own keys, without a look inside their values.
struct ShapeFilter {
    std::vector<ShapeKey> entries;
    KeyTable<ShapeKey> keys;
    /// For a key that is not in the table.
    ShapeKey other_key;
    /// The alternatives whose reading runs no converter or check, and hands nothing back.
    Candidates harmless = 0;
    /// For each alternative, keys that it must have.
    std::vector<std::uint64_t> required;
};

/// How to read and write one type. Which members are set depends on `op`.
struct Node {
    Op op = Op::handed_back;
    Op write_op = Op::handed_back;
    const jsonplug_type* type = nullptr;
    /// The descriptor's `size`, one load nearer.
    std::size_t size = 0;

    /// Integers: the largest magnitude of a value that is not negative, and of one that is.
    std::array<std::uint64_t, 2> largest{};

    /// The target, element, value or stand-in. Of a record, the map that keeps unknown keys; of
    /// a sibling choice, the content under an unknown tag; of a choice by token, its integer.
    const Node* inner = nullptr;
    /// Op::open_list: turns bytes into a count of elements.
    ExactDivisor stride;
    /// Of a nullable with an open layout, or else 0.
    std::size_t flag_offset = 0;

    /// Records: after the last field comes one that matches no key, so that any field's
    /// successor can be tried as the next key.
    std::vector<Field> fields;
    std::size_t field_count = 0;
    /// One bit for each of the first 64 fields.
    std::uint64_t all_fields = 0;
    bool refuses_unknown = false;
    bool ignores_case = false;
    /// Whether it always writes its fields, and nothing else.
    bool writes_all_fields = false;
    /// Each field's own name; `keys` also has the aliases.
    std::vector<Key> names;
    KeyTable<Field> keys;
    /// With `ignores_case`: the shorter names and aliases in lower case.
    KeyTable<Field> lowered_keys;
    /// For parsers of text: by `guess_slot`, the index of a field whose prefix starts like that,
    /// or else `field_count`.
    std::vector<std::uint16_t> guesses;
    /// Each field's prefix at any length.
    std::vector<std::string> prefixes;

    /// Choices.
    Key tag_key;
    std::vector<Alternative> alternatives;
    KeyTable<Alternative> tags;
    /// Under a sibling tag, the alternative for unknown tags, if there is one.
    const Alternative* fallback = nullptr;
    /// Under an inner tag or a tag as the key, the alternative for null, if there is one.
    const Alternative* if_null = nullptr;
    bool has_integer_tags = false;
    CandidatesByToken candidates;
    /// Of a choice by token that has both, the alternative for integers rather than for reals.
    const Alternative* if_integer = nullptr;
    ShapeFilter filter;

    /// Tags: the value, as JSON.
    std::string literal;
    /// Tags and constants.
    Literal value;

    /// Op::null_as_absent.
    const jsonplug_field* field = nullptr;
};

/// For a key that a record with `ignores_case` does not have in that very spelling.
[[gnu::noinline]] inline const Field* find_in_other_case(const Node& record, Key key) noexcept {
    if (key.text.size() <= Key::longest_in_words) {
        return record.lowered_keys.find(key.in_lower_case());
    }
    const jsonplug_field* field =
        jsonplug::detail::find_in_any_case(record.type->as.record, key.text);
    return field != nullptr ? record.keys.find(Key::of({field->name.data, field->name.size}))
                            : nullptr;
}

/// The field that a key stands for, or null.
[[gnu::always_inline]] inline const Field* find_field(const Node& record, const Key& key) noexcept {
    const Field* field = record.keys.find(key);
    return field == nullptr && record.ignores_case ? find_in_other_case(record, key) : field;
}

/// The map that keeps a record's unknown keys, for a node with an `inner`.
inline void* unknown_keys_of(const Node& node, const void* record) noexcept {
    return static_cast<char*>(const_cast<void*>(record)) +
           node.type->as.record.unknown_keys->offset;
}

/// The target of a nullable, or null.
[[gnu::always_inline]] inline const void* target_of(const Node& node, const void* object) noexcept {
    if (node.flag_offset != 0) [[likely]] {
        return static_cast<const char*>(object)[node.flag_offset] != 0 ? object : nullptr;
    }
    return node.type->as.nullable.get(object);
}

/// Whether a list can be seen to have no elements, without a call.
[[gnu::always_inline]] inline bool is_known_empty(const Node& node, const void* list) noexcept {
    return node.write_op == Op::open_list &&
           std::memcmp(list, static_cast<const char*>(list) + sizeof(void*), sizeof(void*)) == 0;
}

/// Whether writing leaves this member out.
inline bool is_omitted(const Field& field, const void* member) noexcept {
    return jsonplug::detail::is_omitted(*field.source, member);
}

} // namespace jsonplug::sdk::direct
