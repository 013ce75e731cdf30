#pragma once

#include <jsonplug/abi/format.h>
#include <jsonplug/codec/extensions.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

// The items of abi/format.h as C++, for core and for format plugins.
namespace jsonplug::codec {

/// One scalar, key, or end of an array or object; abi/format.h gives the meaning of each kind.
/// Where the code that makes an item and the code that takes it are inlined, it costs nothing.
struct Item : jsonplug_item {
    static constexpr std::uint32_t fault_kind = JSONPLUG_ITEM_FAULT;
    /// The count of an array or object whose end only the decoder can tell.
    static constexpr std::uint64_t uncounted = UINT64_MAX;

    JSONPLUG_ALWAYS_INLINE static Item null() noexcept { return of(JSONPLUG_ITEM_NULL); }
    JSONPLUG_ALWAYS_INLINE static Item boolean(bool value) noexcept {
        return of(JSONPLUG_ITEM_BOOLEAN, value ? 1 : 0);
    }

    /// `flags` may hold JSONPLUG_ITEM_IS_NEGATIVE and JSONPLUG_ITEM_IS_WIDE.
    JSONPLUG_ALWAYS_INLINE static Item integer(std::uint64_t magnitude,
                                               std::uint32_t flags = 0) noexcept {
        return {{JSONPLUG_ITEM_INTEGER, flags, magnitude, 0, {}, {}}};
    }

    JSONPLUG_ALWAYS_INLINE static Item signed_integer(std::int64_t value,
                                                      std::uint32_t flags = 0) noexcept {
        const auto bits = static_cast<std::uint64_t>(value);
        return twos_complement(bits, bits >> 63U, flags);
    }

    /// `sign` is 1 if the bits are those of a negative number, else 0. It has no branch.
    JSONPLUG_ALWAYS_INLINE static Item twos_complement(std::uint64_t bits, std::uint64_t sign,
                                                       std::uint32_t flags = 0) noexcept {
        return integer((bits ^ (0 - sign)) + sign,
                       flags | static_cast<std::uint32_t>(sign) * JSONPLUG_ITEM_IS_NEGATIVE);
    }

    /// From the sign and digits of an integer that fits.
    static Item integer_of(std::string_view digits) noexcept {
        const bool has_sign = digits.starts_with('-');
        std::uint64_t magnitude = 0;
        std::from_chars(digits.data() + (has_sign ? 1 : 0), digits.data() + digits.size(),
                        magnitude);
        return integer(magnitude, has_sign ? JSONPLUG_ITEM_IS_NEGATIVE : 0);
    }

    JSONPLUG_ALWAYS_INLINE static Item single(float value) noexcept {
        return {{JSONPLUG_ITEM_FLOAT, 0, 0, value, {}, {}}};
    }
    JSONPLUG_ALWAYS_INLINE static Item double_real(double value) noexcept {
        return {{JSONPLUG_ITEM_DOUBLE, 0, 0, value, {}, {}}};
    }

    /// For each kind that has only a `text`.
    JSONPLUG_ALWAYS_INLINE static Item with_text(std::uint32_t kind,
                                                 std::string_view text) noexcept {
        return {{kind, 0, 0, 0, {}, {text.data(), text.size()}}};
    }
    JSONPLUG_ALWAYS_INLINE static Item string(std::string_view text) noexcept {
        return with_text(JSONPLUG_ITEM_TEXT, text);
    }
    /// Any number, as JSON spells it.
    JSONPLUG_ALWAYS_INLINE static Item spelt_number(std::string_view text) noexcept {
        return with_text(JSONPLUG_ITEM_NUMBER, text);
    }
    /// A number of a format's exact type.
    static Item decimal(std::string_view text) noexcept {
        Item item = spelt_number(text);
        item.flags = JSONPLUG_ITEM_IS_DECIMAL;
        return item;
    }
    /// A boolean, a number or a text, as the type that reads it decides.
    JSONPLUG_ALWAYS_INLINE static Item untyped(std::string_view text) noexcept {
        return with_text(JSONPLUG_ITEM_UNTYPED, text);
    }
    JSONPLUG_ALWAYS_INLINE static Item bytes(std::string_view bytes) noexcept {
        return with_text(JSONPLUG_ITEM_BYTES, bytes);
    }
    /// `meaning` is JSONPLUG_FORM_BYTES, _UUID or _OBJECT_ID.
    JSONPLUG_ALWAYS_INLINE static Item of_form(std::uint32_t meaning,
                                               std::string_view bytes) noexcept {
        return with_text(meaning - JSONPLUG_FORM_BYTES + JSONPLUG_ITEM_BYTES, bytes);
    }
    JSONPLUG_ALWAYS_INLINE static Item time(jsonplug_instant instant) noexcept {
        return {{JSONPLUG_ITEM_TIME, 0, 0, 0, instant, {}}};
    }

    /// A decoder must check a count against the bytes that remain.
    JSONPLUG_ALWAYS_INLINE static Item array(std::uint64_t count) noexcept {
        return of(JSONPLUG_ITEM_BEGIN_ARRAY, count);
    }
    JSONPLUG_ALWAYS_INLINE static Item object(std::uint64_t count) noexcept {
        return of(JSONPLUG_ITEM_BEGIN_OBJECT, count);
    }
    JSONPLUG_ALWAYS_INLINE static Item end() noexcept { return of(JSONPLUG_ITEM_END); }

    /// `name` is such as "a regular expression".
    JSONPLUG_ALWAYS_INLINE static Item foreign(std::string_view name) noexcept {
        return with_text(JSONPLUG_ITEM_FOREIGN, name);
    }

    /// The input is malformed. With a JSONPLUG_REFUSAL_x, the error has that code.
    JSONPLUG_ALWAYS_INLINE static Item fault(std::string_view reason,
                                             std::uint32_t code = 0) noexcept {
        return {{fault_kind, 0, code, 0, {}, {reason.data(), reason.size()}}};
    }
    JSONPLUG_ALWAYS_INLINE static Item cut_off() noexcept {
        return fault("the input ends inside a value");
    }

    std::string_view view() const noexcept { return {text.data, text.size}; }
    bool is_negative() const noexcept { return (flags & JSONPLUG_ITEM_IS_NEGATIVE) != 0; }
    bool is_wide() const noexcept { return (flags & JSONPLUG_ITEM_IS_WIDE) != 0; }
    bool wraps() const noexcept { return (flags & JSONPLUG_ITEM_WRAPS) != 0; }
    bool is_local() const noexcept { return (flags & JSONPLUG_ITEM_IS_LOCAL) != 0; }
    bool is_decimal() const noexcept { return (flags & JSONPLUG_ITEM_IS_DECIMAL) != 0; }
    /// The same item with further flags.
    JSONPLUG_ALWAYS_INLINE Item with(std::uint32_t more) const noexcept {
        return {{kind, flags | more, number, real, instant, text}};
    }

    /// A mark is what a format says about a value without changing it, such as CBOR's tag for a
    /// set. A Document keeps it. Zero is none, and no two formats use the same number.
    std::uint8_t mark() const noexcept { return static_cast<std::uint8_t>(flags >> 24U); }
    Item marked(std::uint8_t number) const noexcept {
        Item item = *this;
        item.flags = (flags & 0xFF'FFFFU) | std::uint32_t{number} << 24U;
        return item;
    }

    bool begins_container() const noexcept {
        return kind == JSONPLUG_ITEM_BEGIN_ARRAY || kind == JSONPLUG_ITEM_BEGIN_OBJECT;
    }

    bool is_real() const noexcept {
        return kind == JSONPLUG_ITEM_FLOAT || kind == JSONPLUG_ITEM_DOUBLE;
    }
    bool is_number() const noexcept {
        return (kind >= JSONPLUG_ITEM_INTEGER && kind <= JSONPLUG_ITEM_DOUBLE) ||
               kind == JSONPLUG_ITEM_NUMBER;
    }
    /// The JSONPLUG_FORM_x of bytes, a UUID, an ObjectId or a time, and else 0.
    std::uint32_t meaning() const noexcept {
        if (kind < JSONPLUG_ITEM_BYTES || kind > JSONPLUG_ITEM_TIME_TEXT) {
            return 0;
        }
        return std::min<std::uint32_t>(kind - JSONPLUG_ITEM_BYTES + JSONPLUG_FORM_BYTES,
                                       JSONPLUG_FORM_TIME);
    }

    /// Whether a time lies in the years 0000 to 9999, which are all that RFC 3339 can spell.
    bool is_in_calendar() const noexcept {
        return instant.seconds >= -62'167'219'200 && instant.seconds <= 253'402'300'799 &&
               instant.nanoseconds >= 0 && instant.nanoseconds <= 999'999'999;
    }

    /// An integer in two's complement.
    std::uint64_t bits() const noexcept { return is_negative() ? 0 - number : number; }

private:
    JSONPLUG_ALWAYS_INLINE static Item of(std::uint32_t kind, std::uint64_t number = 0) noexcept {
        return {{kind, 0, number, 0, {}, {}}};
    }
};

/// Room for the sign and digits of an integer item.
class KeyDigits {
public:
    /// Lasts until the next call.
    std::string_view of(const Item& integer) noexcept {
        char* const first = text_ + (integer.is_negative() ? 1 : 0);
        text_[0] = '-';
        return {text_, std::to_chars(first, text_ + sizeof text_, integer.number).ptr};
    }

private:
    char text_[24];
};

} // namespace jsonplug::codec
