#pragma once

#include <jsonplug/abi/direct.h>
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
};

inline constexpr std::size_t most_narrow_fields = 64;
inline constexpr std::size_t most_fields = 1024;

/// When writing leaves a member out. `is_omitted` gives the answer in any case.
enum class Omission : std::uint8_t { never, if_null, ask };

struct Node;

/// A record's field, in one cache line.
struct alignas(64) Field {
    static constexpr std::size_t prefix_capacity = 32;

    /// `"name":` as it is written, if that fits. Otherwise see Node::prefixes.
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

    void* in(void* record) const noexcept { return static_cast<char*>(record) + offset; }
    const void* in(const void* record) const noexcept {
        return static_cast<const char*>(record) + offset;
    }
};

inline constexpr std::size_t guess_slots = 256;

/// A hash of the four bytes after a key's opening quote, wherever the key may end.
inline std::size_t guess_slot(const char* quote) noexcept {
    std::uint32_t start = 0;
    std::memcpy(&start, quote + 1, sizeof start);
    return start * 0x9E3779B1U >> 24U;
}

struct Alternative {
    std::size_t index = 0;
    /// Under an inner tag, a record whose first field is the tag, or null if core must take the
    /// whole choice.
    const Node* node = nullptr;
    /// Under a sibling tag, the tag as JSON.
    std::string literal{};
};

struct Node {
    Op op = Op::handed_back;
    const jsonplug_type* type = nullptr;
    /// The descriptor's `size`, one load nearer.
    std::size_t size = 0;

    /// Integers: the largest magnitude of a value that is not negative, and of one that is.
    std::array<std::uint64_t, 2> largest{};

    /// The target, element, value or stand-in; of a record, the map that keeps unknown keys.
    const Node* inner = nullptr;

    /// Records: after the last field comes one that matches no key, so that any field's
    /// successor can be tried as the next key.
    std::vector<Field> fields;
    std::size_t field_count = 0;
    /// One bit for each of the first 64 fields.
    std::uint64_t all_fields = 0;
    bool refuses_unknown = false;
    /// Each field's own name; `keys` also has the aliases.
    std::vector<Key> names;
    KeyTable<Field> keys;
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

    /// Tags: the value, as JSON.
    std::string literal;
};

/// The map that keeps a record's unknown keys, for a node with an `inner`.
inline void* unknown_keys_of(const Node& node, const void* record) noexcept {
    return static_cast<char*>(const_cast<void*>(record)) +
           node.type->as.record.unknown_keys->offset;
}

/// Whether writing leaves this member out.
inline bool is_omitted(const Field& field, const void* member) noexcept {
    const jsonplug_field& source = *field.source;
    if ((source.flags & JSONPLUG_FIELD_OMIT_NULL) != 0 &&
        source.type->as.nullable.get(member) == nullptr) {
        return true;
    }
    return source.omit != nullptr && source.omit(member);
}

} // namespace jsonplug::sdk::direct
