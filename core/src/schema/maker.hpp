#pragma once

#include "types/type_plan.hpp"

#include <jsonplug/value.hpp>

#include <map>
#include <set>
#include <string>

namespace jsonplug::detail {

/// Makes one schema, and collects the definitions that it refers to.
class SchemaMaker {
public:
    Value document(const Node& type);

private:
    // schema.cpp
    Value of(const Node& type);
    Value reference_to(const Node& type);
    Value spelt_out(const Node& type);
    Value by_kind(const Node& type);
    Value nullable(const Node& type);
    Value list(const Node& type);
    Value map(const Node& type);

    // records.cpp
    Value positional(const Node& type);
    /// `tag` has the key and the schema of a tag that stands among the fields, if one does.
    Value record(const Node& type, const Object& tag = {});
    Value member(const Node& record, const Field& field);
    Value group(const Field& field);
    Value sibling_options(const Node& record, const Field& field);
    Value choice(const Node& type);
    Value under_inner_tag(const Node& choice, const Alternative& alternative);
    Value under_key(const Node& choice, const Alternative& alternative);

    std::map<const Node*, std::string> names_;
    Object definitions_;
    /// The types that are being spelt out in the present definition.
    std::set<const Node*> open_;
};

/// The schema with a description in front, unless that is empty.
Value described(Value schema, std::string_view description);

} // namespace jsonplug::detail
