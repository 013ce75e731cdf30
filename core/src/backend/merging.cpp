#include "backend/conversion.hpp"
#include "backend/immutables.hpp"
#include "backend/merge_place.hpp"
#include "backend/set_aside.hpp"
#include "types/exceptions.hpp"
#include "types/map_keys.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/patch.hpp>

#include <functional>
#include <map>
#include <ranges>
#include <set>

// merge_into has two steps. The first follows the patch through the object, and reads each named
// value apart, which finds any mistake in the data. The second makes the changes and runs the
// checks.
namespace jsonplug {
namespace detail {
namespace {

/// Throws what one of a plan's functions has caught, which the caller gets in `context`.
template <class Call> auto succeeded(Call call) {
    Context context;
    const auto answer = call(context);
    if (!answer) {
        rethrow_failure(context);
    }
    return answer;
}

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

class Merge {
public:
    Merge(const ReadOptions& options, const Node& type)
        : options_(options), has_immutables_(holds_immutable(type)) {}

    /// Changes nothing yet.
    void follow(const MergePlace& at, const Value& patch) {
        const Node& type = *at.type;
        const bool is_followed =
            patch.is_object() &&
            (type.kind == Kind::nullable ? target(at, patch)
             : type.kind == Kind::map    ? entries(at, patch.object())
             : type.kind == Kind::choice ? alternative(at, patch)
                                         : has_named_fields(type) && fields(at, patch.object()));
        if (!is_followed && patch.is_object() && type.kind == Kind::proxy) {
            require_whole_copy(at, "the value can only be made anew");
        }
        if (!is_followed) {
            replace(at, patch.is_object() ? rewritten(at, patch) : patch);
        }
    }

    void apply() {
        try {
            for (const auto& [at, change] : changes_) {
                at.run(change);
            }
        } catch (...) {
            for (const auto& undo : undoing_ | std::views::reverse) {
                undo();
            }
            throw;
        }
    }

private:
    struct Change {
        MergePlace at;
        std::function<void()> make;
    };

    void drop_changes_from(std::size_t first) {
        changes_.erase(changes_.begin() + static_cast<std::ptrdiff_t>(first), changes_.end());
    }

    /// Comes before a change. Without the application's code, only a lack of memory stops one.
    void keep_old(const MergePlace& at, bool stays = true) {
        if (may_be_refused_) {
            undoing_.emplace_back([at, put_back = set_aside(*at.type, at.object(), stays)] {
                put_back(at.object());
            });
        }
    }

    static void require_whole_copy(const MergePlace& at, const std::string& cause) {
        const auto has_skipped = [](const Node& part) {
            return plan_of(part).has_unmapped_members;
        };
        if (reaches(*at.type, has_skipped)) {
            throw Error(ErrorCode::config, cause + ", and a copy would lose its skipped members",
                        at.path);
        }
    }

    static Value written(const MergePlace& at) {
        Value value;
        write_value(*at.type, at.object(), value, true).value();
        return value;
    }

    /// For a value that cannot be changed part by part, such as that of a converter.
    static Value rewritten(const MergePlace& at, const Value& patch) {
        Value value;
        at.run([&] { value = written(at); });
        return patched(std::move(value), with_written_names(*at.type, patch));
    }

    /// Puts a check around the changes that `plan` adds: of the value if it is immutable, and else
    /// of the immutable members inside it.
    void watch(const MergePlace& at, bool is_immutable, const std::function<void()>& plan) {
        may_be_refused_ = true;
        const auto before = std::make_shared<Value>();
        changes_.push_back({at, [at, before] { *before = written(at); }});
        plan();
        changes_.push_back(
            {at, [at, before, is_immutable] {
                 const Value after = written(at);
                 if (const auto path = is_immutable && *before != after
                                           ? ""
                                           : changed_immutable(*at.type, *before, after)) {
                     throw Error(ErrorCode::invalid_value,
                                 "the member is immutable, and the patch would change it", *path);
                 }
             }});
    }

    /// Changes a value whole.
    void add_change(const MergePlace& at, std::function<void()> make) {
        const auto plan = [&] { changes_.push_back({at, std::move(make)}); };
        has_immutables_&& holds_immutable(*at.type) ? watch(at, false, plan) : plan();
    }

    void try_apart(const Node& declared, const Value& value) {
        const Node& type = for_creating(declared);
        if (type.construct != nullptr || type.is_constant) {
            read_value(value, type, type.is_constant ? nullptr : make_object(type).get(), options_)
                .value();
            return;
        }
        // A setter, which needs the whole struct.
        may_be_refused_ = true;
        if (type.inner != nullptr) {
            try_apart(*type.inner, value);
        }
    }

    /// A new entry of a map has no value yet that could be immutable.
    void replace(const MergePlace& at, const Value& value, bool is_new = false) {
        at.run([&] { try_apart(*at.type, value); });
        if (!at.type->is_constant) {
            const auto read = [this, at, value] {
                keep_old(at);
                read_value(value, *at.type, at.object(), options_).value();
            };
            is_new ? changes_.push_back({at, read}) : add_change(at, read);
        }
    }

    void unshare(const MergePlace& at) {
        const TypePlan& pointer = plan_of(*at.type);
        const std::shared_ptr<void> old = moved_from(pointer, at.object());
        undoing_.emplace_back([&pointer, at, old] {
            pointer.destroy(at.object());
            pointer.move(at.object(), old.get());
        });
        succeeded([&](Context& context) {
            return pointer.nullable.copy(at.object(), old.get(), context);
        });
    }

    // These return false where the value has to be replaced whole.

    bool target(const MergePlace& at, const Value& patch) {
        const codec::NullableFunctions& nullable = at.type->nullable;
        if (nullable.get(at.object()) == nullptr) {
            replace(at, patched({}, patch));
            return true;
        }
        const bool is_shared = nullable.is_shared != nullptr && nullable.is_shared(at.object());
        if (is_shared && nullable.copy != nullptr) {
            changes_.push_back({at, [this, at] { unshare(at); }});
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

    static std::pair<const Alternative*, MergePlace> held_by(const MergePlace& at) {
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

    static bool names(const Alternative& alternative, const Value* tag) {
        return tag == nullptr ||
               (tag->is_string() ? tag->string() : tag->dump()) == alternative.tag.view();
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
            if (content != nullptr && !content->is_null()) {
                follow(std::move(inside).under(held->tag), *content);
            }
            return content != nullptr && !content->is_null();
        }
        if (choice.tagging == Tagging::inner) {
            const bool stays = names(*held, patch.object().find(choice.tag_key.text.view()));
            if (stays) {
                follow(inside, patch);
            }
            return stays;
        }
        // Without a tag, a patch that the alternative does not take may make it another.
        const std::size_t before = changes_.size();
        try {
            const auto is_known = [&type = *inside.type](const Member& member) {
                return type.kind == Kind::map ||
                       (has_named_fields(type) && find_field(type, Key::of(member.key)) != nullptr);
            };
            if (std::ranges::all_of(patch.object(), is_known)) {
                follow(inside, patch);
                return true;
            }
        } catch (const Error&) {
            drop_changes_from(before);
        }
        return false;
    }

    static void* entry(const Node& map, void* object, std::string_view key) {
        bool repeated = false;
        return succeeded([&](Context& context) {
            return map.map.insert(object, key.data(), key.size(), &repeated, context);
        });
    }

    static void erase(const MergePlace& map, std::string_view key) {
        succeeded([&](Context& context) {
            return map.type->map.erase(map.object(), key.data(), key.size(), context);
        });
    }

    static std::set<std::string> keys_of(const Node& map, const void* object) {
        std::set<std::string> keys;
        const auto add = [](void* state, Text key, const void* /*value*/) {
            static_cast<std::set<std::string>*>(state)->emplace(key.view());
            return true;
        };
        succeeded([&](Context& context) { return map.map.visit(object, add, &keys, context); });
        return keys;
    }

    bool entries(const MergePlace& at, const Object& patch) {
        const Node& map = *at.type;
        if (map.map.erase == nullptr || map.construct == nullptr) {
            return false;
        }
        std::set<std::string> keys = keys_of(map, at.object());
        for (const auto& [given, change] : patch) {
            // The map's own spelling of the key.
            std::string key;
            MergePlace(at).under(given).run([&, &text = given] {
                const std::shared_ptr<void> alone = make_object(map);
                map.map.clear(alone.get());
                if (!admits_text(*map.key, text) && plan_of(*map.key).is_enum) {
                    MergePlace{}.refuse({Flaw::thrown, map.key, Item::string(text)});
                }
                entry(map, alone.get(), text);
                key = *keys_of(map, alone.get()).begin();
            });
            const MergePlace value = at.part(*map.inner, [&map, key](void* object) {
                                           return entry(map, object, key);
                                       }).under(given);
            if (!change.is_null() && keys.contains(key)) {
                follow(value, change);
            } else if (!change.is_null()) {
                keys.insert(key);
                changes_.push_back({at, [this, at, value, key] {
                                        value.object();
                                        undoing_.emplace_back([at, key] { erase(at, key); });
                                    }});
                replace(value, patched({}, change), true);
            } else if (keys.erase(key) != 0) {
                changes_.push_back({at, [this, at, value, key] {
                                        keep_old(value, false);
                                        erase(at, key);
                                    }});
            }
        }
        if (!allows_size(map, keys.size())) {
            at.refuse({Flaw::wrong_size, &map, {}, keys.size()});
        }
        return true;
    }

    void member(const MergePlace& record, const Field& field, const MergePlace& at,
                const Value& change) {
        if (!change.is_null()) {
            follow(at, change);
        } else if (field.is_required()) {
            record.refuse({Flaw::missing_field, nullptr, Item::string(field.name.text)});
        } else {
            add_change(at, [this, &field, at] {
                keep_old(at);
                succeeded([&](Context& context) { return field.restore(at.object(), context); });
            });
        }
    }

    /// Whether the key is one of the alternative that its group has after the patch.
    static bool is_in_group(const Field& key, const MergePlace& group, const Object& patch) {
        const Node& choice = holder_of(*group.type);
        if (choice.kind != Kind::choice) {
            return true;
        }
        const Value* tag = patch.find(choice.tag_key.text.view());
        const Value held = tag == nullptr ? rewritten(group, Object()) : Value();
        tag = tag != nullptr ? tag : &held[choice.tag_key.text.view()];
        return std::ranges::none_of(choice.alternatives, [&](const Alternative& each) {
            return names(each, tag) && !key.is_owned_by(each.index);
        });
    }

    bool fields(const MergePlace& at, const Object& patch) {
        const Node& record = *at.type;
        const auto place_of = [&](const Node& type, std::size_t offset) {
            return at.part(type,
                           [offset](void* object) { return static_cast<char*>(object) + offset; });
        };
        const std::size_t before = changes_.size();
        Object unknown;
        std::map<const Field*, Object> groups;
        for (const auto& [key, change] : patch) {
            const Field* field = find_field(record, Key::of(key));
            if (field != nullptr && field->role == Field::Role::grouped) {
                const Field& group = record.fields[field->partner];
                if (is_in_group(*field, place_of(*group.node, group.offset), patch)) {
                    groups[&group][key] = change;
                    continue;
                }
                field = nullptr;
            }
            if (field == nullptr && record.inner == nullptr &&
                (record.refuses_unknown || options_.refuse_unknown_keys)) {
                MergePlace(at).under(key).refuse({Flaw::unknown_key, &record, Item::string(key)});
            }
            if (field == nullptr) {
                const Field* meant = record.inner == nullptr && !options_.allow_near_misses
                                         ? find_near_miss(record, key)
                                         : nullptr;
                if (meant != nullptr && !patch.contains(meant->name.text.view())) {
                    at.refuse({Flaw::near_miss, nullptr, Item::string(meant->name.text)});
                }
                unknown[key] = change;
            } else if (field->is_sibling()) {
                auto [held, inside] = held_by(place_of(*field->node, field->offset));
                if (held == field->node->fallback ||
                    (field->is_tag() ? !names(*held, &change) : change.is_null())) {
                    drop_changes_from(before);
                    return false;
                }
                if (!field->is_tag()) {
                    const MergePlace content = std::move(inside).under(key).as(*field);
                    const auto plan = [&, &value = change] { follow(content, value); };
                    field->is_immutable ? watch(content, true, plan) : plan();
                }
            } else if (field->role != Field::Role::write_only) {
                const MergePlace value =
                    place_of(*field->node, field->offset).under(key).as(*field);
                const auto plan = [&, &given = change] { member(at, *field, value, given); };
                field->is_immutable ? watch(value, true, plan) : plan();
            }
        }
        for (const auto& [group, keys] : groups) {
            const MergePlace value = place_of(*group->node, group->offset);
            // An optional that loses all its keys is empty.
            member(at, *group, value,
                   !group->is_required() && rewritten(value, keys).empty() ? Value() : keys);
        }
        if (record.inner != nullptr && !unknown.empty()) {
            follow(place_of(*record.inner, record.offset), unknown);
        }
        if (record.check != nullptr) {
            may_be_refused_ = true;
            changes_.push_back({at, [at] {
                                    succeeded([&](Context& context) {
                                        return at.type->check(at.object(), context);
                                    });
                                }});
        }
        return true;
    }

    ReadOptions options_;
    bool has_immutables_;
    std::vector<Change> changes_;
    std::vector<std::function<void()>> undoing_;
    /// Whether the application's code has a say in the second step.
    bool may_be_refused_ = false;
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
        return status;
    }
    try {
        detail::Merge merge(options | read_options(), plan);
        merge.follow({&plan, [object] { return object; }, {}}, patch);
        merge.apply();
        return {};
    } catch (const Error& error) {
        return error;
    }
}

} // namespace jsonplug
