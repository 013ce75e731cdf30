#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

#include <cmath>
#include <cstring>

// The contract's rules for numbers. False means that the value does not fit: stop.
namespace jsonplug::sdk::direct {

/// By bytes, since the object may be an enum or another type of the same size.
template <class T> void store(void* object, T value) noexcept {
    std::memcpy(object, &value, sizeof value);
}

template <class T> T load(const void* object) noexcept {
    T value;
    std::memcpy(&value, object, sizeof value);
    return value;
}

struct Integer {
    std::uint64_t magnitude = 0;
    bool negative = false;

    static Integer of(std::int64_t value) noexcept {
        const auto bits = static_cast<std::uint64_t>(value);
        return {value < 0 ? 0 - bits : bits, value < 0};
    }
};

inline bool store_integer(const Node& node, void* object, Integer value) noexcept {
    if (value.magnitude > node.largest[value.negative ? 1 : 0]) {
        return false;
    }
    const std::uint64_t bits = value.negative ? 0 - value.magnitude : value.magnitude;
    if (node.size == 8) {
        store(object, bits);
    } else if (node.size == 4) {
        store(object, static_cast<std::uint32_t>(bits));
    } else if (node.size == 2) {
        store(object, static_cast<std::uint16_t>(bits));
    } else {
        store(object, static_cast<std::uint8_t>(bits));
    }
    return true;
}

/// For a number with a fraction or an exponent. From 2^53 on, digits may have been lost.
inline bool store_whole(const Node& node, void* object, double value) noexcept {
    return std::abs(value) < 0x1p53 && std::trunc(value) == value &&
           store_integer(node, object, Integer::of(static_cast<std::int64_t>(value)));
}

/// For parsers that no longer have the number's text. It also stops where the text is needed:
/// midway between two floats.
inline bool store_narrowed(void* object, double value) noexcept {
    constexpr std::uint64_t half_step = std::uint64_t{1} << 28U;
    const double size = std::abs(value);
    if (size >= 0x1.FFFFFFp127) {
        return false;
    }
    const bool is_midway = size < 0x1p-126
                               ? std::fmod(size, 0x1p-149) == 0x1p-150
                               : std::bit_cast<std::uint64_t>(value) % (2 * half_step) == half_step;
    if (!is_midway) {
        store(object, static_cast<float>(value));
    }
    return !is_midway;
}

inline Integer load_integer(const Node& node, const void* object) noexcept {
    std::uint64_t bits = 0;
    if (node.size == 8) {
        bits = load<std::uint64_t>(object);
    } else if (node.size == 4) {
        bits = load<std::uint32_t>(object);
    } else if (node.size == 2) {
        bits = load<std::uint16_t>(object);
    } else {
        bits = load<std::uint8_t>(object);
    }
    if (bits > node.largest[0]) {
        return {2 * node.largest[1] - bits, true};
    }
    return {bits, false};
}

} // namespace jsonplug::sdk::direct
