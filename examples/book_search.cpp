// Starts a searchd of its own, fills a small catalogue, and searches it:
//
//     book_search [WORDS...]
#include <jsonplug/jsonplug.hpp>
#include <jsonplug/search.hpp>
#include <jsonplug/search/local_server.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace search = jsonplug::search;

/// One JSON attribute.
struct Edition {
    std::string language;
    int pages = 0;
    std::vector<std::string> formats;
};

struct Book {
    std::uint64_t id = 0;
    std::string title;
    std::string summary;
    std::string genre;
    std::uint32_t year = 0;
    std::uint32_t user_id = 0;
    Edition edition;

    std::string user_id_key() const { return "userkey_" + std::to_string(user_id); }
};

constexpr auto jsonplug_rules(jsonplug::For<Book> /*type*/) {
    using namespace jsonplug::rule;
    return rules(computed<&Book::user_id_key>("user_id_key"));
}

namespace {

std::vector<Book> catalogue() {
    return {
        {1,
         "Dune",
         "A noble family takes over a desert planet.",
         "science_fiction",
         1965,
         42,
         {"en", 412, {"paper", "audio"}}},
        {2,
         "Solaris",
         "Scientists orbit a planet with a living ocean.",
         "science_fiction",
         1961,
         7,
         {"pl", 204, {"paper"}}},
        {3,
         "The Little Prince",
         "A pilot in the desert meets a boy from a tiny planet.",
         "fable",
         1943,
         42,
         {"fr", 96, {"paper", "ebook"}}},
        {4,
         "Moby-Dick",
         "A captain hunts a whale across the ocean.",
         "adventure",
         1851,
         7,
         {"en", 635, {"ebook"}}},
    };
}

void print_search(search::Session& session, const std::string& words) {
    const auto formats = search::field(&Book::edition)[&Edition::formats];
    const auto results =
        session.query<Book>()
            .match_in({&Book::title, &Book::summary}, words, search::Words::all_indexed)
            .field_weight(&Book::title, 5)
            .limit(10)
            .facet(&Book::genre)
            .facet(formats)
            .fetch();

    std::vector<std::string> summaries;
    summaries.reserve(results.items.size());
    for (const Book& book : results.items) {
        summaries.push_back(book.summary);
    }
    const std::vector<search::Snippet> snippets = session.snippets<Book>(summaries, words);

    std::cout << "Matches: " << results.meta.total_found << '\n';
    for (std::size_t i = 0; i < results.items.size(); ++i) {
        const Book& book = results.items[i];
        std::cout << "  " << book.title << " (" << book.year << "), " << book.edition.pages
                  << " pages: " << snippets[i].html("[", "]") << '\n';
    }
    for (const auto& facet : {results.facet(&Book::genre), results.facet(formats)}) {
        for (const auto& [value, count] : facet) {
            std::cout << "  " << value << ": " << count;
        }
        std::cout << '\n';
    }
}

void print_short_books_of_user(search::Session& session) {
    std::cout << "Under 300 pages, on the shelf of user 42:\n";
    session.query<Book>()
        .match_in("user_id_key", "userkey_42")
        .where(search::field(&Book::edition)[&Edition::pages] < 300)
        .for_each([](const Book& book) { std::cout << "  " << book.title << '\n'; });
}

} // namespace

int main(int argc, char** argv) try {
    std::string words = argc > 1 ? "" : "planet";
    for (int i = 1; i < argc; ++i) {
        words.append(argv[i]).append(" ");
    }

    const search::LocalServer server(search::LocalServer::real_time_index(
        "book", {"rt_field = title", "rt_field = summary", "rt_field = user_id_key",
                 "rt_attr_string = title", "rt_attr_string = summary", "rt_attr_string = genre",
                 "rt_attr_uint = year", "rt_attr_uint = user_id", "rt_attr_json = edition"}));
    const search::Store store({.endpoint = server.endpoint()});
    std::cout << "JSON backend: " << store.serializer().name() << '\n';

    search::Session session(store);
    session.save(catalogue());
    print_search(session, words);
    print_short_books_of_user(session);
} catch (const std::exception& error) {
    std::cerr << "book_search: " << error.what() << '\n';
    return 1;
}
