#include "mapping/model.hpp"

#include <jsonplug/detail/names.hpp>

#include <algorithm>

namespace jsonplug::search {
namespace detail {
namespace {

bool holds_member(const jsonplug_field& field, std::size_t offset) {
    return field.offset == offset &&
           (field.flags & (JSONPLUG_FIELD_WRITE_ONLY | JSONPLUG_FIELD_TAG)) == 0;
}

void append_key(std::string& sql, std::string_view key) {
    sql += '[';
    append_string_literal(sql, key);
    sql += ']';
}

void append_index(std::string& sql, std::size_t index) {
    if (index > INT32_MAX) {
        fail_usage("an index into a JSON array must be from 0 to 2147483647");
    }
    append(sql, "[", std::to_string(index), "]");
}

const jsonplug_type* enter_member(std::string& sql, const jsonplug_type* outer,
                                  std::size_t offset) {
    while (outer != nullptr && outer->kind == JSONPLUG_KIND_NULLABLE) {
        outer = outer->as.nullable.target;
    }
    const bool is_record = outer != nullptr && outer->kind == JSONPLUG_KIND_RECORD;
    for (std::size_t i = 0; is_record && i < outer->as.record.field_count; ++i) {
        const jsonplug_field& field = outer->as.record.fields[i];
        if (!holds_member(field, offset)) {
            continue;
        }
        if ((outer->features & JSONPLUG_FEATURE_POSITIONAL) != 0) {
            append_index(sql, i);
        } else {
            append_key(sql, key_of(field));
        }
        return field.type;
    }
    fail_usage(concat("the member that follows ", sql, " is not written to JSON as such"));
}

/// Adds one step to `sql`, and answers the type that it leads to if that is known.
const jsonplug_type* enter(std::string& sql, const jsonplug_type* outer, const Step& step) {
    if (step.kind == Step::Kind::member) {
        return enter_member(sql, outer, step.number);
    }
    const jsonplug_type* const stored = outer == nullptr ? nullptr : &stored_type(*outer);
    const std::uint32_t kind = stored == nullptr ? 0 : stored->kind;
    if (step.kind == Step::Kind::element) {
        append_index(sql, step.number);
        return kind == JSONPLUG_KIND_LIST ? stored->as.list.element : nullptr;
    }
    append_key(sql, step.key);
    return kind == JSONPLUG_KIND_MAP ? stored->as.map.value : nullptr;
}

/// The dynamic Value says nothing about what a place holds.
bool is_described(const jsonplug_type* type) {
    return type != nullptr && (stored_type(*type).features & JSONPLUG_FEATURE_DYNAMIC) == 0;
}

Column column_for(const jsonplug_field& field, const Conventions& conventions,
                  const Departures& departures, std::string_view id_name) {
    const bool computed = is_computed(field);
    const auto renamed =
        computed ? departures.columns.end() : departures.columns.find(field.offset);
    Column column{&field, lower_case(renamed != departures.columns.end()
                                         ? renamed->second
                                         : conventions.column_name(key_of(field)))};
    if (departures.id ? holds_member(field, *departures.id) : column.name == id_name) {
        column.name = "id";
    }
    column.quoted = column.is_id() ? column.name : quoted_name(column.name);
    column.bare = name_in_expression(column.name);
    column.is_selected = !computed && !departures.full_text_only.contains(field.offset);
    return column;
}

std::shared_ptr<const Reading> reading_of(const std::vector<Column>& columns) {
    auto reading = std::make_shared<Reading>();
    for (const Column& column : columns) {
        if (column.is_id()) {
            reading->id_column = reading->targets.size();
        }
        if (column.is_selected) {
            separated(reading->select_list, ",") += column.quoted;
            reading->targets.push_back({column.field, column.name, Place::column, column.is_id()});
        }
    }
    return reading;
}

} // namespace

Cell Location::cell(const Operand& operand, const JsonObjectSerializer& serializer) const {
    const jsonplug_type* const operand_type = operand.type != nullptr ? operand.type : type;
    if (operand_type == nullptr) {
        fail_usage(concat("state the type of ", sql, " with as<Type>()"));
    }
    try {
        return to_cell(*operand_type, operand.object.get(), place, serializer);
    } catch (...) {
        rethrow_for_column(SearchErrorCode::refused_value, "cannot use the value", column->name);
    }
}

void Location::require(std::initializer_list<Shape> shapes, std::string_view action) const {
    if (std::ranges::find(shapes, shape) == shapes.end()) {
        fail_usage(concat("cannot ", action, " ", sql, ", which is ", describe(shape),
                          shape == Shape::unknown ? ": state its type with as<Type>()" : ""));
    }
}

Model::Model(const DocumentType& type, const Conventions& conventions)
    : descriptor(type.descriptor),
      type_name(jsonplug::detail::short_type_name(Type(*descriptor).name())) {
    const Departures* const found = conventions.departures_of(*type.identity);
    const Departures departures = found != nullptr ? *found : Departures();
    index = departures.index.empty() ? conventions.index_name(type_name) : departures.index;
    resets_other_columns = departures.resets_other_columns;

    const std::string id_name = lower_case(conventions.id_name(type_name));
    for (const jsonplug_field& field : row_fields(*descriptor)) {
        Column column = column_for(field, conventions, departures, id_name);
        if (std::ranges::find(columns, column.name, &Column::name) != columns.end()) {
            fail_usage(concat("two members of ", type_name, " map to the column ", column.name));
        }
        columns.push_back(std::move(column));
    }
    const auto id = std::ranges::find_if(columns, &Column::is_id);
    if (id == columns.end() || !id->is_selected ||
        shape_of(*id->field->type, Place::column) != Shape::integer) {
        fail_usage(concat(type_name, " needs an integer member for the document id: name it ",
                          id_name, ", or choose one with Conventions::map"));
    }
    id_column = static_cast<std::size_t>(id - columns.begin());
    reading = reading_of(columns);
}

std::string Model::index_or(std::string_view chosen) const {
    return quoted_name(chosen.empty() ? std::string_view(index) : chosen);
}

const Column* Model::find(std::string_view key) const noexcept {
    const auto found =
        std::ranges::find(columns, key, [](const Column& column) { return key_of(*column.field); });
    return found == columns.end() ? nullptr : &*found;
}

const Column& Model::column(const Step& member) const {
    if (member.kind == Step::Kind::key) {
        if (const Column* const found = find(member.key)) {
            return *found;
        }
        fail_usage(concat(type_name, " has no member with the key ", shown(member.key)));
    }
    for (const Column& column : columns) {
        if (holds_member(*column.field, member.number)) {
            return column;
        }
    }
    fail_usage(
        concat("this member of ", type_name, " is skipped by its rules, so it has no column"));
}

Location Model::locate(const Path& path) const {
    const Column& outer = column(path.member);
    if (!outer.is_selected && !is_computed(*outer.field)) {
        fail_usage(outer.name + " is a full-text field only: use match_in");
    }
    Location location{&outer, path.inside.empty() ? Place::column : Place::in_json, outer.bare,
                      outer.field->type, Shape::unknown};
    for (const Step& step : path.inside) {
        location.type = enter(location.sql, location.type, step);
    }
    if (path.stated_type != nullptr) {
        location.type = path.stated_type;
    }
    if (is_described(location.type)) {
        location.shape = shape_of(*location.type, location.place);
    }
    return location;
}

std::span<const jsonplug_field> row_fields(const jsonplug_type& type) {
    constexpr std::uint32_t without_columns = JSONPLUG_FEATURE_POSITIONAL |
                                              JSONPLUG_FEATURE_KEEPS_UNKNOWN |
                                              JSONPLUG_FEATURE_SIBLING_TAGS;
    if (type.kind != JSONPLUG_KIND_RECORD || (type.features & without_columns) != 0) {
        fail_usage(concat(Type(type).name(),
                          " cannot be a row: that takes a struct with one named ",
                          "member for each column"));
    }
    return {type.as.record.fields, type.as.record.field_count};
}

std::string_view key_of(const jsonplug_field& field) {
    return {field.name.data, field.name.size};
}

bool is_computed(const jsonplug_field& field) {
    return (field.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0;
}

const Model& Models::of(const DocumentType& type) {
    const std::lock_guard lock(mutex_);
    return models_.try_emplace(type.descriptor, type, conventions_).first->second;
}

} // namespace detail

std::string to_snake_case(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '-', '_');
    if (words == detail::lower_case(words)) {
        return words;
    }
    std::string snake;
    jsonplug::detail::respell(words, jsonplug::detail::Naming::snake, [&](char c) { snake += c; });
    return snake;
}

} // namespace jsonplug::search
