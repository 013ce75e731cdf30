#include "search/random_documents.hpp"
#include "support/catch.hpp"

#include <algorithm>

// Words that an index drops, splits or cuts.
namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
using Texts = std::vector<std::string>;

struct Draft {
    std::uint64_t id = 0;
    std::string title;
    std::string owner;
};

std::string draft_index(std::string_view name, std::string_view settings) {
    return LocalServer::real_time_index(name, {"rt_field = title", "rt_field = owner",
                                               "rt_attr_string = title", "rt_attr_string = owner",
                                               settings});
}

struct Drafts {
    explicit Drafts(std::string_view settings) : server(draft_index("draft", settings)) {}

    /// Each gets a draft, with the ids from 1.
    void add_owners(const Texts& owners) {
        for (std::size_t i = 0; i < owners.size(); ++i) {
            session.save(Draft{i + 1, "my draft", owners[i]});
        }
    }
    Query<Draft> of(std::string_view owner, Words words = Words::all) const {
        return session.query<Draft>().match("draft").match_in(&Draft::owner, owner, words);
    }

    LocalServer server;
    Session session{Store(options_for(server.endpoint()))};
};

Ids ids_found(const Query<Draft>& query) {
    Ids ids;
    query.for_each([&](const Draft& draft) { ids.push_back(draft.id); });
    return ids;
}

TEST_CASE("a word that the index drops matches nothing, or is refused with the cause") {
    Drafts drafts("min_word_len = 3\ncharset_table = A..Z->a..z, a..z");
    drafts.add_owners({"alice", "bob", std::string(50, 'x')});
    for (const char* owner : {"", "-", "...", "#", "李", "al"}) {
        CHECK(drafts.of(owner).count() == 0);
    }
    const auto refusal = [&](std::string_view owner) {
        return std::string(error_of([&] { drafts.of(owner).count(); }).what());
    };
    CHECK_THAT(refusal("bob al"), contains("word 2") && contains("min_word_len"));
    CHECK_THAT(refusal("al-bob"), contains("min_word_len"));
    CHECK_THAT(refusal("bob7"), contains("charset_table"));
    CHECK_THAT(refusal("bobé"), contains("charset_table"));
    CHECK_THAT(refusal(std::string(42, 'x')), contains("too long"));
    CHECK(drafts.of(std::string(41, 'x')).count() == 0);

    CHECK(ids_found(drafts.of("bobé al alice", Words::any)) == Ids{1});
    CHECK(ids_found(drafts.of("al bob", Words::all_indexed)) == Ids{2});
    CHECK(drafts.of("al", Words::all_indexed).count() == 0);
}

TEST_CASE("a change takes only words that the index keeps as they are") {
    Drafts drafts("min_word_len = 3");
    drafts.add_owners({"alice", "bob"});
    for (const char* owner : {"al", "bob!", "bob+", "bob*", "bob-al", "bob😀"}) {
        INFO(owner);
        CHECK(error_of([&] { drafts.of(owner, Words::all_indexed).remove(); }).code ==
              Code::refused_value);
    }
    CHECK(drafts.of("").remove() == 0);
    CHECK(drafts.of("Bob").remove() == 1);
    CHECK(ids_found(drafts.session.query<Draft>()) == Ids{1});
}

TEST_CASE("a user's text is checked inside query syntax too") {
    Drafts drafts("min_word_len = 3");
    drafts.add_owners({"alice", "bob"});
    const auto of = [&](const char* owner) {
        return drafts.session.query<Draft>().match_syntax("draft @owner " + match_text(owner));
    };
    for (const char* owner : {"", "-", "al", "bob al"}) {
        CHECK(error_of([&] { of(owner).count(); }).code == Code::refused_value);
    }
    CHECK(ids_found(of("bob &")) == Ids{2});
}

TEST_CASE("stems, blended characters and n-grams are the index's way to keep a word") {
    Drafts drafts(
        "morphology = stem_en\nblend_chars = +\nngram_len = 1\nngram_chars = U+4E00..U+9FFF");
    drafts.add_owners({"runs", "c++", "c", "李小龙"});
    CHECK(ids_found(drafts.of("running")) == Ids{1});
    CHECK(ids_found(drafts.of("c++")) == Ids{2});
    CHECK(ids_found(drafts.of("小龙")) == Ids{4});
    CHECK(error_of([&] { drafts.of("李").remove(); }).code == Code::refused_value);
}

TEST_CASE("a local server indexes the letters of all scripts") {
    Drafts drafts("");
    drafts.add_owners({"José", "Jos", "李", "李明", "Ωμέγα", "Юлия", "محمد", "लक्ष्मी", "민준"});
    std::uint64_t id = 0;
    for (const char* owner :
         {"JOSÉ", "jos", "李", "李明", "ωμέγα", "ЮЛИЯ", "محمد", "लक्ष्मी", "민준"}) {
        CHECK(ids_found(drafts.of(owner)) == Ids{++id});
        CHECK(drafts.of(owner).remove() == 1);
    }
}

/// Whether the text has these words side by side. Hyphens and points stand between words.
bool has_words(const std::string& text, const std::string& words) {
    const auto spaced = [](std::string_view of) {
        std::string plain = " ";
        for (const char c : std::string(of) + " ") {
            const bool is_gap = c == ' ' || c == '-' || c == '.';
            plain += !is_gap ? std::string(1, c) : plain.back() == ' ' ? "" : " ";
        }
        return plain;
    };
    return spaced(words) != " " && spaced(text).find(spaced(words)) != std::string::npos;
}

TEST_CASE("random matches of awkward words never find more than they say") {
    const Texts kept{"red", "blue", "green", "user_1", "user_12", "red-blue", std::string(41, 'x')};
    const Texts awkward{"al",
                        "a-red",
                        "red.x",
                        "李",
                        "redé",
                        "redè",
                        "blue李",
                        "bl😀ue",
                        std::string(42, 'x'),
                        std::string(43, 'x')};
    const std::string settings = "min_word_len = 3\ncharset_table = 0..9, a..z, _";
    const LocalServer first(draft_index("half", settings));
    const LocalServer second(draft_index("half", settings));
    const LocalServer server(draft_index("draft", settings) +
                             "index halves {\ntype = distributed\nagent = " + first.agent("half") +
                             "\nagent = " + second.agent("half") + "\n}\n");
    Dice dice(seed());
    const auto some = [&](bool may_be_awkward) {
        Texts words(1 + dice.below(2));
        for (std::string& word : words) {
            const Texts& from = may_be_awkward && dice.one_in(3) ? awkward : kept;
            word = from[dice.below(from.size())];
        }
        return words;
    };
    const auto joined = [](const Texts& words) {
        return words[0] + (words.size() > 1 ? " " + words[1] : "");
    };
    std::vector<Draft> drafts;
    for (std::uint64_t id = 1; id <= 60; ++id) {
        drafts.push_back(
            {id, joined(some(false)), id % 10 == 0 ? std::string(44, 'x') : joined(some(false))});
    }
    Session session{Store(options_for(server.endpoint()))};
    session.save(drafts);
    Session(Store(options_for(first.endpoint()))).save(std::span(drafts).first(30), "half");
    Session(Store(options_for(second.endpoint()))).save(std::span(drafts).subspan(30), "half");

    int found_some = 0;
    for (int round = 0; round < 600; ++round) {
        auto query = session.query<Draft>(round % 3 == 1 ? "halves" : "draft");
        std::vector<Draft> expected = drafts;
        bool is_plain = true;
        for (const auto member : {&Draft::title, &Draft::owner}) {
            if (member == &Draft::title && dice.one_in(3)) {
                continue;
            }
            const Texts words = some(true);
            const Words mode = dice.among({Words::all, Words::any, Words::phrase});
            query.match_in(member, joined(words), mode);
            is_plain = is_plain && std::ranges::find_first_of(words, awkward) == words.end();
            std::erase_if(expected, [&](const Draft& draft) {
                const auto is_there = [&](const std::string& word) {
                    return has_words(draft.*member, word);
                };
                return !(mode == Words::phrase ? is_there(joined(words))
                         : mode == Words::any  ? std::ranges::any_of(words, is_there)
                                               : std::ranges::all_of(words, is_there));
            });
        }
        INFO(query.sql());
        Ids expected_ids(expected.size());
        std::ranges::transform(expected, expected_ids.begin(), &Draft::id);
        const bool removes = round % 3 == 2;
        try {
            if (removes) {
                const std::uint64_t removed = query.remove();
                CHECK(removed == expected.size());
                session.save(expected);
                REQUIRE(session.query<Draft>().count() == drafts.size());
            } else {
                const Ids found = ids_found(query);
                CHECK(found == expected_ids);
            }
            found_some += expected.empty() ? 0 : 1;
        } catch (const SearchError& error) {
            CHECK(error.code == Code::refused_value);
            CHECK((!is_plain || (removes && query.sql().find('-') != std::string::npos)));
        }
    }
    CHECK(found_some > 100);
}

} // namespace
} // namespace jsonplug::search::test
