#include "queries/words.hpp"

#include "characters.hpp"
#include "match_text.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace jsonplug::search::detail {

namespace {

/// What stands between two spaces of a user's text.
struct Word {
    std::string text;
    /// What the index makes of it, before it drops the short ones and the stop words.
    std::vector<std::string> parts{};
    bool is_found_in_part = false;
    /// Why it would find other words too. It completes "word 2 ...".
    const char* fault = nullptr;
};

/// The words of one `match`, or those that stand together in quotes in query syntax.
struct Text {
    Clauses::Match* match;
    std::vector<Word> words{};
};

/// For each text, the keywords that the server searches for.
using Keywords = std::map<std::string, std::vector<std::string>>;

constexpr const char* is_split = "has punctuation that the index drops, or is split by it";

Text text_of(Clauses::Match& match, std::string_view typed, bool changes_documents) {
    Text text{&match};
    const Words mode = match.words.value_or(Words::phrase);
    for (const std::string_view piece : split_at_spaces(typed)) {
        const std::string plain = plain_words(piece, mode);
        for (const std::string_view word : split_at_spaces(plain)) {
            text.words.push_back({std::string(word)});
            text.words.back().fault = changes_documents && word != piece ? is_split : nullptr;
        }
    }
    return text;
}

/// `match_text` puts each word in quotes, with spaces or `|` between them.
void add_quoted_texts(std::vector<Text>& texts, Clauses::Match& match, bool changes_documents) {
    const std::string syntax = match.text + ")";
    std::string quoted;
    bool is_inside = false;
    for (std::size_t i = 0; i < syntax.size(); ++i) {
        const bool is_escaped = syntax[i] == '\\' && i + 1 < syntax.size();
        const char c = syntax[is_escaped ? ++i : i];
        if (c == '"' && !is_escaped) {
            is_inside = !is_inside;
            quoted += ' ';
        } else if (is_inside) {
            quoted += c;
        } else if (c != ' ' && c != '|' && !quoted.empty()) {
            texts.push_back(text_of(match, std::exchange(quoted, {}), changes_documents));
        }
    }
}

/// By searches, because CALL KEYWORDS takes neither a batch nor, on Sphinx, a distributed index.
Task ask_for_keywords(SessionState& session, const Plan& plan, Keywords& keywords) {
    constexpr std::size_t most_in_a_batch = 16;
    for (auto next = keywords.begin(); next != keywords.end();) {
        std::vector<std::vector<std::string>*> answers;
        std::string sql;
        for (; next != keywords.end() && answers.size() < most_in_a_batch; ++next) {
            append(separated(sql, "; "), "SELECT id FROM ", plan.clauses.index, " WHERE MATCH(");
            append_string_literal(sql, match_text(next->first, Words::phrase));
            sql += ") LIMIT 0 OPTION max_matches=1,cutoff=1,ranker=none; SHOW META";
            answers.push_back(&next->second);
        }
        const RowHandler read = [&](const Row& row) {
            if (row.text(0).starts_with("keyword[")) {
                answers.at(row.result_set() / 2)->emplace_back(row.text(1));
            }
        };
        Reply reply;
        co_await session.inquire(sql, read, reply, OnWarning::go_on);
        plan.warnings.take(reply);
    }
}

/// A word of just one character, long enough for any `min_word_len`.
std::string word_of(std::string_view character) {
    std::string word;
    for (int i = 0; i < 30; ++i) {
        word += character;
    }
    return word;
}

Task learn_characters(SessionState& session, const Plan& plan, const std::vector<Text>& texts,
                      Alphabet& alphabet) {
    Keywords keywords;
    for (const Text& text : texts) {
        for (const Word& word : text.words) {
            for (const std::string_view character : characters_of(word.text)) {
                if (!alphabet.contains(character)) {
                    keywords.try_emplace(word_of(character));
                }
            }
        }
    }
    co_await ask_for_keywords(session, plan, keywords);
    for (const auto& [word, found] : keywords) {
        const std::string_view character = characters_of(word).front();
        const bool is_ngram = character.size() > 1 && std::ranges::any_of(found, [&](auto& each) {
                                  return each.size() == character.size();
                              });
        alphabet.emplace(character, found.empty() ? Indexed::not_at_all
                                    : is_ngram    ? Indexed::by_itself
                                                  : Indexed::in_words);
    }
}

void split(Word& word, const Alphabet& alphabet, bool changes_documents) {
    // The server keeps so much of a word, and all longer ones that start alike are the same to it.
    constexpr std::size_t kept_characters = 42;
    constexpr std::size_t kept_bytes = 124;
    std::size_t run = 0;
    for (const std::string_view character : characters_of(word.text)) {
        const Indexed indexed = alphabet.find(character)->second;
        if (indexed == Indexed::in_words) {
            (run++ == 0 ? word.parts.emplace_back() : word.parts.back()) += character;
            if (run >= kept_characters || word.parts.back().size() >= kept_bytes) {
                word.fault = "is too long: the index tells words apart up to 41 characters";
            }
            continue;
        }
        run = 0;
        word.is_found_in_part = word.is_found_in_part || indexed == Indexed::by_itself;
        if (indexed == Indexed::not_at_all && !is_punctuation(character)) {
            word.fault = "has a character that the index's charset_table lacks";
        } else if (changes_documents && word.fault == nullptr) {
            word.fault = is_split;
        }
    }
}

Task look_up_parts(SessionState& session, const Plan& plan, std::vector<Text>& texts) {
    Keywords keywords;
    for (const Text& text : texts) {
        for (const Word& word : text.words) {
            for (const std::string& part : word.parts) {
                keywords.try_emplace(part);
            }
        }
    }
    // A search for one word needs no question, as it finds nothing if the index drops the word.
    const bool is_one_word = !plan.changes_documents && plan.clauses.matches.size() == 1 &&
                             plan.clauses.matches[0].words && keywords.size() == 1 &&
                             texts[0].words.size() == 1 && !texts[0].words[0].is_found_in_part;
    if (!is_one_word) {
        co_await ask_for_keywords(session, plan, keywords);
    }
    for (Text& text : texts) {
        for (Word& word : text.words) {
            for (const std::string& part : word.parts) {
                if (is_one_word || !keywords[part].empty()) {
                    word.is_found_in_part = true;
                } else if (word.fault == nullptr) {
                    word.fault = "is dropped by the index, whole or in part, as a stop word or "
                                 "under min_word_len";
                }
            }
        }
    }
}

void judge(const Text& text, bool changes_documents) {
    Clauses::Match& match = *text.match;
    const bool has_keyword = std::ranges::any_of(text.words, &Word::is_found_in_part);
    const auto faulty = std::ranges::find_if(text.words, &Word::fault);
    const bool must_be_whole =
        changes_documents || !match.words ||
        (has_keyword && (match.words == Words::all || match.words == Words::phrase));
    if (faulty != text.words.end() && must_be_whole) {
        refuse(concat("cannot search for the text without finding others: its word ",
                      std::to_string(faulty - text.words.begin() + 1), " ", faulty->fault,
                      changes_documents ? ". Choose the documents with where()"
                                        : ". Words::all_indexed searches for what is left"));
    }
    if (!has_keyword && !match.words) {
        refuse("the query has a text in quotes without a word, which the server would pass over");
    }
    if (!has_keyword || match.words == Words::any) {
        match.text.clear();
        for (const Word& word : text.words) {
            if (word.is_found_in_part && word.fault == nullptr) {
                separated(match.text, " ") += word.text;
            }
        }
    }
}

} // namespace

Task check_words(SessionState& session, Plan& plan) {
    std::vector<Text> texts;
    for (Clauses::Match& match : plan.clauses.matches) {
        if (match.words) {
            texts.push_back(text_of(match, match.text, plan.changes_documents));
        } else {
            add_quoted_texts(texts, match, plan.changes_documents);
        }
    }
    const std::shared_ptr<Alphabet> alphabet = session.alphabet(
        plan.clauses.index, plan.changes_documents ? Freshness::current : Freshness::as_known);
    co_await learn_characters(session, plan, texts, *alphabet);
    for (Text& text : texts) {
        for (Word& word : text.words) {
            split(word, *alphabet, plan.changes_documents);
        }
    }
    co_await look_up_parts(session, plan, texts);
    for (const Text& text : texts) {
        judge(text, plan.changes_documents);
    }
}

} // namespace jsonplug::search::detail
