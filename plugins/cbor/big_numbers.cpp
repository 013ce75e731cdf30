#include "wire.hpp"

#include <vector>

namespace jsonplug::cbor {
namespace {

/// The places of a number in some base, the lowest first.
using Places = std::vector<std::uint32_t>;

template <std::uint64_t Base>
void multiply_and_add(Places& number, std::uint64_t factor, std::uint64_t carry) {
    for (std::uint32_t& place : number) {
        carry += place * factor;
        place = static_cast<std::uint32_t>(carry % Base);
        carry /= Base;
    }
    if (carry != 0) {
        number.push_back(static_cast<std::uint32_t>(carry));
    }
}

} // namespace

std::string digits_of_big_number(std::string_view bytes, bool is_negative) {
    constexpr std::uint32_t billion = 1'000'000'000;
    Places number;
    for (const char byte : bytes) {
        multiply_and_add<billion>(number, 256, static_cast<unsigned char>(byte));
    }
    multiply_and_add<billion>(number, 1, is_negative ? 1 : 0);
    std::string digits = is_negative ? "-" : "";
    digits += std::to_string(number.back());
    for (auto place = number.rbegin() + 1; place != number.rend(); ++place) {
        digits.append(std::to_string(billion + *place), 1);
    }
    return digits;
}

std::string bytes_of_big_number(std::string_view digits) {
    const bool is_negative = digits.starts_with('-');
    Places number;
    for (const char digit : digits.substr(is_negative ? 1 : 0)) {
        multiply_and_add<256>(number, 10, static_cast<std::uint64_t>(digit - '0'));
    }
    // Subtracts one, and borrows from the next place for each that was zero.
    for (auto place = number.begin(); is_negative && (*place)-- == 0; ++place) {
        *place = 255;
    }
    if (number.back() == 0) {
        number.pop_back();
    }
    return {number.rbegin(), number.rend()};
}

std::string spell_decimal(std::string coefficient, std::int64_t scale) {
    constexpr std::int64_t most_zeros = 6;
    const std::size_t first = coefficient.starts_with('-') ? 1 : 0;
    const auto count = static_cast<std::int64_t>(coefficient.size() - first);
    if (scale > 0 || -scale > count + most_zeros) {
        return coefficient + 'e' + std::to_string(scale);
    }
    if (scale < 0) {
        coefficient.insert(
            first, static_cast<std::size_t>(std::max<std::int64_t>(1 - scale - count, 0)), '0');
        coefficient.insert(coefficient.end() + scale, '.');
    }
    return coefficient;
}

} // namespace jsonplug::cbor
