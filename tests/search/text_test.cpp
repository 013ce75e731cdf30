#include "search/library.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>

namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
using Texts = std::vector<std::string>;

/// Short texts made of all that means something to SphinxQL, to full-text syntax or to JSON.
Texts awkward_texts(std::size_t count, bool with_control_bytes) {
    Texts pieces{
        "red",      "blue",    "re",   " ",  " ",  " MAYBE ",  " SENTENCE ",       " PARAGRAPH ",
        " NEAR/2 ", "ZONE:",   "\\\\", "/*", "*/", "\xc3\xa9", "\xf0\x9f\x98\x80", "\n",
        "\t",       "@title ", "\\'",  "--"};
    for (const char c : std::string_view(R"(\'"`()|-!@~&/^$=<>*?%;,.#[]{}+:)")) {
        pieces.emplace_back(1, c);
    }
    if (with_control_bytes) {
        pieces.insert(pieces.end(), {"\x1a", "\0010\002", "\x01", "\r", "\x7f"});
    }
    std::mt19937 random(7);
    std::set<std::string> texts;
    while (texts.size() < count) {
        std::string text;
        for (std::size_t length = 1 + random() % 6; length > 0; --length) {
            text += pieces[random() % pieces.size()];
        }
        texts.insert(text);
    }
    return {texts.begin(), texts.end()};
}

/// The words as the default charset indexes them.
std::set<std::string> indexed_words(const std::string& text) {
    std::set<std::string> words;
    std::string word;
    for (const char c : text + " ") {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
            word += static_cast<char>(std::tolower(c));
        } else if (!word.empty()) {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

TEST_CASE("a statement fills placeholders outside quotes and comments") {
    CHECK(Statement("SELECT '?\\'?', `?` /* ? */ FROM ? WHERE a=? AND b IN ? AND c=? AND d=?",
                    Identifier{"t"}, "it's \\", std::vector{1, -2}, 2.0, true)
              .sql() == "SELECT '?\\'?', `?` /* ? */ FROM `t` WHERE a='it\\'s \\\\' AND b IN "
                        "(1,-2) AND c=2.0 AND d=1");
    CHECK(Statement("?", 1e30).sql() == "1.0e+30");
}

TEST_CASE("a statement that cannot be sent safely is refused") {
    CHECK_THAT(error_of([] { Statement("SELECT ?, ?", 1); }).what(),
               contains("2 placeholders, but 1"));
    CHECK(error_of([] { Statement("SELECT 1", 1); }).code == Code::usage);
    CHECK(error_of([] { Statement("SELECT '?", 1); }).code == Code::usage);
    CHECK(error_of([] { Statement(""); }).code == Code::usage);
    CHECK(error_of([] { Statement("?", Identifier{"a` b"}); }).code == Code::usage);
    CHECK(error_of([] { Statement("?", std::string("a\0b", 3)); }).code == Code::refused_value);
    CHECK(error_of([] { Statement("?", std::nan("")); }).code == Code::refused_value);
    CHECK(error_of([] { match_text("\xc3"); }).code == Code::refused_value);
}

TEST_CASE_METHOD(Library, "any text comes back from a literal and finds only itself") {
    const Texts texts = awkward_texts(400, true);
    std::vector<Book> saved = numbered_books(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        saved[i].genre = texts[i];
    }
    session.save(saved);
    for (const Book& book : saved) {
        INFO(book.genre);
        const auto is_it = field(&Book::genre) == book.genre;
        REQUIRE(column_of(session, Statement("SELECT genre FROM book WHERE genre=?", book.genre)) ==
                Texts{book.genre});
        REQUIRE(ids_of(books().where(is_it)) == Ids{book.id});
        REQUIRE(ids_of(books().where(is_it || field(&Book::year) == 0)) == Ids{book.id});
    }
}

TEST_CASE_METHOD(Library, "any text is a safe JSON key and value") {
    const Texts texts = awkward_texts(400, false);
    std::vector<Book> saved = numbered_books(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        saved[i].details = {.language = texts[i], .awards = {texts[i]}, .sales = {{texts[i], 1}}};
    }
    session.save(saved);
    REQUIRE(books().to_vector() == saved);
    const auto details = field(&Book::details);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        INFO(texts[i]);
        REQUIRE(ids_of(books().where(details[&Details::sales][texts[i]] == 1)) == Ids{i + 1});
        REQUIRE(ids_of(books().where(details[&Details::language] == texts[i])) == Ids{i + 1});
        REQUIRE(ids_of(books().where(details[&Details::awards].contains(texts[i]))) == Ids{i + 1});
    }
}

TEST_CASE_METHOD(Library, "nothing in a matched text is an operator or a wildcard") {
    Texts texts = awkward_texts(800, true);
    // A letter that the index lacks has the whole text refused.
    std::erase_if(texts, [](const std::string& text) {
        return text.find_first_of("\xc3\xf0") != std::string::npos;
    });
    std::vector<Book> saved = numbered_books(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        saved[i].text = texts[i];
    }
    session.save(saved);
    struct Hit {
        std::uint64_t id;
    };
    for (const Book& book : saved) {
        INFO(book.text);
        const std::set<std::string> wanted = indexed_words(book.text);
        for (const Words words : {Words::all, Words::phrase}) {
            const auto hits =
                books().match_in(&Book::text, book.text, words).select<Hit>().to_vector();
            REQUIRE((std::ranges::count(hits, book.id, &Hit::id) == 1) == !wanted.empty());
            REQUIRE(std::ranges::all_of(hits, [&](const Hit& hit) {
                return std::ranges::includes(indexed_words(texts[hit.id - 1]), wanted);
            }));
        }
    }
}

TEST_CASE_METHOD(Library, "query syntax works only through its own call") {
    session.save(classics());
    CHECK(ids_of(books().match("planet -desert")) == Ids{1});
    CHECK(ids_of(books().match_syntax("@text planet -desert")) == Ids{2});
    CHECK(ids_of(books().match("marriage MAYBE")) == Ids{3});
    CHECK(ids_of(books().match("dese*")).empty());
    CHECK(ids_of(books().match_syntax("dese*")) == Ids{1});
    CHECK(ids_of(books().match_syntax("planet -" + match_text("ocean | exile", Words::any))) ==
          Ids{1});
    CHECK(books().match("ocean winter", Words::any).count() == 2);
    CHECK(books().match("planet desert", Words::phrase).count() == 0);
    CHECK(books().match("desert planet", Words::phrase).count() == 1);
}

TEST_CASE_METHOD(Library, "a comma or a slash separates words as a space does") {
    session.save(Book{.id = 1, .text = "a desert planet"});
    CHECK(session.query<Book>().match("desert/ocean", Words::any).count() == 1);
    CHECK(session.query<Book>().match("planet,desert").count() == 1);
    CHECK(session.query<Book>().match("planet,desert", Words::phrase).count() == 0);
    CHECK_FALSE(session.query<Book>().limit(0).first());
}

TEST_CASE_METHOD(Library, "a search without words matches nothing") {
    session.save(classics());
    CHECK(books().match("").count() == 0);
    CHECK(books().match("planet").match_in("user_id_key", " ").count() == 0);
    CHECK(books().match("\xe6\xbc\xa2").count() == 0);
    CHECK(error_of([&] { books().match_syntax(""); }).code == Code::usage);
}

TEST_CASE_METHOD(Library, "a snippet is plain text and is escaped for HTML") {
    const Texts texts{"<script>'red'</script> & \"Blue\"", "", "nothing"};
    const std::vector<Snippet> snippets = session.snippets<Book>(texts, "blue -red");
    REQUIRE(snippets.size() == 3);
    CHECK(snippets[0].html() ==
          "&lt;script&gt;&#39;<b>red</b>&#39;&lt;/script&gt; &amp; &quot;<b>Blue</b>&quot;");
    CHECK(snippets[2].highlights.empty());
    CHECK(session.snippets<Book>({}, "red").empty());

    const Texts long_text{"one two three four five six seven eight nine ten eleven twelve"};
    CHECK_THAT(
        session.snippets<Book>(long_text, "seven", {.limit = 20, .around = 1})[0].html("[", "]"),
        contains("six [seven] eight ...") && !contains("five"));
}

TEST_CASE_METHOD(Library, "a snippet keeps any text and marks only the words searched for") {
    const Texts texts = awkward_texts(200, true);
    for (std::size_t i = 0; i < texts.size(); i += 5) {
        INFO(texts[i]);
        const std::set<std::string> wanted = indexed_words(texts[i]);
        const std::vector<Snippet> snippets = session.snippets<Book>(texts, texts[i], {.limit = 0});
        REQUIRE(snippets.size() == texts.size());
        REQUIRE(snippets[i].highlights.empty() == wanted.empty());
        for (std::size_t k = 0; k < texts.size(); ++k) {
            REQUIRE(snippets[k].text == texts[k]);
            for (const auto [offset, size] : snippets[k].highlights) {
                REQUIRE(
                    std::ranges::includes(wanted, indexed_words(texts[k].substr(offset, size))));
            }
        }
    }
}

} // namespace
} // namespace jsonplug::search::test
