#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search::detail {

/// The text must be valid UTF-8.
std::vector<std::string_view> characters_of(std::string_view text);

/// Whether a reader takes this character to stand between words.
bool is_punctuation(std::string_view character);

/// A `charset_table` with the letters and digits of all scripts, which folds their case.
const std::string& table_of_all_letters();

} // namespace jsonplug::search::detail
