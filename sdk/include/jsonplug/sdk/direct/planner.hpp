#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

#include <deque>
#include <limits>
#include <map>
#include <mutex>
#include <set>

namespace jsonplug::sdk::direct {

/// The nodes for one document type.
class Plan {
public:
    explicit Plan(const jsonplug_type& type) { root_ = &node_for(type); }
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    const Node& root() const noexcept { return *root_; }
    /// Whether any value may need this operation.
    bool uses(Op op) const noexcept { return used_.contains(op); }

private:
    static std::string_view view(jsonplug_chars chars) noexcept { return {chars.data, chars.size}; }

    static std::string quoted(std::string_view text) {
        constexpr std::string_view hex = "0123456789abcdef";
        std::string result = "\"";
        for (const char c : text) {
            const auto byte = static_cast<unsigned char>(c);
            if (byte < 0x20) {
                result.append("\\u00").append({hex[byte >> 4U], hex[byte & 15U]});
            } else {
                result.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
            }
        }
        return result += '"';
    }

    static constexpr std::uint32_t special_features =
        JSONPLUG_FEATURE_SIBLING_TAGS | JSONPLUG_FEATURE_KEEPS_UNKNOWN;

    static Op record_op(const jsonplug_type& type, std::size_t further_fields = 0) noexcept {
        const std::size_t field_count = type.as.record.field_count + further_fields;
        if (field_count > most_fields) {
            return Op::handed_back;
        }
        if ((type.features & special_features) != 0) {
            return Op::special_record;
        }
        return field_count > most_narrow_fields ? Op::wide_record : Op::record;
    }

    static bool knows_fields(const jsonplug_record_type& record) noexcept {
        constexpr std::uint32_t known = JSONPLUG_FIELD_OMIT_NULL | JSONPLUG_FIELD_WRITE_ONLY |
                                        JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED;
        return std::all_of(record.fields, record.fields + record.field_count,
                           [](const jsonplug_field& field) { return (field.flags & ~known) == 0; });
    }

    /// Anything unknown, be it a kind, a feature or a flag, is handed back.
    static Op op_for(const jsonplug_type& type) noexcept {
        const auto only = [&](std::uint32_t known, Op op) {
            return (type.features & ~known) == 0 ? op : Op::handed_back;
        };
        switch (type.kind) {
        case JSONPLUG_KIND_BOOL:
            return only(0, Op::boolean);
        case JSONPLUG_KIND_INTEGER:
            return only(JSONPLUG_FEATURE_SIGNED, Op::integer);
        case JSONPLUG_KIND_REAL:
            return only(0, type.size == sizeof(float) ? Op::real32 : Op::real64);
        case JSONPLUG_KIND_TEXT:
            return only(0, Op::text);
        case JSONPLUG_KIND_NULLABLE:
            return only(0, Op::nullable);
        case JSONPLUG_KIND_LIST:
            return only(JSONPLUG_FEATURE_FIXED | JSONPLUG_FEATURE_FRESH_ELEMENTS,
                        (type.features & JSONPLUG_FEATURE_FIXED) != 0 ? Op::fixed_list : Op::list);
        case JSONPLUG_KIND_MAP:
            return only(0, Op::map);
        case JSONPLUG_KIND_RECORD:
            if (!knows_fields(type.as.record)) {
                return Op::handed_back;
            }
            return only(JSONPLUG_FEATURE_POSITIONAL | JSONPLUG_FEATURE_REFUSES_UNKNOWN |
                            special_features,
                        (type.features & JSONPLUG_FEATURE_POSITIONAL) != 0 ? Op::positional
                                                                           : record_op(type));
        case JSONPLUG_KIND_CHOICE:
            return only(0, type.as.choice.tag_key.data != nullptr ? Op::choice : Op::handed_back);
        case JSONPLUG_KIND_PROXY:
            return only(0, Op::proxy);
        default:
            return Op::handed_back;
        }
    }

    Node& add_node(const jsonplug_type& type, Op op) {
        Node& node = nodes_.emplace_back();
        node.op = op;
        node.type = &type;
        node.size = type.size;
        used_.insert(op);
        return node;
    }

    const Node& node_for(const jsonplug_type& type) {
        const Node*& known = by_type_[&type];
        if (known != nullptr) {
            return *known;
        }
        // It is entered before its parts are planned, for they may lead back to it.
        Node& node = add_node(type, op_for(type));
        known = &node;
        switch (node.op) {
        case Op::integer:
            plan_range(node);
            break;
        case Op::nullable:
            node.inner = &node_for(*type.as.nullable.target);
            break;
        case Op::fixed_list:
        case Op::list:
            node.inner = &node_for(*type.as.list.element);
            break;
        case Op::map:
            node.inner = &node_for(*type.as.map.value);
            break;
        case Op::proxy:
            node.inner = &node_for(*type.as.proxy.stand_in);
            break;
        case Op::record:
        case Op::wide_record:
        case Op::special_record:
        case Op::positional:
            plan_fields(node);
            break;
        case Op::choice:
            plan_alternatives(node);
            break;
        default:
            break;
        }
        return node;
    }

    const Node& node_for(const jsonplug_field& field) {
        if ((field.flags & (JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) == 0) {
            return node_for(*field.type);
        }
        const bool is_tag = (field.flags & JSONPLUG_FIELD_TAG) != 0;
        Node& node = add_node(*field.type, is_tag ? Op::sibling_tag : Op::sibling_content);
        plan_alternatives(node);
        return node;
    }

    static void plan_range(Node& node) noexcept {
        const std::uint64_t all = std::numeric_limits<std::uint64_t>::max() >> (64 - 8 * node.size);
        const bool is_signed = (node.type->features & JSONPLUG_FEATURE_SIGNED) != 0;
        node.largest = {is_signed ? all / 2 : all, is_signed ? all / 2 + 1 : 0};
    }

    static Field& add_field(Node& record, std::string_view name, const Node& value) {
        Field& field = record.fields.emplace_back();
        field.node = &value;
        field.index = static_cast<std::uint16_t>(record.field_count++);
        field.read_op = field.write_op = value.op;
        record.names.push_back(Key::of(name));
        record.all_fields = record.all_fields << 1U | 1U;
        const std::string& prefix = record.prefixes.emplace_back(quoted(name) + ':');
        if (prefix.size() <= Field::prefix_capacity) {
            std::copy(prefix.begin(), prefix.end(), field.prefix.begin());
            field.prefix_size = static_cast<std::uint8_t>(prefix.size());
        }
        return field;
    }

    void plan_fields(Node& node, const Key& tag_key = {}, const Node* tag = nullptr) {
        const jsonplug_record_type& record = node.type->as.record;
        node.refuses_unknown = (node.type->features & JSONPLUG_FEATURE_REFUSES_UNKNOWN) != 0;
        // The table points at the fields, so they must not move.
        node.fields.reserve(record.field_count + 2);
        std::vector<KeyTable<Field>::Entry> names;
        if (tag != nullptr) {
            names.push_back({tag_key, &add_field(node, tag_key.text, *tag)});
        }
        for (const jsonplug_field& source : std::span(record.fields, record.field_count)) {
            Field& field = add_field(node, view(source.name), node_for(source));
            field.partner = static_cast<std::uint16_t>(source.partner + (tag != nullptr ? 1 : 0));
            field.offset = source.offset;
            field.source = &source;
            if ((source.flags & JSONPLUG_FIELD_OMIT_NULL) != 0 || source.omit != nullptr) {
                const bool only_if_null = source.omit == nullptr && field.write_op == Op::nullable;
                field.omission = only_if_null ? Omission::if_null : Omission::ask;
            }
            if ((source.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0) {
                field.read_op = Op::skip;
            }
            names.push_back({Key::of(view(source.name)), &field});
            for (const jsonplug_chars alias : std::span(source.aliases, source.alias_count)) {
                names.push_back({Key::of(view(alias)), &field});
            }
        }
        node.fields.emplace_back();
        if (record.unknown_keys != nullptr) {
            node.inner = &node_for(*record.unknown_keys->type);
        }
        if (node.op != Op::positional) {
            node.keys = KeyTable<Field>(names);
            node.guesses.assign(guess_slots, static_cast<std::uint16_t>(node.field_count));
            for (const Field& field : std::span(node.fields.data(), node.field_count)) {
                node.guesses[guess_slot(field.prefix.data())] = field.index;
            }
        }
    }

    static bool has_name(const jsonplug_record_type& record, std::string_view name) noexcept {
        const auto is_name = [&](jsonplug_chars chars) { return view(chars) == name; };
        return std::any_of(
            record.fields, record.fields + record.field_count, [&](const jsonplug_field& field) {
                return is_name(field.name) ||
                       std::any_of(field.aliases, field.aliases + field.alias_count, is_name);
            });
    }

    const Node* tagged_record(const Key& tag_key, const jsonplug_alternative& alternative) {
        const jsonplug_type& type = *alternative.type;
        const Op op = op_for(type);
        if (alternative.tag.data == nullptr ||
            (op != Op::record && op != Op::wide_record && op != Op::special_record) ||
            type.as.record.field_count == most_fields || has_name(type.as.record, tag_key.text)) {
            used_.insert(Op::handed_back);
            return nullptr;
        }
        Node& tag = add_node(type, Op::tag);
        tag.literal = quoted(view(alternative.tag));
        Node& record = add_node(type, record_op(type, 1));
        plan_fields(record, tag_key, &tag);
        return &record;
    }

    void plan_alternatives(Node& node) {
        const jsonplug_choice_type& choice = node.type->as.choice;
        node.tag_key = Key::of(view(choice.tag_key));
        node.alternatives.resize(choice.alternative_count);
        std::vector<KeyTable<Alternative>::Entry> tags;
        for (std::size_t index = 0; index < choice.alternative_count; ++index) {
            const jsonplug_alternative& source = choice.alternatives[index];
            Alternative& alternative = node.alternatives[index];
            alternative =
                node.op == Op::choice
                    ? Alternative{index, tagged_record(node.tag_key, source)}
                    : Alternative{index, &node_for(*source.type), quoted(view(source.tag))};
            if (source.tag.data != nullptr) {
                tags.push_back({Key::of(view(source.tag)), &alternative});
            } else if (node.op != Op::choice) {
                node.fallback = &alternative;
            }
        }
        node.tags = KeyTable<Alternative>(tags);
    }

    std::deque<Node> nodes_;
    std::map<const jsonplug_type*, const Node*> by_type_;
    const Node* root_ = nullptr;
    std::set<Op> used_;
};

/// The type's plan, which lasts as long as the process, or null without memory. Any thread.
inline const Plan* plan_for(const jsonplug_type& type) noexcept {
    struct Plans {
        std::mutex mutex;
        std::map<const jsonplug_type*, Plan> by_type;
    };
    try {
        // Never destroyed, for static objects may still read and write while the process ends.
        static Plans& plans = *new Plans;
        const std::lock_guard lock(plans.mutex);
        return &plans.by_type.try_emplace(&type, type).first->second;
    } catch (...) {
        return nullptr;
    }
}

} // namespace jsonplug::sdk::direct
