#pragma once

#include <string_view>

// The server prints reals with six decimals, and keeps only 32 bits of those outside JSON.
namespace jsonplug::search::detail {

/// What the server may do to a member's values, and still give back what is wanted.
struct Tolerance {
    bool accepts_rounding = false;
    /// The member, or each of its elements, is a `float`.
    bool is_float = false;
    /// The order of its elements, and their repeats, mean nothing.
    bool is_set = false;
};

/// Manticore prints a vector's element with eight decimals where six would change it.
enum class Decimals : bool { six, up_to_eight };

/// Throws SearchError unless the member reads this value back from a float of the server's.
void check_float(double value, Tolerance tolerance, Decimals decimals = Decimals::six);

/// What a JSON attribute gives back for this number. Throws SearchError if that is another one.
double kept_in_json(std::string_view number, Tolerance tolerance);

} // namespace jsonplug::search::detail
