#include "backend/merge_changes.hpp"
#include "types/exceptions.hpp"
#include "types/map_keys.hpp"
#include "types/secrets.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/patch.hpp>

#include <map>
#include <set>

// merge_into has two steps. The first, here, follows the patch through the object, and finds any
// mistake in the data. The second, in merge_changes.cpp, makes the changes and runs the checks.
namespace jsonplug {
namespace detail {
namespace {

Value patched(Value value, const Value& patch) {
    apply_merge_patch(value, patch);
    return value;
}

/// An alias, or a key in another case, is to change the member that stands under the field's name.
Value with_written_names(const Node& type, const Value& patch) {
    if (const Node* inner = wrapped_by(type)) {
        return with_written_names(*inner, patch);
    }
    if (!patch.is_object() || (!has_named_fields(type) && type.kind != Kind::map)) {
        return patch;
    }
    Object renamed;
    for (const auto& [key, value] : patch.object()) {
        const Field* field = has_named_fields(type) ? find_field(type, Key::of(key)) : nullptr;
        const Node* inner = field != nullptr         ? field->node
                            : type.kind == Kind::map ? type.inner
                                                     : nullptr;
        renamed[field != nullptr ? field->name.text.view() : key] =
            inner != nullptr ? with_written_names(*inner, value) : value;
    }
    return renamed;
}

/// For a value that cannot be changed part by part, such as that of a converter.
Value rewritten(const MergePlace& at, const Value& patch) {
    Value value;
    at.run([&] { value = at.written(); });
    return patched(std::move(value), with_written_names(*at.type, patch));
}

void require_whole_copy(const MergePlace& at, const std::string& cause) {
    const auto has_skipped = [](const Node& part) { return plan_of(part).has_unmapped_members; };
    if (reaches(*at.type, has_skipped)) {
        throw Error(ErrorCode::config, cause + ", and a copy would lose its skipped members",
                    at.path);
    }
}

/// The alternative that a choice has, and its place.
std::pair<const Alternative*, MergePlace> held_by(const MergePlace& at) {
    const auto active = [&choice = *at.type](void* object, std::size_t& index) {
        return const_cast<void*>(succeeded(
            [&](Context& context) { return choice.choice.active(object, &index, context); }));
    };
    std::size_t index = 0;
    at.run([&] { active(at.object(), index); });
    const Alternative& held = at.type->alternatives[index];
    return {&held, at.part(node_of(held), [active, index](void* object) mutable {
                return active(object, index);
            })};
}

std::set<std::string> keys_of(const Node& map, const void* object) {
    std::set<std::string> keys;
    const auto add = [](void* state, Text key, const void* /*value*/) {
        static_cast<std::set<std::string>*>(state)->emplace(key.view());
        return true;
    };
    succeeded([&](Context& context) { return map.map.visit(object, add, &keys, context); });
    return keys;
}

/// A key as the map itself spells it.
std::string own_key(const MergePlace& at, const std::string& given) {
    const Node& map = *at.type;
    std::string key;
    MergePlace(at).under(given).run([&] {
        const std::shared_ptr<void> alone = make_object(map);
        map.map.clear(alone.get());
        if (!admits_text(*map.key, given) && plan_of(*map.key).is_enum) {
            MergePlace{}.refuse({Flaw::thrown, map.key, Item::string(given)});
        }
        entry_of(map, alone.get(), given);
        key = *keys_of(map, alone.get()).begin();
    });
    return key;
}

/// Whether the key is one of the alternative that its group has after the patch.
bool is_in_group(const MergePlace& record, const Field& key, const Object& patch) {
    const Field& group = record.type->fields[key.partner];
    const Node& choice = holder_of(*group.node);
    if (choice.kind != Kind::choice) {
        return true;
    }
    const Value* tag = patch.find(choice.tag_key.text.view());
    const Value held =
        tag == nullptr ? rewritten(record.at_offset(*group.node, group.offset), Object()) : Value();
    tag = tag != nullptr ? tag : &held[choice.tag_key.text.view()];
    return std::ranges::none_of(choice.alternatives, [&](const Alternative& each) {
        return is_tag_of(each, *tag) && !key.is_owned_by(each.index);
    });
}

class Merge {
public:
    Merge(const ReadOptions& options, MergeChanges& changes)
        : options_(options), changes_(changes) {}

    void follow(const MergePlace& at, const Value& patch) {
        if (!patch.is_object()) {
            changes_.replace(at, patch);
        } else if (!follow_inside(at, patch)) {
            if (at.type->kind == Kind::proxy) {
                require_whole_copy(at, "the value can only be made anew");
            }
            changes_.replace(at, rewritten(at, patch));
        }
    }

private:
    // Those that return false do so where the value has to be replaced whole.

    bool follow_inside(const MergePlace& at, const Value& patch) {
        switch (at.type->kind) {
        case Kind::nullable:
            return target(at, patch);
        case Kind::map:
            return entries(at, patch.object());
        case Kind::choice:
            return alternative(at, patch);
        default:
            return has_named_fields(*at.type) && fields(at, patch.object());
        }
    }

    bool target(const MergePlace& at, const Value& patch) {
        const codec::NullableFunctions& nullable = at.type->nullable;
        if (nullable.get(at.object()) == nullptr) {
            changes_.replace(at, patched({}, patch));
            return true;
        }
        const bool is_shared = nullable.is_shared != nullptr && nullable.is_shared(at.object());
        if (is_shared && nullable.copy != nullptr) {
            changes_.unshare(at);
        } else if (is_shared) {
            require_whole_copy(at, "the object is shared or const");
            return false;
        }
        // A pointer to a base is its own target, and is empty while its old value is set aside.
        const bool is_own_target = nullable.get(at.object()) == at.object();
        follow(at.part(*at.type->inner,
                       [get = nullable.get, is_own_target](void* object) {
                           return is_own_target ? object : const_cast<void*>(get(object));
                       }),
               patch);
        return true;
    }

    bool alternative(const MergePlace& at, const Value& patch) {
        const Node& choice = *at.type;
        auto [held, inside] = held_by(at);
        if (held == choice.fallback || held->node->kind == Kind::null) {
            return false;
        }
        if (choice.tagging == Tagging::as_key) {
            const Value* content =
                patch.size() == 1 ? patch.object().find(held->tag.view()) : nullptr;
            if (content == nullptr || content->is_null()) {
                return false;
            }
            follow(std::move(inside).under(held->tag), *content);
            return true;
        }
        if (choice.tagging != Tagging::inner) {
            return untagged(inside, patch);
        }
        const Value* tag = patch.object().find(choice.tag_key.text.view());
        if (tag != nullptr && !is_tag_of(*held, *tag)) {
            return false;
        }
        follow(inside, patch);
        return true;
    }

    /// Without a tag, a patch that the alternative does not take may make it another.
    bool untagged(const MergePlace& held, const Value& patch) {
        const auto is_known = [&type = *held.type](const Member& member) {
            return type.kind == Kind::map ||
                   (has_named_fields(type) && find_field(type, Key::of(member.key)) != nullptr);
        };
        if (!std::ranges::all_of(patch.object(), is_known)) {
            return false;
        }
        const std::size_t before = changes_.count();
        try {
            follow(held, patch);
            return true;
        } catch (const Error&) {
            changes_.drop_from(before);
            return false;
        }
    }

    bool entries(const MergePlace& at, const Object& patch) {
        const Node& map = *at.type;
        if (map.map.erase == nullptr || map.construct == nullptr) {
            return false;
        }
        std::set<std::string> keys = keys_of(map, at.object());
        for (const auto& [given, change] : patch) {
            const std::string key = own_key(at, given);
            const auto find = [&map, key](void* object) { return entry_of(map, object, key); };
            const MergePlace entry = at.part(*map.inner, find).under(given);
            if (change.is_null()) {
                if (keys.erase(key) != 0) {
                    changes_.erase_entry(at, entry, key);
                }
            } else if (keys.insert(key).second) {
                changes_.add_entry(at, entry, key, patched({}, change));
            } else {
                follow(entry, change);
            }
        }
        if (!allows_size(map, keys.size())) {
            at.refuse({Flaw::wrong_size, &map, {}, keys.size()});
        }
        return true;
    }

    bool fields(const MergePlace& at, const Object& patch) {
        const Node& record = *at.type;
        const std::size_t before = changes_.count();
        Object unknown;
        std::map<const Field*, Object> groups;
        for (const auto& [key, change] : patch) {
            const Field* const field = find_field(record, Key::of(key));
            const bool is_grouped = field != nullptr && field->role == Field::Role::grouped;
            if (field == nullptr || (is_grouped && !is_in_group(at, *field, patch))) {
                check_unknown(at, key, patch);
                unknown[key] = change;
            } else if (is_grouped) {
                groups[&record.fields[field->partner]][key] = change;
            } else if (!field->is_sibling()) {
                member(at, *field, key, change);
            } else if (!sibling(at, *field, key, change)) {
                changes_.drop_from(before);
                return false;
            }
        }
        for (const auto& [field, keys] : groups) {
            group(at, *field, keys);
        }
        if (record.inner != nullptr && !unknown.empty()) {
            follow(at.at_offset(*record.inner, record.offset), unknown);
        }
        if (record.check != nullptr) {
            changes_.check(at);
        }
        return true;
    }

    /// Throws what reading would make of a key that no field has.
    void check_unknown(const MergePlace& at, const std::string& key, const Object& patch) const {
        const Node& record = *at.type;
        if (record.inner != nullptr) {
            return;
        }
        if (record.refuses_unknown || options_.refuse_unknown_keys) {
            MergePlace(at).under(key).refuse({Flaw::unknown_key, &record, Item::string(key)});
        }
        if (options_.allow_near_misses || record.allows_near_misses || key.size() < 3) {
            return;
        }
        // Unlike in a read, a required member may be absent too.
        for (const Field& field : record.fields) {
            const auto is_near = [&](Text name) { return is_near_miss(name, key); };
            const bool has_key = field.role == Field::Role::grouped ||
                                 (has_own_value(field) && field.role != Field::Role::group);
            if (has_key && !patch.contains(field.name.text.view()) &&
                (is_near(field.name.text) || std::ranges::any_of(field.aliases, is_near))) {
                at.refuse({Flaw::near_miss, nullptr, Item::string(field.name.text)});
            }
        }
    }

    void member(const MergePlace& record, const Field& field, std::string_view key,
                const Value& change) {
        if (field.role != Field::Role::write_only) {
            const MergePlace at = record.at_offset(*field.node, field.offset).under(key).as(field);
            changes_.in_member(at, field, [&] { follow_or_remove(record, field, at, change); });
        }
    }

    /// For a tag beside its content, or that content.
    bool sibling(const MergePlace& record, const Field& field, std::string_view key,
                 const Value& change) {
        auto [held, inside] = held_by(record.at_offset(*field.node, field.offset));
        if (held == field.node->fallback ||
            (field.is_tag() ? !is_tag_of(*held, change) : change.is_null())) {
            return false;
        }
        if (!field.is_tag()) {
            const MergePlace content = std::move(inside).under(key).as(field);
            changes_.in_member(content, field, [&] { follow(content, change); });
        }
        return true;
    }

    void group(const MergePlace& record, const Field& field, const Object& keys) {
        const MergePlace at = record.at_offset(*field.node, field.offset);
        // An optional that loses all its keys is empty.
        const bool ends = !field.is_required() && rewritten(at, keys).empty();
        follow_or_remove(record, field, at, ends ? Value() : Value(keys));
    }

    void follow_or_remove(const MergePlace& record, const Field& field, const MergePlace& at,
                          const Value& change) {
        if (!change.is_null()) {
            follow(at, change);
        } else if (field.is_required()) {
            record.refuse({Flaw::missing_field, nullptr, Item::string(field.name.text)});
        } else {
            changes_.restore(at, field);
        }
    }

    ReadOptions options_;
    MergeChanges& changes_;
};

} // namespace
} // namespace detail

Result<void> JsonObjectSerializer::try_merge_into(const Input& text, Type type, void* object,
                                                  ReadOptions options) const {
    const codec::Node& plan = type.descriptor();
    if (!plan.is_writable || !plan.is_readable) {
        return detail::one_way_error(plan, plan.is_writable ? detail::Direction::read
                                                            : detail::Direction::write);
    }
    Value patch;
    options.verbatim = true;
    if (auto status = try_deserialize_into(text, patch, options); !status) {
        return detail::without_secrets(status.error(), plan);
    }
    try {
        options = options | read_options();
        detail::MergeChanges changes(options, plan);
        detail::Merge(options, changes).follow({&plan, [object] { return object; }, {}}, patch);
        changes.apply();
        return {};
    } catch (const Error& error) {
        return error;
    }
}

} // namespace jsonplug
