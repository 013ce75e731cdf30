#pragma once

#include <jsonplug/common/numbers.hpp>
#include <jsonplug/common/utf8.hpp>

// The rules `min`, `max`, `min_size` and `max_size`. Each function is for a type that has
// JSONPLUG_FEATURE_BOUNDED.
namespace jsonplug::detail {

/// A float is widened exactly.
inline bool allows_real(const jsonplug_type& type, double value) noexcept {
    return value >= jsonplug_extras(&type)->bounds->min.real &&
           value <= jsonplug_extras(&type)->bounds->max.real;
}

/// For an integer or a real that has been stored.
inline bool is_within_bounds(const jsonplug_type& type, const void* object) noexcept {
    if (type.kind == JSONPLUG_KIND_REAL) {
        return allows_real(type,
                           type.size == sizeof(float) ? load<float>(object) : load<double>(object));
    }
    const auto& [min, max] = *jsonplug_extras(&type)->bounds;
    if (is_signed_integer(type)) {
        const std::int64_t value = load_signed(type, object);
        return value >= min.integer && value <= max.integer;
    }
    const std::uint64_t value = load_unsigned(type, object);
    return value >= min.natural && value <= max.natural;
}

/// A read stops as soon as a list or a map has this many elements or members.
inline bool exceeds_size(const jsonplug_type& type, std::uint64_t count) noexcept {
    return count > jsonplug_extras(&type)->bounds->max.natural;
}

inline bool allows_size(const jsonplug_type& type, std::uint64_t count) noexcept {
    return count >= jsonplug_extras(&type)->bounds->min.natural && !exceeds_size(type, count);
}

/// The size of a text is that in characters.
inline bool allows_text_size(const jsonplug_type& type, std::string_view text) noexcept {
    // A character has one to four bytes, which mostly settles it without counting.
    const bool is_clear =
        allows_size(type, text.size()) && allows_size(type, (text.size() + 3) / 4);
    return is_clear || allows_size(type, count_characters(text));
}

} // namespace jsonplug::detail
