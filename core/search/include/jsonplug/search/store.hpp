#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/conventions.hpp>
#include <jsonplug/search/endpoint.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace jsonplug {
class JsonObjectSerializer;
}

namespace jsonplug::search {

namespace detail {
struct StoreState;
}

/// How string attributes are compared, grouped and sorted.
enum class Collation : std::uint8_t {
    /// Byte by byte, as C++ compares them.
    binary,
    /// Without regard to letter case.
    ignore_case,
    /// Whatever the server is set to, which is `libc_ci` (it ignores ASCII case) unless changed.
    /// Manticore uses a secondary index on a string attribute only under `libc_ci`.
    server_default,
};

/// What a Store is made from. Only `endpoint` is required.
struct StoreOptions {
    Endpoint endpoint{};
    /// Null: `jsonplug::load()`, which follows plugins.toml.
    std::shared_ptr<const JsonObjectSerializer> serializer{};
    Conventions conventions{};
    /// Further sessions wait for a connection, in order.
    std::size_t max_connections = 8;
    /// For each round trip, with the wait for a connection.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    Collation collation = Collation::binary;
    /// The server's `max_packet_size`. A longer statement would make it hang up.
    std::size_t max_statement_bytes = std::size_t{8} << 20U;
};

/// Totals since the store was made.
struct StoreStats {
    std::uint64_t connections_opened = 0;
    /// For queries, writes and plain SphinxQL.
    std::uint64_t round_trips = 0;
    /// Further round trips that asked about an index: its columns, or the words that it keeps.
    std::uint64_t schema_reads = 0;
};

/// The connection pool, the conventions and the serializer. Make one for each server and share it
/// between threads. Copies share the pool, and sessions keep it alive. It connects on first use.
class JSONPLUG_API Store {
public:
    /// Throws SearchError for options that cannot work.
    explicit Store(StoreOptions options);

    /// The one that reads and writes JSON attributes.
    const JsonObjectSerializer& serializer() const noexcept;
    /// The totals of this store and its copies.
    StoreStats stats() const noexcept;

private:
    friend class Session;

    std::shared_ptr<detail::StoreState> state_;
};

} // namespace jsonplug::search
