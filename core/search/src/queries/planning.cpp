#include "queries/planning.hpp"

#include "queries/facets.hpp"
#include "queries/number_tests.hpp"
#include "queries/statements.hpp"
#include "queries/words.hpp"

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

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

/// A distributed index does not tell its columns' types. A list's shows in how one is printed.
Task find_json_lists(SessionState& session, Plan& plan,
                     const std::vector<const Location*>& places) {
    for (const Location* place : places) {
        if (place->place != Place::column || place->shape != Shape::list ||
            plan.attribute_of(*place) != nullptr) {
            continue;
        }
        auto schema = std::make_shared<Schema>(*plan.schema);
        const RowHandler look = [&](const Row& row) {
            const bool is_json = row.is_null(0) || row.text(0).starts_with('[');
            schema->attributes.push_back(
                {place->column->name, is_json ? "json" : "mva",
                 is_json ? Attribute::Kind::json : Attribute::Kind::multi_value});
        };
        const std::string sql =
            plan.finished(concat("SELECT ", place->column->quoted, " FROM ", plan.clauses.index,
                                 " LIMIT 1 OPTION max_matches=1,cutoff=1"));
        Reply reply;
        co_await session.inquire(sql, look, reply, OnWarning::go_on);
        plan.warnings.take(reply);
        plan.schema = std::move(schema);
    }
}

Task check_columns(SessionState& session, Plan& plan, std::vector<const Location*> places) {
    if (plan.schema == nullptr) {
        co_await session.describe(plan.clauses.index, Freshness::as_known, plan.schema);
        if (!mismatch(plan, places).empty()) {
            // ALTER may have changed it since.
            co_await session.describe(plan.clauses.index, Freshness::current, plan.schema);
        }
    }
    if (plan.schema->is_distributed) {
        co_await find_json_lists(session, plan, places);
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
        co_await ask(session, sql, judge, plan.warnings);
        if (!any_wrong && cleared < most_values) {
            co_return;
        }
    }
    const Paging paging{.list = list, .doubt = test.doubt, .on_row = [&](const Row& row) {
                            if (is_wrong(row)) {
                                separated(plan.misjudged[&comparison], ",") +=
                                    signed_literal(read_id(row, 0));
                            }
                        }};
    co_await by_pages(session, plan, paging);
}

/// Sets `found` to whether the expression is true of any match.
Task any_match(SessionState& session, const Plan& plan, std::string expression, bool& found) {
    found = false;
    const RowHandler note = [&](const Row&) { found = true; };
    const std::string sql =
        plan.finished(plan.head("id", expression) + " LIMIT 1 OPTION max_matches=1,ranker=none");
    co_await ask(session, sql, note, plan.warnings);
}

bool is_sorted_by(const Clauses& clauses, const Key& key) {
    const auto is_it = [&](const Clauses::SortKey& sort_key) { return sort_key.key.get() == &key; };
    return std::ranges::any_of(clauses.order, is_it) ||
           std::ranges::any_of(clauses.order_in_group, is_it);
}

/// C++ has no lowest, highest or mean of values that are not there.
Task check_missing_values(SessionState& session, const Plan& plan, const Key& key) {
    bool found = false;
    if ((key.kind == Term::Kind::min || key.kind == Term::Kind::max ||
         key.kind == Term::Kind::average) &&
        key.place().may_be_missing) {
        co_await any_match(session, plan, key.place().is_missing(), found);
    }
    if (found) {
        fail_usage(concat("some matches lack ", key.place().sql, ": leave them out with exists()"));
    }
}

/// An expression that is true of the matches for which the server may get the key wrong. Empty if
/// there can be none.
std::string doubt_about(const Plan& plan, const Key& key) {
    using Kind = Term::Kind;
    const Location& location = key.place();
    const Location* const group = plan.group();
    const bool adds = key.kind == Kind::sum || key.kind == Kind::average;
    const bool is_real = location.shape == Shape::real;
    // The server adds a document once for each time that its list has the element.
    if ((adds || (key.kind == Kind::group_key && is_sorted_by(plan.clauses, key))) &&
        group != nullptr && plan.is_json_list(*group)) {
        return always;
    }
    // It computes with floats.
    if (is_real && location.column->is_selected && location.column->tolerance.accepts_rounding &&
        &key != plan.clauses.group.get()) {
        return {};
    }
    if (key.kind == Kind::average || (adds && is_real) ||
        (location.column->is_id() && key.is_of_group() && key.kind != Kind::group_key) ||
        (location.is_time_as_text() && is_sorted_by(plan.clauses, key))) {
        return always;
    }
    const std::string number = location.as_number();
    if (location.is_double_in_json()) {
        const std::string bound = real_literal(exact_in_float);
        return concat("(", number, ">=", bound, " OR ", number, "<=-", bound, ")");
    }
    if (const Attribute* const attribute = plan.attribute_of(location);
        adds && (attribute == nullptr || location.place == Place::in_json ||
                 attribute->highest > UINT32_MAX)) {
        // Smaller ones cannot take a sum past 64 bits, where it would wrap.
        return concat("(", number, ">2147483647 OR ", number, "<-2147483647)");
    }
    // It has no way to put a default in the place of a text.
    std::string lacks_text;
    for (const auto& [when, value] : location.fallbacks) {
        if (location.has_default_text() ||
            (location.shape == Shape::text && !is_sorted_by(plan.clauses, key))) {
            separated(lacks_text, " OR ") += when;
        }
    }
    return lacks_text.empty() ? lacks_text : concat("(", lacks_text, ")");
}

/// Sphinx takes a list that mixes kinds of numbers for one value, which shows in a facet.
Task has_mixed_lists(SessionState& session, const Plan& plan, const Location& location,
                     bool& found) {
    Summary summary;
    summary.facet_rows.resize(1);
    Search search;
    search.facets.push_back({select_facet(plan, location, std::nullopt), &location});
    bool has_fitted = false;
    co_await attempt(run_search(session, std::move(search), summary, plan.warnings), has_fitted);
    found = !has_fitted || merge_values(summary.facet_rows.front(), location);
}

Task choose_who_evaluates(SessionState& session, Plan& plan) {
    const Clauses& clauses = plan.clauses;
    bool& here = plan.is_evaluated_here;
    here = !can_sort_by(plan, clauses.order) || !can_sort_by(plan, clauses.order_in_group);
    std::string doubts;
    for (const Key* key : keys_of(clauses)) {
        co_await check_missing_values(session, plan, *key);
        const bool is_facet = std::ranges::any_of(
            clauses.facets, [&](const Clauses::Facet& facet) { return facet.key.get() == key; });
        if (const std::string doubt = key->location && !is_facet ? doubt_about(plan, *key) : "";
            !doubt.empty()) {
            here = here || doubt == always;
            separated(doubts, " OR ") += doubt;
        }
    }
    if (!here && !doubts.empty()) {
        co_await any_match(session, plan, concat("(", doubts, ")"), here);
    }
    if (const Location* const group = plan.group();
        !here && group != nullptr && group->shape == Shape::list && needs_merging(plan, *group)) {
        co_await has_mixed_lists(session, plan, *group, here);
    }
}

} // namespace

Task prepare(SessionState& session, Plan& plan) {
    co_await session.ensure_connection();
    plan.dialect = session.store().dialect;
    if (!plan.clauses.nearest.empty() && plan.dialect != Dialect::manticore) {
        fail_usage("only Manticore has nearest-neighbour queries");
    }
    if (!plan.clauses.matches.empty()) {
        co_await check_words(session, plan);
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
    co_await choose_who_evaluates(session, plan);
}

} // namespace jsonplug::search::detail
