#pragma once

#include "text/numbers.hpp"
#include "types/type_details.hpp"

#include <cstring>
#include <string>

// Integer members of any width, by their descriptor.
namespace jsonplug::detail {

template <class Scalar> Scalar load(const void* object) noexcept {
    Scalar value;
    std::memcpy(&value, object, sizeof value);
    return value;
}

template <class Scalar> void store(void* object, Scalar value) noexcept {
    std::memcpy(object, &value, sizeof value);
}

inline std::uint64_t highest(const jsonplug_type& type) noexcept {
    return UINT64_MAX >> (64 - 8 * type.size + (has(type, JSONPLUG_FEATURE_SIGNED) ? 1 : 0));
}

inline std::int64_t lowest(const jsonplug_type& type) noexcept {
    return has(type, JSONPLUG_FEATURE_SIGNED) ? -static_cast<std::int64_t>(highest(type)) - 1 : 0;
}

inline bool fits(const jsonplug_type& type, const Number& number) noexcept {
    if (number.form == Number::Form::negative) {
        return static_cast<std::int64_t>(number.bits) >= lowest(type);
    }
    return number.form == Number::Form::natural && number.bits <= highest(type);
}

inline void store_integer(const jsonplug_type& type, void* object, const Number& number) noexcept {
    switch (type.size) {
    case 8:
        store(object, number.bits);
        break;
    case 4:
        store(object, static_cast<std::uint32_t>(number.bits));
        break;
    case 2:
        store(object, static_cast<std::uint16_t>(number.bits));
        break;
    default:
        store(object, static_cast<std::uint8_t>(number.bits));
    }
}

inline std::uint64_t load_unsigned(const jsonplug_type& type, const void* object) noexcept {
    switch (type.size) {
    case 8:
        return load<std::uint64_t>(object);
    case 4:
        return load<std::uint32_t>(object);
    case 2:
        return load<std::uint16_t>(object);
    default:
        return load<std::uint8_t>(object);
    }
}

inline std::int64_t load_signed(const jsonplug_type& type, const void* object) noexcept {
    const std::size_t unused_bits = 64 - 8 * type.size;
    return static_cast<std::int64_t>(load_unsigned(type, object) << unused_bits) >> unused_bits;
}

inline std::string integer_range(const jsonplug_type& type) {
    return "an integer from " + std::to_string(lowest(type)) + " to " +
           std::to_string(highest(type));
}

} // namespace jsonplug::detail
