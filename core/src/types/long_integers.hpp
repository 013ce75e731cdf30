#pragma once

#include <string_view>

namespace jsonplug::detail {

/// The digits of the ends of a 128-bit type.
constexpr std::string_view lowest_long(bool is_signed) {
    return is_signed ? "-170141183460469231731687303715884105728" : "0";
}
constexpr std::string_view highest_long(bool is_signed) {
    return is_signed ? "170141183460469231731687303715884105727"
                     : "340282366920938463463374607431768211455";
}

} // namespace jsonplug::detail
