#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace jsonplug::search {

/// The kind of a SearchError.
enum class SearchErrorCode : std::uint8_t {
    /// The call cannot work as written, or the server would get it wrong. Nothing was written.
    usage = 1,
    /// A value that the server would change or lose. Nothing was written.
    refused_value,
    /// The server is out of reach, or its certificate is refused.
    cannot_connect,
    /// After this and the next two, a write may or may not have been applied.
    connection_lost,
    timed_out,
    cancelled,
    /// The server refused a statement.
    server,
    /// The server answered with a warning: an agent is missing, or a value was dropped.
    warning,
    /// A column does not fit the member that it is read into.
    bad_row,
};

/// What the calls of the search client throw.
class JSONPLUG_API SearchError : public std::runtime_error {
public:
    /// The arguments become `code`, `reason` and `path`.
    SearchError(SearchErrorCode kind, std::string cause, std::string place = {})
        : std::runtime_error(place.empty() ? cause : cause + " (at " + place + ")"), code(kind),
          reason(std::move(cause)), path(std::move(place)) {}

    /// What kind of failure it is.
    SearchErrorCode code;
    /// The message without the place.
    std::string reason;
    /// The column and the place inside its JSON, as a JSON Pointer: `/details/prices/0`.
    std::string path;
};

} // namespace jsonplug::search
