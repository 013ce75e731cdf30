#include "generate/steering.hpp"

#include "generate/schema_files.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace jsonplug::generator {
namespace {

using Found = std::set<Shape*>;

/// Adds the shape, and all that a value of it may turn out to be.
void add_possibilities(Shape* shape, Found& found) {
    const bool is_wrapper =
        shape->kind == Kind::alias || shape->kind == Kind::nullable || shape->kind == Kind::choice;
    if (found.insert(shape).second && is_wrapper) {
        for (Shape* part : shape->parts) {
            add_possibilities(part, found);
        }
    }
}

template <class Shapes> Found possibilities_of(const Shapes& shapes) {
    Found found;
    for (Shape* shape : shapes) {
        add_possibilities(shape, found);
    }
    return found;
}

bool is_container(const Shape& shape) {
    return shape.kind == Kind::list || shape.kind == Kind::array || shape.kind == Kind::map;
}

std::vector<Shape*> shapes_at(const Model& model, const Path& path) {
    std::vector<Shape*> shapes = path.text.starts_with('/') ? model.roots : used_shapes(model);
    for (const std::string& step : path.steps) {
        for (const Shape* outer : possibilities_of(std::exchange(shapes, {}))) {
            for (const Field& field : outer->fields) {
                if (step == "*" || step == field.key) {
                    shapes.push_back(field.shape);
                }
            }
            if (step == "*" && is_container(*outer)) {
                shapes.push_back(outer->parts.front());
            }
        }
    }
    return shapes;
}

/// The map takes all that the struct would.
void turn_into_map(Shape& record, Model& model) {
    Shape* values = model.add(Kind::choice);
    for (const Field& field : std::exchange(record.fields, {})) {
        values->parts.push_back(field.shape);
    }
    if (const Shape* others = std::exchange(record.other_keys, nullptr)) {
        values->parts.push_back(others->parts.front());
    }
    if (!std::exchange(record.constants, {}).empty() || values->parts.empty()) {
        values = model.add(Kind::any);
    }
    record.kind = Kind::map;
    record.parts = {values};
}

} // namespace

Path::Path(std::string written)
    : text(std::move(written)),
      steps(steps_of(text == "/" ? "" : (text.starts_with('/') ? "" : "/") + text)) {}

bool Path::matches(std::span<const std::string_view> keys) const {
    const auto fits = [](std::string_view step, std::string_view key) {
        return step == "*" || step == key;
    };
    return (text.starts_with('/') ? keys.size() == steps.size() : keys.size() >= steps.size()) &&
           std::ranges::equal(steps, keys.last(steps.size()), fits);
}

void reshape(Model& model, const Steering& steering) {
    // All are looked up first, since one path may lead through the object of another.
    Found objects;
    for (const Path& path : steering.maps) {
        Found found = possibilities_of(shapes_at(model, path));
        std::erase_if(found, [](const Shape* shape) {
            return shape->kind != Kind::record && shape->kind != Kind::map;
        });
        if (found.empty()) {
            throw std::invalid_argument("--map: there is no object at \"" + path.text +
                                        "\"; a path looks like /items/*/labels, or labels");
        }
        objects.merge(found);
    }
    for (Shape* shape : used_shapes(model)) {
        if (shape->kind != Kind::record) {
            continue;
        }
        if (steering.keeps_unknown_keys && !shape->refuses_other_keys &&
            shape->other_keys == nullptr) {
            shape->other_keys = model.add(Kind::map, {model.add(Kind::any)});
        }
        if (objects.contains(shape)) {
            turn_into_map(*shape, model);
        }
    }
}

void give_name(Model& model, const Renaming& renaming) {
    const std::vector<Shape*> used = used_shapes(model);
    Found types;
    if (const auto named = std::ranges::find(used, renaming.type, &Shape::name);
        named != used.end()) {
        types.insert(*named);
    } else {
        for (Shape* shape : shapes_at(model, Path(renaming.type))) {
            for (shape = without_null(shape); is_container(*shape);) {
                shape = without_null(shape->parts.front());
            }
            if (!shape->name.empty() || shape->kind == Kind::choice) {
                types.insert(shape);
            }
        }
    }
    if (types.size() != 1) {
        throw std::invalid_argument("--rename: \"" + renaming.type + "\" " +
                                    (types.empty()
                                         ? "is no type's name, and no path to a struct or an enum"
                                         : "leads to several types; give a longer path"));
    }
    (*types.begin())->given_name = renaming.name;
    if (std::ranges::count(used, renaming.name, &Shape::given_name) > 1) {
        throw std::invalid_argument("--rename: another type is called " + renaming.name);
    }
}

} // namespace jsonplug::generator
