#pragma once

#include "wide.hpp"

#include <jsonplug/search/error.hpp>
#include <jsonplug/search/statement.hpp>

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search::detail {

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

/// `format` is that of std::to_chars.
std::string digits_of(auto number, auto... format) {
    // Enough for the largest double with its decimals.
    std::array<char, 320> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), number, format...).ptr};
}

/// A number as the server prints it. A long double keeps all 64-bit integers apart.
std::optional<long double> printed_number(std::string_view text);
std::vector<std::string_view> split_at_commas(std::string_view list);
/// Control characters count as spaces, and no part is empty.
std::vector<std::string_view> split_at_spaces(std::string_view text);

bool is_utf8(std::string_view text) noexcept;
std::string lower_case(std::string_view text);
/// The start of a name or a key, in quotes, for a message.
std::string shown(std::string_view text);
/// A user's value for a message: a number of up to three digits, or else its kind and length.
std::string described(std::string_view value);
/// A message of the server's about `sql`, without the values that it quotes from there.
std::string without_values(std::string_view message, std::string_view sql);

// These throw SearchError for what SphinxQL cannot express.
void append_string_literal(std::string& out, std::string_view text);
std::string real_literal(double value);
/// The value must fit int64 or uint64.
std::string integer_literal(Wide value);
/// The same with the numbers from 2^63 up as negative ones, which is how conditions name an id.
std::string signed_literal(Wide value);
std::string quoted_name(std::string_view name);
/// For writes, where `cluster:table` is a name too.
std::string quoted_index(std::string_view name);
/// For reads, which name no cluster.
std::string_view without_cluster(std::string_view index);
/// The server's expression parser takes backticks around few columns, so only keywords get them.
std::string name_in_expression(std::string_view name);
/// A name that Manticore takes only in backticks, and Sphinx's expressions only without them.
bool is_manticore_keyword(std::string_view name);
std::string with_bare_manticore_keywords(std::string_view sql);

/// Whether the SQL may leave something behind on its connection, as BEGIN and SET do.
bool changes_session(std::string_view sql);

/// Throws SearchError for a NUL byte or invalid UTF-8.
void check_searchable(std::string_view text);
/// The words of a user's text, with a space between them and wildcards taken for spaces.
std::string plain_words(std::string_view text, Words words_wanted);

} // namespace jsonplug::search::detail
