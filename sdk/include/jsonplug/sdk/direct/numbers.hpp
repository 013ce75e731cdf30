#pragma once

#include <jsonplug/common/bounds.hpp>
#include <jsonplug/sdk/direct/plan.hpp>

#include <charconv>
#include <cmath>
#include <cstring>

// The contract's rules for numbers. False means that the value does not fit: stop.
namespace jsonplug::sdk::direct {

using jsonplug::detail::load;
using jsonplug::detail::store;

/// Whether the type of an integer's node can hold the value.
inline bool is_in_range(const Node& node, Integer value) noexcept {
    return value.magnitude <= node.largest[value.negative ? 1 : 0];
}

/// Stores the value in the width of the node's type.
inline bool store_integer(const Node& node, void* object, Integer value) noexcept {
    if (!is_in_range(node, value)) {
        return false;
    }
    jsonplug::detail::store_bits(node.size, object,
                                 value.negative ? 0 - value.magnitude : value.magnitude);
    return true;
}

/// For a number with a fraction or an exponent.
inline bool store_whole(const Node& node, void* object, double value) noexcept {
    return jsonplug::detail::is_exactly_whole(value) &&
           store_integer(node, object, Integer::of(static_cast<std::int64_t>(value)));
}

/// For parsers that no longer have the number's text. It also stops where the text is needed:
/// midway between two floats.
inline bool store_narrowed(void* object, double value) noexcept {
    if (jsonplug::detail::may_round_twice(value)) {
        return false;
    }
    store(object, static_cast<float>(value));
    return true;
}

/// The value of an integer of any width and signedness.
inline Integer load_integer(const Node& node, const void* object) noexcept {
    const std::uint64_t bits = jsonplug::detail::load_bits(node.size, object);
    if (bits > node.largest[0]) {
        return {2 * node.largest[1] - bits, true};
    }
    return {bits, false};
}

/// Whether the text is nothing but a sign and the digits of a magnitude that has 64 bits at most.
inline bool parse_integer(std::string_view text, Integer& value) noexcept {
    value.negative = text.starts_with('-');
    const char* const end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(text.data() + (value.negative ? 1 : 0), end, value.magnitude);
    return stop == end && error == std::errc();
}

/// For a valid number. What is out of range is left to core, which tells overflow from underflow.
template <class Real> bool parse_real(std::string_view text, Real& value) noexcept {
    const bool is_read =
        std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
    // As an integer, it has no sign.
    value = text == "-0" ? 0 : value;
    return is_read;
}

/// For the text of a quoted number.
inline bool store_quoted(const Node& node, void* object, std::string_view text) noexcept {
    if (node.op == Op::bounded_number) {
        return store_quoted(*node.inner, object, text) &&
               jsonplug::detail::is_within_bounds(*node.type, object);
    }
    if (!jsonplug::detail::is_number(text)) {
        return false;
    }
    if (node.op != Op::integer) {
        return node.op == Op::real32 ? parse_real(text, *static_cast<float*>(object))
                                     : parse_real(text, *static_cast<double*>(object));
    }
    if (Integer integer; parse_integer(text, integer)) {
        return store_integer(node, object, integer);
    }
    double real = 0;
    return parse_real(text, real) && store_whole(node, object, real);
}

/// Needs 21 bytes at `out`, and answers the end.
inline char* format_integer(Integer value, char* out) noexcept {
    *out = '-';
    out += value.negative ? 1 : 0;
    return std::to_chars(out, out + 20, value.magnitude).ptr;
}

} // namespace jsonplug::sdk::direct
