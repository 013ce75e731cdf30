#include "generate/alternatives.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace jsonplug::generator {
namespace {

using Values = std::vector<Value>;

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

const Field* find_field(const Shape& shape, const std::string& key) {
    const auto found = std::ranges::find(shape.fields, key, &Field::key);
    return found == shape.fields.end() ? nullptr : &*found;
}

/// The only values that a struct reads under the key. Empty if they are not listed.
Values values_under(const Shape& record, const std::string& key) {
    if (const Constant* constant = find_constant(record, key)) {
        return Values(1, constant->value);
    }
    const Field* field = find_field(record, key);
    return field == nullptr || resolved(field->shape)->is_open ? Values()
                                                               : resolved(field->shape)->values;
}

/// A discriminator's values by the struct and the key that they are for.
using Selections = std::map<std::pair<const Shape*, std::string>, Values>;

/// A struct inside a selected choice counts only if nothing selects it by itself.
void add_selection(Shape* shape, const Selector& selector, const Selections& direct,
                   Selections& all) {
    shape = without_null(shape);
    if (shape->kind == Kind::record) {
        Values& values = all[{shape, selector.key}];
        for (const Value& value : selector.values) {
            if (std::ranges::count(values, value) == 0) {
                values.push_back(value);
            }
        }
    } else if (shape->kind == Kind::choice) {
        for (Shape* part : shape->parts) {
            if (!direct.contains({without_null(part), selector.key})) {
                add_selection(part, selector, direct, all);
            }
        }
    }
}

/// False if the struct's own schema says as much, or says otherwise.
bool narrow(Shape& record, const std::string& key, Values values, Model& model) {
    const Values own = values_under(record, key);
    std::erase_if(values, [&](const Value& value) {
        return !own.empty() && std::ranges::count(own, value) == 0;
    });
    if (values.empty() || values.size() == own.size()) {
        return false;
    }
    auto field = std::ranges::find(record.fields, key, &Field::key);
    if (field == record.fields.end()) {
        field = record.fields.insert(record.fields.begin(), {key, model.add(Kind::text), false});
    }
    const Kind kind = without_null(field->shape)->kind;
    if (own.empty() && kind != Kind::text && kind != Kind::any) {
        return false;
    }
    if (field->is_required && values.size() == 1) {
        record.fields.erase(field);
        record.constants.push_back({key, values.front()});
    } else {
        field->shape = model.add(Kind::enumeration);
        field->shape->values = std::move(values);
    }
    return true;
}

std::vector<std::string> needed_keys(const Shape& shape) {
    std::vector<std::string> keys;
    keys.reserve(shape.constants.size());
    for (const Constant& constant : shape.constants) {
        keys.push_back(constant.key);
    }
    for (const Field& field : shape.fields) {
        if (field.is_required && resolved(field.shape)->kind != Kind::nullable) {
            keys.push_back(field.key);
        }
    }
    return keys;
}

/// Whether the struct needs a key that the other does not keep, or a value that it refuses.
bool rules_out(const Shape& record, const Shape& other) {
    return std::ranges::any_of(needed_keys(record), [&](const std::string& key) {
        const Values own = values_under(record, key);
        const Values others = values_under(other, key);
        if (own.empty() || others.empty()) {
            return other.kind == Kind::record && other.other_keys == nullptr && others.empty() &&
                   find_field(other, key) == nullptr;
        }
        return std::ranges::find_first_of(own, others) == own.end();
    });
}

/// Only a struct can write back something else than it read.
bool holds_record(const Shape* shape) {
    return shape->kind == Kind::record || std::ranges::any_of(shape->parts, holds_record);
}

bool may_overlap(const Shape& a, const Shape& b) {
    const auto is_object = [](const Shape& shape) {
        return shape.kind == Kind::record || shape.kind == Kind::map;
    };
    const auto is_list = [](const Shape& shape) {
        return shape.kind == Kind::list || shape.kind == Kind::tuple;
    };
    const bool are_alike = (is_list(a) && is_list(b)) ||
                           (is_object(a) && is_object(b) && !rules_out(a, b) && !rules_out(b, a));
    return are_alike && (holds_record(&a) || holds_record(&b));
}

/// An optional reads both null and a missing key, and either may come from the other's documents.
void keep_nulls_of(Shape& record, const Shape& other) {
    for (Field& field : record.fields) {
        const Field* twin = find_field(other, field.key);
        const bool may_be_missing = twin == nullptr || !twin->is_required;
        field.is_tristate =
            field.is_tristate ||
            (field.is_required ? may_be_missing && resolved(field.shape)->kind == Kind::nullable
                               : twin != nullptr && takes_null(twin->shape));
    }
}

} // namespace

void apply_selectors(Model& model) {
    Selections direct;
    Selections all;
    std::map<std::string, std::string> places;
    for (const Selector& selector : model.selectors) {
        direct[{without_null(selector.shape), selector.key}] = {};
        places.emplace(selector.key, selector.place);
    }
    for (const Selector& selector : model.selectors) {
        add_selection(selector.shape, selector, direct, all);
    }
    for (Shape* shape : used_shapes(model)) {
        for (auto each = all.lower_bound({shape, ""});
             each != all.end() && each->first.first == shape; ++each) {
            const std::string& key = each->first.second;
            if (narrow(*shape, key, each->second, model)) {
                model.notes.add(places[key], "the structs that a discriminator selects read only "
                                             "their own values of its key, also alone");
            }
        }
    }
}

/// A tag belongs to the choice and not to the struct. So a struct that is also used in another
/// way keeps its constant, and the choices that have it go by shape. So does a struct that the
/// schema names, since a program may read it alone.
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
            shape->tagged_by = tags.size() == 1 && shape->given_name.empty() ? *tags.begin() : "";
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

void settle_overlaps(const std::vector<Shape*>& shapes, Notes& notes) {
    for (Shape* choice : shapes) {
        if (choice->kind != Kind::choice || !choice->tag.empty()) {
            continue;
        }
        bool has_overlap = false;
        std::multimap<std::size_t, Shape*, std::greater<>> by_demands;
        for (Shape* part : choice->parts) {
            by_demands.emplace(needed_keys(*resolved(part)).size(), part);
            for (const Shape* other : choice->parts) {
                if (other != part && may_overlap(*resolved(part), *resolved(other))) {
                    keep_nulls_of(*resolved(part), *resolved(other));
                    has_overlap = true;
                }
            }
        }
        if (has_overlap) {
            std::ranges::transform(by_demands, choice->parts.begin(),
                                   [](const auto& entry) { return entry.second; });
            notes.add(choice->place, "where a value fits several alternatives, the first takes it, "
                                     "and may not tell a null in it from a missing key");
        }
    }
}

} // namespace jsonplug::generator
