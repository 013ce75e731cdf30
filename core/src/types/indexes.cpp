#include "types/planner.hpp"

#include <jsonplug/codec/escapes.hpp>

// The tables that find a record's fields by their keys, and a choice's alternatives by their tags.
namespace jsonplug::detail {
namespace {

/// A copy of an alternative's record with the tag as its first field, and of all that leads to it.
const Node* with_tag(Planner& planner, const Node* type, const Field& tag) {
    if (type == nullptr) {
        return nullptr;
    }
    TypePlan& copy = planner.add(plan_of(*type));
    copy.written_as = with_tag(planner, copy.written_as, tag);
    if (copy.kind == Kind::record) {
        copy.field_list.insert(copy.field_list.begin(), tag);
    } else {
        copy.inner = with_tag(planner, copy.inner, tag);
    }
    return &copy;
}

/// Puts a node before the one that writes a secret.
void conceal(Planner& planner, Field& field) {
    TypePlan& secret = planner.add();
    secret.written_as = std::exchange(field.written, &secret);
    field.write_op = secret.write_op = Op::secret;
}

void complete_field(Planner& planner, Field& field, std::size_t index) {
    field.index = static_cast<std::uint16_t>(index);
    field.partner = static_cast<std::uint16_t>(field.is_tag() ? index + 1 : index - 1);
    if (field.role == Field::Role::sibling_tag && plan_of(*field.node).default_index) {
        field.restore = &restore_nothing;
    }
    field.written = &for_writing(*field.node);
    field.read_op = field.role == Field::Role::value ? field.node->read_op : Op::skip;
    field.write_op = !field.is_sibling() ? field.written->write_op
                     : field.is_tag()    ? Op::sibling_tag
                                         : Op::sibling_content;
    if (field.is_secret) {
        conceal(planner, field);
    }
    if (field.omission == Field::Omission::if_null && field.write_op != Op::nullable) {
        field.omission = Field::Omission::ask;
    }
    if (field.role == Field::Role::group) {
        return;
    }
    const std::string& key = planner.keep(json_string(field.name.text) + ':');
    field.json_key = std::string_view(key);
    if (key.size() <= Field::prefix_capacity) {
        std::ranges::copy(key, field.prefix.begin());
        field.prefix_size = static_cast<std::uint8_t>(key.size());
        field.plain_size = static_cast<std::uint8_t>(
            key.size() == field.name.text.size + 3 ? field.name.text.size : 0);
    }
}

void index_keys(Planner& planner, TypePlan& record) {
    std::vector<KeyTable<Field>::Entry> names;
    std::vector guesses(256, static_cast<std::uint16_t>(record.fields.size));
    for (const Field& field : record.fields) {
        if (field.role == Field::Role::group) {
            continue;
        }
        guesses[guess_slot(field.prefix.data())] = field.index;
        for (const std::string_view name : names_of(field)) {
            names.push_back({Key::of(name), &field});
        }
    }
    record.guesses = planner.keep_all(std::move(guesses)).data;
    record.keys = planner.keep_table<Field>(names);
    if (record.ignores_case) {
        // An inner tag's key belongs to the choice, and keeps its case.
        std::erase_if(names, [](const auto& name) {
            return name.key.text.size > Key::longest_in_words ||
                   name.target->role == Field::Role::inner_tag;
        });
        for (auto& name : names) {
            name.key = name.key.in_lower_case();
        }
        record.lowered_keys = planner.keep_table<Field>(names);
    }
}

void index_fields(Planner& planner, TypePlan& record) {
    std::vector<Field> fields = record.field_list;
    const std::size_t count = fields.size();
    record.writes_all_fields = record.inner == nullptr;
    record.bounds = {{.natural = 0}, {.natural = count}};
    for (std::size_t index = 0; index < count; ++index) {
        Field& field = fields[index];
        complete_field(planner, field, index);
        if (field.role == Field::Role::grouped) {
            const Field& before = fields[index - 1];
            field.partner = before.role == Field::Role::group ? before.index : before.partner;
        }
        if (field.restore != nullptr && !record.allows_near_misses) {
            for (const std::string_view name : names_of(field)) {
                record.near_misses |= !name.empty() ? ends_bit(name) : 0;
            }
        }
        record.writes_all_fields &= field.omission == Field::Omission::never;
        record.bounds.min.natural = field.is_required() ? index + 1 : record.bounds.min.natural;
    }
    record.all_fields = count < 64 ? (std::uint64_t{1} << count) - 1 : UINT64_MAX;
    fields.emplace_back();
    record.fields = {planner.keep_all(std::move(fields)).data, count};
    if (!record.is_positional) {
        index_keys(planner, record);
    }
}

void index_alternatives(Planner& planner, TypePlan& choice) {
    choice.alternatives = planner.keep_all(choice.alternative_list);
    std::vector<KeyTable<Alternative>::Entry> tags;
    for (const Alternative& alternative : choice.alternatives) {
        if (alternative.tag.exists()) {
            tags.push_back({Key::of(alternative.tag), &alternative});
        } else if (alternative.index == choice.fallback_index) {
            choice.fallback = &alternative;
        } else if (choice.tagging == Tagging::inner) {
            choice.if_null = &alternative;
        }
    }
    if (const auto index = choice.default_index) {
        choice.if_untagged = &choice.alternatives[*index];
    }
    choice.tags = planner.keep_table<Alternative>(tags);
}

} // namespace

void add_tags(Planner& planner, TypePlan& choice) {
    for (Alternative& alternative : choice.alternative_list) {
        if (!alternative.tag.exists()) {
            continue;
        }
        alternative.constant =
            add_constant(planner, choice.has_integer_tags ? Item::integer_of(alternative.tag)
                                                          : Item::string(alternative.tag));
        if (choice.tagging == Tagging::inner) {
            Field tag;
            tag.node = alternative.constant;
            tag.name = choice.tag_key;
            tag.role = Field::Role::inner_tag;
            tag.restore = alternative.index == choice.default_index ? &restore_nothing : nullptr;
            alternative.tagged = with_tag(planner, alternative.node, tag);
        }
    }
}

void index_parts(Planner& planner, TypePlan& type) {
    if (type.kind == Kind::record) {
        index_fields(planner, type);
    } else if (type.kind == Kind::choice) {
        index_alternatives(planner, type);
    }
}

} // namespace jsonplug::detail
