#include "transport/session_state.hpp"

#include "sql_text.hpp"

#include <utility>

namespace jsonplug::search::detail {

namespace {

const RowHandler no_rows;

[[noreturn]] void fail_broken_transaction() {
    throw SearchError(SearchErrorCode::connection_lost,
                      "an earlier failure has discarded this session's transaction or settings; "
                      "rollback() clears this");
}

} // namespace

/// Covers one round trip. However that ends, it leaves no half-read connection behind.
class SessionState::Turn {
public:
    explicit Turn(SessionState& session) : session_(session) {
        session.check_idle();
        session.suspension.start(session.timeout);
        session.busy_ = true;
    }

    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    ~Turn() {
        session_.busy_ = false;
        if (!session_.connected_ || !session_.ticket_->connection->is_in_step()) {
            session_.close_connection();
        }
    }

private:
    SessionState& session_;
};

/// Fails the open transaction, unless it is dismissed after a change has fully succeeded.
class SessionState::ChangeGuard {
public:
    explicit ChangeGuard(SessionState& session) noexcept : session_(&session) {}
    ChangeGuard(const ChangeGuard&) = delete;
    ChangeGuard& operator=(const ChangeGuard&) = delete;

    ~ChangeGuard() {
        // While the session is busy, the change was turned away before it did anything.
        if (session_ != nullptr && session_->in_transaction() && !session_->busy_) {
            session_->close_connection();
        }
    }

    void dismiss() noexcept { session_ = nullptr; }

private:
    SessionState* session_;
};

SessionState::SessionState(std::shared_ptr<StoreState> store)
    : timeout(store->options.timeout), store_(std::move(store)) {}

SessionState::~SessionState() {
    // The server rolls back when the connection closes, and this cannot block or fail.
    if (in_transaction() || customised_) {
        close_connection();
    }
}

Job SessionState::job(Task task) {
    std::shared_ptr<Suspension> shared(shared_from_this(), &suspension);
    return Job(std::make_unique<Job::State>(Job::State{std::move(shared), std::move(task)}));
}

Task SessionState::round_trip(std::string_view sql, const RowHandler& on_row, Reply& reply,
                              OnWarning on_warning) {
    return exchange(sql, on_row, reply, on_warning, store_->round_trips);
}

Task SessionState::inquire(std::string_view sql, const RowHandler& on_row, Reply& reply,
                           OnWarning on_warning) {
    return exchange(sql, on_row, reply, on_warning, store_->schema_reads);
}

Task SessionState::exchange(std::string_view sql, const RowHandler& on_row, Reply& reply,
                            OnWarning on_warning, std::atomic<std::uint64_t>& counter) {
    if (sql.size() >= store_->options.max_statement_bytes) {
        refuse(concat("the statement has ", std::to_string(sql.size()),
                      " bytes, and max_statement_bytes is ",
                      std::to_string(store_->options.max_statement_bytes)));
    }
    const Turn turn(*this);
    if (!has_live_connection()) {
        co_await connect();
    }
    ++counter;
    bool warned = false;
    try {
        co_await ticket_->connection->exchange(sql, on_row, reply, warned, suspension);
    } catch (const SearchError& error) {
        if (error.code == SearchErrorCode::connection_lost) {
            store_->pool.close_idle_connections();
        }
        throw;
    }
    if (warned) {
        co_await read_warnings(sql, reply, on_warning);
    }
}

Task SessionState::command(std::string_view sql, Reply& reply) {
    return round_trip(sql, no_rows, reply);
}

Task SessionState::plain(std::string sql, RowHandler on_row, Reply& reply, OnWarning on_warning) {
    if (changes_session(sql)) {
        co_await ensure_connection();
        customised_ = true;
    }
    co_await round_trip(sql, on_row, reply, on_warning);
}

Task SessionState::all_or_none(const std::vector<std::string>& statements) {
    // BEGIN would commit a transaction that the caller has opened in plain SQL.
    const bool own_transaction = statements.size() > 1 && !in_transaction() && !customised_;
    if (own_transaction) {
        co_await begin();
    }
    Reply reply;
    try {
        ChangeGuard guard(*this);
        for (const std::string& statement : statements) {
            co_await command(statement, reply);
        }
        guard.dismiss();
    } catch (...) {
        if (own_transaction) {
            transaction_ = Transaction::none;
        }
        throw;
    }
    if (own_transaction) {
        co_await commit();
    }
}

Task SessionState::describe(const std::string& index, Freshness freshness,
                            std::shared_ptr<const Schema>& schema) {
    if (freshness == Freshness::as_known) {
        co_await ensure_connection();
        const auto& known = ticket_->connection->schemas;
        if (const auto found = known.find(index); found != known.end()) {
            schema = found->second;
            co_return;
        }
    }
    const auto described = std::make_shared<Schema>();
    const RowHandler read = [&](const Row& row) { described->read(row); };
    const std::string sql = "DESCRIBE " + index;
    Reply reply;
    co_await inquire(sql, read, reply);
    schema = ticket_->connection->schemas[index] = described;
}

std::shared_ptr<Alphabet> SessionState::alphabet(const std::string& index, Freshness freshness) {
    std::shared_ptr<Alphabet>& known = ticket_->connection->alphabets[index];
    if (known == nullptr || freshness == Freshness::current) {
        known = std::make_shared<Alphabet>();
    }
    return known;
}

Task SessionState::begin() {
    if (in_transaction()) {
        fail_usage("a transaction is already open");
    }
    Reply reply;
    co_await command("BEGIN", reply);
    transaction_ = Transaction::open;
    saved_in_transaction.clear();
}

Task SessionState::commit() {
    check_idle();
    if (!in_transaction()) {
        fail_usage("there is no transaction to commit");
    }
    Reply reply;
    try {
        ChangeGuard guard(*this);
        co_await command("COMMIT", reply);
        guard.dismiss();
    } catch (...) {
        transaction_ = Transaction::none;
        throw;
    }
    transaction_ = Transaction::none;
}

Task SessionState::rollback() {
    check_idle();
    key_sample.reset();
    if (connected_ && (in_transaction() || customised_)) {
        Reply reply;
        try {
            co_await command("ROLLBACK", reply);
        } catch (const SearchError&) {
            // Closing rolls back just as well.
            close_connection();
        }
    }
    transaction_ = Transaction::none;
}

void SessionState::check_idle() const {
    if (busy_) {
        fail_usage("the session is in the middle of another call");
    }
}

bool SessionState::has_live_connection() {
    if (connected_ && !ticket_->connection->is_usable()) {
        close_connection();
    }
    if (transaction_ == Transaction::failed) {
        fail_broken_transaction();
    }
    return connected_;
}

Task SessionState::ensure_connection() {
    const Turn turn(*this);
    if (!has_live_connection()) {
        co_await connect();
    }
}

Task SessionState::connect() {
    ticket_.emplace(store_->pool);
    while (!ticket_->is_granted()) {
        co_await suspension.until_ready(ticket_->bell(), false, "a free connection in the pool");
    }
    std::unique_ptr<Connection>& pooled = ticket_->connection;
    if (pooled == nullptr || !pooled->is_usable()) {
        pooled.reset();
        auto fresh = std::make_unique<Connection>();
        co_await fresh->open(store_->options.endpoint, suspension);
        co_await introduce(*fresh);
        pooled = std::move(fresh);
        ++store_->connections_opened;
    }
    connected_ = true;
}

Task SessionState::introduce(Connection& fresh) {
    Reply reply;
    bool warned = false;
    if (const Collation collation = store_->options.collation;
        collation != Collation::server_default) {
        const std::string_view setting = collation == Collation::binary
                                             ? "SET collation_connection=binary"
                                             : "SET collation_connection=utf8_general_ci";
        co_await fresh.exchange(setting, no_rows, reply, warned, suspension);
    }
    // The greeting does not tell: Manticore can be set to give any version there.
    Dialect dialect = Dialect::sphinx;
    const RowHandler look = [&](const Row& row) {
        dialect = row.text(0) == "distinct_precision_threshold" ? Dialect::manticore : dialect;
    };
    co_await fresh.exchange("SHOW VARIABLES", look, reply, warned, suspension);
    store_->dialect = dialect;
}

Task SessionState::read_warnings(std::string_view sql, Reply& reply, OnWarning on_warning) {
    std::string all;
    const RowHandler read = [&](const Row& row) {
        separated(all, "; ") += reply.warnings.emplace_back(without_values(row.text(2), sql));
    };
    Reply ignored;
    bool warned = false;
    co_await ticket_->connection->exchange("SHOW WARNINGS", read, ignored, warned, suspension);
    if (all.empty()) {
        all = reply.warnings.emplace_back("the server has kept no text of its warning");
    }
    if (on_warning == OnWarning::fail) {
        throw SearchError(SearchErrorCode::warning, all);
    }
}

void SessionState::close_connection() noexcept {
    if (std::exchange(connected_, false)) {
        ticket_->connection.reset();
    }
    ticket_.reset();
    // On a new connection, later writes would be committed one by one.
    if (std::exchange(customised_, false) || in_transaction()) {
        transaction_ = Transaction::failed;
    }
}

} // namespace jsonplug::search::detail
