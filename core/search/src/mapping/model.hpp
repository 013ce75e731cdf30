#pragma once

#include "mapping/decoding.hpp"

#include <jsonplug/search/conventions.hpp>
#include <jsonplug/search/detail/terms.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

struct Column {
    const jsonplug_field* field;
    std::string name;
    /// The name for statements, and for inside expressions.
    std::string quoted{};
    std::string bare{};
    bool is_selected = true;

    bool is_id() const noexcept { return name == "id"; }
};

/// Where a Path leads.
struct Location {
    const Column* column;
    Place place;
    /// For inside expressions.
    std::string sql;
    /// Null where nothing describes the place.
    const jsonplug_type* type;
    Shape shape;

    /// The operand as the server would store it here.
    Cell cell(const Operand& operand, const JsonObjectSerializer& serializer) const;
    /// Throws unless it is one of `shapes`. `action` completes "cannot ...".
    void require(std::initializer_list<Shape> shapes, std::string_view action) const;
};

/// A document type's index and columns under one store's conventions.
struct Model {
    Model(const DocumentType& type, const Conventions& conventions);

    /// The quoted name of `chosen`, or of the type's own index if that is empty.
    std::string index_or(std::string_view chosen) const;
    const Column* find(std::string_view key) const noexcept;
    const Column& column(const Step& member) const;
    Location locate(const Path& path) const;

    const jsonplug_type* descriptor;
    std::string_view type_name;
    std::string index;
    std::vector<Column> columns;
    std::size_t id_column = 0;
    bool resets_other_columns = false;
    /// For whole documents.
    std::shared_ptr<const Reading> reading;
};

/// The fields of a struct that can be a row. Throws SearchError for any other type.
std::span<const jsonplug_field> row_fields(const jsonplug_type& type);
std::string_view key_of(const jsonplug_field& field);
bool is_computed(const jsonplug_field& field);

class Models {
public:
    explicit Models(const Conventions& conventions) noexcept : conventions_(conventions) {}

    /// The model lasts as long as this object. Any thread may call.
    const Model& of(const DocumentType& type);

private:
    const Conventions& conventions_;
    std::mutex mutex_;
    std::map<const jsonplug_type*, Model> models_;
};

} // namespace jsonplug::search::detail
