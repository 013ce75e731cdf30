#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// From any text to a name that is safe in C++.
namespace jsonplug::generator {

/// Lower-case ASCII letters and digits.
using Words = std::vector<std::string>;

/// "HTTPServer-größe" gives http, server and grosse. Other scripts give nothing.
Words words_of(std::string_view text);
/// Nothing for a text that is too long for a name.
Words words_of_title(std::string_view text);
Words operator+(Words first, const Words& second);
/// "entries" gives entry. What is not a plural gets the word "item".
Words singular(Words words);

/// "<=" gives "less equal", and the empty text "blank". A text with anything but signs stays.
std::string with_signs_spelt(std::string_view text);
/// In snake case. A text without words, or that starts with a digit, gets `prefix`.
std::string variable_name(std::string_view text, std::string_view prefix);
/// In Pascal case.
std::string type_name(const Words& words);

bool is_identifier(std::string_view text);
/// A keyword, or a macro of the compiler or of common headers.
bool is_reserved(std::string_view name);
/// Also a name that the generated code itself needs outside of structs.
bool is_reserved_in_namespace(std::string_view name);
/// For a name that starts with a capital.
bool may_be_macro(std::string_view name);

/// The names of one scope.
class Scope {
public:
    bool has(const std::string& name) const { return uses_.contains(name); }
    /// The name itself if it is free, and otherwise with a number.
    std::string claim(const std::string& name);

private:
    std::unordered_map<std::string, unsigned> uses_;
};

} // namespace jsonplug::generator
