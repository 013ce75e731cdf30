#include "generate/model.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

namespace jsonplug::generator {
namespace {

using ShapeSet = std::unordered_set<const Shape*>;

void add_in_order(Shape* shape, ShapeSet& seen, std::vector<Shape*>& order) {
    if (seen.insert(shape).second) {
        for (Shape* content : contents_of(*shape)) {
            add_in_order(content, seen, order);
        }
        order.push_back(shape);
    }
}

bool is_same_type(const Shape* a, const Shape* b) {
    a = resolved(a);
    b = resolved(b);
    if (a == b || a->kind == Kind::record || a->kind == Kind::enumeration) {
        return a == b;
    }
    return a->kind == b->kind && a->integer_type == b->integer_type && a->length == b->length &&
           std::ranges::equal(a->parts, b->parts, is_same_type);
}

void become(Shape& shape, Kind kind, std::vector<Shape*> parts = {}) {
    shape.kind = kind;
    shape.parts = std::move(parts);
}

/// Brings each shape into its simplest form, parts first.
class Reducer {
public:
    explicit Reducer(Model& model) : model_(model) {}

    void reduce(Shape& shape) {
        if (done_.contains(&shape)) {
            return;
        }
        open_.insert(&shape);
        for (Shape*& part : shape.parts) {
            if (open_.contains(part)) {
                // Only a struct can be named before it is complete.
                if (!part->given_name.empty()) {
                    model_.notes.push_back(part->given_name +
                                           " contains itself without a struct in between; "
                                           "the inner one becomes jsonplug::Value");
                }
                part = model_.add(Kind::any);
            }
            reduce(*part);
        }
        if (shape.kind == Kind::choice || shape.kind == Kind::nullable) {
            reduce_alternatives(shape);
        }
        open_.erase(&shape);
        done_.insert(&shape);
    }

private:
    struct Alternatives {
        std::vector<Shape*> shapes;
        bool has_null = false;

        bool has(Kind kind) const {
            return std::ranges::any_of(
                shapes, [&](const Shape* shape) { return resolved(shape)->kind == kind; });
        }
    };

    static bool is_of_records(const Shape* shape) {
        shape = without_null(shape);
        return shape->kind == Kind::record || shape->kind == Kind::null ||
               (shape->kind == Kind::choice && std::ranges::all_of(shape->parts, is_of_records));
    }

    /// A choice of structs stays whole beside other kinds, so that it keeps its name and its tag.
    static void gather(Shape* shape, bool keeps_records_apart, Alternatives& found) {
        const Shape& target = *resolved(shape);
        if (target.kind == Kind::null || target.kind == Kind::nullable) {
            found.has_null = true;
        }
        if (target.kind == Kind::nullable ||
            (target.kind == Kind::choice && !(keeps_records_apart && is_of_records(shape)))) {
            for (Shape* part : target.parts) {
                gather(part, keeps_records_apart, found);
            }
        } else if (target.kind != Kind::null && target.kind != Kind::never) {
            const auto same = std::ranges::find_if(
                found.shapes, [&](const Shape* other) { return is_same_type(shape, other); });
            if (same == found.shapes.end()) {
                found.shapes.push_back(shape);
            }
        }
    }

    /// A string takes in any names, and several lists of names make one.
    void merge_names(Alternatives& found) {
        const auto has_names = [](const Shape* shape) {
            shape = resolved(shape);
            return shape->kind == Kind::enumeration && shape->values.front().is_string();
        };
        const bool has_text = found.has(Kind::text);
        if (!has_text && std::ranges::count_if(found.shapes, has_names) < 2) {
            return;
        }
        Shape* merged = model_.add(Kind::enumeration);
        std::set<std::string_view> names;
        for (const Shape* shape : found.shapes) {
            for (const Value& name : resolved(shape)->values) {
                if (name.is_string() && names.insert(name.string()).second) {
                    merged->values.push_back(name);
                }
            }
        }
        std::erase_if(found.shapes, has_names);
        if (!has_text) {
            found.shapes.push_back(merged);
        }
    }

    void reduce_alternatives(Shape& shape) {
        Alternatives found{.shapes = {}, .has_null = shape.kind == Kind::nullable};
        const auto objects = std::ranges::count_if(shape.parts, [](const Shape* part) {
            return resolved(part)->kind != Kind::null && is_of_records(part);
        });
        for (Shape* part : shape.parts) {
            gather(part, objects < 2, found);
        }
        const bool has_one_source = std::ranges::count_if(shape.parts, [](const Shape* part) {
                                        return resolved(part)->kind != Kind::null;
                                    }) == 1;
        merge_names(found);
        if (found.has(Kind::any)) {
            become(shape, Kind::any);
        } else if (found.shapes.empty()) {
            become(shape, found.has_null ? Kind::null : Kind::never);
        } else if (found.shapes.size() == 1) {
            Shape* only = found.shapes.front();
            // The bounds of one string or number say nothing about another that it stands for.
            if (!has_one_source && resolved(only)->kind != Kind::record &&
                resolved(only)->kind != Kind::enumeration) {
                only = &model_.shapes.emplace_back(*resolved(only));
                only->bounds = {};
            }
            become(shape, found.has_null ? Kind::nullable : Kind::alias, {only});
        } else if (found.has_null) {
            become(shape, Kind::nullable, {model_.add(Kind::choice, std::move(found.shapes))});
        } else {
            become(shape, Kind::choice, std::move(found.shapes));
        }
    }

    Model& model_;
    ShapeSet open_;
    ShapeSet done_;
};

/// `struct Order {...}` in place of `struct Item {...}; using Order = Item;`.
void pass_names_on(Model& model) {
    for (Shape* root : model.roots) {
        Shape* target = root;
        while (target->kind == Kind::alias && (target == root || target->given_name.empty())) {
            target = target->parts.front();
        }
        if (target != root && target->given_name.empty() &&
            (target->kind == Kind::record || target->kind == Kind::enumeration ||
             target->kind == Kind::choice)) {
            target->given_name = std::exchange(root->given_name, {});
            if (!root->description.empty()) {
                target->description = root->description;
            }
        }
    }
    for (Shape* root : model.roots) {
        if (root->given_name == resolved(root)->given_name) {
            root->given_name.clear();
        }
    }
}

/// Bounds are rules of a member, so there is no place for those of an element or an alternative.
void note_lost_bounds(Model& model, const std::vector<Shape*>& shapes) {
    const auto has_bounds = [](const Shape* part) {
        const Bounds& bounds = without_null(part)->bounds;
        return bounds.min || bounds.max || bounds.min_size || bounds.max_size;
    };
    if (std::ranges::any_of(shapes, [&](const Shape* shape) {
            return shape->kind != Kind::alias && shape->kind != Kind::nullable &&
                   std::ranges::any_of(shape->parts, has_bounds);
        })) {
        model.notes.emplace_back(
            "bounds are checked on members, but not on their elements or alternatives");
    }
}

const Constant* find_constant(const Shape& shape, const std::string& key) {
    const auto found = std::ranges::find(shape.constants, key, &Constant::key);
    return found == shape.constants.end() ? nullptr : &*found;
}

/// The key of a constant that tells all alternatives apart, or nothing.
std::string tag_of(const Shape& choice) {
    for (const Constant& candidate : resolved(choice.parts.front())->constants) {
        std::vector<Value> values;
        const auto has_new_value = [&](const Shape* part) {
            const Constant* constant = find_constant(*resolved(part), candidate.key);
            if (constant == nullptr || constant->value.is_bool() ||
                constant->value.is_string() != candidate.value.is_string() ||
                std::ranges::count(values, constant->value) > 0) {
                return false;
            }
            values.push_back(constant->value);
            return true;
        };
        if (!candidate.key.empty() && std::ranges::all_of(choice.parts, has_new_value)) {
            return candidate.key;
        }
    }
    return {};
}

/// A tag belongs to the choice and not to the struct. So a struct that is also used in another
/// way keeps its constant, and the choices that have it go by shape.
void find_tags(const std::vector<Shape*>& shapes) {
    for (Shape* shape : shapes) {
        shape->tag = shape->kind == Kind::choice ? tag_of(*shape) : "";
    }
    for (bool is_settled = false; !is_settled;) {
        std::map<Shape*, std::set<std::string>> tags_by_use;
        for (const Shape* user : shapes) {
            for (Shape* content : contents_of(*user)) {
                if (user->kind != Kind::alias) {
                    tags_by_use[resolved(content)].insert(user->tag);
                }
            }
        }
        is_settled = true;
        for (auto& [shape, tags] : tags_by_use) {
            shape->tagged_by = tags.size() == 1 ? *tags.begin() : "";
        }
        for (Shape* shape : shapes) {
            const auto agrees = [&](const Shape* part) {
                return resolved(part)->tagged_by == shape->tag;
            };
            if (!shape->tag.empty() && !std::ranges::all_of(shape->parts, agrees)) {
                shape->tag.clear();
                is_settled = false;
            }
        }
    }
}

bool contains(const Shape& outer, const Shape& inner, ShapeSet& seen) {
    return &outer == &inner || (seen.insert(&outer).second &&
                                std::ranges::any_of(contained_by(outer), [&](const Shape* part) {
                                    return contains(*part, inner, seen);
                                }));
}

/// Members that may be empty go first, since a pointer changes nothing about what they accept.
void box_recursive_members(const std::vector<Shape*>& shapes) {
    for (const bool only_optional : {true, false}) {
        for (Shape* record : shapes) {
            ShapeSet harmless;
            for (Field& field : record->fields) {
                const bool is_optional =
                    !field.is_required || resolved(field.shape)->kind == Kind::nullable;
                if (!field.is_boxed && (is_optional || !only_optional) &&
                    contains(*field.shape, *record, harmless)) {
                    field.is_boxed = true;
                    harmless.clear();
                }
            }
        }
    }
}

} // namespace

std::vector<Shape*> contained_by(const Shape& shape) {
    if (shape.kind == Kind::list || shape.kind == Kind::map) {
        return {};
    }
    std::vector<Shape*> contained = shape.parts;
    for (const Field& field : shape.fields) {
        if (!field.is_boxed) {
            contained.push_back(field.shape);
        }
    }
    return contained;
}

std::vector<Shape*> used_shapes(const Model& model) {
    ShapeSet seen;
    std::vector<Shape*> order;
    for (Shape* root : model.roots) {
        add_in_order(root, seen, order);
    }
    return order;
}

void simplify(Model& model) {
    Reducer reducer(model);
    for (Shape* root : model.roots) {
        reducer.reduce(*root);
    }
    for (Shape* shape : used_shapes(model)) {
        reducer.reduce(*shape);
    }
    for (Shape& shape : model.shapes) {
        std::erase_if(shape.fields, [](const Field& field) {
            return !field.is_required && resolved(field.shape)->kind == Kind::never;
        });
    }
    pass_names_on(model);
    const std::vector<Shape*> shapes = used_shapes(model);
    note_lost_bounds(model, shapes);
    find_tags(shapes);
    box_recursive_members(shapes);
}

} // namespace jsonplug::generator
