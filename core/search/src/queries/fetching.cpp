#include "queries/fetching.hpp"

#include "queries/evaluation.hpp"
#include "queries/facets.hpp"
#include "queries/planning.hpp"
#include "queries/statements.hpp"

namespace jsonplug::search::detail {

namespace {

Search::Facet facet_of(const Plan& plan, const Clauses::Facet& facet) {
    const Location& location = facet.key->place();
    const auto limit = needs_merging(plan, location) ? std::nullopt : facet.limit;
    return {select_facet(plan, location, limit), &location};
}

Task fetch_at_once(SessionState& session, const Plan& plan, ItemList items, Summary& summary) {
    Search search = search_of(plan);
    search.items = items;
    return run_search(session, std::move(search), summary, plan.warnings);
}

Task count_facet_here(SessionState& session, const Plan& plan, const Clauses::Facet& facet,
                      FacetRows& rows) {
    const auto value = std::make_shared<Key>(Key{Term::Kind::group_key, facet.key->location});
    const auto size = std::make_shared<Key>(Key{Term::Kind::count});
    Clauses asked;
    asked.group = facet.key;
    asked.order = {{size, Order::descending}};
    asked.projected = {{nullptr, value}, {nullptr, size}};
    Evaluated evaluated;
    co_await evaluate(session, plan, asked, evaluated);
    for (const auto& [id, values] : evaluated.items) {
        if (values[0]) {
            rows.add(*values[0], std::stoull(values[1].value_or("0")));
        }
    }
}

Task fetch_facet(SessionState& session, const Plan& plan, const Clauses::Facet& facet,
                 FacetRows& rows) {
    Summary alone;
    alone.facet_rows.push_back(rows);
    Search search;
    search.facets.push_back(facet_of(plan, facet));
    bool has_fitted = false;
    co_await attempt(run_search(session, std::move(search), alone, plan.warnings), has_fitted);
    rows = std::move(alone.facet_rows.front());
    if (!has_fitted) {
        rows.clear();
        co_await count_facet_here(session, plan, facet, rows);
    }
}

Task fetch_in_parts(SessionState& session, Plan& plan, ItemList items, Summary& summary) {
    Evaluated evaluated;
    co_await evaluate(session, plan, plan.clauses, evaluated);
    if (evaluated.groups == 0U && plan.group() == nullptr) {
        // The aggregates of no matches, for which the server has a row of its own.
        plan.is_evaluated_here = false;
        co_await fetch_at_once(session, plan, items, summary);
        co_return;
    }
    plan.is_evaluated_here = true;
    items.clear(items.vector);
    co_await read_outcomes(session, plan, evaluated.items, items);

    Summary counted;
    Search search{.matches = select_ungrouped_count(plan)};
    co_await run_search(session, std::move(search), counted, plan.warnings);
    summary.meta = std::move(counted.meta);
    summary.meta.total = summary.meta.total_found =
        evaluated.groups.value_or(summary.meta.total_found);
    for (std::size_t i = 0; i < plan.clauses.facets.size(); ++i) {
        co_await fetch_facet(session, plan, plan.clauses.facets[i], summary.facet_rows[i]);
    }
}

} // namespace

Search search_of(const Plan& plan) {
    auto [select, reading] = select_items(plan);
    Search search{std::move(select), std::move(reading)};
    search.facets.reserve(plan.clauses.facets.size());
    for (const Clauses::Facet& facet : plan.clauses.facets) {
        search.facets.push_back(facet_of(plan, facet));
    }
    return search;
}

Task fetch_all(SessionState& session, Plan plan, ItemList items, Summary& summary) {
    co_await prepare(session, plan);
    const std::vector<Clauses::Facet>& facets = plan.clauses.facets;
    summary.facet_rows.reserve(facets.size());
    for (const Clauses::Facet& facet : facets) {
        const Location& location = facet.key->place();
        summary.facet_rows.push_back(
            {facet.path, location.column->name, session.store().options.serializer,
             location.place == Place::in_json || location.shape == Shape::list, location.is_secret,
             location.counted_type()});
    }
    bool is_done = !plan.clauses.nearest.empty();
    if (is_done) {
        // Only the server knows the distances, so there is no other way to try.
        plan.is_evaluated_here = false;
        co_await fetch_at_once(session, plan, items, summary);
    } else if (!plan.is_evaluated_here) {
        co_await attempt(fetch_at_once(session, plan, items, summary), is_done);
    }
    if (!is_done) {
        co_await fetch_in_parts(session, plan, items, summary);
    }
    for (std::size_t i = 0; i < facets.size(); ++i) {
        FacetRows& rows = summary.facet_rows[i];
        if (const Location& location = facets[i].key->place(); needs_merging(plan, location)) {
            merge_values(rows, location);
        }
        rows.ends.resize(std::min(rows.ends.size(), facets[i].limit.value_or(SIZE_MAX)));
    }
    session.warnings = summary.warnings = plan.warnings.texts;
}

Task count_all(SessionState& session, Plan plan, std::uint64_t& total) {
    co_await prepare(session, plan);
    bool is_done = false;
    if (!plan.is_evaluated_here || plan.group() == nullptr) {
        Search search{.matches = select_count(plan)};
        Summary summary;
        co_await attempt(run_search(session, std::move(search), summary, plan.warnings), is_done);
        total = summary.meta.total_found;
    }
    if (!is_done) {
        Evaluated evaluated;
        co_await evaluate(session, plan, plan.clauses, evaluated);
        total = evaluated.groups.value();
    }
    session.warnings = plan.warnings.texts;
}

Task scan(SessionState& session, Plan plan, ItemList page, std::function<void()> deliver,
          std::uint64_t& total) {
    const std::shared_ptr<const Reading> reading = reading_of(plan);
    co_await prepare(session, plan);
    std::size_t in_page = 0;
    const auto empty_page = [&] {
        page.clear(page.vector);
        in_page = 0;
    };
    const Paging paging{.list = reading->select_list,
                        .id_column = reading->id_column,
                        .options = ranking_options(plan.clauses),
                        .on_row =
                            [&](const Row& row) {
                                const auto fill = [&](void* item) {
                                    read_row(*reading, row, item, session.serializer());
                                };
                                page.append(page.vector, 0, std::cref(fill));
                                ++in_page;
                            },
                        .after_page =
                            [&] {
                                total += in_page;
                                deliver();
                                empty_page();
                            },
                        .undo_page = empty_page};
    co_await by_pages(session, plan, paging);
    session.warnings = plan.warnings.texts;
}

} // namespace jsonplug::search::detail
