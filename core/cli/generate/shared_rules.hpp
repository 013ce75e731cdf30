#pragma once

#include <set>
#include <string>
#include <vector>

namespace jsonplug::generator {

/// The rules on a whole struct, by their names.
using StructRules = std::set<std::string>;

/// What a struct's keys need, and the further rules that would change nothing for it.
struct StructNeeds {
    std::string name;
    StructRules needed;
    StructRules harmless;
};

/// Rules that several structs have from one `jsonplug_default_rules`.
struct SharedRules {
    StructRules rules;
    std::vector<std::string> structs;

    /// The set that spares the most rules, or none if it would serve only one struct.
    static SharedRules among(const std::vector<StructNeeds>& all);
    std::string declaration() const;
};

} // namespace jsonplug::generator
