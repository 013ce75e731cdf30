#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/endpoint.hpp>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace jsonplug::search {

/// A searchd of one's own for tests, examples and benchmarks. It keeps its files and its Unix
/// sockets in a temporary folder, and never outlives this object or the thread that started it.
/// The program is JSONPLUG_SEARCHD, or else `searchd` from the PATH. Manticore runs without its
/// telemetry and its Buddy process.
class JSONPLUG_API LocalServer {
public:
    /// `indexes` is the index sections of a config file, in which `$DIR` stands for the folder.
    /// Throws SearchError, with the server's output, if it does not come up.
    explicit LocalServer(std::string_view indexes, bool also_on_loopback = false);
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer();

    /// The section of a real-time index, from settings such as `rt_field = title`. It indexes
    /// the letters of all scripts, unless a setting is `charset_table`, `ngram_chars` or
    /// `ignore_chars`.
    static std::string real_time_index(std::string_view name,
                                       std::initializer_list<std::string_view> settings);

    /// Its Unix socket.
    Endpoint endpoint() const;
    /// Throws SearchError unless the server listens on loopback too.
    Endpoint loopback_endpoint() const;
    /// What a distributed index puts after `agent =` to reach an index of this server.
    std::string agent(std::string_view index) const;

    /// Kills the server as a crash would. Its indexes come back with `start`.
    void stop() noexcept;
    /// Does nothing while it runs. Throws SearchError if it does not come up.
    void start();
    /// Freezes the server, so that it takes requests and gives no answer, until `resume`.
    void pause() const noexcept;
    /// Ends a `pause`.
    void resume() const noexcept;

private:
    void wait_until_ready();
    void discard() noexcept;

    std::filesystem::path folder_;
    std::uint16_t port_ = 0;
    int process_ = 0;
    /// A forked child must not end its parent's server.
    int owner_;
};

} // namespace jsonplug::search
