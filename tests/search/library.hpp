#pragma once

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/search.hpp>
#include <jsonplug/search/local_server.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The documents and the server that the search tests share.
namespace jsonplug::search::test {

using Code = SearchErrorCode;
using Ids = std::vector<std::uint64_t>;

struct Details {
    std::int64_t page_count = 0;
    std::optional<double> rating{};
    std::optional<bool> in_print{};
    std::optional<std::string> language{};
    std::vector<std::string> awards{};
    std::map<std::string, std::int64_t> sales{};

    bool operator==(const Details&) const = default;
};

constexpr auto jsonplug_rules(For<Details> /*type*/) {
    return rule::rules(rule::camel_case);
}

struct Book {
    std::uint64_t id = 0;
    std::string title{};
    std::string text{};
    std::string genre{};
    std::uint32_t year = 0;
    std::int64_t user_id = 0;
    float price = 0;
    std::vector<std::uint32_t> shelves{};
    Details details{};

    std::string user_id_key() const { return "userkey_" + std::to_string(user_id); }
    bool operator==(const Book&) const = default;
};

constexpr auto jsonplug_rules(For<Book> /*type*/) {
    return rule::rules(rule::computed<&Book::user_id_key>("user_id_key"));
}

/// Any JSON. The index `note` keeps it in a JSON attribute, and `exact_note` in a string attribute.
struct Note {
    std::uint64_t id = 0;
    RawJson body{};
};

std::string library_indexes();
StoreOptions options_for(const Endpoint& endpoint);

struct Library {
    explicit Library(const std::string& more_indexes = {})
        : server(library_indexes() + more_indexes) {}

    LocalServer server;
    Store store{options_for(server.endpoint())};
    Session session{store};

    Query<Book> books() const { return session.query<Book>(); }
};

/// Five books with the ids 1 to 5.
std::vector<Book> classics();
/// Books with the ids 1 to `count`, each with its own year.
std::vector<Book> numbered_books(std::size_t count);

Ids ids_of(const Query<Book>& query);
/// The first column of all rows, with "NULL" for NULL.
std::vector<std::string> column_of(Session& session, const Statement& statement);

/// What `work` throws. It fails the test by throwing if `work` succeeds.
SearchError error_of(const std::function<void()>& work);

} // namespace jsonplug::search::test
