#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// The types of the seeded workloads, as plain aggregates. workloads/event_rules.hpp tags the
// variant.
namespace jsonplug::bench {

/// Ten bytes as JSON: what is left is the cost of a call.
struct Tiny {
    std::int32_t id;
    bool operator==(const Tiny&) const = default;
};

struct Cursor {
    std::int32_t line;
    std::int32_t column;
    bool operator==(const Cursor&) const = default;
};

struct CursorRange {
    Cursor start;
    Cursor end;
    bool operator==(const CursorRange&) const = default;
};

struct Arguments {
    std::string file;
    CursorRange selection;
    std::optional<std::string> text;
    std::vector<Cursor> marks;
    bool operator==(const Arguments&) const = default;
};

/// 100 to 250 bytes as JSON, mostly small structs inside each other.
struct Command {
    std::int64_t id;
    std::string method;
    Arguments arguments;
    std::optional<double> timeout;
    bool operator==(const Command&) const = default;
};

struct Address {
    std::string street;
    std::string city;
    std::int32_t postcode;
    bool operator==(const Address&) const = default;
};

/// About 300 bytes as JSON.
struct Record {
    std::int64_t id;
    std::string name;
    std::string email;
    bool active;
    std::int32_t age;
    double balance;
    std::string created_at;
    Address address;
    std::vector<std::string> tags;
    std::optional<std::string> note;
    bool operator==(const Record&) const = default;
};

/// What a reader wants of a document that holds much more.
struct Article {
    std::int64_t id;
    std::string title;
    std::string author;
    std::string body;
    bool operator==(const Article&) const = default;
};

struct Shelf {
    std::int32_t number;
    std::vector<std::int64_t> items;
    bool operator==(const Shelf&) const = default;
};

struct Warehouse {
    std::int64_t id;
    std::int64_t counted_at;
    std::vector<Shelf> shelves;
    bool operator==(const Warehouse&) const = default;
};

struct Track {
    double length;
    std::vector<std::array<double, 3>> points;
    bool operator==(const Track&) const = default;
};

struct Mesh {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<std::int32_t> indices;
    bool operator==(const Mesh&) const = default;
};

struct Click {
    std::int64_t at;
    std::int32_t x;
    std::int32_t y;
    bool operator==(const Click&) const = default;
};

struct Purchase {
    std::int64_t at;
    std::string sku;
    std::int32_t quantity;
    double price;
    bool operator==(const Purchase&) const = default;
};

struct Comment {
    std::int64_t at;
    std::string user;
    std::string text;
    bool operator==(const Comment&) const = default;
};

using Event = std::variant<Click, Purchase, Comment>;

inline constexpr const char* event_tag = "type";
/// In the order of Event's alternatives.
inline constexpr std::array<const char*, 3> event_names{"click", "purchase", "comment"};

} // namespace jsonplug::bench
