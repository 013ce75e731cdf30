#pragma once

#include "mapping/model.hpp"

#include <jsonplug/search/detail/terms.hpp>

#include <initializer_list>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// The value that a member has in C++ while the JSON lacks it, as with `defaulted()`.
struct Fallback {
    /// An expression that is true of the documents that take this value.
    std::string when;
    Cell value;
};

/// Where a Path leads.
struct Location {
    /// Throws SearchError if the path leads to nothing that the server holds.
    Location(const Model& model, const Path& path, const JsonObjectSerializer& serializer);

    /// The operand as the server would store it here.
    Cell cell(const Operand& operand, const JsonObjectSerializer& serializer) const;
    /// The same for an element of the list that is here.
    Cell element_cell(const Operand& operand, const JsonObjectSerializer& serializer) const;
    /// Throws unless it is one of `shapes`, and the server can know its value in every document.
    /// `action` completes "cannot ...".
    void require(std::initializer_list<Shape> shapes, std::string_view action) const;

    /// For a number. Without the cast, unsigned columns are signed in expressions, and JSON values
    /// are cut to integers or sorted as text.
    std::string as_number() const;
    /// An expression that is true of the documents that have no value here, not even a default.
    std::string is_missing() const;
    /// Whether the server, which computes with floats, sees less than the member holds.
    bool is_double_in_json() const;
    /// Whether it is a `float`, or a list of them.
    bool holds_floats() const { return type != nullptr && detail::holds_floats(*type); }
    bool is_time_as_text() const;
    /// Whether it is a text with a default that the server, which sorts it as empty, would
    /// misplace.
    bool has_default_text() const;
    /// Whether it is a text that stands for a value with another order, as an enum's name does.
    bool is_name_of_value() const;
    /// For a list.
    const codec::Node& element_type() const { return *stored_type(*type).inner; }

    /// What reads the values of a facet, or null.
    const codec::Node* counted_type() const;

    const Column* column = nullptr;
    Place place = Place::column;
    /// For inside expressions.
    std::string sql;
    /// The keys and indexes that lead there inside the JSON.
    std::vector<Step> route;
    /// For writing. Null where nothing describes the place.
    const codec::Node* type = nullptr;
    /// For reading a value by itself. Null where that cannot be done.
    const codec::Node* read_type = nullptr;
    Shape shape = Shape::unknown;
    /// Whether any kind of JSON value may be here, whatever the caller has stated.
    bool is_dynamic = false;
    bool may_be_missing = false;
    /// Whether it is a secret member, or lies inside one.
    bool is_secret = false;
    /// Each has another value.
    std::vector<Fallback> fallbacks;
    /// The place takes a default that a query cannot express, such as a list that is not empty.
    bool has_opaque_default = false;

private:
    Cell cell_as(const codec::Node* wanted, const Operand& operand,
                 const JsonObjectSerializer& serializer) const;
};

/// Whether a value of this type can be written as `{}`, which a JSON column takes for null.
bool can_be_empty_object(const codec::Node& type);

} // namespace jsonplug::search::detail
