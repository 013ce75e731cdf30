#include "settings/places.hpp"

#include "types/secrets.hpp"
#include "types/type_plan.hpp"

#include <set>
#include <utility>

namespace jsonplug::detail {
namespace {

/// Types may refer to themselves without a container between. This ends such a search.
constexpr int most_wrappers = 16;

bool has_inner_keys(const Node* type) noexcept {
    return type != nullptr && type->kind == Kind::choice && type->tagging != Tagging::as_key;
}

/// The types that an object may be read as: this one, or those of a variant.
void add_candidates(const Node* type, std::vector<const Node*>& candidates, int wrappers = 0) {
    type = bare_type(type);
    if (!has_inner_keys(type) || wrappers == most_wrappers) {
        candidates.push_back(type);
        return;
    }
    for (const Alternative& alternative : type->alternatives) {
        add_candidates(&alternative == type->fallback ? nullptr : &node_of(alternative), candidates,
                       wrappers + 1);
    }
}

Place member_of_one(const Node* type, std::string_view key) {
    if (type == nullptr || type->kind == Kind::tree || type->kind == Kind::raw) {
        return {key};
    }
    if (type->kind == Kind::choice) {
        const Alternative* named = find_alternative(*type, Key::of(key));
        return {key, named != nullptr && named != type->fallback ? named->node : nullptr, nullptr,
                named == nullptr};
    }
    if (type->kind == Kind::map) {
        return {key, type->inner};
    }
    if (const Field* field = has_named_fields(*type) ? find_field(*type, Key::of(key)) : nullptr) {
        return {field->name.text, field->is_tag() ? nullptr : field->node, field};
    }
    const bool keeps_key = has_named_fields(*type) && type->inner != nullptr;
    return {key, keeps_key ? type->inner->inner : nullptr, nullptr, !keeps_key};
}

/// Adds the place that a key has in each type that the object may be read as.
void add_places(const Node* type, std::string_view key, std::vector<Place>& places) {
    std::vector<const Node*> candidates;
    add_candidates(type, candidates);
    for (const Node* candidate : candidates) {
        const Place place = member_of_one(candidate, key);
        if (!place.is_unknown) {
            places.push_back(place);
        }
        if (place.field != nullptr && place.field->role == Field::Role::grouped) {
            add_places(candidate->fields[place.field->partner].node, key, places);
        }
    }
}

} // namespace

const Node* bare_type(const Node* type) noexcept {
    for (int wrappers = 0; type != nullptr && wrappers < most_wrappers; ++wrappers) {
        if (type->kind != Kind::nullable && type->kind != Kind::proxy) {
            return type;
        }
        type = type->inner;
    }
    return nullptr;
}

Place member_of(const Node* type, std::string_view key) {
    std::vector<const Node*> candidates;
    add_candidates(type, candidates);
    Place found{key, nullptr, nullptr, true};
    for (const Node* candidate : candidates) {
        const Place place = member_of_one(candidate, key);
        if (found.is_unknown) {
            found = place;
        } else if (!place.is_unknown && (place.name != found.name || place.type != found.type)) {
            // The alternatives disagree, so only reading can tell.
            found = {place.name == found.name ? found.name : key, nullptr, found.field};
        }
    }
    return found;
}

bool is_harmless(const Node* type, std::span<const std::string> path) {
    std::set types{type};
    for (const std::string& key : path) {
        std::vector<Place> places;
        for (const Node* each : std::exchange(types, {})) {
            add_places(each, key, places);
        }
        for (const Place& place : places) {
            if (place.field != nullptr && place.field->is_secret) {
                return false;
            }
            types.insert(place.type);
        }
    }
    return !types.empty() && std::ranges::none_of(types, [](const Node* each) {
        return each != nullptr && holds_secret(*each);
    });
}

const Node* element_of(const Node* type, std::size_t index) noexcept {
    type = bare_type(type);
    if (type != nullptr && type->is_positional) {
        return index < type->fields.size ? type->fields[index].node : nullptr;
    }
    return type != nullptr && type->kind == Kind::list ? type->inner : nullptr;
}

std::vector<std::string_view> keys_of(const Node* type) {
    std::vector<const Node*> candidates;
    add_candidates(type, candidates);
    std::vector<std::string_view> keys;
    const auto add = [&](std::string_view key) {
        // A group has no key of its own.
        if (!key.empty() && std::ranges::find(keys, key) == keys.end()) {
            keys.push_back(key);
        }
    };
    for (const Node* candidate : candidates) {
        if (candidate != nullptr && has_named_fields(*candidate)) {
            for (const Field& field : candidate->fields) {
                std::ranges::for_each(names_of(field), add);
            }
        } else if (candidate != nullptr && candidate->kind == Kind::choice) {
            std::ranges::for_each(known_names(*candidate), add);
        }
    }
    return keys;
}

const Alternative* tagged_alternative(const Node* type, const Part& object) {
    type = bare_type(type);
    if (type == nullptr || type->kind != Kind::choice || !object.is_object()) {
        return nullptr;
    }
    if (type->tagging == Tagging::as_key) {
        return object.size() == 1 ? find_alternative(*type, Key::of(object.key(0).item.view()))
                                  : nullptr;
    }
    const std::size_t index =
        type->tagging == Tagging::inner ? object.find(type->tag_key.text) : Part::none;
    if (index == Part::none) {
        return nullptr;
    }
    const Item& tag = object.value(index).item;
    KeyDigits digits;
    return find_alternative(
        *type, Key::of(tag.kind == JSONPLUG_ITEM_INTEGER ? digits.of(tag) : tag.view()));
}

const Node* type_of_object(const Node* type, const Part& object) {
    const Alternative* named = tagged_alternative(type, object);
    return named != nullptr && named->tagged != nullptr ? named->tagged : type;
}

} // namespace jsonplug::detail
