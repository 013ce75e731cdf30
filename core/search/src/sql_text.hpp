#pragma once

#include <jsonplug/search/error.hpp>
#include <jsonplug/search/statement.hpp>

#include <charconv>
#include <string>
#include <string_view>

namespace jsonplug::search::detail {

/// Holds every int64 and uint64, with room to count past either end.
__extension__ using Wide = __int128;

[[noreturn]] void fail_usage(const std::string& reason);
[[noreturn]] void refuse(const std::string& reason, std::string path = {});

void append(std::string& out, const auto&... parts) {
    (out.append(parts), ...);
}

std::string concat(const auto&... parts) {
    std::string joined;
    joined.reserve((std::string_view(parts).size() + ...));
    append(joined, parts...);
    return joined;
}

/// Starts the next item of a list.
inline std::string& separated(std::string& list, std::string_view separator) {
    return list.empty() ? list : list.append(separator);
}

template <class Number> bool parse_number(std::string_view text, Number& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end;
}

bool is_utf8(std::string_view text) noexcept;
std::string lower_case(std::string_view text);
/// The start of a text, in quotes, for a message.
std::string shown(std::string_view text);

// These throw SearchError for what SphinxQL cannot express.
void append_string_literal(std::string& out, std::string_view text);
std::string real_literal(double value);
/// The value must fit int64 or uint64.
std::string integer_literal(Wide value);
std::string quoted_name(std::string_view name);
/// The server's expression parser takes backticks around few columns, so only keywords get them.
std::string name_in_expression(std::string_view name);

/// Whether the SQL may leave something behind on its connection, as BEGIN and SET do.
bool changes_session(std::string_view sql);

/// The words of a user's text, with a space between them and wildcards taken for spaces.
std::string plain_words(std::string_view text, Words words_wanted);

} // namespace jsonplug::search::detail
