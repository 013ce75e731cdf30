#include <jsonplug/search/detail/query_parts.hpp>

#include "queries/facets.hpp"
#include "queries/planning.hpp"
#include "queries/statements.hpp"

#include <algorithm>
#include <array>

namespace jsonplug::search::detail {

namespace {

const Column& full_text_field(const Model& model, const Path& path) {
    std::vector<Step> inside;
    const Column& column = model.column(path, inside);
    if (!inside.empty()) {
        fail_usage("the inside of a JSON attribute has no full-text index");
    }
    return column;
}

void check_nearest(const Clauses& clauses) {
    if (!clauses.nearest.empty() &&
        (!clauses.order.empty() || clauses.group || !clauses.facets.empty())) {
        fail_usage("nearest orders the matches by distance, and takes no order, group or facet");
    }
}

Search search_of(const Plan& plan) {
    auto [select, reading] = select_items(plan);
    Search search{std::move(select), std::move(reading)};
    search.on_warning = on_warning_of(plan.clauses);
    search.facets.reserve(plan.clauses.facets.size());
    for (const Clauses::Facet& facet : plan.clauses.facets) {
        const Location& location = facet.key->place();
        const auto limit = needs_merging(plan, location) ? std::nullopt : facet.limit;
        search.facets.push_back({select_facet(plan, location, limit), &location});
    }
    return search;
}

Task fetch_all(SessionState& session, Plan plan, ItemList items, Summary& summary) {
    co_await prepare(session, plan);
    Search search = search_of(plan);
    search.items = items;
    const std::vector<Clauses::Facet>& facets = plan.clauses.facets;
    summary.facet_rows.reserve(facets.size());
    for (const Clauses::Facet& facet : facets) {
        const Location& location = facet.key->place();
        summary.facet_rows.push_back(
            {facet.path,
             location.column->name,
             session.store().options.serializer,
             location.place == Place::in_json || location.shape == Shape::list,
             location.counted_type(),
             {},
             {}});
    }
    co_await run_search(session, std::move(search), summary);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        if (const Location& location = facets[i].key->place(); needs_merging(plan, location)) {
            FacetRows& rows = summary.facet_rows[i];
            merge_values(rows, location);
            rows.ends.resize(std::min(rows.ends.size(), facets[i].limit.value_or(SIZE_MAX)));
        }
    }
}

Task count_all(SessionState& session, Plan plan, std::uint64_t& total) {
    co_await prepare(session, plan);
    Search search{.matches = select_count(plan), .on_warning = on_warning_of(plan.clauses)};
    Summary summary;
    co_await run_search(session, std::move(search), summary);
    total = summary.meta.total_found;
}

Task scan(SessionState& session, Plan plan, ItemList page, std::function<void()> deliver,
          std::uint64_t& total) {
    const std::shared_ptr<const Reading> reading = reading_of(plan);
    co_await prepare(session, plan);
    const Paging paging{.head =
                            [&](const Test& ids) {
                                return plan.finished(plan.head(reading->select_list, "", ids));
                            },
                        .id_column = reading->id_column,
                        .options = ranking_options(plan.clauses),
                        .on_row =
                            [&](const Row& row) {
                                const auto fill = [&](void* item) {
                                    read_row(*reading, row, item, session.serializer());
                                };
                                page.append(page.vector, 0, std::cref(fill));
                                ++total;
                            },
                        .after_page =
                            [&] {
                                deliver();
                                page.clear(page.vector);
                            },
                        .on_warning = on_warning_of(plan.clauses)};
    co_await by_pages(session, paging);
}

} // namespace

QueryParts::QueryParts(std::shared_ptr<SessionState> session, const DocumentType& type,
                       std::string_view index)
    : session_(std::move(session)) {
    clauses.model = &session_->store().models.of(type);
    clauses.item = clauses.model->descriptor;
    const std::string_view name = clauses.model->index_or(index);
    clauses.written_index = quoted_index(name);
    clauses.index = quoted_name(without_cluster(name));
}

void QueryParts::match(std::span<const Path> fields, std::string_view text, Words words) {
    std::string names;
    for (const Path& field : fields) {
        separated(names, ",") += full_text_field(*clauses.model, field).name;
    }
    if (plain_words(text, words).empty()) {
        // The server would pass over it, and answer with all that the rest matches.
        clauses.matches_nothing = true;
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
    clauses.conditions.push_back(
        std::make_shared<const Filter>(predicate, *clauses.model, session_->serializer()));
}

void QueryParts::nearest(const Path& path, std::span<const float> vector, std::size_t count) {
    const Location location(*clauses.model, path, session_->serializer());
    if (location.place != Place::column || location.shape != Shape::list || vector.empty()) {
        fail_usage("nearest takes a member that is a list of floats, and a vector of its size");
    }
    if (!clauses.nearest.empty()) {
        fail_usage("a query can look for the neighbours of one vector only");
    }
    clauses.nearest = Parameter(std::vector<double>(vector.begin(), vector.end())).sql();
    clauses.nearest_column = location.column->quoted;
    clauses.limit = count;
}

void QueryParts::order_by(const Term& term, Order order) {
    clauses.order.push_back({sort_key(term), order});
}

void QueryParts::order_in_group(const Term& term, Order order) {
    clauses.order_in_group.push_back({sort_key(term), order});
}

void QueryParts::group_by(const Path& path) {
    if (clauses.group) {
        fail_usage("a query can group by one field only");
    }
    clauses.group = grouping_key(path);
}

void QueryParts::facet(Path path, std::optional<std::size_t> limit) {
    std::shared_ptr<const Key> key = grouping_key(path);
    clauses.facets.push_back({std::move(path), std::move(key), limit});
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
    append(separated(clauses.weights, ","), full_text_field(*clauses.model, path).quoted, "=",
           std::to_string(weight));
}

void QueryParts::project(const DocumentType& item) {
    clauses.item = item.descriptor;
    clauses.projected.clear();
}

void QueryParts::project(const Step& member, const Term& term) {
    std::span<const Step> steps(&member, 1);
    const jsonplug_field* const stored = take_member(stored_record(*clauses.item), steps);
    const jsonplug_field* const field =
        stored == nullptr ? nullptr : field_named(read_record(*clauses.item), key_of(*stored));
    if (field == nullptr) {
        fail_usage("with() takes a member that has a key of its own, and this one has none");
    }
    std::shared_ptr<const Key> value = look_up(term);
    std::erase_if(clauses.projected, [&](const auto& old) { return old.field == field; });
    clauses.projected.push_back({field, std::move(value)});
}

std::string QueryParts::sql() const {
    check_nearest(clauses);
    Plan plan(clauses, session_->store().dialect);
    plan.write_conditions();
    return search_of(plan).sql();
}

Job QueryParts::fetch(Summary& summary, ItemList items) const {
    check_nearest(clauses);
    return session_->job(fetch_all(*session_, Plan(clauses), items, summary));
}

Job QueryParts::count(std::uint64_t& total) const {
    if (!clauses.nearest.empty()) {
        fail_usage("nearest orders the matches and does not narrow them: count without it");
    }
    Plan plan(clauses);
    plan.clauses.order.clear();
    plan.clauses.facets.clear();
    plan.clauses.projected.clear();
    return session_->job(count_all(*session_, std::move(plan), total));
}

Job QueryParts::for_each(ItemList page, std::function<void()> deliver, std::uint64_t& total) const {
    require_all_matches("for_each");
    return session_->job(scan(*session_, Plan(clauses), page, std::move(deliver), total));
}

void QueryParts::require_all_matches(std::string_view call) const {
    if (clauses.limit || clauses.offset != 0 || !clauses.order.empty() || clauses.group) {
        fail_usage(concat(call, " goes through all matches by id, so it takes no limit, offset, ",
                          "order or grouping"));
    }
}

std::shared_ptr<const Key> QueryParts::look_up(const Term& term) const {
    using Kind = Term::Kind;
    auto key = std::make_shared<Key>(Key{term.kind, std::nullopt, term.sql});
    if (term.kind == Kind::group_key) {
        if (!clauses.group) {
            fail_usage("group_key() must come after group_by");
        }
        key->location = clauses.group->location;
    } else if (term.kind != Kind::weight && term.kind != Kind::count && term.kind != Kind::raw) {
        const Location& location =
            key->location.emplace(*clauses.model, term.path, session_->serializer());
        if (term.kind != Kind::path) {
            location.require({Shape::boolean, Shape::integer, Shape::real}, "aggregate");
        }
    }
    return key;
}

std::shared_ptr<const Key> QueryParts::sort_key(const Term& term) const {
    std::shared_ptr<const Key> key = look_up(term);
    if (term.kind == Term::Kind::path) {
        key->place().require({Shape::boolean, Shape::integer, Shape::real, Shape::text}, "sort by");
    }
    return key;
}

std::shared_ptr<const Key> QueryParts::grouping_key(const Path& path) const {
    std::shared_ptr<const Key> key = look_up({Term::Kind::path, path});
    const Location& location = key->place();
    location.require({Shape::boolean, Shape::integer, Shape::real, Shape::text, Shape::list},
                     "group by");
    if (location.fallbacks.size() > 1) {
        fail_usage(concat("cannot group by ", location.sql,
                          ", which has several defaults: name it by its keys"));
    }
    if (location.shape == Shape::list) {
        const jsonplug_type& element = location.element_type();
        const Shape shape = shape_of(element, Place::in_json);
        if (is_nullable(element) ||
            (shape != Shape::integer && shape != Shape::real && shape != Shape::text)) {
            fail_usage("the server groups only by lists of numbers or of text, unlike " +
                       location.sql);
        }
    }
    return key;
}

} // namespace jsonplug::search::detail
