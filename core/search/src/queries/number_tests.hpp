#pragma once

#include "queries/comparison.hpp"

// Comparisons of numbers in SphinxQL. They take a missing JSON value for 0.
namespace jsonplug::search::detail {

inline constexpr const char* never = "(0)";
inline constexpr const char* always = "(1)";
/// Below this, floats keep apart all numbers of six decimals.
inline constexpr double exact_in_float = 16;

/// For a place that holds integers, whatever the values are.
Test compare_integers(const Comparison& comparison);
/// Compares as floats, and names the doubles and large integers that this may get wrong.
Test compare_reals(const Comparison& comparison);

/// Those of the values that a signed 64-bit integer can equal, with commas between them.
std::string integer_list(const std::vector<Cell>& values);

/// Whether the comparison holds for a number, compared in C++.
bool holds_for_number(const Comparison& comparison, long double number);
/// The same for a value that has not been through the server, which may be a text too.
bool holds_for_value(const Comparison& comparison, const Cell& value);

} // namespace jsonplug::search::detail
