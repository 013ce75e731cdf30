#include "mapping/model.hpp"

#include <jsonplug/detail/names.hpp>
#include <jsonplug/detail/uses.hpp>

#include <algorithm>

namespace jsonplug::search {
namespace detail {
namespace {

bool is_set(const codec::Node& type) {
    const std::string_view name = Type(stored_type(type)).name();
    const std::string_view family = name.substr(0, name.find('<'));
    return family.ends_with("set") && !family.ends_with("multiset");
}

Column column_for(const codec::Field& field, const Conventions& conventions,
                  const Departures& departures, std::string_view id_name) {
    const bool is_stored = holds_member(field, field.offset);
    const auto renamed =
        is_stored ? departures.columns.find(field.offset) : departures.columns.end();
    Column column{&field, lower_case(renamed != departures.columns.end()
                                         ? renamed->second
                                         : conventions.column_name(key_of(field)))};
    if (departures.id ? holds_member(field, *departures.id) : column.name == id_name) {
        column.name = "id";
    }
    column.quoted = column.is_id() ? column.name : quoted_name(column.name);
    column.bare = name_in_expression(column.name);
    column.is_selected =
        !is_computed(field) && !(is_stored && departures.full_text_only.contains(field.offset));
    // A computed column is never read, so nothing can come back changed from it.
    column.tolerance = {.accepts_rounding =
                            is_computed(field) || departures.rounded_keys.contains(key_of(field)) ||
                            (is_stored && departures.rounded.contains(field.offset)),
                        .is_float = holds_floats(*field.node),
                        .is_set = is_computed(field) || is_set(*field.node)};
    return column;
}

std::shared_ptr<const Reading> reading_of(const codec::Node& record,
                                          const std::vector<Column>& columns) {
    auto reading = std::make_shared<Reading>(&record);
    for (const Column& column : columns) {
        if (column.is_id()) {
            reading->id_column = reading->targets.size();
        }
        if (column.is_selected) {
            separated(reading->select_list, ",") += column.quoted;
            reading->targets.push_back(
                {column.read_field, column.name, Place::column, column.is_id()});
        }
    }
    return reading;
}

} // namespace

Cell Column::cell_in(const void* document, const JsonObjectSerializer& serializer) const {
    return to_cell(*field->node, field->in(document), Place::column, serializer, Bounds::enforced);
}

Model::Model(const DocumentType& type, const Conventions& conventions)
    : descriptor(type.descriptor),
      type_name(jsonplug::detail::short_type_name(Type(*descriptor).name())) {
    const Departures* const found = conventions.departures_of(*type.identity);
    const Departures departures = found != nullptr ? *found : Departures();
    index = departures.index.empty() ? conventions.index_name(type_name) : departures.index;
    resets_other_columns = departures.resets_other_columns;

    const std::string id_name = lower_case(conventions.id_name(type_name));
    const codec::Node* const created = plan_for(*descriptor, Use::create);
    const codec::Node& stored = stored_record(*descriptor);
    // A type that can only be read, and by its constructor, has no descriptor of its members.
    const bool has_members = stored.kind == codec::Kind::record || created == nullptr;
    for (const codec::Field& field : row_fields(has_members ? stored : *created)) {
        Column column = column_for(field, conventions, departures, id_name);
        column.read_field = created == nullptr ? nullptr : field_named(*created, key_of(field));
        if (std::ranges::find(columns, column.name, &Column::name) != columns.end()) {
            fail_usage(concat("two members of ", type_name, " map to the column ", column.name));
        }
        has_manticore_keyword = has_manticore_keyword || is_manticore_keyword(column.name);
        has_computed_column = has_computed_column || is_computed(field);
        columns.push_back(std::move(column));
    }
    for (const std::string& key : departures.rounded_keys) {
        if (find(key) == nullptr) {
            fail_usage(concat(type_name, " has no member with the key ", shown(key), " to round"));
        }
    }
    const auto id = std::ranges::find_if(columns, &Column::is_id);
    if (id == columns.end() || !id->is_selected ||
        shape_of(*id->field->node, Place::column) != Shape::integer) {
        fail_usage(concat(type_name, " needs an integer member for the document id: name it ",
                          id_name, ", or choose one with Conventions::map"));
    }
    id_column = static_cast<std::size_t>(id - columns.begin());
    if (created != nullptr) {
        row_fields(*created);
        reading = reading_of(*created, columns);
        has_check = created->check != nullptr;
        is_made_by_constructor = created != descriptor;
    }
}

const Column* Model::find(std::string_view key) const noexcept {
    const auto found =
        std::ranges::find(columns, key, [](const Column& column) { return key_of(*column.field); });
    return found == columns.end() ? nullptr : &*found;
}

const Column& Model::column(const Path& path, std::vector<Step>& inside) const {
    inside = path.inside;
    if (path.member.kind == Step::Kind::key) {
        if (const Column* const found = find(path.member.key)) {
            return *found;
        }
        fail_usage(concat(type_name, " has no member with the key ", shown(path.member.key)));
    }
    inside.insert(inside.begin(), path.member);
    std::span<const Step> rest = inside;
    const codec::Field* const field = take_member(stored_record(*descriptor), rest);
    if (field == nullptr) {
        fail_usage(concat("this member of ", type_name,
                          " has no column: it is skipped or flattened ",
                          "by its rules, or is reached by a getter and named by its key"));
    }
    inside.erase(inside.begin(), inside.end() - std::ssize(rest));
    return *find(key_of(*field));
}

std::vector<Cell> Model::rebuilt_cells(const Row& row,
                                       const JsonObjectSerializer& serializer) const {
    const StandIn document(*reading->record);
    read_row(*reading, row, document.get(), serializer);
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < columns.size() && !is_made_by_constructor; ++i) {
        const Column& column = columns[i];
        try {
            const bool is_unknown = !column.is_selected && !is_computed(*column.field);
            cells.push_back(is_unknown ? Cell() : column.cell_in(document.get(), serializer));
        } catch (...) {
            rethrow_for_column(SearchErrorCode::refused_value, "cannot write it again", column.name,
                               column.field->is_secret);
        }
    }
    return cells;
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
