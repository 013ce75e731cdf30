#pragma once

#include "mapping/location.hpp"
#include "mapping/schema.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search::detail {

/// One comparison in SphinxQL.
struct Test {
    std::string expression;
    /// The same for WHERE, where the server can use its indexes. Empty if it cannot go there.
    std::string in_where{};
    /// True of the documents that `expression` may get wrong. Empty if it is always right.
    std::string doubt{};
    /// Whether the server groups those documents by their values, so that one look at each value
    /// clears them all.
    bool doubts_group = true;
};

/// A place, and what it is tested against.
struct Comparison {
    /// Throws SearchError for a test that the server cannot make.
    Comparison(const Predicate& predicate, const Model& model,
               const JsonObjectSerializer& serializer);

    /// `attribute` is the column as the server describes it, or null if that is not known.
    Test test(const Attribute* attribute) const;
    /// What C++ says of a document in doubt, whose value the server prints as `printed`.
    bool holds_for(std::string_view printed) const;

    Location location;
    Predicate::Kind kind;
    std::vector<Cell> values;
    /// What the values are compared as.
    Shape shape = Shape::unknown;
};

} // namespace jsonplug::search::detail
