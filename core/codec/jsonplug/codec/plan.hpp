#pragma once

#include <jsonplug/codec/exact_divisor.hpp>
#include <jsonplug/codec/functions.hpp>
#include <jsonplug/codec/item.hpp>
#include <jsonplug/codec/keys.hpp>
#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/codec/utf8.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// A plan is a graph with one node for each type that a document's type can reach. It has the facts
// about these types, and all that follows from them before any input is seen. Core makes it at a
// type's first use. It serves every backend and format, and never changes or goes away.
namespace jsonplug::codec {

template <class T> struct Span {
    const T* begin() const noexcept { return data; }
    const T* end() const noexcept { return data + size; }
    const T& operator[](std::size_t index) const noexcept { return data[index]; }

    const T* data = nullptr;
    std::size_t size = 0;
};

/// What a type is.
enum class Kind : std::uint8_t {
    /// It has no other value.
    null,
    boolean,
    integer,
    real,
    /// A number as its digits.
    decimal,
    text,
    /// The bytes of any JSON value.
    raw,
    /// A Document or a Value.
    tree,
    nullable,
    list,
    map,
    record,
    choice,
    proxy,
};

/// What to do with a value: its kind and its rules as one step.
enum class Op : std::uint8_t {
    integer,
    /// A std::string, whose layout is known.
    open_text,
    boolean,
    real64,
    nullable,
    list,
    record,
    proxy,
    text,
    bounded_number,
    bounded_text,
    real32,
    fixed_list,
    bounded_list,
    map,
    /// A record that is wide, keeps unknown keys, or has fields that depend on their value. On
    /// writing, one that keeps unknown keys or has a key without a `plain_size`.
    special_record,
    positional,
    choice_by_tag,
    choice_by_key,
    choice_by_shape,
    quoted,
    constant,
    null,
    decimal,
    raw,
    tree,
    late_bound,
    // Only for reading.
    checked,
    /// A text that only points to its bytes.
    view,
    /// Reads `inner` at the JSON Pointer in `constant`, and passes all else.
    pick,
    skip,
    // Only for writing.
    int32,
    int64,
    open_list,
    bounded_integer,
    formed,
    delegated,
    guarded,
    secret,
    sibling_tag,
    sibling_content,
    omissible,
};

/// What a value starts with. `other` is anything that JSON does not have, such as a byte string.
enum class Token : std::uint8_t { null, boolean, number, string, array, object, untyped, other };

/// A number in the representation of its type; a size is `natural`.
union Bound {
    std::int64_t integer;
    std::uint64_t natural;
    double real;
};

/// Both ends are allowed. They limit a number itself, the characters of a text, the elements of a
/// list or the members of a map. An end that no rule gives is the type's own.
struct Bounds {
    Bound min{.natural = 0};
    Bound max{.natural = UINT64_MAX};
};

/// One key of a record. Most documents need only its first cache line.
struct alignas(64) Field {
    static constexpr std::size_t prefix_capacity = 32;

    enum class Role : std::uint8_t {
        value,
        /// On reading, its value is skipped and may be missing.
        write_only,
        /// A flattened optional or choice, which has no key itself. It is read from the whole
        /// object, once that has been passed.
        group,
        /// A key of the group that is its `partner`.
        grouped,
        /// The tag of the choice around the record.
        inner_tag,
        /// A choice as two fields, each the other's `partner`.
        sibling_tag,
        sibling_content,
    };
    /// When writing leaves the member out.
    enum class Omission : std::uint8_t { never, if_null, ask, if_initial };

    /// `json_key`, if that fits.
    std::array<char, prefix_capacity> prefix{};
    const Node* node = nullptr;
    /// The node after any delegation.
    const Node* written = nullptr;
    std::size_t offset = 0;
    std::uint16_t index = 0;
    /// 0 if the prefix does not fit.
    std::uint8_t prefix_size = 0;
    /// The size of the name if it stands in the prefix without an escape, else 0.
    std::uint8_t plain_size = 0;
    Op read_op = Op::skip;
    Op write_op = Op::skip;
    Omission omission = Omission::never;
    Role role = Role::value;

    /// Gives the member the value that absence means. Null for a required or write-only field.
    Action* restore = nullptr;
    /// For Omission::ask.
    Test* omit = nullptr;
    Key name;
    /// Such as `"name":`.
    Text json_key;
    /// Further names for reading.
    Span<Text> aliases;
    std::uint16_t partner = 0;
    /// Null reads as if the key were missing.
    bool takes_null_as_absent = false;
    bool is_defaulted = false;
    /// Nothing that jsonplug says may show its value.
    bool is_secret = false;
    bool is_immutable = false;
    /// For Omission::if_initial: the member of a new record.
    const void* initial = nullptr;
    /// For Role::grouped: one bit for each alternative that has this key.
    std::uint64_t owners = UINT64_MAX;
    Text description;

    /// For a field with a `plain_size`. It follows a quote, and 32 bytes can be read there.
    const char* plain_name() const noexcept { return reinterpret_cast<const char*>(this) + 1; }

    bool is_required() const noexcept { return restore == nullptr && role != Role::write_only; }
    bool is_tag() const noexcept { return role == Role::inner_tag || role == Role::sibling_tag; }
    bool is_of_group() const noexcept { return role == Role::group || role == Role::grouped; }
    bool is_owned_by(std::size_t alternative) const noexcept {
        return alternative >= 64 || (owners >> alternative & 1U) != 0;
    }
    bool is_sibling() const noexcept { return role >= Role::sibling_tag; }

    /// The member inside its record.
    void* in(void* record) const noexcept { return static_cast<char*>(record) + offset; }
    const void* in(const void* record) const noexcept {
        return static_cast<const char*>(record) + offset;
    }
};

/// A record and the records inside it are one list of these in compact JSON. Each has all the
/// constant text that comes before a value, such as `},"position":{"line":`.
struct alignas(64) Step {
    static constexpr std::size_t capacity = 48;

    std::array<char, capacity> text{};
    const Node* node = nullptr;
    std::uint32_t offset = 0;
    std::uint8_t size = 0;
    /// The end of the text that goes if the member is left out.
    std::uint8_t key_size = 0;
    /// Op::skip for a step without a value, and Op::omissible where its field must be asked.
    Op op = Op::skip;
    /// The records that are open around the value.
    std::uint8_t depth = 0;
};

/// One of the types that a choice can hold.
struct Alternative {
    /// The one that ChoiceFunctions::select takes.
    std::size_t index = 0;
    const Node* node = nullptr;
    /// Its name, or the digits of an integer tag. Null and the fallback under an inner tag have
    /// none.
    Text tag;
    /// The tag as a constant.
    const Node* constant = nullptr;
    /// Under an inner tag: `node` with the tag as its first field.
    const Node* tagged = nullptr;
};

/// A set of a choice's alternatives, one bit for each. Those past the 64th are always in it.
using Candidates = std::uint64_t;

/// The alternatives that a value may belong to, by its first token.
struct CandidatesByToken {
    Candidates operator[](Token token) const noexcept {
        return sets[static_cast<std::size_t>(token)];
    }

    std::array<Candidates, static_cast<std::size_t>(Token::other) + 1> sets{};
};

/// What one key of an object tells about the alternatives of a choice without a tag.
struct ShapeKey {
    struct Demand {
        Candidates alternative = 0;
        Text value;
    };

    /// Those that the object may still be, by the start of this key's value.
    CandidatesByToken admitted;
    /// Those that may read it, rather than skip it.
    Candidates taken_by = 0;
    /// Those in which this key has a constant text.
    Span<Demand> constants;
    /// The key's bit in Shapes::required, or 0.
    std::uint64_t bit = 0;
};

/// Rules the alternatives of a choice without a tag out, without a look inside any value.
struct Shapes {
    CandidatesByToken candidates;
    /// Whether two alternatives can start alike, other than one integer beside one real.
    bool overlap = false;
    /// Where all that take numbers are plain ones: the first integer, and the first real if that
    /// is a double.
    const Alternative* for_integers = nullptr;
    const Alternative* for_reals = nullptr;
    KeyTable<ShapeKey> keys;
    /// For a key that is not in the table.
    ShapeKey other_key;
    /// For each alternative, keys that it must have.
    Span<std::uint64_t> required;
    /// Those whose reading can be undone by reading another.
    Candidates harmless = 0;
    /// Whether any holds a text with a `form`.
    bool holds_forms = false;
};

/// A hash of the four bytes after a key's opening quote, wherever the key may end.
inline std::size_t guess_slot(const char* quote) noexcept {
    return load<std::uint32_t>(quote + 1) * 0x9E3779B1U >> 24U;
}

/// How to read and write one type. Which members are set depends on `kind`.
struct Node {
    Kind kind = Kind::null;
    Op read_op = Op::null;
    Op write_op = Op::null;
    /// What Op::checked does before the check.
    Op unchecked_op = Op::null;

    /// It needs neither `construct` before a read nor `destroy` after it, and moves by memcpy.
    bool is_plain = false;
    /// A standard string, vector or optional that may be looked at in place of a call.
    bool is_open = false;
    bool is_bounded = false;
    bool is_constant = false;
    /// A text or proxy that refuses some values, and runs none of the application's code.
    bool is_selective = false;
    bool is_signed = false;
    /// A number in quotes, or bare on reading.
    bool is_quoted = false;
    /// A list of `bounds.max` elements from the object's start.
    bool is_fixed = false;
    /// A list that never reads into an element that it has.
    bool needs_fresh_elements = false;
    /// A record that is an array of its fields.
    bool is_positional = false;
    bool refuses_unknown = false;
    bool ignores_case = false;
    bool allows_near_misses = false;
    /// A record that always writes its fields, and nothing else.
    bool writes_all_fields = false;
    /// A proxy whose converter is looked up at each use.
    bool is_late_bound = false;
    Tagging tagging = Tagging::none;
    bool has_integer_tags = false;
    /// Whether it or a part may be raw JSON or a decimal, which need the input's own text.
    bool holds_raw = false;
    bool is_readable = true;
    bool is_writable = true;

    std::size_t size = 0;
    /// The target, element, value or stand-in. Of a record, the map that keeps unknown keys.
    const Node* inner = nullptr;
    /// Integers: the largest magnitude that is read, if it is not negative and if it is.
    std::array<std::uint64_t, 2> largest{};

    /// After the last field comes one that matches no key, so that any field's successor can be
    /// tried as the next key.
    Span<Field> fields;
    /// One bit for each of the first 64 fields.
    std::uint64_t all_fields = 0;
    /// The `ends_bit` of each name that a near miss would be an error for.
    std::uint64_t near_misses = 0;

    /// Of an Op::record that always writes its first field: those with values, and the end.
    const Step* steps = nullptr;
    const Step* last_step = nullptr;
    /// Whether another step follows the last: all the text from one element of a list to the next.
    bool has_joint = false;
    /// The greatest depth of those.
    std::uint32_t step_depth = 0;
    /// For each step, the fields that lead to its value, from the innermost outwards.
    const Span<const Field*>* step_paths = nullptr;

    union {
        ListFunctions list;
        TextFunctions text;
        NullableFunctions nullable;
        MapFunctions map;
        ChoiceFunctions choice;
        ProxyFunctions proxy;
        TreeFunctions tree;
    };
    Construct* construct = nullptr;
    Destroy* destroy = nullptr;
    std::size_t alignment = 1;
    /// Of an open nullable, the offset of its flag. Of a record, that of its `inner`.
    std::size_t offset = 0;
    /// Op::open_list: turns bytes into a count of elements.
    ExactDivisor stride;
    Bounds bounds;

    KeyTable<Field> keys;
    /// By `guess_slot`, the index of a field whose prefix starts like that, or else of the end.
    const std::uint16_t* guesses = nullptr;
    /// With `ignores_case`: the shorter names and aliases in lower case.
    KeyTable<Field> lowered_keys;
    /// Runs the application's check on a record that has been read whole.
    Action* check = nullptr;

    /// Of a map.
    const Node* key = nullptr;
    bool has_integer_keys = false;

    Span<Alternative> alternatives;
    Key tag_key;
    KeyTable<Alternative> tags;
    /// The alternative for unknown tags: a record of the tag as text and the content as raw JSON.
    const Alternative* fallback = nullptr;
    /// Under an inner tag, the alternative for null.
    const Alternative* if_null = nullptr;
    /// The alternative that is read where the tag is missing.
    const Alternative* if_untagged = nullptr;
    const Shapes* shapes = nullptr;

    /// The one value of a constant, which has no object.
    Item constant{};
    /// Where they are not this one: the node that writes the object, and the one that reads into
    /// what its own `construct` makes, with the result at its start.
    const Node* written_as = nullptr;
    const Node* created_as = nullptr;
    /// Op::guarded asks this of a record or a choice, and then goes on with `unguarded_op`.
    Guard* guard = nullptr;
    Op unguarded_op = Op::null;
    /// A record with a field of Role::group.
    bool has_groups = false;
    /// A record in a group. The keys that it does not know are the outer record's business.
    bool is_flattened = false;
    /// A real that JSON gets with at most so many digits after the point; else negative.
    std::int8_t decimals = -1;
    /// Of a proxy that `register_converter` has made.
    const void* converter = nullptr;
    /// As the compiler spells the type.
    Text name;

protected:
    // Core takes each node for the base of its own larger one, so no other may be made.
    // For g++ 12, an initialiser inside the union is not enough.
    Node() noexcept : list{} {}
    Node(const Node&) = default;
    Node& operator=(const Node&) = default;
    ~Node() = default;
};

/// The node that writes an object.
inline const Node& for_writing(const Node& node) noexcept {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes never go away.
    return node.written_as != nullptr ? for_writing(*node.written_as) : node;
}

/// The node that reads into a new object.
inline const Node& for_creating(const Node& node) noexcept {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
    return node.created_as != nullptr ? *node.created_as : node;
}

} // namespace jsonplug::codec
