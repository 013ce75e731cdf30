#include "mapping/json_attribute.hpp"
#include "queries/writing.hpp"

#include <jsonplug/error.hpp>
#include <jsonplug/search/session.hpp>

#include <algorithm>

namespace jsonplug::search {
namespace detail {
namespace {

/// Why the index cannot take the type's members; empty if it can.
std::string mismatch(const Model& model, const Schema& schema) {
    for (const Column& column : model.columns) {
        if (schema.find(column.name) == nullptr) {
            return concat("has no column ", column.name, " for a member of ", model.type_name);
        }
    }
    for (const Attribute& attribute : schema.attributes) {
        if (!model.resets_other_columns && !attribute.is_filled_by_server() &&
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
    const auto cell_of = [&](const Column& column) { return column.cell_in(document, serializer); };
    for (const Column& column : model.columns) {
        try {
            cells.push_back(cell_of(column));
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value,
                               column.is_id()
                                   ? "cannot save a document"
                                   : saving_context(cell_of(model.columns[model.id_column])),
                               column.name, column.field->is_secret);
        }
    }
    const auto context = [&] { return saving_context(cell_of(model.columns[model.id_column])); };
    try {
        check_document(*model.descriptor, document, serializer);
    } catch (const Error& error) {
        refuse(concat(context(), ": ", error.reason), error.path);
    } catch (const ConversionError& error) {
        refuse(concat(context(), ": ", error.what()));
    }
}

std::string row_values(const Model& model, std::span<const Attribute* const> attributes,
                       std::span<const Cell> row) {
    std::string values = "(";
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (attributes[i]->is_filled_by_server()) {
            continue;
        }
        try {
            attributes[i]->append_literal(values, row[i], model.columns[i].tolerance);
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value, saving_context(row[model.id_column]),
                               attributes[i]->name, model.columns[i].field->is_secret);
        }
        values += ',';
    }
    values.back() = ')';
    return values;
}

std::vector<std::string> replace_statements(const Model& model, const std::string& index,
                                            const Schema& schema, std::span<const Cell> cells,
                                            std::size_t most_bytes) {
    std::string names;
    std::vector<const Attribute*> attributes;
    for (const Column& column : model.columns) {
        if (!attributes.emplace_back(schema.find(column.name))->is_filled_by_server()) {
            separated(names, ",") += column.quoted;
        }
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
    const RowHandler note = [&](const Row& row) { existing = std::to_string(read_id(row, 0)); };
    const std::vector<std::string> selects =
        statements_by_id(session, "SELECT id FROM " + index, ids);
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

/// Null unless a JSON attribute gets a key with a capital.
std::optional<KeySample> key_sample_of(const Model& model, const std::string& index,
                                       const Schema& schema, std::span<const Cell> cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t place = i % model.columns.size();
        const Column& column = model.columns[place];
        if (cells[i].is_null || schema.find(column.name)->kind != Attribute::Kind::json) {
            continue;
        }
        if (std::string key = key_with_capital(cells[i].text); !key.empty()) {
            return KeySample{concat("SELECT ", column.quoted, " FROM ", index, " WHERE id=",
                                    signed_literal(cells[i - place + model.id_column].integer)),
                             std::move(key)};
        }
    }
    return std::nullopt;
}

Task save(SessionState& session, const Model& model, std::string name, std::vector<Cell> cells) {
    if (cells.empty()) {
        co_return;
    }
    const std::string written_index = quoted_index(name);
    const std::string index = quoted_name(without_cluster(name));
    std::shared_ptr<const Schema> schema;
    co_await writable_schema(session, index, schema);
    if (const std::string problem = mismatch(model, *schema); !problem.empty()) {
        fail_usage(concat("the index ", index, " ", problem));
    }
    const std::vector<std::string> statements = replace_statements(
        model, written_index, *schema, cells, session.store().options.max_statement_bytes);
    for (std::size_t i = 0; i < model.columns.size() && !model.resets_other_columns; ++i) {
        if (!model.columns[i].is_selected && !is_computed(*model.columns[i].field)) {
            co_await refuse_erasing(session, model, index, cells, i);
        }
    }
    const KeyCase key_case = session.store().key_case;
    std::optional<KeySample> sample =
        key_case == KeyCase::kept ? std::nullopt : key_sample_of(model, index, *schema, cells);
    if (sample && key_case == KeyCase::lowered) {
        refuse(concat("the server has json_autoconv_keynames on, and would put the key ",
                      sample->key.substr(0, sample->key.size() - 1), " in lower case"));
    }
    if (session.in_transaction()) {
        for (std::size_t i = model.id_column; i < cells.size(); i += model.columns.size()) {
            session.saved_in_transaction.insert(static_cast<std::uint64_t>(cells[i].integer));
        }
    }
    cells = std::vector<Cell>();
    co_await session.all_or_none(statements);
    if (sample) {
        session.key_sample = std::move(sample);
    }
    if (!session.in_transaction()) {
        co_await check_keys(session);
    }
}

} // namespace
} // namespace detail

detail::Operation<void> Session::saving(const detail::DocumentType& type, std::string_view index,
                                        const Documents& documents) const {
    const detail::Model& model = state_->store().models.of(type);
    detail::require_use(*model.descriptor, detail::Use::write);
    std::vector<detail::Cell> cells;
    documents([&](const void* document) {
        detail::add_cells(cells, model, document, state_->serializer());
    });
    return {state_->job(
        detail::save(*state_, model, std::string(model.index_or(index)), std::move(cells)))};
}

} // namespace jsonplug::search
