#pragma once

#include "workloads/generated_types.hpp"
#include "workloads/protocol_types.hpp"

#include <cstddef>
#include <string>
#include <vector>

// Seeded data: a count gives the same values on every machine and standard library.
namespace jsonplug::bench {

struct Link {
    std::string url;
    std::string label;
};

/// The document that is read as an Article.
struct FullArticle {
    std::int64_t id;
    std::string slug;
    std::string title;
    std::string subtitle;
    std::string author;
    std::string author_profile;
    std::string language;
    std::string summary;
    std::string body;
    std::string rendered;
    std::vector<std::string> keywords;
    std::vector<Link> links;
    std::int32_t views;
    bool comments_open;
};

/// One for each id of three digits.
std::vector<Tiny> make_tiny();
std::vector<Command> make_commands(std::size_t count);
std::vector<Record> make_records(std::size_t count);
std::vector<FullArticle> make_articles(std::size_t count);
std::vector<Warehouse> make_warehouses(std::size_t count);
std::vector<Track> make_tracks(std::size_t count);
std::vector<Mesh> make_meshes(std::size_t count);
std::vector<Event> make_events(std::size_t count);
std::vector<protocol::Message> make_messages(std::size_t count);
std::vector<protocol::Diagnostic> make_diagnostics(std::size_t count);

/// Strings of `length` bytes: words, of whose characters about `escaped_share` are replaced by
/// ones that JSON must escape.
std::vector<std::string> make_texts(std::size_t count, std::size_t length, double escaped_share);

/// Strings of 200 to 1,700 bytes in many scripts, with few ASCII characters.
std::vector<std::string> make_foreign_texts(std::size_t count);

} // namespace jsonplug::bench
