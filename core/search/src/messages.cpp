#include "messages.hpp"

#include "sql_text.hpp"

#include <algorithm>

namespace jsonplug::search::detail {
namespace {

/// Whether the server may have taken these words from a value in the SQL, and not from a name.
bool is_from_value(std::string_view words, std::string_view sql) {
    const std::string lower = lower_case(words);
    bool is_in_value = !words.empty() && (is_digit(words.front()) || words.front() == '-');
    while (!sql.empty() && words.size() > 1) {
        const std::string token = lower_case(take_token(sql));
        if (token == lower || token == concat("`", lower, "`")) {
            return is_in_value;
        }
        is_in_value =
            is_in_value || (token.front() == '\'' && token.find(lower) != std::string::npos);
    }
    return is_in_value;
}

} // namespace

void fail_usage(const std::string& reason) {
    throw SearchError(SearchErrorCode::usage, reason);
}

void refuse(const std::string& reason, std::string path) {
    throw SearchError(SearchErrorCode::refused_value, reason, std::move(path));
}

std::string shown(std::string_view text) {
    constexpr std::size_t longest = 60;
    return concat("\"", text.substr(0, longest), text.size() > longest ? "...\"" : "\"");
}

std::string described(std::string_view value) {
    if (value.data() == nullptr) {
        return "NULL";
    }
    const auto digits = std::ranges::count_if(value, is_digit);
    if (digits == 0 || !printed_number(value)) {
        return concat("a text of ", std::to_string(value.size()), " bytes");
    }
    return digits <= 3 ? std::string(value)
                       : concat("a number of ", std::to_string(digits), " digits");
}

std::string without_values(std::string_view message, std::string_view sql) {
    constexpr std::string_view near = " near '";
    constexpr std::string_view before_words = "word(s) mismatch";
    std::string place;
    if (const std::size_t at = message.find(near); at != std::string_view::npos) {
        const std::string_view rest = message.substr(at + near.size());
        if (const std::size_t start = sql.rfind(rest.substr(0, rest.rfind('\'')));
            start != std::string_view::npos) {
            place = " at byte " + std::to_string(start);
        }
        message = message.substr(0, at);
    }
    if (const std::size_t at = message.find(before_words); at != std::string_view::npos) {
        message = message.substr(0, at + before_words.size());
    }
    std::string text;
    for (;;) {
        const std::size_t open = message.find('\'');
        const std::size_t close =
            open == std::string_view::npos ? open : message.find('\'', open + 1);
        if (close == std::string_view::npos) {
            return concat(text, message, place);
        }
        const std::string_view words = message.substr(open + 1, close - open - 1);
        append(text, message.substr(0, open),
               is_from_value(words, sql) ? concat("(", described(words), ")")
                                         : concat("'", words, "'"));
        message.remove_prefix(close + 1);
    }
}

} // namespace jsonplug::search::detail
