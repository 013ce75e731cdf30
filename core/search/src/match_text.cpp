#include "match_text.hpp"

#include "sql_text.hpp"

namespace jsonplug::search {
namespace detail {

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
