#include "queries/warnings.hpp"

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

void check_for_limits(SearchErrorCode code, const std::string& message) {
    for (const char* sign : {"invalid packet size", "bad multi-query count"}) {
        if (message.find(sign) != std::string::npos) {
            throw TooMuchAtOnce(code, message);
        }
    }
}

} // namespace

void Warnings::take(const Reply& reply) {
    std::string all;
    for (const std::string& warning : reply.warnings) {
        check_for_limits(SearchErrorCode::warning, warning);
        separated(all, "; ") += warning;
        if (std::ranges::find(texts, warning) == texts.end()) {
            texts.push_back(warning);
        }
    }
    if (!are_accepted && !all.empty()) {
        throw SearchError(SearchErrorCode::warning, all);
    }
}

Task ask(SessionState& session, std::string_view sql, const RowHandler& on_row,
         Warnings& warnings) {
    Reply reply;
    try {
        co_await session.round_trip(sql, on_row, reply, OnWarning::go_on);
    } catch (const SearchError& error) {
        if (error.code == SearchErrorCode::server) {
            check_for_limits(error.code, error.reason);
        }
        throw;
    }
    warnings.take(reply);
}

Task attempt(Task work, bool& has_fitted) {
    has_fitted = true;
    try {
        co_await work;
    } catch (const TooMuchAtOnce&) {
        has_fitted = false;
    }
}

} // namespace jsonplug::search::detail
