#pragma once

#include "dialect.hpp"
#include "mapping/model.hpp"
#include "transport/pool.hpp"

#include <jsonplug/search/store.hpp>

#include <atomic>
#include <optional>
#include <set>

namespace jsonplug::search::detail {

/// What the server does to the capitals in JSON keys. It shows only in what it has stored.
enum class KeyCase : std::uint8_t { unknown, kept, lowered };

/// A saved key with capitals, by which that can be seen.
struct KeySample {
    /// Gives the JSON that has the key.
    std::string select;
    /// With its quotes and its colon.
    std::string key;
};

struct StoreState {
    explicit StoreState(StoreOptions chosen)
        : options(std::move(chosen)), pool(options.max_connections), models(options.conventions) {}

    const StoreOptions options;
    Pool pool;
    Models models;
    std::atomic<std::uint64_t> connections_opened{0};
    std::atomic<std::uint64_t> round_trips{0};
    std::atomic<std::uint64_t> schema_reads{0};
    /// That of the last connection.
    std::atomic<Dialect> dialect{Dialect::sphinx};
    std::atomic<KeyCase> key_case{KeyCase::unknown};
};

enum class OnWarning : std::uint8_t { fail, go_on };

/// Another client may change an index at any time, so a write trusts no schema that it knows.
enum class Freshness : std::uint8_t { as_known, current };

/// A session's connection and transaction. A statement that failed is never sent again.
class SessionState : public std::enable_shared_from_this<SessionState> {
public:
    explicit SessionState(std::shared_ptr<StoreState> store);
    SessionState(const SessionState&) = delete;
    SessionState& operator=(const SessionState&) = delete;
    ~SessionState();

    StoreState& store() const noexcept { return *store_; }
    const JsonObjectSerializer& serializer() const noexcept { return *store_->options.serializer; }
    Job job(Task task);

    Task round_trip(std::string_view sql, const RowHandler& on_row, Reply& reply,
                    OnWarning on_warning = OnWarning::fail);
    /// A round trip that asks about an index, and is counted as such.
    Task inquire(std::string_view sql, const RowHandler& on_row, Reply& reply,
                 OnWarning on_warning = OnWarning::fail);
    /// For the caller's own SQL, which may change the connection's settings.
    Task plain(std::string sql, RowHandler on_row, Reply& reply, OnWarning on_warning);

    /// Sends statements that must all take effect or none.
    Task all_or_none(const std::vector<std::string>& statements);
    Task describe(const std::string& index, Freshness freshness,
                  std::shared_ptr<const Schema>& schema);
    Task ensure_connection();
    /// What this connection has learnt of the index's characters. It must be connected.
    std::shared_ptr<Alphabet> alphabet(const std::string& index, Freshness freshness);

    Task begin();
    Task commit();
    Task rollback();
    bool in_transaction() const noexcept { return transaction_ != Transaction::none; }

    Suspension suspension;
    std::chrono::milliseconds timeout;
    std::set<std::uint64_t> saved_in_transaction;
    /// To be looked at once it is committed.
    std::optional<KeySample> key_sample;
    /// Those of the last query.
    std::vector<std::string> warnings;

private:
    enum class Transaction : std::uint8_t { none, open, failed };
    class Turn;
    class ChangeGuard;

    void check_idle() const;
    bool has_live_connection();
    Task connect();
    Task introduce(Connection& fresh);
    Task exchange(std::string_view sql, const RowHandler& on_row, Reply& reply,
                  OnWarning on_warning, std::atomic<std::uint64_t>& counter);
    /// For SQL that gives no rows.
    Task command(std::string_view sql, Reply& reply);
    Task read_warnings(std::string_view sql, Reply& reply, OnWarning on_warning);
    void close_connection() noexcept;

    std::shared_ptr<StoreState> store_;
    std::optional<Pool::Ticket> ticket_;
    Transaction transaction_ = Transaction::none;
    bool connected_ = false;
    /// Plain SQL has left something on the connection that another session must not inherit.
    bool customised_ = false;
    bool busy_ = false;
};

} // namespace jsonplug::search::detail
