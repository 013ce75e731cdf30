#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/item.hpp>
#include <jsonplug/options.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <string_view>

// The words for NaN and infinity.
namespace jsonplug::detail {

struct NonFiniteWord {
    std::string_view text;
    double value;
};

inline constexpr std::array<NonFiniteWord, 3> non_finite_words{{
    {"NaN", std::numeric_limits<double>::quiet_NaN()},
    {"Infinity", std::numeric_limits<double>::infinity()},
    {"-Infinity", -std::numeric_limits<double>::infinity()},
}};

inline bool is_non_finite(const Item& item) noexcept {
    return item.is_real() && !std::isfinite(item.real);
}

inline std::string_view spell_non_finite(double value) noexcept {
    return non_finite_words[std::isnan(value) ? 0 : value > 0 ? 1 : 2].text;
}

/// The word that the text starts with.
inline std::optional<NonFiniteWord> find_non_finite(std::string_view text) noexcept {
    for (const NonFiniteWord& word : non_finite_words) {
        if (text.starts_with(word.text)) {
            return word;
        }
    }
    return std::nullopt;
}

} // namespace jsonplug::detail
