#pragma once

#include "generate/schema_keywords.hpp"

#include <set>

namespace jsonplug::generator {

/// The lists of `oneOf` and `anyOf` from which an alternative has been taken.
using Made = std::set<const Value*>;
/// Equal for two lists of schemas that give the same type: their kinds, and what else counts.
using Identity = std::pair<unsigned, std::set<const Value*>>;

/// Follows `$ref` and `allOf`, and notes what the types will not express.
class SchemaReader {
public:
    SchemaReader(SchemaFiles& files, Notes& notes) : files_(files), notes_(notes) {}

    SchemaFiles& files() noexcept { return files_; }
    /// Nothing without a `$ref`, or if its file is not here.
    std::optional<Schema> target_of(const Schema& schema);
    /// With all that they refer to or are made of. What a schema builds on stands before it.
    Schemas expanded(const Schemas& schemas);

    // Questions on expanded schemas.
    Identity identity_of(const Schemas& all, const Made& made);
    bool lacks_a_file(const Schemas& all) const;
    /// A base may list the schemas that extend it, and one of these may be among `all`.
    bool is_chosen_already(const Schemas& all, const Schemas& branches);
    /// Not so for `"oneOf": [{"required": ["a"]}, {"required": ["b"]}]`.
    bool changes_type(const Schemas& all, const Schemas& branches);

    void note(const Schema& schema, const std::string& text) { notes_.add(schema.place(), text); }
    /// For each keyword that jsonplug has no rule for.
    void note_unchecked(const Schemas& all);

private:
    void expand(const Schema& schema, Schemas& all, int depth = 0);

    SchemaFiles& files_;
    Notes& notes_;
    /// The schemas whose reference leads out of reach.
    std::set<const Value*> unresolved_;
};

} // namespace jsonplug::generator
