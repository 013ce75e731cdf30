#include <jsonplug/search/detail/query_parts.hpp>

#include "match_text.hpp"
#include "queries/fetching.hpp"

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

void check_clauses(const Clauses& clauses) {
    if (!clauses.order_in_group.empty() && !clauses.group) {
        fail_usage("order_in_group needs group_by");
    }
    if (!clauses.nearest.empty() &&
        (!clauses.order.empty() || clauses.group || !clauses.facets.empty())) {
        fail_usage("nearest orders the matches by distance, and takes no order, group or facet");
    }
    if (!clauses.nearest.empty() && !clauses.matches.empty()) {
        fail_usage("nearest takes no match: the server would search only a few of the nearest "
                   "documents for the words, and miss the others. Narrow it with where()");
    }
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
    check_searchable(text);
    clauses.matches.push_back({std::move(names), std::string(text), words});
}

void QueryParts::match_syntax(std::string_view query) {
    if (query.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        fail_usage("the full-text query is empty");
    }
    check_searchable(query);
    clauses.matches.push_back({{}, std::string(query), std::nullopt});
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
    const codec::Field* const stored = take_member(stored_record(*clauses.item), steps);
    const codec::Field* const field =
        stored == nullptr ? nullptr : field_named(read_record(*clauses.item), key_of(*stored));
    if (field == nullptr) {
        fail_usage("with() takes a member that has a key of its own, and this one has none");
    }
    std::shared_ptr<const Key> value = look_up(term);
    std::erase_if(clauses.projected, [&](const auto& old) { return old.field == field; });
    clauses.projected.push_back({field, std::move(value)});
}

std::string QueryParts::sql() const {
    check_clauses(clauses);
    Plan plan(clauses, session_->store().dialect);
    plan.write_conditions();
    return search_of(plan).sql();
}

Job QueryParts::fetch(Summary& summary, ItemList items) const {
    check_clauses(clauses);
    return session_->job(fetch_all(*session_, Plan(clauses), items, summary));
}

Job QueryParts::count(std::uint64_t& total) const {
    if (!clauses.nearest.empty()) {
        fail_usage("nearest orders the matches and does not narrow them: count without it");
    }
    check_clauses(clauses);
    Plan plan(clauses);
    plan.clauses.order.clear();
    plan.clauses.order_in_group.clear();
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
    if (key->location && key->location->is_name_of_value()) {
        fail_usage(concat("cannot sort by ", key->location->sql,
                          ", which the server knows only as ",
                          "a text: store a number, or sort by the text with as<std::string>()"));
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
        const codec::Node& element = location.element_type();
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
