#pragma once

#include <jsonplug/search/error.hpp>

#include <string>
#include <string_view>

namespace jsonplug::search::detail {

[[noreturn]] void fail_usage(const std::string& reason);
[[noreturn]] void refuse(const std::string& reason, std::string path = {});

/// The start of a name or a key, in quotes, for a message.
std::string shown(std::string_view text);
/// A user's value for a message: a number of up to three digits, or else its kind and length.
std::string described(std::string_view value);
/// A message of the server's about `sql`, without the values that it quotes from there.
std::string without_values(std::string_view message, std::string_view sql);

} // namespace jsonplug::search::detail
