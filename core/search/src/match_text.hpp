#pragma once

#include <jsonplug/search/statement.hpp>

#include <string>
#include <string_view>

namespace jsonplug::search::detail {

/// Throws SearchError for a NUL byte or invalid UTF-8.
void check_searchable(std::string_view text);
/// The words of a user's text, with a space between them and wildcards taken for spaces.
std::string plain_words(std::string_view text, Words words_wanted);

} // namespace jsonplug::search::detail
