#include "generate/model.hpp"

#include "generate/alternatives.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace jsonplug::generator {
namespace {

using ShapeSet = std::unordered_set<const Shape*>;

/// The passes over a model recurse along such a chain.
constexpr std::size_t longest_chain = 5000;

void add_in_order(Shape* shape, ShapeSet& seen, std::vector<Shape*>& order) {
    if (seen.insert(shape).second) {
        // Each type may come with an alias.
        if (seen.size() - order.size() > 2 * longest_chain) {
            throw Error(ErrorCode::too_deep, "more than " + std::to_string(longest_chain) +
                                                 " types each lead to the next, which is the "
                                                 "limit; FILE#/pointer takes a part of a schema");
        }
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
    return a->kind == b->kind && a->type == b->type && a->length == b->length &&
           std::ranges::equal(a->parts, b->parts, is_same_type);
}

void become(Shape& shape, Kind kind, std::vector<Shape*> parts = {}) {
    shape.kind = kind;
    shape.parts = std::move(parts);
}

/// Brings each shape into its simplest form, parts first.
class Reducer {
public:
    explicit Reducer(Model& model) : model_(model) {
        for (const Shape* root : model.roots) {
            named_.insert(root->parts.front());
        }
    }

    void reduce(Shape& shape) {
        if (done_.contains(&shape)) {
            return;
        }
        open_.insert(&shape);
        for (Shape*& part : shape.parts) {
            if (open_.contains(part)) {
                // Only a struct can be named before it is complete.
                if (!part->given_name.empty()) {
                    model_.notes.add(part->given_name,
                                     "it contains itself without a struct in between; "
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

    bool has_reduced(const Shape* shape) const { return done_.contains(shape); }

private:
    struct Alternatives {
        std::vector<Shape*> shapes;
        bool has_null = false;

        template <class Test> std::ptrdiff_t count(Test test) const {
            return std::ranges::count_if(
                shapes, [&](const Shape* shape) { return test(*resolved(shape)); });
        }
        bool has(Kind kind) const {
            return count([&](const Shape& shape) { return shape.kind == kind; }) > 0;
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

    /// One enum with the values of all these. Choices without a name share one that is the same.
    Shape* merged(const std::vector<Shape*>& enums, const Shape& choice, bool is_open) {
        Shape* all = model_.add(Kind::enumeration);
        all->title = choice.title;
        all->is_open = is_open;
        std::unordered_set<Value> seen;
        for (const Shape* each : enums) {
            each = resolved(each);
            all->is_open = all->is_open || each->is_open;
            for (std::size_t i = 0; i < each->values.size(); ++i) {
                if (seen.insert(each->values[i]).second) {
                    all->values.push_back(each->values[i]);
                    all->labels.push_back(i < each->labels.size() ? each->labels[i] : "");
                }
            }
        }
        if (named_.contains(&choice)) {
            return all;
        }
        const auto same = std::ranges::find_if(merged_, [&](const Shape* other) {
            return other->values == all->values && other->labels == all->labels &&
                   other->is_open == all->is_open;
        });
        return same != merged_.end() ? *same : merged_.emplace_back(all);
    }

    /// Removes the alternatives of one sort, and gives them.
    template <class Test> static std::vector<Shape*> take(Alternatives& found, Test is_wanted) {
        std::vector<Shape*> taken;
        std::erase_if(found.shapes, [&](Shape* shape) {
            return is_wanted(*resolved(shape)) && taken.emplace_back(shape) != nullptr;
        });
        return taken;
    }

    /// A string takes in any names and formats, and several lists of names make one.
    void merge_texts(Alternatives& found, const Shape& choice) {
        const auto has_names = [](const Shape& shape) {
            return shape.kind == Kind::enumeration && shape.values.front().is_string();
        };
        if (found.has(Kind::text)) {
            take(found, [&](const Shape& each) {
                return has_names(each) || each.kind == Kind::formatted;
            });
        } else if (found.count(has_names) > 1) {
            found.shapes.push_back(merged(take(found, has_names), choice, false));
        }
    }

    /// Several lists of integers make one. Beside any integer, they stay for their names alone.
    void merge_integers(Alternatives& found, const Shape& choice) {
        const auto has_numbers = [](const Shape& shape) {
            return shape.kind == Kind::enumeration && !shape.values.front().is_string();
        };
        const auto is_plain = [](const Shape& shape) {
            return shape.kind == Kind::integer && shape.type != "std::uint64_t";
        };
        if (found.count(has_numbers) == 0 || found.count(has_numbers) + found.count(is_plain) < 2) {
            return;
        }
        const bool is_open = !take(found, is_plain).empty();
        Shape* all = merged(take(found, has_numbers), choice, is_open);
        const bool has_no_use =
            all->is_open && std::ranges::all_of(all->labels, &std::string::empty);
        found.shapes.push_back(has_no_use ? model_.add(Kind::integer) : all);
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
        merge_texts(found, shape);
        merge_integers(found, shape);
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
            shape.parts.front()->place = shape.place;
        } else {
            become(shape, Kind::choice, std::move(found.shapes));
        }
    }

    Model& model_;
    ShapeSet open_;
    ShapeSet done_;
    ShapeSet named_;
    std::vector<Shape*> merged_;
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
        model.notes.add("",
                        "bounds are checked on members, but not on their elements or alternatives");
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
    // Parts come before what holds them, so one pass finds most that lead into no circle.
    ShapeSet finite;
    for (const Shape* shape : shapes) {
        if (std::ranges::all_of(contained_by(*shape),
                                [&](const Shape* part) { return finite.contains(part); })) {
            finite.insert(shape);
        }
    }
    for (const bool only_optional : {true, false}) {
        for (Shape* record : shapes) {
            if (finite.contains(record)) {
                continue;
            }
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
    std::erase_if(model.selectors,
                  [&](const Selector& selector) { return !reducer.has_reduced(selector.shape); });
    apply_selectors(model);
    for (Shape* shape : used_shapes(model)) {
        std::erase_if(shape->fields, [](const Field& field) {
            return !field.is_required && resolved(field.shape)->kind == Kind::never;
        });
        for (Field& field : shape->fields) {
            field.is_tristate = !field.is_required && takes_null(field.shape);
        }
    }
    pass_names_on(model);
    const std::vector<Shape*> shapes = used_shapes(model);
    note_lost_bounds(model, shapes);
    find_tags(shapes);
    settle_overlaps(shapes, model.notes);
    box_recursive_members(shapes);
}

} // namespace jsonplug::generator
