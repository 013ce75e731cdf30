#include "queries/evaluation.hpp"

#include "mapping/kept_row.hpp"
#include "queries/inputs.hpp"
#include "queries/statements.hpp"

#include <algorithm>
#include <map>

namespace jsonplug::search::detail {

namespace {

using SortKeys = std::vector<Clauses::SortKey>;

/// Of one value over the documents of a group.
struct Total {
    void add(const Scalar& value, bool is_real) {
        if (!value.is_present) {
            return;
        }
        lowest = count == 0 ? value.number : std::min(lowest, value.number);
        highest = count++ == 0 ? value.number : std::max(highest, value.number);
        if (is_real) {
            real_sum += static_cast<double>(value.number);
        } else {
            whole_sum = whole_sum + Wide::of_whole(value.number);
        }
    }

    long double sum() const { return real_sum + static_cast<long double>(whole_sum); }

    std::uint64_t count = 0;
    long double lowest = 0;
    long double highest = 0;
    double real_sum = 0;
    Wide whole_sum;
};

/// A group, or a document of a query that has none.
struct Item {
    Entry first;
    Scalar key{};
    std::uint64_t size = 0;
    std::vector<Total> totals{};
};

class Evaluation {
public:
    Evaluation(const Plan& plan, const Clauses& asked, const StoreOptions& options)
        : inputs(plan, options), asked_(asked), order_(or_by_weight(asked.order)),
          end_(asked.offset + std::min(asked.limit.value_or(SIZE_MAX), SIZE_MAX - asked.offset)) {
        has_groups_ =
            asked.group != nullptr || std::ranges::any_of(keys_of(asked), &Key::is_of_group);
        if (has_groups_) {
            order_in_group_ = or_by_weight(asked.order_in_group);
        }
        for (const SortKeys* keys : {&order_, &order_in_group_}) {
            for (const Clauses::SortKey& sort_key : *keys) {
                need(*sort_key.key);
            }
        }
        for (const Clauses::Projected& projected : asked.projected) {
            if (has_groups_ &&
                (projected.value->is_of_group() || projected.value->kind == Term::Kind::raw)) {
                need(*projected.value);
            }
        }
        if (asked.group != nullptr) {
            need(*asked.group);
        }
    }

    /// How many of the server's first matches may be enough, if it can sort them nearly right.
    std::optional<std::size_t> wanted_documents() const {
        const bool has_default_text = std::ranges::any_of(order_, [](const auto& sort_key) {
            return sort_key.key->location && sort_key.key->location->has_default_text();
        });
        return has_groups_ || has_default_text || !asked_.limit ? std::nullopt
                                                                : std::optional(end_);
    }

    /// Whether all that come after these in the server's order come after the wanted ones in C++.
    bool are_enough(const std::vector<Entry>& sorted) const {
        const Entry& last_wanted = sorted[end_ - 1];
        for (const auto& [key, order] : order_) {
            const Scalar& a = last_wanted.values[slots_.at(key.get())];
            const Scalar& b = sorted.back().values[slots_.at(key.get())];
            if (key->location && key->location->is_double_in_json()) {
                return a.is_present != b.is_present ||
                       static_cast<float>(a.number) != static_cast<float>(b.number);
            }
            if (key->location && key->location->is_time_as_text()) {
                constexpr std::size_t up_to_seconds = 19;
                return a.collated.compare(0, up_to_seconds, b.collated, 0, up_to_seconds) != 0;
            }
            if (std::is_neq(a <=> b)) {
                break;
            }
        }
        return true;
    }

    void add(std::vector<Entry>& entries) {
        for (Entry& entry : entries) {
            if (!has_groups_) {
                items_.push_back({std::move(entry)});
            } else if (asked_.group == nullptr) {
                add_to_group({}, entry);
            } else if (const Scalar& key = entry.values[slots_.at(asked_.group.get())];
                       asked_.group->place().shape != Shape::list) {
                add_to_group(key, entry);
            } else {
                for (const Scalar& element : inputs.elements_of(asked_.group->place(), key)) {
                    add_to_group(element, entry);
                }
            }
        }
        entries.clear();
        if (items_.size() / 2 > end_) {
            sort_and_cut();
        }
    }

    Evaluated finish() {
        Evaluated evaluated;
        if (has_groups_) {
            evaluated.groups = groups_.size();
        }
        for (auto& [key, group] : groups_) {
            items_.push_back(std::move(group));
        }
        sort_and_cut();
        for (std::size_t i = asked_.offset; i < items_.size(); ++i) {
            Outcome& outcome = evaluated.items.emplace_back(Outcome{items_[i].first.id});
            for (const auto& [field, key] : asked_.projected) {
                const Scalar value = key->is_of_group() ? value_of(items_[i], *key) : Scalar();
                outcome.values.push_back(value.is_present ? std::optional(value.printed())
                                                          : std::nullopt);
            }
        }
        return evaluated;
    }

    Inputs inputs;

private:
    SortKeys or_by_weight(const SortKeys& keys) const {
        if (!keys.empty() || asked_.matches.empty()) {
            return keys;
        }
        return {
            {std::make_shared<Key>(Key{Term::Kind::weight, {}, "WEIGHT()"}), Order::descending}};
    }

    void need(const Key& key) {
        if (has_groups_ && key.kind == Term::Kind::raw) {
            fail_usage("the client must group this query itself, and cannot do so with sphinxql(): "
                       "write all its aggregates in sphinxql(), or none");
        }
        if (key.kind != Term::Kind::count && key.kind != Term::Kind::group_key &&
            !slots_.contains(&key)) {
            slots_[&key] = inputs.add(key);
        }
    }

    void add_to_group(const Scalar& key, const Entry& entry) {
        Item& group = groups_[key];
        const auto own = [&](const Entry& of) {
            return [&](const Key& wanted) -> const Scalar& {
                const auto slot = slots_.find(&wanted);
                return slot == slots_.end() ? key : of.values[slot->second];
            };
        };
        if (group.size++ == 0) {
            group = {entry, key, 1, std::vector<Total>(entry.values.size())};
        } else if (compare(order_in_group_, own(entry), own(group.first)) < 0) {
            group.first = entry;
        }
        for (const auto& [aggregate, slot] : slots_) {
            if (aggregate->is_of_group()) {
                group.totals[slot].add(entry.values[slot], aggregate->place().shape == Shape::real);
            }
        }
    }

    Scalar value_of(const Item& item, const Key& key) const {
        if (key.kind == Term::Kind::count || key.kind == Term::Kind::group_key) {
            return key.kind == Term::Kind::count ? Scalar(static_cast<long double>(item.size))
                                                 : item.key;
        }
        const std::size_t slot = slots_.at(&key);
        if (!key.is_of_group()) {
            return item.first.values[slot];
        }
        const Total& total = item.totals[slot];
        const auto count = static_cast<long double>(std::max<std::uint64_t>(total.count, 1));
        return Scalar(key.kind == Term::Kind::sum   ? total.sum()
                      : key.kind == Term::Kind::min ? total.lowest
                      : key.kind == Term::Kind::max ? total.highest
                                                    : total.sum() / count);
    }

    /// `a` and `b` give the value of a key.
    static std::partial_ordering compare(const SortKeys& keys, const auto& a, const auto& b) {
        for (const auto& [key, order] : keys) {
            if (const std::partial_ordering found = a(*key) <=> b(*key); std::is_neq(found)) {
                return order == Order::ascending ? found : 0 <=> found;
            }
        }
        return std::partial_ordering::equivalent;
    }

    void sort_and_cut() {
        const auto of = [&](const Item& item) {
            return [&](const Key& key) { return value_of(item, key); };
        };
        std::ranges::sort(items_, [&](const Item& a, const Item& b) {
            const std::partial_ordering order = compare(order_, of(a), of(b));
            return std::is_neq(order) ? order < 0
                                      : std::tie(a.first.id, a.key) < std::tie(b.first.id, b.key);
        });
        items_.resize(std::min(items_.size(), end_));
    }

    const Clauses& asked_;
    SortKeys order_;
    SortKeys order_in_group_;
    std::size_t end_;
    bool has_groups_ = false;
    std::map<const Key*, std::size_t> slots_;
    std::map<Scalar, Item> groups_;
    std::vector<Item> items_;
};

/// Tries to do with the matches that the server sorts first. Leaves `is_done` false otherwise.
Task gather_first(SessionState& session, const Plan& plan, Evaluation& evaluation,
                  std::size_t wanted, bool& is_done) {
    constexpr std::size_t most_rows = 100'000;
    std::vector<Entry> entries;
    const RowHandler read = [&](const Row& row) { entries.push_back(evaluation.inputs.read(row)); };
    for (std::size_t rows = std::min(wanted, most_rows) + 32; rows <= most_rows; rows *= 8) {
        std::string sql = sorted_select(plan, evaluation.inputs.select_list());
        Window(0, rows, false).append_limit(sql);
        sql += ranking_options(plan.clauses);
        entries.clear();
        co_await ask(session, sql, read, plan.warnings);
        if (entries.size() < rows || evaluation.are_enough(entries)) {
            evaluation.add(entries);
            is_done = true;
            co_return;
        }
    }
}

Task gather_all(SessionState& session, const Plan& plan, Evaluation& evaluation) {
    std::vector<Entry> entries;
    const Paging paging{
        .list = evaluation.inputs.select_list(),
        .options = evaluation.inputs.options(),
        .on_row = [&](const Row& row) { entries.push_back(evaluation.inputs.read(row)); },
        .after_page = [&] { evaluation.add(entries); },
        .undo_page = [&] { entries.clear(); },
        // Each page costs the server a whole search.
        .most_rows = 64'000};
    co_await by_pages(session, plan, paging);
}

Task fetch_rows(SessionState& session, const Plan& plan, const Reading& reading,
                std::span<const Outcome> outcomes, std::map<std::uint64_t, KeptRow>& rows) {
    std::string ids;
    for (const Outcome& outcome : outcomes) {
        separated(ids, ",") += signed_literal(outcome.id);
    }
    std::string sql = plan.finished(plan.head(
        reading.select_list, "", {concat("IN(id,", ids, ")"), concat("id IN (", ids, ")")}));
    Window(0, outcomes.size(), false).append_limit(sql);
    sql += ranking_options(plan.clauses);
    const RowHandler keep = [&](const Row& row) {
        rows.emplace(read_id(row, reading.id_column), row);
    };
    co_await ask(session, sql, keep, plan.warnings);
}

} // namespace

Task evaluate(SessionState& session, const Plan& plan, const Clauses& asked, Evaluated& evaluated) {
    Evaluation evaluation(plan, asked, session.store().options);
    const std::optional<std::size_t> wanted = evaluation.wanted_documents();
    bool is_done = wanted == 0U;
    if (wanted && !is_done && can_sort_by(plan, asked.order)) {
        bool has_fitted = false;
        co_await attempt(gather_first(session, plan, evaluation, *wanted, is_done), has_fitted);
    }
    if (!is_done) {
        co_await gather_all(session, plan, evaluation);
    }
    evaluated = evaluation.finish();
}

Task read_outcomes(SessionState& session, const Plan& plan, std::span<const Outcome> outcomes,
                   ItemList items) {
    const std::shared_ptr<const Reading> reading = reading_of(plan);
    const std::size_t expected = outcomes.size();
    for (std::size_t page_size = usual_page_size; !outcomes.empty();) {
        const auto page = outcomes.first(std::min(page_size, outcomes.size()));
        std::map<std::uint64_t, KeptRow> rows;
        try {
            co_await fetch_rows(session, plan, *reading, page, rows);
        } catch (const TooMuchAtOnce&) {
            if (page.size() == 1) {
                throw;
            }
            page_size = (page.size() + 3) / 4;
            continue;
        }
        for (const Outcome& outcome : page) {
            const auto found = rows.find(outcome.id);
            if (found == rows.end()) {
                // Another client has removed or changed it meanwhile.
                continue;
            }
            for (std::size_t i = 0; i < outcome.values.size(); ++i) {
                if (const auto& [field, key] = plan.clauses.projected[i]; key->is_of_group()) {
                    const auto target =
                        std::ranges::find(reading->targets, field, &Reading::Target::field);
                    found->second.cells.at(static_cast<std::size_t>(
                        target - reading->targets.begin())) = outcome.values[i];
                }
            }
            items.append(items.vector, expected, [&](void* item) {
                read_row(*reading, found->second.row(), item, session.serializer());
            });
        }
        outcomes = outcomes.subspan(page.size());
    }
}

} // namespace jsonplug::search::detail
