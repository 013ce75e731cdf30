#include "queries/writing.hpp"

#include "mapping/json_attribute.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::search::detail {

Task writable_schema(SessionState& session, const std::string& index,
                     std::shared_ptr<const Schema>& schema) {
    co_await session.describe(index, Freshness::current, schema);
    if (schema->is_distributed) {
        fail_usage(index + " is a distributed index: write to the real-time index behind it");
    }
}

Task check_keys(SessionState& session) {
    const std::optional<KeySample> sample = std::exchange(session.key_sample, std::nullopt);
    if (!sample) {
        co_return;
    }
    std::atomic<KeyCase>& key_case = session.store().key_case;
    const RowHandler look = [&](const Row& row) {
        if (row.text(0).find(sample->key) != std::string_view::npos) {
            key_case = KeyCase::kept;
        } else if (row.text(0).find(lower_case(sample->key)) != std::string_view::npos &&
                   key_with_capital(row.text(0)).empty()) {
            key_case = KeyCase::lowered;
        }
    };
    Reply reply;
    co_await session.inquire(sample->select, look, reply);
    if (key_case == KeyCase::lowered) {
        throw SearchError(
            SearchErrorCode::warning,
            "the documents are saved, but the server has put their JSON keys in lower "
            "case: switch off json_autoconv_keynames, and save them again");
    }
}

Task commit_and_check_keys(SessionState& session) {
    co_await session.commit();
    co_await check_keys(session);
}

std::vector<std::string> statements_by_id(const SessionState& session, std::string_view head,
                                          std::span<const std::uint64_t> ids) {
    // The server's default for `max_filter_values` is 4096.
    constexpr std::size_t ids_in_a_statement = 4000;
    constexpr std::size_t room_for_an_id = 24;
    const std::size_t most_bytes = session.store().options.max_statement_bytes;
    // Manticore's UPDATE misses the small ids of a list that has large ones too.
    const auto is_large = [](std::uint64_t id) { return id > INT64_MAX; };
    std::vector<std::string> statements;
    while (!ids.empty()) {
        std::string sql = concat(head, " WHERE id IN (");
        std::size_t taken = 0;
        do {
            append(sql, signed_literal(ids[taken++]), ",");
        } while (taken < std::min(ids.size(), ids_in_a_statement) &&
                 is_large(ids[taken]) == is_large(ids[0]) &&
                 sql.size() + room_for_an_id < most_bytes);
        sql.back() = ')';
        statements.push_back(std::move(sql));
        ids = ids.subspan(taken);
    }
    return statements;
}

} // namespace jsonplug::search::detail
