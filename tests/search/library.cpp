#include "search/library.hpp"

namespace jsonplug::search::test {

std::string library_indexes() {
    return LocalServer::real_time_index(
               "book", {"rt_field = title", "rt_field = text", "rt_field = user_id_key",
                        "rt_attr_string = title", "rt_attr_string = genre", "rt_attr_uint = year",
                        "rt_attr_bigint = user_id", "rt_attr_float = price",
                        "rt_attr_multi = shelves", "rt_attr_json = details", "min_infix_len = 2",
                        // Sphinx's default for Latin letters. Manticore's has all scripts.
                        "charset_table = 0..9, A..Z->a..z, _, a..z"}) +
           LocalServer::real_time_index("note", {"rt_field = unused", "rt_attr_json = body"}) +
           LocalServer::real_time_index("exact_note", {"rt_field = body", "rt_attr_string = body"});
}

StoreOptions options_for(const Endpoint& endpoint) {
    StoreOptions options{.endpoint = endpoint, .serializer = load(Config{})};
    options.conventions.map<Book>().full_text_only(&Book::text);
    options.conventions.map<Note>().reset_other_columns();
    return options;
}

std::vector<Book> classics() {
    return {
        {1,
         "Dune",
         "a desert planet",
         "sf",
         1965,
         42,
         9.5F,
         {1, 2},
         {412, 4.5, true, "en", {"Hugo", "Nebula"}, {{"uk", 7}}}},
        {2, "Solaris", "an ocean planet", "sf", 1961, 42, 12.25F, {2}, {204, 2.5, false, "pl"}},
        {3, "Emma", "maybe a marriage", "romance", 1815, 7, 4.0F, {}, {1036, 10.0, true, "en"}},
        {4,
         "Planet of Exile",
         "a long winter",
         "sf",
         1966,
         420,
         19.99F,
         {2, 3},
         {98, {}, {}, {}, {"Hugo"}}},
        {5, "Ulysses", "one day", "SF", 1922, 7, 15.0F, {3}, {730, 2.0, true, ""}},
    };
}

std::vector<Book> numbered_books(std::size_t count) {
    std::vector<Book> books;
    for (std::uint32_t number = 1; number <= count; ++number) {
        books.push_back({.id = number, .title = "volume", .year = number});
    }
    return books;
}

Ids ids_of(const Query<Book>& query) {
    Ids ids;
    for (const Book& book : query.to_vector()) {
        ids.push_back(book.id);
    }
    return ids;
}

std::vector<std::string> column_of(Session& session, const Statement& statement) {
    std::vector<std::string> cells;
    session.execute(statement, [&](const Row& row) {
        cells.emplace_back(row.is_null(0) ? "NULL" : row.text(0));
    });
    return cells;
}

SearchError error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const SearchError& error) {
        return error;
    }
    throw std::logic_error("the call was expected to throw SearchError");
}

} // namespace jsonplug::search::test
