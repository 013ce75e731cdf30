#include "mapping/json_attribute.hpp"
#include "queries/select.hpp"

#include <jsonplug/search/session.hpp>

#include <algorithm>
#include <cmath>

namespace jsonplug::search {
namespace detail {
namespace {

/// The server's default for `max_filter_values` is 4096.
constexpr std::size_t ids_in_a_statement = 4000;

/// Why the index cannot take the columns; empty if it can.
using SchemaCheck = std::function<std::string(const Schema&)>;

Task checked_schema(SessionState& session, const std::string& index, const SchemaCheck& check,
                    Schema& schema) {
    co_await session.describe(index, false, schema);
    if (!check(schema).empty()) {
        // ALTER may have changed it since.
        co_await session.describe(index, true, schema);
    }
    if (schema.is_distributed) {
        fail_usage(index + " is a distributed index: write to the real-time index behind it");
    }
    if (const std::string problem = check(schema); !problem.empty()) {
        fail_usage(concat("the index ", index, " ", problem));
    }
}

std::string mismatch(const Model& model, const Schema& schema) {
    for (const Column& column : model.columns) {
        if (schema.find(column.name) == nullptr) {
            return concat("has no column ", column.name, " for a member of ", model.type_name);
        }
    }
    for (const Attribute& attribute : schema.attributes) {
        if (!model.resets_other_columns &&
            std::ranges::find(model.columns, attribute.name, &Column::name) ==
                model.columns.end()) {
            return concat("has a column ", attribute.name, " that saving a ", model.type_name,
                          " would reset: add the member, or map it with reset_other_columns()");
        }
    }
    return {};
}

std::string saving_context(const Cell& id) {
    return "cannot save document " + integer_literal(id.integer);
}

void add_cells(std::vector<Cell>& cells, const Model& model, const void* document,
               const JsonObjectSerializer& serializer) {
    const auto cell_of = [&](const Column& column) {
        const void* const member = static_cast<const std::byte*>(document) + column.field->offset;
        return to_cell(*column.field->type, member, Place::column, serializer);
    };
    for (const Column& column : model.columns) {
        try {
            cells.push_back(cell_of(column));
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value,
                               column.is_id()
                                   ? "cannot save a document"
                                   : saving_context(cell_of(model.columns[model.id_column])),
                               column.name);
        }
    }
}

std::string row_values(const Model& model, std::span<const Attribute* const> attributes,
                       std::span<const Cell> row) {
    std::string values = "(";
    for (std::size_t i = 0; i < row.size(); ++i) {
        try {
            attributes[i]->append_literal(values, row[i]);
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value, saving_context(row[model.id_column]),
                               attributes[i]->name);
        }
        values += i + 1 < row.size() ? ',' : ')';
    }
    return values;
}

std::vector<std::string> replace_statements(const Model& model, const std::string& index,
                                            const Schema& schema, std::span<const Cell> cells,
                                            std::size_t most_bytes) {
    std::string names;
    std::vector<const Attribute*> attributes;
    for (const Column& column : model.columns) {
        separated(names, ",") += column.quoted;
        attributes.push_back(schema.find(column.name));
    }
    const std::string head = concat("REPLACE INTO ", index, " (", names, ") VALUES ");
    std::vector<std::string> statements;
    for (; !cells.empty(); cells = cells.subspan(attributes.size())) {
        const std::string values = row_values(model, attributes, cells.first(attributes.size()));
        if (head.size() + values.size() >= most_bytes) {
            refuse(concat(saving_context(cells[model.id_column]), ": it takes ",
                          std::to_string(values.size()), " bytes, and max_statement_bytes is ",
                          std::to_string(most_bytes)));
        }
        if (statements.empty() || statements.back().size() + 1 + values.size() >= most_bytes) {
            statements.push_back(head + values);
        } else {
            append(statements.back(), ",", values);
        }
    }
    return statements;
}

/// `head WHERE id IN (...)`, as many times as the ids need.
std::vector<std::string> statements_by_id(std::string_view head, std::span<const std::uint64_t> ids,
                                          std::size_t most_bytes) {
    constexpr std::size_t room_for_an_id = 24;
    std::vector<std::string> statements;
    while (!ids.empty()) {
        std::string sql = concat(head, " WHERE id IN (");
        std::size_t taken = 0;
        do {
            append(sql, std::to_string(ids[taken++]), ",");
        } while (taken < std::min(ids.size(), ids_in_a_statement) &&
                 sql.size() + room_for_an_id < most_bytes);
        sql.back() = ')';
        statements.push_back(std::move(sql));
        ids = ids.subspan(taken);
    }
    return statements;
}

/// A query leaves full-text-only members empty, so saving what it found would erase their text.
Task refuse_erasing(SessionState& session, const Model& model, const std::string& index,
                    std::span<const Cell> cells, std::size_t column) {
    std::vector<std::uint64_t> ids;
    for (; !cells.empty(); cells = cells.subspan(model.columns.size())) {
        if (cells[column].is_null ||
            (cells[column].shape == Shape::text && cells[column].text.empty())) {
            ids.push_back(static_cast<std::uint64_t>(cells[model.id_column].integer));
        }
    }
    std::string existing;
    const RowHandler note = [&](const Row& row) { existing = row.text(0); };
    const std::vector<std::string> selects = statements_by_id(
        "SELECT id FROM " + index, ids, session.store().options.max_statement_bytes);
    Reply reply;
    for (const std::string& select : selects) {
        co_await session.round_trip(select, note, reply);
    }
    if (!existing.empty()) {
        refuse(concat("cannot save document ", existing,
                      ": its full-text-only member is empty, as a query leaves it, and would erase "
                      "the indexed text: fill it in, use update(), or map the type with "
                      "reset_other_columns()"),
               "/" + model.columns[column].name);
    }
}

Task save(SessionState& session, const Model& model, std::string index, std::vector<Cell> cells) {
    if (cells.empty()) {
        co_return;
    }
    Schema schema;
    const SchemaCheck check = [&](const Schema& found) { return mismatch(model, found); };
    co_await checked_schema(session, index, check, schema);
    const std::vector<std::string> statements = replace_statements(
        model, index, schema, cells, session.store().options.max_statement_bytes);
    for (std::size_t i = 0; i < model.columns.size() && !model.resets_other_columns; ++i) {
        if (!model.columns[i].is_selected && !is_computed(*model.columns[i].field)) {
            co_await refuse_erasing(session, model, index, cells, i);
        }
    }
    if (session.in_transaction()) {
        for (std::size_t i = model.id_column; i < cells.size(); i += model.columns.size()) {
            session.saved_in_transaction.insert(static_cast<std::uint64_t>(cells[i].integer));
        }
    }
    cells = std::vector<Cell>();
    co_await session.all_or_none(statements);
}

Task delete_ids(SessionState& session, const std::string& index,
                std::span<const std::uint64_t> ids) {
    for (const std::uint64_t id : ids) {
        if (session.in_transaction() && session.saved_in_transaction.contains(id)) {
            fail_usage(concat("this transaction has saved document ", std::to_string(id),
                              ", and the server would keep it: commit before removing it"));
        }
    }
    const std::vector<std::string> statements =
        statements_by_id("DELETE FROM " + index, ids, session.store().options.max_statement_bytes);
    co_await session.all_or_none(statements);
}

Task require_real_time(SessionState& session, const std::string& index) {
    Schema schema;
    const SchemaCheck any = [](const Schema&) { return std::string(); };
    co_await checked_schema(session, index, any, schema);
}

/// In SphinxQL only SELECT takes every condition, so changes go by the ids that it finds.
Task remove_matches(SessionState& session, Clauses clauses, std::uint64_t& affected) {
    co_await require_real_time(session, clauses.index);
    std::vector<std::uint64_t> ids;
    co_await matching_ids(session, clauses, ids);
    co_await delete_ids(session, clauses.index, ids);
    affected = ids.size();
}

Task remove_ids(SessionState& session, std::string index, std::vector<std::uint64_t> ids,
                std::uint64_t& affected) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    co_await require_real_time(session, index);
    // Inside a transaction, DELETE always answers 0.
    const std::vector<std::string> counts = statements_by_id(
        "SELECT COUNT(*) FROM " + index, ids, session.store().options.max_statement_bytes);
    const RowHandler add = [&](const Row& row) { affected += row.uint64(0); };
    Reply reply;
    for (const std::string& count : counts) {
        co_await session.round_trip(count, add, reply);
    }
    co_await delete_ids(session, index, ids);
}

struct NewValue {
    Location location;
    Cell cell;
};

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
    check_survives_rounding(cell.real);
    if (std::abs(cell.real) >= 0x1p63 ||
        std::abs(static_cast<float>(cell.real) - cell.real) >= 5e-7) {
        refuse(concat("update would round ", literal, " to a float; save the document to keep it"));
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
    }
    if (location.place == Place::in_json && attribute.kind == Kind::json) {
        append(sql, location.sql, "=", json_number(location, value.cell));
    } else if (location.place == Place::column && !location.column->is_id() &&
               (attribute.kind == Kind::integer || attribute.kind == Kind::real ||
                attribute.kind == Kind::multi_value)) {
        append(sql, location.column->quoted, "=");
        attribute.append_literal(sql, value.cell);
    } else {
        refuse("update changes only numbers and multi-values, and not the id; save the document");
    }
}

Task update_matches(SessionState& session, Clauses clauses, std::vector<NewValue> values,
                    std::uint64_t& affected) {
    if (session.in_transaction()) {
        fail_usage("update cannot be part of a transaction, as a rollback would not undo it");
    }
    const SchemaCheck check = [&](const Schema& found) {
        for (const NewValue& value : values) {
            if (found.find(value.location.column->name) == nullptr) {
                return "has no column " + value.location.column->name;
            }
        }
        return std::string();
    };
    Schema schema;
    co_await checked_schema(session, clauses.index, check, schema);
    std::string assignments;
    for (const NewValue& value : values) {
        const std::string& column = value.location.column->name;
        try {
            append_assignment(separated(assignments, ","), value, *schema.find(column));
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value, "cannot set " + value.location.sql,
                               column);
        }
        if (value.location.place == Place::in_json) {
            // The server would make the other changes, and count the document as changed.
            append(separated(clauses.filters, " AND "), value.location.sql, " IS NOT NULL");
        }
    }
    std::vector<std::uint64_t> ids;
    co_await matching_ids(session, clauses, ids);
    const std::vector<std::string> statements =
        statements_by_id(concat("UPDATE ", clauses.index, " SET ", assignments), ids,
                         session.store().options.max_statement_bytes);
    Reply reply;
    for (const std::string& statement : statements) {
        co_await session.command(statement, reply);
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
        Location location = document_->locate(change.path);
        Cell cell = location.cell(change.value, session_->serializer());
        values.push_back({std::move(location), std::move(cell)});
    }
    return session_->job(update_matches(*session_, clauses, std::move(values), affected));
}

Job QueryParts::remove(std::uint64_t& affected) const {
    require_all_matches("remove");
    return session_->job(remove_matches(*session_, clauses, affected));
}

} // namespace detail

detail::Operation<void> Session::saving(const detail::DocumentType& type, std::string_view index,
                                        const Documents& documents) const {
    const detail::Model& model = state_->store().models.of(type);
    std::vector<detail::Cell> cells;
    documents([&](const void* document) {
        detail::add_cells(cells, model, document, state_->serializer());
    });
    return {state_->job(detail::save(*state_, model, model.index_or(index), std::move(cells)))};
}

detail::Operation<std::uint64_t> Session::removing(const detail::DocumentType& type,
                                                   std::span<const std::uint64_t> ids,
                                                   std::string_view index) const {
    detail::Operation<std::uint64_t> operation;
    operation.job =
        state_->job(detail::remove_ids(*state_, state_->store().models.of(type).index_or(index),
                                       {ids.begin(), ids.end()}, *operation.result));
    return operation;
}

} // namespace jsonplug::search
