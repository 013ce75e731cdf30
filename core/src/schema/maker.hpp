#pragma once

#include "types/type_details.hpp"

#include <jsonplug/value.hpp>

#include <map>
#include <set>
#include <string>

namespace jsonplug::detail {

/// Makes one schema, and collects the definitions that it refers to.
class SchemaMaker {
public:
    Value document(const jsonplug_type& type);

private:
    // schema.cpp
    Value of(const jsonplug_type& type);
    Value reference_to(const jsonplug_type& type);
    Value spelt_out(const jsonplug_type& type);
    Value by_kind(const jsonplug_type& type);
    Value nullable(const jsonplug_type& type);
    Value list(const jsonplug_type& type);
    Value map(const jsonplug_type& type);

    // records.cpp
    Value positional(const jsonplug_type& type);
    /// `tag` has the key and the schema of a tag that stands among the fields, if one does.
    Value record(const jsonplug_type& type, const Object& tag = {});
    Value member(const jsonplug_type& record, const jsonplug_field& field);
    Value sibling_options(const jsonplug_type& record, const jsonplug_field& field);
    Value choice(const jsonplug_type& type);
    Value under_inner_tag(const jsonplug_type& choice, const jsonplug_alternative& alternative);
    Value under_key(const jsonplug_type& choice, const jsonplug_alternative& alternative);

    std::map<const jsonplug_type*, std::string> names_;
    Object definitions_;
    /// The types that are being spelt out in the present definition.
    std::set<const jsonplug_type*> open_;
};

/// The schema with a description in front, unless that is empty.
Value described(Value schema, std::string_view description);

} // namespace jsonplug::detail
