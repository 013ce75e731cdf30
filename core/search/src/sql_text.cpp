#include "sql_text.hpp"

#include <jsonplug/search/statement.hpp>

#include <jsonplug/codec/text.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace jsonplug::search {
namespace detail {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_name_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

bool is_space(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

void refuse_nul(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        refuse("SphinxQL cannot carry a NUL byte");
    }
}

void check_name(std::string_view name) {
    if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_name_char)) {
        fail_usage(shown(name) + " is not a name: use letters, digits and underscores");
    }
}

/// The size of the quoted text, comment, word or single character that `sql` starts with.
std::size_t token_size(std::string_view sql) {
    const char first = sql.front();
    if (first == '\'' || first == '`') {
        for (std::size_t i = 1; i < sql.size(); i += sql[i] == '\\' ? 2U : 1U) {
            if (sql[i] == first) {
                return i + 1;
            }
        }
        fail_usage("the statement has a quote that is not closed");
    }
    if (sql.starts_with("/*")) {
        const std::size_t end = sql.find("*/", 2);
        if (end == std::string_view::npos) {
            fail_usage("the statement has a comment that is not closed");
        }
        return end + 2;
    }
    const auto word_size = std::ranges::find_if_not(sql, is_name_char) - sql.begin();
    return std::max<std::size_t>(static_cast<std::size_t>(word_size), 1);
}

std::string_view take_token(std::string_view& sql) {
    const std::string_view token = sql.substr(0, token_size(sql));
    sql.remove_prefix(token.size());
    return token;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> lower_case_words) {
    return std::ranges::find(lower_case_words, lower_case(word)) != lower_case_words.end();
}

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

std::optional<long double> printed_number(std::string_view text) {
    if (std::int64_t integer = 0; parse_number(text, integer)) {
        return static_cast<long double>(integer);
    }
    double real = 0;
    return parse_number(text, real) ? std::optional<long double>(real) : std::nullopt;
}

std::vector<std::string_view> split_at_commas(std::string_view list) {
    std::vector<std::string_view> parts;
    while (!list.empty()) {
        parts.push_back(list.substr(0, list.find(',')));
        list.remove_prefix(std::min(parts.back().size() + 1, list.size()));
    }
    return parts;
}

std::vector<std::string_view> split_at_spaces(std::string_view text) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const auto size =
            static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin());
        if (size != 0) {
            parts.push_back(text.substr(0, size));
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return parts;
}

bool is_utf8(std::string_view text) noexcept {
    return jsonplug_is_utf8(text.data(), text.size());
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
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

void append_string_literal(std::string& out, std::string_view text) {
    refuse_nul(text);
    out += '\'';
    // Nothing else is escaped: the server reads mysql_real_escape_string's "\Z" as "Z".
    for (const char c : text) {
        if (c == '\\' || c == '\'') {
            out += '\\';
        }
        out += c;
    }
    out += '\'';
}

std::string real_literal(double value) {
    if (!std::isfinite(value)) {
        refuse("SphinxQL cannot carry NaN or infinity");
    }
    std::string text = digits_of(value);
    if (text.find('.') == std::string::npos) {
        text.insert(std::min(text.find('e'), text.size()), ".0");
    }
    return text;
}

std::string integer_literal(Wide value) {
    return value < 0 ? std::to_string(static_cast<std::int64_t>(value))
                     : std::to_string(static_cast<std::uint64_t>(value));
}

std::string signed_literal(Wide value) {
    return std::to_string(static_cast<std::int64_t>(value));
}

std::string quoted_name(std::string_view name) {
    check_name(name);
    return concat("`", name, "`");
}

std::string quoted_index(std::string_view name) {
    const std::size_t colon = name.find(':');
    return colon == std::string_view::npos ? quoted_name(name)
                                           : concat(quoted_name(name.substr(0, colon)), ":",
                                                    quoted_name(name.substr(colon + 1)));
}

std::string_view without_cluster(std::string_view index) {
    return index.substr(index.find(':') + 1);
}

std::string name_in_expression(std::string_view name) {
    check_name(name);
    const bool is_keyword =
        is_among(name, {"and",    "as", "by",    "distinct", "div",        "facet", "false",
                        "from",   "in", "is",    "limit",    "mod",        "not",   "null",
                        "offset", "or", "order", "select",   "sysfilters", "true"});
    return is_keyword || is_manticore_keyword(name) ? quoted_name(name) : std::string(name);
}

bool is_manticore_keyword(std::string_view name) {
    return is_among(name,
                    {"columnarscan", "docidindex", "explain", "force", "hybrid_match", "ignore",
                     "indexes", "inner", "join", "knn", "left", "no_columnarscan", "no_docidindex",
                     "no_secondaryindex", "on", "reload", "secondaryindex", "token"});
}

std::string with_bare_manticore_keywords(std::string_view sql) {
    std::string bare;
    while (!sql.empty()) {
        const std::string_view token = take_token(sql);
        const std::string_view name = token.substr(1, token.size() - 2);
        bare += token.starts_with('`') && is_manticore_keyword(name) ? name : token;
    }
    return bare;
}

bool changes_session(std::string_view sql) {
    bool at_start = true;
    while (!sql.empty()) {
        const std::string_view token = take_token(sql);
        if (is_space(token.front()) || token.starts_with("/*")) {
            continue;
        }
        if (at_start && !is_among(token, {"select", "show", "call", "insert", "replace", "update",
                                          "delete", "desc", "describe", "truncate"})) {
            return true;
        }
        at_start = token == ";";
    }
    return false;
}

void check_searchable(std::string_view text) {
    refuse_nul(text);
    if (!is_utf8(text)) {
        refuse("the text to search for is not valid UTF-8");
    }
}

std::string plain_words(std::string_view text, Words words_wanted) {
    // Left inside a quoted word, these would make a phrase of what stands on both sides.
    constexpr std::string_view separators = ",;:!/|()[]{}<>\"";
    check_searchable(text);
    std::string words;
    bool after_gap = false;
    for (const char c : text) {
        // The server expands wildcards even where they are quoted and escaped.
        const bool is_gap =
            is_space(c) || c == '*' || c == '?' || c == '%' ||
            (words_wanted != Words::phrase && separators.find(c) != std::string_view::npos);
        if (!is_gap) {
            separated(words, after_gap ? " " : "") += c;
        }
        after_gap = is_gap;
    }
    return words;
}

} // namespace detail

Parameter::Parameter(double value) : sql_(detail::real_literal(value)) {}

Parameter::Parameter(Identifier identifier) : sql_(detail::quoted_index(identifier.name)) {}

std::string Parameter::quote(std::string_view text) {
    std::string literal;
    detail::append_string_literal(literal, text);
    return literal;
}

std::string Statement::bind(std::string_view pattern, std::initializer_list<Parameter> values) {
    detail::refuse_nul(pattern);
    if (std::ranges::all_of(pattern, detail::is_space)) {
        // An empty query crashes Sphinx 2.2.
        detail::fail_usage("the statement is empty");
    }
    std::size_t size = pattern.size();
    for (const Parameter& value : values) {
        size += value.sql().size();
    }
    std::string sql;
    sql.reserve(size);
    std::size_t places = 0;
    while (!pattern.empty()) {
        const std::string_view token = detail::take_token(pattern);
        const bool is_filled = token == "?" && places++ < values.size();
        sql += is_filled ? std::string_view(values.begin()[places - 1].sql()) : token;
    }
    if (places != values.size()) {
        detail::fail_usage(detail::concat("the statement has ", std::to_string(places),
                                          " placeholders, but ", std::to_string(values.size()),
                                          " parameters were given"));
    }
    return sql;
}

std::string match_text(std::string_view text, Words words) {
    constexpr std::string_view operators = R"(\()|-!@~"&/^$=<)";
    const std::string_view gap = words == Words::phrase ? " "
                                 : words == Words::any  ? R"(" | ")"
                                                        : R"(" ")";
    // The quotes keep words such as MAYBE and SENTENCE from being operators.
    std::string query = "(\"";
    for (const char c : detail::plain_words(text, words)) {
        if (operators.find(c) != std::string_view::npos) {
            query += '\\';
        }
        query += c == ' ' ? gap : std::string_view(&c, 1);
    }
    query += "\")";
    return query;
}

} // namespace jsonplug::search
