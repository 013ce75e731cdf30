#include "wire.hpp"

#include <ranges>
#include <span>
#include <utility>

// None of this allocates, once the caller's string has its size.
namespace jsonplug::cbor {
namespace {

/// The places of a number in some base, the lowest first.
template <std::uint64_t Base> struct Places {
    /// False if the result has too many.
    bool multiply_and_add(std::uint64_t factor, std::uint64_t carry) noexcept {
        for (std::uint32_t& place : used()) {
            carry += place * factor;
            place = static_cast<std::uint32_t>(carry % Base);
            carry /= Base;
        }
        if (carry != 0 && count != all.size()) {
            all[count++] = static_cast<std::uint32_t>(std::exchange(carry, 0));
        }
        return carry == 0;
    }

    std::span<std::uint32_t> used() noexcept { return std::span(all).first(count); }

    std::array<std::uint32_t, most_big_number_bytes + 1> all;
    std::size_t count = 0;
};

} // namespace

void spell_big_number(std::string_view bytes, bool is_negative, std::string& digits) {
    constexpr std::uint32_t billion = 1'000'000'000;
    Places<billion> number;
    for (const char byte : bytes) {
        number.multiply_and_add(256, static_cast<unsigned char>(byte));
    }
    number.multiply_and_add(1, is_negative ? 1 : 0);
    digits.assign(is_negative ? 1 : 0, '-');
    digits += std::to_string(number.used().back());
    for (const std::uint32_t place : number.used() | std::views::reverse | std::views::drop(1)) {
        digits.append(std::to_string(billion + place), 1);
    }
}

std::optional<std::string_view> bytes_of_big_number(const sdk::format::ExactNumber& number,
                                                    BigNumberRoom& room) noexcept {
    Places<256> bytes;
    for (const std::string_view digits : number.coefficient()) {
        for (const char digit : digits) {
            if (!bytes.multiply_and_add(10, static_cast<std::uint64_t>(digit - '0'))) {
                return std::nullopt;
            }
        }
    }
    // Subtracts one, and borrows from the next place for each that was zero.
    for (std::size_t place = 0; number.is_negative() && bytes.all[place]-- == 0; ++place) {
        bytes.all[place] = 255;
    }
    bytes.count -= bytes.count != 0 && bytes.used().back() == 0 ? 1 : 0;
    if (bytes.count > room.size()) {
        return std::nullopt;
    }
    std::ranges::transform(bytes.used() | std::views::reverse, room.begin(),
                           [](std::uint32_t byte) { return static_cast<char>(byte); });
    return std::string_view(room.data(), bytes.count);
}

void scale_digits(std::string& digits, std::int64_t scale) {
    constexpr std::int64_t most_zeros = 6;
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    const auto count = static_cast<std::int64_t>(digits.size() - first);
    if (scale > 0 || -scale > count + most_zeros) {
        digits.append(1, 'e').append(std::to_string(scale));
    } else if (scale < 0) {
        digits.insert(first, static_cast<std::size_t>(std::max<std::int64_t>(1 - scale - count, 0)),
                      '0');
        digits.insert(digits.end() + scale, '.');
    }
}

} // namespace jsonplug::cbor
