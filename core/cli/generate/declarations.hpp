#pragma once

#include "generate/identifiers.hpp"
#include "generate/model.hpp"
#include "generate/shared_rules.hpp"

#include <set>

namespace jsonplug::generator {

/// Writes the C++ for one shape at a time. The shapes must have their names.
class Declarations {
public:
    /// A member may not be called like one of the types.
    Declarations(Scope type_names, Notes& notes, SharedRules shared)
        : type_names_(std::move(type_names)), notes_(notes), shared_(std::move(shared)) {}

    /// A struct with its rules.
    std::string record(const Shape& shape);
    /// An enum with its rules.
    std::string enumeration(const Shape& shape);
    std::string alias(const Shape& shape);
    /// Nothing if another choice of the same types has had them.
    std::string tag_rules(const Shape& choice);

    /// The further headers that the declarations so far need.
    const std::set<std::string>& includes() const noexcept { return includes_; }
    const std::vector<StructNeeds>& needs() const noexcept { return needs_; }

private:
    struct DataMember;

    DataMember member_for(const Field& field, const std::string& name);
    std::optional<std::string> initializer(const Shape& shape, const Value& value) const;
    std::vector<std::string> names_for(const std::vector<std::string>& keys,
                                       std::string_view prefix) const;
    std::vector<std::string> enumerator_names(const Shape& shape) const;

    std::string spelling(const Shape& shape);
    std::string spelt_out(const Shape& shape);
    std::vector<std::string> spellings(const std::vector<Shape*>& shapes);
    std::string standard(std::string name, const char* header);

    Scope type_names_;
    Notes& notes_;
    SharedRules shared_;
    std::vector<StructNeeds> needs_;
    std::set<std::string> includes_;
    std::set<std::vector<const Shape*>> tagged_;
};

} // namespace jsonplug::generator
