#include "sql_text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace jsonplug::search::detail {
namespace {

bool is_name_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_';
}

void check_name(std::string_view name) {
    if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_name_char)) {
        fail_usage(shown(name) + " is not a name: use letters, digits and underscores");
    }
}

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

bool is_among(std::string_view word, std::initializer_list<std::string_view> lower_case_words) {
    return std::ranges::find(lower_case_words, lower_case(word)) != lower_case_words.end();
}

} // namespace

std::string_view take_token(std::string_view& sql) {
    const std::string_view token = sql.substr(0, token_size(sql));
    sql.remove_prefix(token.size());
    return token;
}

void refuse_nul(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        refuse("SphinxQL cannot carry a NUL byte");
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

} // namespace jsonplug::search::detail
