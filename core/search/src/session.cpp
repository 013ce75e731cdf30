#include <jsonplug/search/session.hpp>

#include "queries/writing.hpp"
#include "sql_text.hpp"
#include "transport/session_state.hpp"

#include <jsonplug/config.hpp>

namespace jsonplug::search {

namespace {

void check_timeout(std::chrono::milliseconds timeout) {
    if (timeout.count() <= 0) {
        detail::fail_usage("the time-out must be positive");
    }
}

StoreOptions completed(StoreOptions options) {
    const Endpoint& endpoint = options.endpoint;
    const bool is_complete = endpoint.socket.empty() ? !endpoint.host.empty() && endpoint.port != 0
                                                     : endpoint.host.empty() && endpoint.port == 0;
    if (!is_complete) {
        detail::fail_usage("the endpoint needs either a host and a port, or a socket");
    }
    if (options.max_connections == 0) {
        detail::fail_usage("max_connections must be at least 1");
    }
    check_timeout(options.timeout);
    if (options.serializer == nullptr) {
        options.serializer = load();
    }
    return options;
}

} // namespace

Store::Store(StoreOptions options)
    : state_(std::make_shared<detail::StoreState>(completed(std::move(options)))) {}

const JsonObjectSerializer& Store::serializer() const noexcept {
    return *state_->options.serializer;
}

StoreStats Store::stats() const noexcept {
    return {state_->connections_opened, state_->round_trips, state_->schema_reads};
}

Session::Session(const Store& store)
    : state_(std::make_shared<detail::SessionState>(store.state_)) {}

Meta Session::meta() {
    Meta meta;
    execute(Statement("SHOW META").accept_warnings(), [&](const Row& row) { meta.read(row); });
    return meta;
}

const std::vector<std::string>& Session::warnings() const noexcept {
    return state_->warnings;
}

void Session::set_timeout(std::chrono::milliseconds timeout) {
    check_timeout(timeout);
    state_->timeout = timeout;
}

void Session::cancel() {
    state_->suspension.cancel_for_good();
}

detail::Operation<Reply> Session::executing(const Statement& statement, RowHandler on_row) const {
    using detail::OnWarning;
    detail::Operation<Reply> operation;
    operation.job = state_->job(
        state_->plain(statement.sql(), std::move(on_row), *operation.result,
                      statement.accepts_warnings() ? OnWarning::go_on : OnWarning::fail));
    return operation;
}

detail::Operation<void> Session::beginning() const {
    return {state_->job(state_->begin())};
}

detail::Operation<void> Session::committing() const {
    return {state_->job(detail::commit_and_check_keys(*state_))};
}

detail::Operation<void> Session::rolling_back() const {
    return {state_->job(state_->rollback())};
}

} // namespace jsonplug::search
