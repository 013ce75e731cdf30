#pragma once

#include <jsonplug/abi/io.h>
#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/tape.hpp>
#include <jsonplug/codec/values.hpp>

#include <new>

namespace jsonplug {
enum class NonFinite : std::uint8_t;
}

// One read or write: its options, its working memory, and what the reader and the writer ask of
// core.
namespace jsonplug::codec {

/// A stack of fixed size, so that what is on it never moves.
struct Arena {
    /// The bytes between the top and the next place with this alignment.
    std::size_t padding_for(std::size_t alignment) const noexcept {
        return (0 - reinterpret_cast<std::uintptr_t>(top)) & (alignment - 1);
    }
    std::size_t room() const noexcept { return static_cast<std::size_t>(end - top); }

    /// For what finds no room here.
    static void* allocate(std::size_t size, std::size_t alignment) noexcept {
        return ::operator new(size, std::align_val_t{alignment}, std::nothrow);
    }
    static void release(void* storage, std::size_t alignment) noexcept {
        if (storage != nullptr) [[unlikely]] {
            ::operator delete(storage, std::align_val_t{alignment});
        }
    }

    char* top = nullptr;
    char* end = nullptr;
};

/// Why a value cannot be read or written. Core has the words for each.
enum class Flaw : std::uint8_t {
    none,
    // The input is malformed where a value, a key, or the end of something should be.
    bad_value,
    bad_key,
    bad_array_end,
    bad_object_end,
    bad_document_end,
    too_deep,
    /// The read has made more than `growth_left` allows.
    too_large,
    /// One of the plan's functions has failed.
    thrown,
    mismatch,
    /// No type takes this item, or no tree.
    unreadable,
    unfit_number,
    out_of_bounds,
    wrong_constant,
    /// Of a text, list, map or positional record. A count past the most means "more".
    wrong_size,
    unknown_key,
    repeated_key,
    missing_field,
    /// An array of `count` elements lacks the one that a JSON Pointer names.
    missing_element,
    /// `found` is the name of the absent field.
    near_miss,
    wrong_kind_of_tag,
    unknown_tag,
    missing_tag_key,
    second_tag_key,
    /// Only the input's own text could tell the value.
    needs_text,
    // Only on writing.
    textless_key,
    known_key,
    /// A flattened optional has a value, but would write no key.
    keyless_group,
    /// The format cannot hold the value. `count` is a JSONPLUG_REFUSAL_x, and `found` the reason.
    refused,
};

struct Fault {
    Flaw flaw = Flaw::none;
    const Node* node = nullptr;
    /// The value or the key.
    Item found{};
    std::size_t count = 0;
    std::size_t offset = 0;
    /// The outermost type around `node` at the same place, such as an optional.
    const Node* declared = nullptr;
    /// A choice of which no alternative fits, and the one that is being read all the same.
    const Node* unfit = nullptr;
    const Alternative* closest = nullptr;
    /// It lies in a secret member, at which its path ends.
    bool is_secret = false;
};

/// What a scalar loses in a type that takes it, from the least to the most.
enum class Loss : std::uint8_t {
    none,
    /// An integer in a real type, or the reverse.
    other_kind,
    rounded_to_double,
    rounded_to_float,
    /// An untyped scalar is taken for another kind than it has in a Value.
    retyped,
    /// The type reads this form, but is written in another.
    other_form,
};

struct Judgement {
    Flaw flaw = Flaw::none;
    Loss loss = Loss::none;
};

/// What a source without the input's text may have lost of a number.
namespace doubt {
inline constexpr unsigned sign_of_zero = 1;
inline constexpr unsigned fraction = 2;
inline constexpr unsigned digits = 4;
} // namespace doubt

/// What a read starts with. Most calls copy that of their serializer whole.
struct ReadStart {
    std::uint32_t max_depth = 0;
    bool refuses_unknown_keys = false;
    bool refuses_repeated_keys = false;
    /// An exception to that, for a key that has the same value again.
    bool takes_equal_repeats = false;
    bool allows_near_misses = false;
    bool is_verbatim = false;
    /// The input has what no first pass can read: an equal repeat, or a number that needs its text.
    bool needs_second_pass = false;
    /// The bits of `doubt` that matter to this read. Core looks for such numbers in the input
    /// afterwards, and reads again if it finds one.
    unsigned doubts = 0;
};

/// Core owns it. A plugin uses it on the thread of the call that was given it, until that returns.
/// A function that fails may leave an exception in the context. A text that one returns lasts
/// until the next, and `text_padding` bytes can be read at its start.
class Call : public Context, public ReadStart {
public:
    /// Whether the input is JSON text.
    bool is_json = true;
    /// Whether secret members are written as "***".
    bool redacts = false;
    /// The spaces for each level of pretty text.
    std::uint8_t indent = 0;
    /// These two options are set only while core's own source or sink runs.
    NonFinite non_finite{};
    bool replaces_invalid_text = false;
    /// While a value is copied to become raw JSON.
    bool makes_raw_json = false;
    /// As jsonplug_format.forms.
    std::uint32_t forms = 0;
    /// Tells whose foreign values a Document holds. 0 for JSON.
    Word format_id = 0;
    jsonplug_output* output = nullptr;

    /// How often this read has run the application's converters and checks, and which of those
    /// runs failed in the first pass. The second pass does not repeat it, or converters that call a
    /// serializer would double the work with each level.
    std::size_t conversions = 0;
    std::size_t failed_conversion = 0;

    /// The bytes of elements and pointees that this read may still make.
    std::int64_t growth_left = 0;

    Arena arena;
    /// For a Value, and for raw JSON in a format.
    Tape tape;

    /// Applies all rules for scalars. The reader does the commonest cases by itself, and comes here
    /// with the rest. Without an object it only judges.
    virtual Judgement store(const Node& node, const Item& item, void* object) noexcept = 0;
    /// The value of a number that is a whole one of 64 bits.
    virtual bool is_whole(const Item& item, Integer& value) noexcept = 0;
    /// A spelt number as the format that is written can hold it, or a fault.
    virtual Item number_for_format(const Item& number) noexcept = 0;
    /// Whether two scalars are equal, or two items start the same kind of container.
    virtual bool is_same(const Item& a, const Item& b) noexcept = 0;
    /// Whether two objects have the same mapped value.
    virtual bool are_equal(const Node& node, const void* a, const void* b) noexcept = 0;
    /// Whether a map would take this key, as far as none of the application's code decides that.
    virtual bool takes_key(const Node& key, Text text) noexcept = 0;
    /// The text of an object that has `format`.
    virtual Text format(const Node& node, const void* object) noexcept = 0;
    /// The text that JSON has for bytes, an identifier, a time or a spelt number, if any.
    virtual Text spell(const Item& item) noexcept = 0;
    /// The proxy that a late-bound one stands for at this moment, or null.
    virtual const Node* converter_of(const Node& proxy) noexcept = 0;
    /// The node of an integer from 0 to 255, or null.
    virtual const Node* byte_node() noexcept = 0;
    /// The tag of the alternative for unknown tags, if that can be written. Else a fault.
    virtual Item tag_of_unknown(const Node& choice, const void* unknown) noexcept = 0;

    /// Notes a fault, and returns whether to go on and find more. Its path follows, from the
    /// innermost step outwards.
    virtual bool fail(const Fault& fault) noexcept = 0;
    virtual void add_step(Text key) noexcept = 0;
    virtual void add_step(std::size_t index) noexcept = 0;
    /// After a write has stopped at this value: notes its fault, unless one is known.
    virtual void blame(const Node& node, const void* object) noexcept = 0;
    virtual void blame(const Item& item) noexcept = 0;
    /// Takes the value, and the path so far, out of the fault of a write.
    virtual void conceal() noexcept = 0;
    /// The plugin's own fault. Null means that it has no memory.
    virtual void fail_in_backend(const char* reason) noexcept = 0;
    /// Forgets an exception that refuses a value. False if there is another one.
    virtual bool drop_refusal() noexcept = 0;
    /// Leaves the exception of `failed_conversion` in the context again.
    virtual void fail_again() noexcept = 0;

    /// Makes a tape's capacity at least `words`. It keeps the content, but may move it.
    virtual bool reserve(Tape& tape, std::size_t words) noexcept = 0;
    /// For the array or object at this word, if it is large or repeats a key. It adds an index, and
    /// fails for a repeated key if `unique`. It returns where the node now ends, or 0.
    virtual std::size_t seal(Tape& tape, std::size_t place, bool unique) noexcept = 0;
    /// Adds any scalar that a Document can hold at the word `end`, and moves that on. A foreign one
    /// needs its `own_bytes`.
    virtual Flaw append(Tape& tape, std::size_t& end, const Item& item,
                        Text own_bytes) noexcept = 0;

    /// Whether the text is one JSON value that opens at most `room` arrays and objects.
    virtual bool is_raw_json(Text json, std::uint32_t room) noexcept = 0;
    /// Between raw JSON and the call's tape.
    virtual bool put_on_tape(Text json, std::uint32_t room) noexcept = 0;
    virtual Text json_of_tape() noexcept = 0;

protected:
    ~Call() = default;
};

/// The bytes that a source with `pads_text` can lend at the start of any string or key.
inline constexpr std::size_t text_padding = 32;

/// Inside a handler: notes the exception as the plugin's fault. A thread's cancellation goes on.
JSONPLUG_COLD JSONPLUG_NOINLINE inline void note_exception(Call& call) {
    if (!std::current_exception()) {
        throw;
    }
    try {
        throw;
    } catch (const std::bad_alloc&) {
        call.fail_in_backend(nullptr);
    } catch (const std::exception& error) {
        call.fail_in_backend(error.what());
    } catch (...) {
        call.fail_in_backend("an exception that is not a std::exception");
    }
}

/// The result of `work`, or else false or null after what it threw was noted.
template <class Work> JSONPLUG_ALWAYS_INLINE inline auto shielded(Call& call, Work work) {
    try {
        return work();
    } catch (...) {
        note_exception(call);
    }
    if constexpr (std::is_same_v<decltype(work()), bool>) {
        return false;
    } else {
        return decltype(work())(nullptr);
    }
}

} // namespace jsonplug::codec
