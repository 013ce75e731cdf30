#include "queries/planning.hpp"
#include "queries/select.hpp"
#include "queries/writing.hpp"

#include <jsonplug/search/session.hpp>

#include <algorithm>

namespace jsonplug::search {
namespace detail {
namespace {

Task delete_ids(SessionState& session, const std::string& index,
                std::span<const std::uint64_t> ids) {
    for (const std::uint64_t id : ids) {
        if (session.in_transaction() && session.saved_in_transaction.contains(id)) {
            fail_usage(concat("this transaction has saved document ", std::to_string(id),
                              ", and the server would keep it: commit before removing it"));
        }
    }
    const std::vector<std::string> statements =
        statements_by_id(session, "DELETE FROM " + index, ids);
    co_await session.all_or_none(statements);
}

/// In SphinxQL only SELECT takes every condition, so changes go by the ids that it finds.
Task remove_matches(SessionState& session, Plan plan, std::uint64_t& affected) {
    co_await writable_schema(session, plan.clauses.index, plan.schema);
    plan.changes_documents = true;
    co_await prepare(session, plan);
    std::vector<std::uint64_t> ids;
    const Paging paging{.list = "id",
                        .on_row = [&](const Row& row) { ids.push_back(read_id(row, 0)); }};
    co_await by_pages(session, plan, paging);
    co_await delete_ids(session, plan.clauses.written_index, ids);
    affected = ids.size();
}

Task remove_ids(SessionState& session, std::string name, std::vector<std::uint64_t> ids,
                std::uint64_t& affected) {
    const std::string written_index = quoted_index(name);
    const std::string index = quoted_name(without_cluster(name));
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    std::shared_ptr<const Schema> schema;
    co_await writable_schema(session, index, schema);
    // Inside a transaction, DELETE always answers 0.
    const std::vector<std::string> counts =
        statements_by_id(session, "SELECT COUNT(*) FROM " + index, ids);
    const RowHandler add = [&](const Row& row) { affected += row.uint64(0); };
    Reply reply;
    for (const std::string& count : counts) {
        co_await session.round_trip(count, add, reply);
    }
    co_await delete_ids(session, written_index, ids);
}

} // namespace

Job QueryParts::remove(std::uint64_t& affected) const {
    require_all_matches("remove");
    return session_->job(remove_matches(*session_, Plan(clauses), affected));
}

} // namespace detail

detail::Operation<std::uint64_t> Session::removing(const detail::DocumentType& type,
                                                   std::span<const std::uint64_t> ids,
                                                   std::string_view index) const {
    detail::Operation<std::uint64_t> operation;
    operation.job = state_->job(
        detail::remove_ids(*state_, std::string(state_->store().models.of(type).index_or(index)),
                           {ids.begin(), ids.end()}, *operation.result));
    return operation;
}

} // namespace jsonplug::search
