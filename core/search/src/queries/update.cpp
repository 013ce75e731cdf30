#include "queries/update.hpp"

#include "queries/planning.hpp"
#include "queries/select.hpp"
#include "queries/writing.hpp"

#include <cmath>

namespace jsonplug::search::detail {

namespace {

/// A JSON number keeps the type that it was saved with, and a new real passes through a float.
std::string json_number(const Location& location, const Cell& cell) {
    const Shape shape = location.shape == Shape::unknown ? Shape::integer : location.shape;
    if (cell.is_null || cell.shape != shape || (shape != Shape::integer && shape != Shape::real)) {
        refuse("update can set a JSON integer to an integer, and a real to a real; save the "
               "document for anything else");
    }
    if (location.sql != lower_case(location.sql)) {
        refuse("update reads keys as lower case, and would change another one; save the document");
    }
    if (shape == Shape::integer) {
        if (cell.integer < INT32_MIN || cell.integer > INT32_MAX) {
            refuse("the saved number may have only 32 bits; save the document");
        }
        return integer_literal(cell.integer);
    }
    std::string literal = real_literal(cell.real);
    if (std::abs(cell.real) >= 0x1p63) {
        refuse("update cannot set a number of this size; save the document");
    }
    try {
        check_float(cell.real,
                    {location.column->tolerance.accepts_rounding, location.holds_floats()});
    } catch (const SearchError&) {
        refuse("update would round the number to a float; save the document to keep it");
    }
    return literal;
}

void append_assignment(std::string& sql, NewValue value, const Attribute& attribute) {
    using Kind = Attribute::Kind;
    const Location& location = value.location;
    const bool wants_real = attribute.kind == Kind::real || location.shape == Shape::real;
    if (wants_real && value.cell.shape == Shape::integer) {
        value.cell.shape = Shape::real;
        value.cell.real = static_cast<double>(value.cell.integer);
        if (Wide(value.cell.real) != value.cell.integer &&
            !location.column->tolerance.accepts_rounding) {
            refuse("the integer has more digits than a real keeps");
        }
    }
    if (location.place == Place::in_json && attribute.kind == Kind::json) {
        append(sql, location.sql, "=", json_number(location, value.cell));
    } else if (location.place == Place::column && !location.column->is_id() &&
               !attribute.is_filled_by_server() &&
               (attribute.kind == Kind::integer || attribute.kind == Kind::real ||
                attribute.kind == Kind::multi_value || attribute.kind == Kind::float_vector)) {
        append(sql, location.column->quoted, "=");
        attribute.append_literal(sql, value.cell, location.column->tolerance);
    } else {
        refuse("update changes only numbers and multi-values, and not the id or a length; save the "
               "document");
    }
}

[[noreturn]] void rethrow_for(const NewValue& value, std::string_view detail = {}) {
    rethrow_for_column(SearchErrorCode::refused_value,
                       concat("cannot set ", value.location.sql, detail),
                       value.location.column->name, value.location.is_secret);
}

std::string assignments_of(const Plan& plan, const std::vector<NewValue>& values,
                           const JsonObjectSerializer& serializer) {
    std::string assignments;
    for (const NewValue& value : values) {
        const Location& location = value.location;
        const Attribute* const attribute = plan.attribute_of(location);
        if (attribute == nullptr) {
            fail_usage(
                concat("the index ", plan.clauses.index, " has no column ", location.column->name));
        }
        try {
            if (location.type != nullptr && location.type->is_constant) {
                refuse("it is a constant");
            }
            append_assignment(separated(assignments, ","), value, *attribute);
            if (location.shape != Shape::unknown && location.read_type != nullptr) {
                check_readable(*location.read_type, value.cell, location.place, serializer);
            }
        } catch (...) {
            rethrow_for(value);
        }
    }
    return assignments;
}

/// Returns whether the document has the place, and throws if the server would store another value
/// there. From `column` on, the row has the place's value, its length and whether it is missing.
bool can_take(const NewValue& value, const Row& row, std::size_t column) {
    const std::string_view stored = row.text(column);
    if (row.is_null(column)) {
        if (row.text(column + 2) == "0") {
            refuse("its JSON leaves the member out, and update adds no key; save the document");
        }
        return false;
    }
    if (row.text(column + 1) != "1" || !printed_number(stored)) {
        refuse(concat("it holds ", described(stored),
                      " there, which is no number; save the document"));
    }
    const double real = value.cell.real;
    if (stored.find('.') == std::string_view::npos &&
        (std::trunc(real) != real || real < INT32_MIN || real > INT32_MAX)) {
        refuse("it holds an integer there, and the server would cut the number to fit; save the "
               "document");
    }
    return true;
}

/// A document that lacks one place is left alone, or the server would make the other changes.
bool can_take_all(const std::vector<NewValue>& values, const Row& row) {
    bool has_all = true;
    for (std::size_t i = 0; i < values.size(); ++i) {
        try {
            has_all = can_take(values[i], row, 1 + 3 * i) && has_all;
        } catch (...) {
            rethrow_for(values[i], " in document " + std::to_string(read_id(row, 0)));
        }
    }
    return has_all;
}

/// Looks at every match before any is changed.
Task find_changeable(SessionState& session, const Plan& plan, std::vector<NewValue> values,
                     std::vector<std::uint64_t>& ids) {
    std::erase_if(values,
                  [](const NewValue& value) { return value.location.place == Place::column; });
    std::string list = "id";
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Location& location = values[i].location;
        const std::string number = std::to_string(i);
        append(list, ",(", location.sql, ") AS jp_value", number, ",LENGTH(", location.sql,
               ") AS jp_length", number, ",", location.is_missing(), " AS jp_missing", number);
    }
    const Paging paging{.list = list, .on_row = [&](const Row& row) {
                            if (can_take_all(values, row)) {
                                ids.push_back(read_id(row, 0));
                            }
                        }};
    co_await by_pages(session, plan, paging);
}

Task update_matches(SessionState& session, Plan plan, std::vector<NewValue> values,
                    std::uint64_t& affected) {
    if (session.in_transaction()) {
        fail_usage("update cannot be part of a transaction, as a rollback would not undo it");
    }
    co_await writable_schema(session, plan.clauses.index, plan.schema);
    const std::string assignments = assignments_of(plan, values, session.serializer());
    plan.changes_documents = true;
    co_await prepare(session, plan);
    std::vector<std::uint64_t> ids;
    co_await find_changeable(session, plan, values, ids);
    co_await check_effects(session, plan, values, ids);
    const std::vector<std::string> statements = statements_by_id(
        session, plan.finished(concat("UPDATE ", plan.clauses.written_index, " SET ", assignments)),
        ids);
    const RowHandler no_rows;
    Reply reply;
    for (const std::string& statement : statements) {
        co_await session.round_trip(statement, no_rows, reply, OnWarning::go_on);
    }
    for (const std::string& warning : reply.warnings) {
        // Manticore says this of an update that has worked. Queries only get slower by it.
        if (!warning.starts_with("secondary index disabled")) {
            throw SearchError(SearchErrorCode::warning, warning);
        }
    }
    affected = reply.affected_rows;
}

} // namespace

Job QueryParts::update(std::span<const Change> changes, std::uint64_t& affected) const {
    require_all_matches("update");
    if (changes.empty()) {
        fail_usage("update needs something to set");
    }
    std::vector<NewValue> values;
    for (const Change& change : changes) {
        Location location(*clauses.model, change.path, session_->serializer());
        Cell cell = location.cell(change.value, session_->serializer());
        values.push_back({std::move(location), std::move(cell)});
    }
    return session_->job(update_matches(*session_, Plan(clauses), std::move(values), affected));
}

} // namespace jsonplug::search::detail
