#pragma once

#include "text/numbers.hpp"
#include "types/type_details.hpp"

#include <string>

// Integer members of any width, by their descriptor.
namespace jsonplug::detail {

inline bool fits(const jsonplug_type& type, const Number& number) noexcept {
    if (number.form == Number::Form::negative) {
        return static_cast<std::int64_t>(number.bits) >= lowest(type);
    }
    return number.form == Number::Form::natural && number.bits <= highest(type);
}

inline void store_integer(const jsonplug_type& type, void* object, const Number& number) noexcept {
    store_bits(type.size, object, number.bits);
}

inline std::string integer_range(const jsonplug_type& type) {
    return "an integer from " + std::to_string(lowest(type)) + " to " +
           std::to_string(highest(type));
}

} // namespace jsonplug::detail
