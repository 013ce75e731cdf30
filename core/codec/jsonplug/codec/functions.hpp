#pragma once

#include <jsonplug/abi/format.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string_view>

// The functions through which a plan reaches the application's objects. They run on the calling
// thread. One that returns false or null has failed, and may have left an exception in the context.
// None throws, but those that are not `noexcept` let a thread's cancellation through.
//
// A plugin may use another standard library than core, so what they share holds none of its types.
namespace jsonplug::codec {

struct Node;
struct Tape;
class Call;

/// A new struct from which the missing members of one record take their initial values in turn.
struct Donor {
    std::shared_ptr<void> object;
    /// Stands for its type.
    const void* key = nullptr;
    /// The fields from this one on are untouched.
    std::size_t next = 0;
};

struct Lender;

/// The part of a call that the application's functions see.
struct Context {
    /// Only core and the application touch these two.
    std::exception_ptr exception;
    Donor donor;
    /// Null unless the read may make views.
    Lender* lender = nullptr;
    /// The call that this is a part of, if any.
    Call* call = nullptr;
    /// Whether a write leaves out the application's checks, and the rounding of `decimals`.
    bool skips_checks = false;
};

/// Where the tag of a variant stands.
enum class Tagging : std::uint8_t { none, inner, sibling, as_key };

/// Bytes without a closing NUL. Null data means that there is no text, rather than an empty one.
struct Text {
    constexpr Text() = default;
    constexpr Text(const char* first, std::size_t count) noexcept : data(first), size(count) {}
    constexpr Text(std::string_view text) noexcept : data(text.data()), size(text.size()) {}
    constexpr operator std::string_view() const noexcept { return view(); }
    constexpr std::string_view view() const noexcept { return {data, size}; }
    constexpr bool exists() const noexcept { return data != nullptr; }

    const char* data = nullptr;
    std::size_t size = 0;
};

/// Where the views of a read may point.
struct Lender {
    bool has(const char* bytes) const noexcept {
        return reinterpret_cast<std::uintptr_t>(bytes) -
                   reinterpret_cast<std::uintptr_t>(input.data) <
               input.size;
    }

    /// The caller's own bytes, or none. Every other text is copied.
    Text input;
};

/// A list's elements, side by side.
struct Elements {
    void* data;
    std::size_t count;
};

using Construct = bool(void* storage, Context&) noexcept;
using Destroy = void(void* object) noexcept;
/// Changes or checks an object.
using Action = bool(void* object, Context&);
/// Tells whether an object may be written.
using Guard = bool(const void* object, Context&, const Node& self);
using Test = bool(const void* object) noexcept;

/// What a text stands for, and the way to that value. Only the pair that suits the meaning is set.
struct Form {
    /// A JSONPLUG_FORM_x.
    std::uint32_t meaning;
    bool (*assign_bytes)(void* object, const char* bytes, std::size_t size, Context&) noexcept;
    Text (*view_bytes)(const void* object) noexcept;
    bool (*assign_instant)(void* object, jsonplug_instant, Context&) noexcept;
    bool (*view_instant)(const void* object, jsonplug_instant*) noexcept;
    /// For a time: whether a format may drop digits of its fraction.
    bool may_be_cut = false;
};

/// For whatever is a string in JSON, also an enum's name or a time, and for raw JSON.
struct TextFunctions {
    /// Takes unescaped, valid UTF-8.
    bool (*assign)(void* object, const char* text, std::size_t size, Context&) noexcept;
    /// One of `view` and `format` is set. Neither checks UTF-8.
    Text (*view)(const void* object) noexcept;
    /// Returns the text's size, and writes it if it fits; SIZE_MAX for a value that has none.
    std::size_t (*format)(const void* object, char* buffer, std::size_t capacity) noexcept;
    const Form* form;
};

/// For an optional or a pointer.
struct NullableFunctions {
    /// The target to read into, made if need be.
    void* (*engage)(void* object, Context&) noexcept;
    void (*reset)(void* object) noexcept;
    /// Null for null.
    const void* (*get)(const void* object) noexcept;
    /// Optional: whether the target must not be changed in place.
    Test* is_shared = nullptr;
    /// Optional: gives it a copy of another one's target.
    bool (*copy)(void* object, const void* other, Context&) noexcept = nullptr;
};

/// A list that is read has `truncate`, and `slot` or `append` or both. A fixed one has none.
struct ListFunctions {
    using Each = bool(void* state, const void* element);

    /// Optional: the elements, where they lie side by side. Valid until the list changes.
    Elements (*view)(const void* object) noexcept;
    /// The element at `index`, which is at most the list's size; at the size, a new one.
    void* (*slot)(void* object, std::size_t index, Context&) noexcept;
    /// Keeps the first `keep` elements of this read, and adds `count` from `staged` by moving
    /// them. It destroys the staged elements, also when it fails.
    bool (*append)(void* object, std::size_t keep, void* staged, std::size_t count,
                   Context&) noexcept;
    /// Ends a read of `count` elements by dropping older ones beyond them.
    void (*truncate)(void* object, std::size_t count) noexcept;
    /// Calls `each` in order until that returns false, and returns whether none did.
    bool (*visit)(const void* object, Each* each, void* state, Context&);
    /// Optional. Moves the elements to storage for `capacity` of them, and returns the capacity
    /// that the list then has. It changes nothing for 0, or without memory.
    std::size_t (*reallocate)(void* object, std::size_t capacity) noexcept;
};

/// For an object with any keys. They are passed as unescaped text, whatever their type.
struct MapFunctions {
    /// A key is not checked for UTF-8, and may not exist.
    using Each = bool(void* state, Text key, const void* value);

    void (*clear)(void* object) noexcept;
    /// The value to read into. `repeated` tells whether the key was there already.
    void* (*insert)(void* object, const char* key, std::size_t size, bool* repeated,
                    Context&) noexcept;
    /// As for lists.
    bool (*visit)(const void* object, Each* each, void* state, Context&);
    /// Optional.
    bool (*erase)(void* object, const char* key, std::size_t size, Context&) noexcept = nullptr;
};

/// For a variant, or a base class that lists its derived ones.
struct ChoiceFunctions {
    /// Makes `index` the active alternative, and returns it to read into.
    void* (*select)(void* object, std::size_t index, Context&) noexcept;
    const void* (*active)(const void* object, std::size_t* index, Context&) noexcept;
};

/// For a type that is read and written as another. The caller makes that stand-in.
struct ProxyFunctions {
    /// May move from the stand-in.
    bool (*load)(void* object, void* stand_in, Context&, const Node& self);
    bool (*store)(const void* object, void* stand_in, Context&, const Node& self);
};

/// For a Document or a Value. To read: `open`, write one node, and `close`, also after a failure.
struct TreeFunctions {
    /// The tape to fill: the object's own, or the call's.
    Tape* (*open)(void* object, Call&) noexcept;
    /// Gives the object the value on the tape if that is whole, and else leaves it valid.
    bool (*close)(void* object, Tape&, bool is_whole, Context&) noexcept;
    /// The root node, valid until the object or the call's tape changes. Nothing in it is checked.
    const std::uint64_t* (*view)(const void* object, Call&) noexcept;
};

} // namespace jsonplug::codec
