#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace jsonplug::search {

/// The server's certificate and host name are always verified.
struct Tls {
    /// Empty: the system's authorities.
    std::filesystem::path ca_file{};
    /// The client's own certificate and key, for a server that asks for them.
    std::filesystem::path certificate_file{};
    std::filesystem::path key_file{};
};

/// Where searchd listens for SphinxQL: `host` and `port`, or `socket`. There is no default.
struct Endpoint {
    std::string host{};
    std::uint16_t port = 0;
    std::filesystem::path socket{};
    std::string user{};
    std::string password{};
    /// If set, a server without TLS is refused.
    std::optional<Tls> tls{};
};

} // namespace jsonplug::search
