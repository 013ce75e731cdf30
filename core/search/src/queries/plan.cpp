#include "queries/plan.hpp"

#include "match_text.hpp"
#include "queries/number_tests.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::search::detail {

namespace {

using Kind = Predicate::Kind;

void visit_comparisons(const Filter& filter, const std::function<void(const Comparison&)>& visit) {
    if (filter.comparison) {
        visit(*filter.comparison);
    }
    for (const Filter& part : filter.parts) {
        visit_comparisons(part, visit);
    }
}

} // namespace

Filter::Filter(const Predicate& predicate, const Model& model,
               const JsonObjectSerializer& serializer)
    : kind(predicate.kind) {
    if (predicate.parts.empty()) {
        comparison.emplace(predicate, model, serializer);
    }
    parts.reserve(predicate.parts.size());
    for (const Predicate& part : predicate.parts) {
        parts.emplace_back(part, model, serializer);
    }
}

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

void Plan::for_each_comparison(const std::function<void(const Comparison&)>& visit) const {
    for (const auto& condition : clauses.conditions) {
        visit_comparisons(*condition, visit);
    }
}

const Location* Plan::group() const {
    return clauses.group != nullptr ? &clauses.group->place() : nullptr;
}

const Attribute* Plan::attribute_of(const Location& location) const {
    return schema == nullptr ? nullptr : schema->find(location.column->name);
}

bool Plan::is_json_list(const Location& location) const {
    const Attribute* const attribute = attribute_of(location);
    return location.shape == Shape::list &&
           (location.place == Place::in_json ||
            (attribute != nullptr && attribute->kind == Attribute::Kind::json));
}

void Plan::write_conditions() {
    doubted.clear();
    in_where_.clear();
    filters_ = clauses.only_id ? "id=" + signed_literal(*clauses.only_id) : "";
    selected_filter_.clear();
    write_matches();
    for (const auto& condition : clauses.conditions) {
        write_condition(*condition);
    }
}

std::string Plan::head(std::string_view list, std::string_view also, const Test& narrowing) const {
    return also.empty() || selected_filter_.empty()
               ? wider_head(list, also.empty() ? selected_filter_ : also, narrowing)
               : wider_head(list, concat(selected_filter_, " AND ", also), narrowing);
}

std::string Plan::wider_head(std::string_view list, std::string_view also,
                             const Test& narrowing) const {
    const auto is_on_id = [](const Comparison* test) { return test->location.column->is_id(); };
    if (!narrowing.expression.empty() && std::ranges::any_of(in_where_, is_on_id)) {
        // The two might contradict each other: see can_join_where.
        return wider_head(list, concat(also, also.empty() ? "" : " AND ", narrowing.expression));
    }
    const std::string_view in_where = narrowing.in_where;
    constexpr std::size_t room_for_the_rest = 112;
    std::string sql;
    sql.reserve(list.size() + also.size() + in_where.size() + match_.size() + filters_.size() +
                room_for_the_rest);
    append(sql, "SELECT ", list);
    if (!also.empty()) {
        append(sql, ",(", also, ") AS jp_filter");
    }
    append(sql, " FROM ", clauses.index);
    std::string_view joint = " WHERE ";
    if (!match_.empty()) {
        append(sql, std::exchange(joint, " AND "), "MATCH(");
        append_string_literal(sql, match_);
        sql += ')';
    }
    const std::string_view selected = also.empty() ? "" : "jp_filter=1";
    for (const std::string_view condition : {std::string_view(filters_), selected, in_where}) {
        if (!condition.empty()) {
            append(sql, std::exchange(joint, " AND "), condition);
        }
    }
    return sql;
}

std::string Plan::finished(std::string sql) const {
    const bool must_unquote = dialect == Dialect::sphinx && clauses.model->has_manticore_keyword;
    return must_unquote ? with_bare_manticore_keywords(sql) : std::move(sql);
}

void Plan::write_matches() {
    match_.clear();
    for (const auto& [fields, text, words] : clauses.matches) {
        if (!words) {
            append(separated(match_, " "), "(", text, ")");
        } else if (plain_words(text, *words).empty()) {
            // The server would pass over it, and answer with all that the rest matches.
            selected_filter_ = never;
        } else if (fields.empty()) {
            separated(match_, " ") += match_text(text, *words);
        } else {
            append(separated(match_, " "), "(@(", fields, ") ", match_text(text, *words), ")");
        }
    }
}

void Plan::write_condition(const Filter& filter) {
    if (filter.kind == Kind::both) {
        for (const Filter& part : filter.parts) {
            write_condition(part);
        }
    } else if (const Test test = test_of(filter);
               !test.in_where.empty() && filter.comparison && can_join_where(*filter.comparison)) {
        separated(filters_, " AND ") += test.in_where;
        in_where_.push_back(&*filter.comparison);
    } else {
        separated(selected_filter_, " AND ") += test.expression;
    }
}

// If two conditions of WHERE on one number contradict each other, Manticore puts `id=-1` in place
// of them all, and that finds the id 2^64-1. So they need a number that passes them all.
bool Plan::can_join_where(const Comparison& comparison) const {
    // An agent takes 256 filters of 4,096 values. Expressions have no such limits.
    constexpr std::size_t most_filters = 250;
    constexpr std::size_t most_values = 4096;
    if (in_where_.size() >= most_filters || comparison.values.size() > most_values) {
        return false;
    }
    std::vector together{&comparison};
    std::ranges::copy_if(in_where_, std::back_inserter(together), [&](const Comparison* other) {
        return other->location.column == comparison.location.column;
    });
    const auto passes_all = [&](const Cell& value) {
        return value.shape == comparison.shape &&
               std::ranges::all_of(
                   together, [&](const Comparison* test) { return holds_for_value(*test, value); });
    };
    return together.size() == 1 || std::ranges::any_of(together, [&](const Comparison* test) {
               return std::ranges::any_of(test->values, passes_all);
           });
}

Test Plan::test_of(const Filter& filter) {
    if (filter.comparison) {
        const Comparison& comparison = *filter.comparison;
        Test test = comparison.test(attribute_of(comparison.location));
        if (!test.doubt.empty()) {
            doubted.push_back(&comparison);
        }
        // An exclusive or. Spelt with <>, it crashes Manticore.
        const auto wrong = misjudged.find(&comparison);
        return wrong == misjudged.end()
                   ? std::move(test)
                   : Test{concat("(", test.expression, "+IN(id,", wrong->second, ")=1)")};
    }
    std::string joined;
    for (const Filter& part : filter.parts) {
        separated(joined, filter.kind == Kind::both ? " AND " : " OR ") += test_of(part).expression;
    }
    return {concat(filter.kind == Kind::negation ? "(NOT " : "(", joined, ")")};
}

} // namespace jsonplug::search::detail
