#pragma once

#include "generate/schema_reader.hpp"
#include "generate/steering.hpp"

#include <functional>

namespace jsonplug::generator {

/// Makes the type for expanded schemas that leave no choice open.
class SchemaTypes {
public:
    /// Gives the type for the schemas of a member or an element.
    using Translate = std::function<Shape*(const Schemas&)>;

    SchemaTypes(SchemaReader& reader, const Steering& steering, Model& model, Translate translate)
        : reader_(reader), steering_(steering), model_(model), translate_(std::move(translate)) {}

    /// The shape stays as it is where the schemas allow anything.
    void fill(Shape& shape, const Schemas& all);

private:
    std::vector<Shape*> parts_by_kind(const Schemas& all, unsigned kinds);
    std::vector<Shape*> listed_parts(const Schemas& all, const std::vector<Value>& values,
                                     unsigned& kinds);
    Shape* shared_enum(Shape* listed);
    void fill_list(Shape& list, const Schemas& all);
    void fill_object(Shape& object, const Schemas& all);
    Shape* other_values(const Schemas& all);
    void add_property(Shape& record, const std::string& key, const Schemas& schemas,
                      bool is_required);

    SchemaReader& reader_;
    const Steering& steering_;
    Model& model_;
    Translate translate_;
    std::vector<Shape*> nameless_enums_;
};

} // namespace jsonplug::generator
