#pragma once

#include "mapping/decoding.hpp"
#include "mapping/records.hpp"
#include "mapping/rounding.hpp"

#include <jsonplug/search/conventions.hpp>
#include <jsonplug/search/detail/terms.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

struct Column {
    /// For writing, unless the type can only be read.
    const codec::Field* field;
    std::string name;
    /// The name for statements, and for inside expressions.
    std::string quoted{};
    std::string bare{};
    bool is_selected = true;
    /// Null if the type can only be written.
    const codec::Field* read_field = nullptr;
    Tolerance tolerance{};

    /// Its value in a document, for `save`.
    Cell cell_in(const void* document, const JsonObjectSerializer& serializer) const;
    bool is_id() const noexcept { return name == "id"; }
};

/// A document type's index and columns under one store's conventions.
struct Model {
    Model(const DocumentType& type, const Conventions& conventions);

    /// `chosen`, or the type's own index if that is empty.
    std::string_view index_or(std::string_view chosen) const noexcept {
        return chosen.empty() ? index : chosen;
    }
    const Column* find(std::string_view key) const noexcept;
    /// The column that a path starts with. `inside` gets the steps that lead on into its JSON.
    const Column& column(const Path& path, std::vector<Step>& inside) const;

    /// Reads a whole row, which runs its checks, and gives what `save` would write to each column.
    /// It gives nothing for a type that is made by its constructor. Throws SearchError.
    std::vector<Cell> rebuilt_cells(const Row& row, const JsonObjectSerializer& serializer) const;

    const codec::Node* descriptor;
    std::string_view type_name;
    std::string index;
    std::vector<Column> columns;
    std::size_t id_column = 0;
    bool resets_other_columns = false;
    bool has_manticore_keyword = false;
    bool has_computed_column = false;
    bool has_check = false;
    bool is_made_by_constructor = false;
    /// For whole documents. Null if the type can only be written.
    std::shared_ptr<const Reading> reading;
};

class Models {
public:
    explicit Models(const Conventions& conventions) noexcept : conventions_(conventions) {}

    /// The model lasts as long as this object. Any thread may call.
    const Model& of(const DocumentType& type);

private:
    const Conventions& conventions_;
    std::mutex mutex_;
    std::map<const codec::Node*, Model> models_;
};

} // namespace jsonplug::search::detail
