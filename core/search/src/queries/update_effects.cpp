#include "queries/update.hpp"

#include "mapping/kept_row.hpp"
#include "queries/select.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

bool is_in_json(const NewValue& value) {
    return value.location.place == Place::in_json;
}

/// Null if the JSON lacks the place.
Value* follow(Value& json, std::span<const Step> route) {
    Value* at = &json;
    for (const Step& step : route) {
        const bool is_key = step.kind == Step::Kind::key;
        if (is_key ? !at->contains(step.key) : !at->is_array() || step.number >= at->size()) {
            return nullptr;
        }
        at = is_key ? &at->at(step.key) : &at->at(step.number);
    }
    return at;
}

class Rehearsal {
public:
    Rehearsal(const Model& model, std::span<const NewValue> values,
              const JsonObjectSerializer& serializer) noexcept
        : model_(model), values_(values), serializer_(serializer) {}

    void check(const Row& stored) const {
        std::vector<Cell> before;
        try {
            before = model_.rebuilt_cells(stored, serializer_);
        } catch (const SearchError&) {
            if (model_.has_computed_column) {
                throw;
            }
            // It is past reading as it is, and this update may be what mends it.
            return;
        }
        KeptRow changed(stored);
        for (const NewValue& value : values_) {
            apply(value, changed);
        }
        const std::vector<Cell> after = model_.rebuilt_cells(changed.row(), serializer_);
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (const Column& column = model_.columns[i];
                !is_as_stored(column, before[i], after[i])) {
                refuse("what is computed from the new value would be out of date",
                       "/" + column.name);
            }
        }
    }

private:
    void apply(const NewValue& value, KeptRow& row) const {
        const auto& targets = model_.reading->targets;
        const auto target =
            std::ranges::find(targets, value.location.column->name, &Reading::Target::column);
        if (target == targets.end()) {
            return;
        }
        auto& text = row.cells[static_cast<std::size_t>(target - targets.begin())];
        if (!is_in_json(value)) {
            text = printed(value.cell);
            return;
        }
        Value json = Value::parse(text.value_or("null"));
        if (Value* const place = follow(json, value.location.route)) {
            *place = Value::parse(printed(value.cell));
            text = json.dump();
        }
    }

    /// Whether `save` would write to the column what it holds after the update.
    bool is_as_stored(const Column& column, const Cell& before, const Cell& after) const {
        const auto given = std::ranges::find(
            values_, &column, [](const NewValue& value) { return value.location.column; });
        if (given == values_.end()) {
            return !is_computed(*column.field) || before == after;
        }
        if (is_in_json(*given)) {
            return without_new_values(column, before) == without_new_values(column, after);
        }
        return !is_computed(*column.field) ||
               Value::parse(printed(given->cell)) == Value::parse(printed(after));
    }

    Value without_new_values(const Column& column, const Cell& cell) const {
        Value json = cell.is_null ? Value() : Value::parse(cell.text);
        for (const NewValue& value : values_) {
            const std::span<const Step> route = value.location.route;
            if (value.location.column != &column || route.empty()) {
                continue;
            }
            // A key is erased, since a rule may leave it out for one of the two values.
            if (Value* const outer = follow(json, route.first(route.size() - 1));
                outer != nullptr && outer->is_object()) {
                outer->object().erase(route.back().key);
            } else if (Value* const element = follow(json, route)) {
                *element = nullptr;
            }
        }
        return json;
    }

    const Model& model_;
    std::span<const NewValue> values_;
    const JsonObjectSerializer& serializer_;
};

bool can_be_read(const Plan& plan) {
    const Model& model = *plan.clauses.model;
    return model.reading != nullptr &&
           std::ranges::all_of(model.columns, [&](const Column& column) {
               const Attribute* const attribute = plan.schema->find(column.name);
               return !column.is_selected ||
                      (attribute != nullptr && (attribute->kind != Attribute::Kind::full_text ||
                                                plan.dialect == Dialect::manticore));
           });
}

} // namespace

Task check_effects(SessionState& session, const Plan& plan, std::span<const NewValue> values,
                   std::span<const std::uint64_t> ids) {
    const Model& model = *plan.clauses.model;
    const bool is_readable = can_be_read(plan);
    if (model.has_computed_column && (!is_readable || model.is_made_by_constructor)) {
        fail_usage(concat("update cannot tell whether the computed columns of ", model.type_name,
                          " stay right, as it cannot rebuild one member by member: save the ",
                          "documents"));
    }
    if (ids.empty() || !is_readable ||
        !(model.has_computed_column || model.has_check ||
          std::ranges::any_of(values, is_in_json))) {
        co_return;
    }
    const Rehearsal rehearsal(model, values, session.serializer());
    const RowHandler rehearse = [&](const Row& row) {
        const std::uint64_t id = read_id(row, model.reading->id_column);
        const auto fail = [&](const auto& error) {
            refuse(concat("cannot update document ", std::to_string(id), ": ", error.reason,
                          "; save the document"),
                   error.path);
        };
        try {
            if (std::ranges::binary_search(ids, id)) {
                rehearsal.check(row);
            }
        } catch (const SearchError& error) {
            fail(error);
        } catch (const Error& error) {
            fail(error);
        }
    };
    const Paging paging{.list = model.reading->select_list,
                        .id_column = model.reading->id_column,
                        .on_row = rehearse};
    co_await by_pages(session, plan, paging);
}

} // namespace jsonplug::search::detail
