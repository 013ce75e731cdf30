#include "queries/statements.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::search::detail {

namespace {

constexpr const char* unranked = ",ranker=none";
constexpr std::size_t most_sort_keys = 5;
/// COUNT(*) would count a document once for each time that its list has the element.
constexpr const char* distinct_documents = "COUNT(DISTINCT jp_document)";

/// The list of a SELECT. ORDER BY and GROUP BY take an expression only by its alias there.
class SelectList {
public:
    explicit SelectList(std::string first = {}) : sql(std::move(first)) {}

    std::string add(std::string_view expression) {
        std::string name = "jp_key" + std::to_string(expressions_.size());
        append(separated(sql, ","), expression, " AS ", name);
        expressions_.emplace_back(expression);
        return name;
    }

    std::string alias(std::string_view expression) {
        const auto known = std::ranges::find(expressions_, expression);
        return known == expressions_.end()
                   ? add(expression)
                   : "jp_key" + std::to_string(known - expressions_.begin());
    }

    std::string sql;

private:
    std::vector<std::string> expressions_;
};

bool is_field(const Key& key) {
    return key.location && key.location->shape != Shape::list &&
           (key.kind == Term::Kind::path || key.kind == Term::Kind::group_key);
}

std::string value_of(const Key& key, const Plan& plan) {
    if (plan.is_evaluated_here && key.is_of_group()) {
        // It keeps the column for the value that the client has found.
        return "0";
    }
    if (key.location) {
        const Location& location = *key.location;
        const char* const aggregate = key.kind == Term::Kind::sum       ? "SUM("
                                      : key.kind == Term::Kind::min     ? "MIN("
                                      : key.kind == Term::Kind::max     ? "MAX("
                                      : key.kind == Term::Kind::average ? "AVG("
                                                                        : nullptr;
        const bool is_element = key.kind == Term::Kind::group_key && location.shape == Shape::list;
        return aggregate != nullptr ? concat(aggregate, location.as_number(), ")")
               : is_element         ? "GROUPBY()"
                                    : as_stored(location);
    }
    if (key.kind == Term::Kind::count) {
        const Location* const group = plan.group();
        return group != nullptr && plan.is_json_list(*group) ? distinct_documents : "COUNT(*)";
    }
    return key.sql;
}

/// The keys of ORDER BY. Some only settle what the server would get wrong or leave open, and are
/// added while it has room for them.
class Ordering {
public:
    Ordering(const Plan& plan, SelectList& list) noexcept : plan_(plan), list_(list) {}

    std::string write(const std::vector<Clauses::SortKey>& keys) {
        room_ = most_sort_keys - std::min(keys.size(), most_sort_keys);
        for (const auto& [key, order] : keys) {
            add(*key, order == Order::ascending ? " ASC" : " DESC");
        }
        // Sphinx does this by itself.
        if (plan_.dialect == Dialect::manticore) {
            if (keys.empty() && !plan_.clauses.matches.empty() && take_room()) {
                put("WEIGHT()", " DESC");
            }
            if (!has_id_ && take_room()) {
                add_id(" ASC");
            }
        }
        return std::move(sql_);
    }

private:
    void add(const Key& key, const char* direction) {
        if (!is_field(key)) {
            put(key.kind == Term::Kind::weight ? key.sql : list_.alias(value_of(key, plan_)),
                direction);
            return;
        }
        const Location& location = *key.location;
        if (location.column->is_id()) {
            add_id(direction);
        } else if (location.place == Place::column) {
            put(location.column->quoted, direction);
        } else {
            // The server would sort a missing value as 0, or as the empty text.
            if (location.may_be_missing && take_room()) {
                put(list_.alias(concat("(NOT ", location.is_missing(), ")")), direction);
            }
            put(list_.alias(location.shape == Shape::text ? as_stored(location)
                                                          : location.as_number()),
                direction);
        }
    }

    void add_id(const char* direction) {
        // Manticore sorts the ids from 2^63 up as negative numbers.
        if (plan_.dialect == Dialect::manticore && take_room()) {
            put(list_.alias("(id<0)"), direction);
        }
        put("id", direction);
        has_id_ = true;
    }

    bool take_room() noexcept { return std::exchange(room_, room_ > 0 ? room_ - 1 : 0) > 0; }

    void put(std::string_view key, const char* direction) {
        append(separated(sql_, ","), key, direction);
    }

    const Plan& plan_;
    SelectList& list_;
    std::string sql_;
    std::size_t room_ = 0;
    bool has_id_ = false;
};

/// What follows GROUP BY. Left to itself, the server would group JSON integers by their low 32
/// bits, put `true` with `false`, and keep -0.0 from 0.0.
std::string group_keys(const Location& location, bool by_spelling, SelectList& list) {
    const bool is_real = location.shape == Shape::real;
    if (location.place == Place::column) {
        return is_real ? list.alias(location.sql + "+0.0") : location.column->quoted;
    }
    if (location.shape == Shape::text || location.shape == Shape::list) {
        return location.sql;
    }
    if (is_real && by_spelling) {
        return concat(location.sql, ",", list.alias(concat("BIGINT(", location.sql, ")")));
    }
    const std::string keys = list.alias(location.as_number() + (is_real ? "+0.0" : ""));
    return location.may_be_missing ? concat(keys, ",", list.alias(location.is_missing())) : keys;
}

/// Without these, Manticore estimates counts once there are many groups or documents.
std::string exact_counts(const Plan& plan) {
    return plan.dialect == Dialect::manticore
               ? ",accurate_aggregation=1,distinct_precision_threshold=0"
               : "";
}

/// An empty JSON list would make a group of its own, which an empty multi-value does not.
std::string has_elements(const Plan& plan, const Location& location, SelectList& list) {
    if (!plan.is_json_list(location)) {
        return {};
    }
    list.sql += ",BIGINT(id) AS jp_document";
    return concat("(LENGTH(", location.sql, ")>0)");
}

/// Null unless the key gives the value of a field as it is stored.
const Location* stored_place(const Key& key) {
    return key.kind == Term::Kind::path || key.kind == Term::Kind::group_key ? &key.place()
                                                                             : nullptr;
}

Reading::Target target_of(const codec::Field& field, const Key& key, bool is_id) {
    Reading::Target target{&field, std::string(key_of(field)), Place::column, is_id};
    if (const Location* const location = stored_place(key)) {
        const bool is_element = location->shape == Shape::list && key.kind == Term::Kind::group_key;
        target.place = is_element ? Place::in_json : location->place;
        target.is_id = is_id || location->column->is_id();
    }
    if (key.location) {
        const Location& location = *key.location;
        target.source_type =
            key.kind == Term::Kind::path ? location.read_type : location.counted_type();
        target.has_secret_source = location.is_secret;
    }
    return target;
}

/// After the items' columns come those that tell which documents take a default.
void add_defaults(Reading& reading, SelectList& list, const Clauses& clauses) {
    std::size_t column = std::max(reading.targets.size(), reading.id_column + 1);
    for (const auto& [field, key] : clauses.projected) {
        const Location* const location = stored_place(*key);
        for (std::size_t i = 0; location != nullptr && i < location->fallbacks.size(); ++i) {
            list.add(location->fallbacks[i].when);
            std::ranges::find(reading.targets, field, &Reading::Target::field)
                ->defaults.emplace_back(column++, printed(location->fallbacks[i].value));
        }
    }
}

std::shared_ptr<const Reading> reading_into(SelectList& list, const Plan& plan) {
    const Clauses& clauses = plan.clauses;
    const Model& document = *clauses.model;
    const codec::Node& record = read_record(*clauses.item);
    if (clauses.item == document.descriptor && clauses.projected.empty()) {
        list.sql = document.reading->select_list;
        return document.reading;
    }
    auto reading = std::make_shared<Reading>(&record);
    std::optional<std::size_t> id_column;
    for (const codec::Field& field : row_fields(record)) {
        if (is_computed(field)) {
            continue;
        }
        const auto given = std::ranges::find(clauses.projected, &field, &Clauses::Projected::field);
        const Column* const column = document.find(key_of(field));
        const bool is_id = column != nullptr && column->is_id();
        if (given != clauses.projected.end()) {
            list.add(value_of(*given->value, plan));
            reading->targets.push_back(target_of(field, *given->value, is_id));
        } else if (column != nullptr && column->is_selected) {
            id_column = is_id ? reading->targets.size() : id_column;
            separated(list.sql, ",") += column->quoted;
            reading->targets.push_back(
                {&field, column->name, Place::column, is_id,
                 column->read_field == nullptr ? nullptr : column->read_field->node,
                 column->field->is_secret});
        } else if (clauses.item != document.descriptor) {
            fail_usage(concat(document.type_name, " has no attribute for the projected member ",
                              key_of(field), ": give it a value by with()"));
        }
    }
    reading->id_column = id_column.value_or(reading->targets.size());
    if (!id_column) {
        separated(list.sql, ",") += "id";
    }
    add_defaults(*reading, list, clauses);
    reading->select_list = list.sql;
    return reading;
}

std::string nearest_of(const Clauses& clauses) {
    if (clauses.nearest.empty()) {
        return {};
    }
    const std::size_t most = INT32_MAX;
    const std::size_t count = std::min(
        std::min(clauses.offset, most) + std::min(clauses.limit.value_or(most), most), most);
    return concat("KNN(", clauses.nearest_column, ",",
                  std::to_string(std::max<std::size_t>(count, 1)), ",", clauses.nearest, ")");
}

Select select_of(const Plan& plan, SelectList list, bool is_ordered) {
    const Clauses& clauses = plan.clauses;
    const Location* const group = plan.group();
    std::string rest;
    std::string also;
    if (group != nullptr) {
        also = has_elements(plan, *group, list);
        append(rest, " GROUP BY ", group_keys(*group, false, list));
    }
    const auto add_order = [&](std::string_view words, const std::vector<Clauses::SortKey>& keys) {
        if (const std::string order = Ordering(plan, list).write(keys); !order.empty()) {
            append(rest, words, order);
        }
    };
    if (is_ordered && group != nullptr) {
        add_order(" WITHIN GROUP ORDER BY ", clauses.order_in_group);
    }
    if (is_ordered && clauses.nearest.empty()) {
        add_order(" ORDER BY ", clauses.order);
    }
    return {plan.finished(plan.head(list.sql, also, {"", nearest_of(clauses)}).append(rest)),
            group != nullptr ? exact_counts(plan) : "",
            Window(clauses.offset, clauses.limit, group != nullptr)};
}

} // namespace

// Manticore's parser trips over an expression that starts with a backtick.
std::string as_stored(const Location& location) {
    const bool is_quoted = location.place == Place::in_json && location.sql.starts_with('`');
    return is_quoted ? concat("(", location.sql, ")") : location.sql;
}

bool can_sort_by(const Plan& plan, const std::vector<Clauses::SortKey>& keys) {
    std::size_t needed = keys.size();
    for (const auto& [key, order] : keys) {
        const bool has_two_parts =
            is_field(*key) && (key->place().may_be_missing || (key->place().column->is_id() &&
                                                               plan.dialect == Dialect::manticore));
        needed += has_two_parts ? 1 : 0;
    }
    return needed <= most_sort_keys;
}

std::string sorted_select(const Plan& plan, std::string list) {
    SelectList with_keys(std::move(list));
    const std::string order = Ordering(plan, with_keys).write(plan.clauses.order);
    return plan.finished(
        concat(plan.head(with_keys.sql), order.empty() ? "" : " ORDER BY ", order));
}

ItemSelect select_items(const Plan& plan) {
    SelectList list;
    std::shared_ptr<const Reading> reading = reading_into(list, plan);
    Select select = select_of(plan, std::move(list), true);
    select.options += ranking_options(plan.clauses);
    return {std::move(select), std::move(reading)};
}

Select select_count(const Plan& plan) {
    Select select = select_of(plan, SelectList("id"), false);
    select.options += unranked;
    select.window = Window(0, 1, plan.clauses.group != nullptr);
    return select;
}

Select select_ungrouped_count(const Plan& plan) {
    return {plan.finished(plan.head("id")), unranked, Window(0, 1, false)};
}

// A grouped SELECT and not FACET, which shares the items' `max_matches`, does not tell whether it
// was cut, and fails on a distributed index if the query has an alias.
Select select_facet(const Plan& plan, const Location& location, std::optional<std::size_t> limit) {
    const bool is_number = location.shape != Shape::text && location.shape != Shape::list;
    const bool is_stored = location.place == Place::column && location.shape != Shape::list;
    SelectList list(concat(is_stored   ? location.column->quoted
                           : is_number ? as_stored(location) + " AS jp_value"
                                       : "GROUPBY() AS jp_value",
                           ",", plan.is_json_list(location) ? distinct_documents : "COUNT(*)",
                           " AS jp_count"));
    std::string also = has_elements(plan, location, list);
    if (also.empty() && location.place == Place::in_json) {
        also = concat("(NOT ", location.is_missing(), ")");
    }
    const std::string keys = group_keys(location, true, list);
    return {plan.finished(
                concat(plan.head(list.sql, also), " GROUP BY ", keys, " ORDER BY jp_count DESC")),
            unranked + exact_counts(plan), Window(0, limit, true), limit.has_value()};
}

std::shared_ptr<const Reading> reading_of(const Plan& plan) {
    SelectList list;
    return reading_into(list, plan);
}

std::string ranking_options(const Clauses& clauses) {
    return clauses.weights.empty()
               ? clauses.ranker
               : concat(clauses.ranker, ",field_weights=(", clauses.weights, ")");
}

} // namespace jsonplug::search::detail
