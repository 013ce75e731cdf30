#pragma once

#include <cstdint>
#include <string>
#include <variant>

// The messages of a small editor protocol, in their plainest form. micro/protocol.cpp maps the
// same data in other ways.
namespace jsonplug::bench::protocol {

struct Position {
    std::int32_t line;
    std::int32_t character;
};

struct Open {
    std::string uri;
    std::string language;
    std::string text;
};

struct Change {
    std::string uri;
    std::int32_t version;
    Position start;
    Position end;
    std::string text;
};

struct Hover {
    std::string uri;
    std::int32_t id;
    Position position;
};

/// It has all the keys of a Hover, so that only the whole object tells the two apart.
struct Rename {
    std::string uri;
    std::int32_t id;
    Position position;
    std::string name;
};

using Message = std::variant<Open, Change, Hover, Rename>;

struct Diagnostic {
    std::int32_t line;
    std::int32_t character;
    std::int32_t severity;
    std::string code;
    std::string message;
};

} // namespace jsonplug::bench::protocol
