#include "queries/planning.hpp"

#include "queries/facets.hpp"
#include "queries/statements.hpp"

#include <algorithm>
#include <set>

namespace jsonplug::search::detail {

namespace {

/// All that the query sorts by, groups by or projects.
std::vector<const Key*> keys_of(const Clauses& clauses) {
    std::vector<const Key*> keys;
    for (const auto* order : {&clauses.order, &clauses.order_in_group}) {
        for (const Clauses::SortKey& sort_key : *order) {
            keys.push_back(sort_key.key.get());
        }
    }
    for (const Clauses::Facet& facet : clauses.facets) {
        keys.push_back(facet.key.get());
    }
    if (clauses.group != nullptr) {
        keys.push_back(clauses.group.get());
    }
    for (const Clauses::Projected& projected : clauses.projected) {
        if (projected.value->kind != Term::Kind::path) {
            keys.push_back(projected.value.get());
        }
    }
    return keys;
}

/// The places whose columns must be of the right type.
std::vector<const Location*> places_of(const Plan& plan) {
    std::vector<const Location*> places;
    plan.for_each_comparison([&](const Comparison& test) { places.push_back(&test.location); });
    for (const Key* key : keys_of(plan.clauses)) {
        if (key->location) {
            places.push_back(&*key->location);
        }
    }
    std::erase_if(places, [](const Location* place) { return place->column->is_id(); });
    return places;
}

bool can_evaluate(const Attribute& attribute, const Location& location) {
    using Type = Attribute::Kind;
    if (attribute.kind == Type::other) {
        return true;
    }
    switch (location.place == Place::in_json ? Shape::json : location.shape) {
    case Shape::boolean:
    case Shape::integer:
    case Shape::real:
        return attribute.kind == Type::integer || attribute.kind == Type::real;
    case Shape::text:
        return attribute.kind == Type::text;
    case Shape::list:
        return attribute.kind == Type::multi_value || attribute.kind == Type::json;
    default:
        return attribute.kind == Type::json;
    }
}

/// Why the server would misread a column; empty if it would not.
std::string mismatch(const Plan& plan, const std::vector<const Location*>& places) {
    for (const Location* place : places) {
        const Attribute* const attribute = plan.attribute_of(*place);
        if (attribute == nullptr && !plan.schema->is_distributed) {
            return concat("the index ", plan.clauses.index, " has no column ", place->column->name);
        }
        if (attribute != nullptr && !can_evaluate(*attribute, *place)) {
            return concat("the server cannot test, sort or group ", place->sql, " as ",
                          describe(place->place == Place::in_json ? Shape::json : place->shape),
                          ": its column has the type ", attribute->type_name);
        }
    }
    return {};
}

Task check_columns(SessionState& session, Plan& plan, std::vector<const Location*> places) {
    if (plan.schema == nullptr) {
        co_await session.describe(plan.clauses.index, Freshness::as_known, plan.schema);
        if (!mismatch(plan, places).empty()) {
            // ALTER may have changed it since.
            co_await session.describe(plan.clauses.index, Freshness::current, plan.schema);
        }
    }
    if (const std::string problem = mismatch(plan, places); !problem.empty()) {
        fail_usage(problem);
    }
}

/// Finds the documents that the server would judge wrongly, by their values.
Task find_misjudged(SessionState& session, Plan& plan, const Comparison& comparison, Test test) {
    constexpr std::size_t most_values = 256;
    const std::string& place = comparison.location.sql;
    const std::string list =
        concat("id,(", place, ") AS jp_value,", test.expression, " AS jp_verdict");
    const auto is_wrong = [&](const Row& row) {
        return comparison.holds_for(row.text(1)) != (row.text(2) == "1");
    };
    if (test.doubts_group) {
        // Mostly all of them have the very value that was asked for.
        std::size_t cleared = 0;
        bool any_wrong = false;
        const RowHandler judge = [&](const Row& row) {
            any_wrong = any_wrong || is_wrong(row);
            ++cleared;
        };
        std::string sql =
            plan.wider_head(concat(list, ",BIGINT(", place, ") AS jp_whole"), test.doubt);
        append(sql, " GROUP BY ", place, ",jp_whole");
        Window(0, most_values, true).append_limit(sql);
        sql = plan.finished(sql + ",ranker=none");
        Reply reply;
        co_await session.round_trip(sql, judge, reply, on_warning_of(plan.clauses));
        if (!any_wrong && cleared < most_values) {
            co_return;
        }
    }
    const Paging paging{
        .head =
            [&](const Test& ids) { return plan.finished(plan.wider_head(list, test.doubt, ids)); },
        .on_row =
            [&](const Row& row) {
                if (is_wrong(row)) {
                    separated(plan.misjudged[&comparison], ",") += signed_literal(read_id(row, 0));
                }
            },
        .on_warning = on_warning_of(plan.clauses)};
    co_await by_pages(session, paging);
}

/// Sets `found` to whether the expression is true of any match.
Task any_match(SessionState& session, const Plan& plan, std::string expression, bool& found) {
    found = false;
    const RowHandler note = [&](const Row&) { found = true; };
    const std::string sql =
        plan.finished(plan.head("id", expression) + " LIMIT 1 OPTION ranker=none");
    Reply reply;
    co_await session.round_trip(sql, note, reply, on_warning_of(plan.clauses));
}

Task refuse_if_any(SessionState& session, const Plan& plan, std::string expression,
                   std::string reason) {
    bool found = false;
    co_await any_match(session, plan, std::move(expression), found);
    if (found) {
        fail_usage(reason);
    }
}

/// The server takes a missing number for 0, and a missing text for the empty one.
Task check_missing_values(SessionState& session, const Plan& plan, const Key& key,
                          const Location& location) {
    if (location.may_be_missing && (key.kind == Term::Kind::min || key.kind == Term::Kind::max ||
                                    key.kind == Term::Kind::average)) {
        co_await refuse_if_any(session, plan, location.is_missing(),
                               concat("some matches lack ", location.sql,
                                      ", which the server would ",
                                      "take for 0: leave them out with exists()"));
    }
    const auto is_sorted_by = [&](const Clauses::SortKey& sort_key) {
        return sort_key.key.get() == &key;
    };
    if (location.shape != Shape::text ||
        (std::ranges::none_of(plan.clauses.order, is_sorted_by) &&
         std::ranges::none_of(plan.clauses.order_in_group, is_sorted_by))) {
        co_return;
    }
    for (const Fallback& fallback : location.fallbacks) {
        if (!fallback.value.text.empty()) {
            co_await refuse_if_any(session, plan, fallback.when,
                                   concat("some matches lack ", location.sql, ", and the server ",
                                          "cannot sort by its default: save them again"));
        }
    }
}

/// All documents that lack a text make one group, which is right only if they are all that have
/// the default, and have nothing else in common with the rest.
Task check_text_groups(SessionState& session, const Plan& plan, const Location& location,
                       const Fallback& fallback) {
    bool takes_default = false;
    co_await any_match(session, plan, fallback.when, takes_default);
    if (takes_default) {
        co_await refuse_if_any(session, plan,
                               concat("(", location.is_missing(), " OR IN(", location.sql, ",",
                                      Parameter(fallback.value.text).sql(), "))"),
                               concat("some matches lack ", location.sql,
                                      ", and the server cannot group them by its ",
                                      "default: use a facet, or leave them out with exists()"));
    }
}

/// Whether each number has a float and a whole part that no other has.
bool are_apart_as_floats(const FacetRows& values, bool with_whole_part) {
    std::set<std::pair<float, long double>> keys;
    for (std::size_t i = 0; i < values.ends.size(); ++i) {
        const long double number = printed_number(values.text(i)).value_or(0);
        const bool is_cut = with_whole_part && number > -0x1p63L && number < 0x1p63L;
        keys.emplace(static_cast<float>(number), is_cut ? static_cast<std::int64_t>(number) : 0);
    }
    return keys.size() == values.ends.size();
}

/// Groups cannot be merged afterwards as a facet's rows can, so this looks at the values first.
Task check_number_groups(SessionState& session, Plan& plan, const Location& location) {
    Summary summary;
    summary.facet_rows.resize(1);
    Search search{.on_warning = on_warning_of(plan.clauses)};
    search.facets.push_back({select_facet(plan, location, std::nullopt), &location});
    co_await run_search(session, std::move(search), summary);
    FacetRows& values = summary.facet_rows.front();
    const bool has_split_values = merge_values(values, location);
    if (location.shape == Shape::real && are_apart_as_floats(values, location.fallbacks.empty())) {
        co_return;
    }
    if (has_split_values || !location.fallbacks.empty()) {
        fail_usage(concat("the server cannot group these matches by ", location.sql, ", which ",
                          "mixes integers, reals or numbers of 32 and 64 bits: use a facet"));
    }
    plan.groups_by_spelling = true;
}

Task check_groups(SessionState& session, Plan& plan, const Location& location) {
    if (location.shape == Shape::text && !location.fallbacks.empty()) {
        co_await check_text_groups(session, plan, location, location.fallbacks.front());
    } else if (location.is_double_in_json() ||
               (location.shape == Shape::list && needs_merging(plan, location))) {
        co_await check_number_groups(session, plan, location);
    }
    for (const Clauses::SortKey& sort_key : plan.clauses.order) {
        if (sort_key.key->kind == Term::Kind::group_key && plan.is_json_list(location)) {
            fail_usage("the server cannot sort groups by an element of the list " + location.sql);
        }
    }
}

} // namespace

Task prepare(SessionState& session, Plan& plan) {
    co_await session.ensure_connection();
    plan.dialect = session.store().dialect;
    if (!plan.clauses.nearest.empty() && plan.dialect != Dialect::manticore) {
        fail_usage("only Manticore has nearest-neighbour queries");
    }
    if (std::vector<const Location*> places = places_of(plan); !places.empty()) {
        co_await check_columns(session, plan, std::move(places));
    }
    plan.write_conditions();
    for (const Comparison* comparison : plan.doubted) {
        co_await find_misjudged(session, plan, *comparison,
                                comparison->test(plan.attribute_of(comparison->location)));
    }
    if (!plan.misjudged.empty()) {
        plan.write_conditions();
    }
    const std::vector<const Key*> keys = keys_of(plan.clauses);
    for (const Key* key : keys) {
        if (key->location && key->location->place == Place::in_json) {
            co_await check_missing_values(session, plan, *key, *key->location);
        }
    }
    if (const Location* const group = plan.group()) {
        co_await check_groups(session, plan, *group);
    }
}

} // namespace jsonplug::search::detail
