#include <jsonplug/search/detail/query_parts.hpp>

#include "queries/filter.hpp"
#include "queries/select.hpp"

#include <algorithm>
#include <array>

namespace jsonplug::search::detail {

namespace {

constexpr const char* unranked = ",ranker=none";

struct Grouping {
    /// What to group by.
    std::string by;
    /// Whether a group's value comes from GROUPBY(), and not from the column.
    bool by_function;
    bool needs_alias;
};

Grouping grouping_of(const Location& location) {
    location.require({Shape::boolean, Shape::integer, Shape::real, Shape::text, Shape::list},
                     "group by");
    if (location.place == Place::column) {
        return {location.column->quoted, location.shape == Shape::list, false};
    }
    // The server puts JSON's true and false into one group.
    const bool is_boolean = location.shape == Shape::boolean;
    return {is_boolean ? as_number(location) : location.sql, true, is_boolean};
}

std::string aggregate_sql(const char* function, const Location& location) {
    location.require({Shape::boolean, Shape::integer, Shape::real}, "aggregate");
    return concat(function, "(", as_number(location), ")");
}

std::string term_sql(const Term& term, const Model& model, const Clauses& clauses) {
    using Kind = Term::Kind;
    switch (term.kind) {
    case Kind::weight:
        return "WEIGHT()";
    case Kind::count:
        return "COUNT(*)";
    case Kind::group_key:
        if (clauses.group_key.empty()) {
            fail_usage("group_key() must come after group_by");
        }
        return clauses.group_key;
    case Kind::sum:
        return aggregate_sql("SUM", model.locate(term.path));
    case Kind::min:
        return aggregate_sql("MIN", model.locate(term.path));
    case Kind::max:
        return aggregate_sql("MAX", model.locate(term.path));
    case Kind::average:
        return aggregate_sql("AVG", model.locate(term.path));
    case Kind::raw:
        return term.sql;
    default:
        return model.locate(term.path).sql;
    }
}

const Column& full_text_field(const Model& model, const Path& path) {
    if (!path.inside.empty()) {
        fail_usage("the inside of a JSON attribute has no full-text index");
    }
    return model.column(path.member);
}

std::shared_ptr<const Reading> reading_of(const Model& document, const jsonplug_type& item,
                                          const Clauses& clauses) {
    if (&item == document.descriptor && clauses.projected.empty()) {
        return document.reading;
    }
    auto reading = std::make_shared<Reading>();
    std::optional<std::size_t> id_column;
    for (const jsonplug_field& field : row_fields(item)) {
        if (is_computed(field)) {
            continue;
        }
        const std::size_t position = reading->targets.size();
        const auto given =
            std::ranges::find(clauses.projected, field.offset, &Clauses::Projected::offset);
        const Column* const column = document.find(key_of(field));
        const bool is_id = column != nullptr && column->is_id();
        if (given != clauses.projected.end()) {
            append(separated(reading->select_list, ","), given->sql, " AS jp_column",
                   std::to_string(position));
            reading->targets.push_back({&field, std::string(key_of(field)),
                                        given->in_json ? Place::in_json : Place::column, is_id});
        } else if (column != nullptr && column->is_selected) {
            id_column = is_id ? position : id_column;
            separated(reading->select_list, ",") += column->quoted;
            reading->targets.push_back({&field, column->name, Place::column, is_id});
        } else if (&item != document.descriptor) {
            fail_usage(concat(document.type_name, " has no attribute for the projected member ",
                              key_of(field), ": give it a value by with()"));
        }
    }
    reading->id_column = id_column.value_or(reading->targets.size());
    if (!id_column) {
        separated(reading->select_list, ",") += "id";
    }
    return reading;
}

Select items_select(const Clauses& clauses, std::string_view list) {
    std::string head = select_head(clauses, list, clauses.aliases);
    if (!clauses.group.empty()) {
        append(head, " GROUP BY ", clauses.group);
    }
    if (!clauses.order_in_group.empty()) {
        if (clauses.group.empty()) {
            fail_usage("order_in_group needs group_by");
        }
        append(head, " WITHIN GROUP ORDER BY ", clauses.order_in_group);
    }
    if (!clauses.order.empty()) {
        append(head, " ORDER BY ", clauses.order);
    }
    return {std::move(head), ranking_options(clauses),
            Window(clauses.offset, clauses.limit, !clauses.group.empty())};
}

/// A grouped SELECT and not FACET, which shares the items' `max_matches`, does not tell whether
/// it was cut, and fails on a distributed index if the query has an alias.
Select facet_select(const Clauses& clauses, const Location& location,
                    std::optional<std::size_t> limit) {
    const Grouping grouping = grouping_of(location);
    const std::string list = concat(grouping.by_function ? "GROUPBY() AS jp_value" : grouping.by,
                                    ",COUNT(*) AS jp_count");
    std::string head = select_head(
        clauses, list, grouping.needs_alias ? concat(",", grouping.by, " AS jp_group") : "",
        location.place == Place::in_json ? location.sql + " IS NOT NULL" : "");
    append(head, " GROUP BY ", grouping.needs_alias ? "jp_group" : grouping.by,
           " ORDER BY jp_count DESC");
    return {std::move(head), unranked, Window(0, limit, true), limit.has_value()};
}

std::vector<Select> selects_of(const Model& model, const Clauses& clauses, const Reading& reading) {
    std::vector<Select> selects;
    selects.reserve(1 + clauses.facets.size());
    selects.push_back(items_select(clauses, reading.select_list));
    for (const Clauses::Facet& facet : clauses.facets) {
        selects.push_back(facet_select(clauses, model.locate(facet.path), facet.limit));
    }
    return selects;
}

} // namespace

QueryParts::QueryParts(std::shared_ptr<SessionState> session, const DocumentType& type,
                       std::string_view index)
    : session_(std::move(session)), document_(&session_->store().models.of(type)),
      item_(type.descriptor) {
    clauses.index = document_->index_or(index);
}

void QueryParts::match(std::span<const Path> fields, std::string_view text, Words words) {
    std::string names;
    for (const Path& field : fields) {
        separated(names, ",") += full_text_field(*document_, field).name;
    }
    if (plain_words(text, words).empty()) {
        // The server would pass over it, and answer with all that the rest matches.
        separated(clauses.selected_filter, " AND ") += "(0)";
    } else if (names.empty()) {
        separated(clauses.match, " ") += match_text(text, words);
    } else {
        append(separated(clauses.match, " "), "(@(", names, ") ", match_text(text, words), ")");
    }
}

void QueryParts::match_syntax(std::string_view query) {
    if (query.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        fail_usage("the full-text query is empty");
    }
    append(separated(clauses.match, " "), "(", query, ")");
}

void QueryParts::where(const Predicate& predicate) {
    add_filter(clauses, predicate, *document_, session_->serializer());
}

void QueryParts::order_by(const Term& term, Order order) {
    add_order(clauses.order, term, order);
}

void QueryParts::order_in_group(const Term& term, Order order) {
    add_order(clauses.order_in_group, term, order);
}

void QueryParts::group_by(const Path& path) {
    if (!clauses.group.empty()) {
        fail_usage("a query can group by one field only");
    }
    const Location location = document_->locate(path);
    const Grouping grouping = grouping_of(location);
    clauses.group = grouping.needs_alias ? alias(grouping.by) : grouping.by;
    clauses.group_key = grouping.by_function ? "GROUPBY()" : location.sql;
}

void QueryParts::facet(Path path, std::optional<std::size_t> limit) {
    clauses.facets.push_back({std::move(path), limit});
}

void QueryParts::ranker(Ranker ranker) {
    constexpr std::array names{"proximity_bm25", "bm25",     "none",      "wordcount",
                               "proximity",      "matchany", "fieldmask", "sph04"};
    clauses.ranker = concat(",ranker=", names.at(static_cast<std::size_t>(ranker)));
}

void QueryParts::rank_by(std::string_view expression) {
    clauses.ranker = concat(",ranker=expr(", Parameter(expression).sql(), ")");
}

void QueryParts::field_weight(const Path& path, unsigned weight) {
    append(separated(clauses.weights, ","), full_text_field(*document_, path).quoted, "=",
           std::to_string(weight));
}

void QueryParts::project(const DocumentType& item) {
    item_ = item.descriptor;
    clauses.projected.clear();
}

void QueryParts::project(std::size_t member_offset, const Term& term) {
    const bool in_json = term.kind == Term::Kind::path && !term.path.inside.empty();
    std::string sql = term_sql(term, *document_, clauses);
    std::erase_if(clauses.projected, [&](const auto& old) { return old.offset == member_offset; });
    clauses.projected.push_back({member_offset, std::move(sql), in_json});
}

std::string QueryParts::sql() const {
    return batch_of(selects_of(*document_, clauses, *reading_of(*document_, *item_, clauses)));
}

Job QueryParts::fetch(Summary& summary, ItemList items) const {
    std::shared_ptr<const Reading> reading = reading_of(*document_, *item_, clauses);
    std::vector<Select> selects = selects_of(*document_, clauses, *reading);
    summary.facet_rows.reserve(clauses.facets.size());
    for (const Clauses::Facet& facet : clauses.facets) {
        summary.facet_rows.push_back({facet.path,
                                      document_->column(facet.path.member).name,
                                      session_->store().options.serializer,
                                      {},
                                      {}});
    }
    return session_->job(run_search(
        *session_, {std::move(selects), std::move(reading), items, on_warning_of(clauses)},
        summary));
}

Job QueryParts::count(std::uint64_t& total) const {
    Select select = items_select(clauses, "id");
    select.options = unranked;
    select.window = Window(0, 1, !clauses.group.empty());
    return session_->job(
        run_count(*session_, {{std::move(select)}, nullptr, {}, on_warning_of(clauses)}, total));
}

Job QueryParts::for_each(ItemList page, std::function<void()> deliver, std::uint64_t& total) const {
    require_all_matches("for_each");
    return session_->job(scan(*session_, clauses, reading_of(*document_, *item_, clauses), page,
                              std::move(deliver), total));
}

void QueryParts::require_all_matches(std::string_view call) const {
    if (clauses.limit || clauses.offset != 0 || !clauses.order.empty() || !clauses.group.empty()) {
        fail_usage(concat(call, " goes through all matches by id, so it takes no limit, offset, ",
                          "order or grouping"));
    }
}

void QueryParts::add_order(std::string& order, const Term& term, Order direction) {
    std::string key;
    if (term.kind == Term::Kind::path) {
        const Location location = document_->locate(term.path);
        location.require({Shape::boolean, Shape::integer, Shape::real, Shape::text}, "sort by");
        key = location.place == Place::column
                  ? location.column->quoted
                  : alias(location.shape == Shape::text ? location.sql : as_number(location));
    } else {
        key = term_sql(term, *document_, clauses);
        key = term.kind == Term::Kind::weight ? key : alias(key);
    }
    append(separated(order, ","), key, direction == Order::ascending ? " ASC" : " DESC");
}

std::string QueryParts::alias(std::string_view expression) {
    std::string name = "jp_key" + std::to_string(clauses.alias_count++);
    append(clauses.aliases, ",", expression, " AS ", name);
    return name;
}

} // namespace jsonplug::search::detail
