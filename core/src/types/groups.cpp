#include "types/planner.hpp"

#include <map>

// A flattened optional or variant is a group. The record around it passes over its keys, and the
// group then reads the same object and passes over all others.
namespace jsonplug::detail {
namespace {

/// A copy of a group's type, down to the records whose keys stand in the outer object.
const Node* flattened(Planner& planner, const Node* type, const Node& outer) {
    if (type == nullptr) {
        return nullptr;
    }
    TypePlan& copy = planner.add(plan_of(*type));
    copy.written_as = flattened(planner, copy.written_as, outer);
    if (copy.kind == Kind::record) {
        copy.is_flattened = true;
        copy.ignores_case = outer.ignores_case;
        // Groups inside it are to match keys as it does now.
        std::erase_if(copy.field_list,
                      [](const Field& field) { return field.role == Field::Role::grouped; });
        copy.has_groups = false;
        add_groups(planner, copy);
        return &copy;
    }
    copy.inner = flattened(planner, copy.inner, outer);
    for (Alternative& alternative : copy.alternative_list) {
        alternative.tagged = flattened(planner, alternative.tagged, outer);
    }
    return &copy;
}

/// One field for each key and alias that a group can have.
class GroupKeys {
public:
    void add(const Node& type, Candidates owners) {
        if (type.kind != Kind::record && type.kind != Kind::choice) {
            // What can only be written has its parts in the node that writes it.
            add(type.inner != nullptr ? *type.inner : *type.written_as, owners);
        }
        for (const Alternative& alternative : plan_of(type).alternative_list) {
            add(*alternative.tagged,
                alternative.index < 64 ? Candidates{1} << alternative.index : 0);
        }
        for (const Field& field : plan_of(type).field_list) {
            if (field.role != Field::Role::group) {
                for (const std::string_view name : names_of(field)) {
                    add_key(field, name, owners);
                }
            }
        }
    }

    std::vector<Field> fields;

private:
    void add_key(const Field& inner, Text name, Candidates owners) {
        const auto [place, is_new] = places_.try_emplace(name, fields.size());
        Field& key = is_new ? fields.emplace_back() : fields[place->second];
        if (is_new) {
            key.node = inner.node;
            key.name = Key::of(name);
            key.role = Field::Role::grouped;
            key.restore = &restore_nothing;
            key.owners = 0;
        }
        key.owners |= owners;
        key.is_secret = key.is_secret || inner.is_secret;
    }

    std::map<std::string_view, std::size_t> places_;
};

} // namespace

void add_groups(Planner& planner, TypePlan& record) {
    if (record.has_groups ||
        std::ranges::count(record.field_list, Field::Role::group, &Field::role) == 0) {
        return;
    }
    record.has_groups = true;
    for (Field field : std::exchange(record.field_list, {})) {
        GroupKeys keys;
        if (field.role == Field::Role::group) {
            field.node = flattened(planner, field.node, record);
            keys.add(*field.node, ~Candidates{0});
        }
        record.field_list.push_back(field);
        record.field_list.insert(record.field_list.end(), keys.fields.begin(), keys.fields.end());
    }
}

} // namespace jsonplug::detail
