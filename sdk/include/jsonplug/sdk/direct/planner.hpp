#pragma once

#include <jsonplug/sdk/direct/numbers.hpp>
#include <jsonplug/sdk/direct/operations.hpp>

#include <deque>
#include <limits>
#include <map>
#include <mutex>
#include <set>

namespace jsonplug::sdk::direct {

/// The nodes for one document type.
class Plan {
public:
    /// A dialect makes it a plan for the SDK's reader and writer, and must outlive it. Without one
    /// it is for JSON, and hands back all that came after version 1.0.
    explicit Plan(const jsonplug_type& type, const Dialect* dialect = nullptr)
        : operations_(dialect), dialect_(dialect != nullptr ? *dialect : json_dialect) {
        root_ = &node_for(type);
        for (Node& node : nodes_) {
            if (node.op == Op::choice_by_shape && (node.type->hints & JSONPLUG_HINT_MAY_TRY) != 0) {
                find_harmless_alternatives(node);
            }
        }
    }
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    /// The node of the document's own type.
    const Node& root() const noexcept { return *root_; }
    /// Whether any value may need this operation.
    bool uses(Op op) const noexcept { return used_.contains(op); }

    /// What a reader or a writer can do beyond the common operations.
    struct Abilities {
        bool hands_back = false;
        bool knows_raw = false;
        bool knows_dynamic = false;
    };

    /// Whether such a reader or writer should take the plan. It cannot if it has no way to hand
    /// back what it lacks. And a document that would be handed back whole is quicker by events,
    /// which pass over it once.
    bool suits(Abilities abilities) const noexcept {
        const auto lacks = [&](Op op) {
            return op == Op::handed_back || (op == Op::raw && !abilities.knows_raw) ||
                   ((op == Op::document || op == Op::dynamic) && !abilities.knows_dynamic);
        };
        return abilities.hands_back ? !lacks(root_->op) : std::ranges::none_of(used_, lacks);
    }

private:
    using Layer = planning::Layer;
    using Operations = planning::Operations;

    Node& add_node(const jsonplug_type& type, Op op) {
        Node& node = nodes_.emplace_back();
        node.op = op;
        node.type = &type;
        node.size = type.size;
        node.write_op = operations_.write_op_for(op, type);
        if (node.write_op == Op::open_list) {
            node.stride = ExactDivisor(type.as.list.element->size);
        }
        if (op == Op::nullable && (type.hints & JSONPLUG_HINT_OPEN_LAYOUT) != 0) {
            node.flag_offset = jsonplug_extras(&type)->flag_offset;
        }
        used_.insert(op);
        return node;
    }

    const Node& node_for(const jsonplug_type& type) { return node_for(Layer::of(type)); }

    const Node& node_for(Layer layer) {
        const Node*& known = by_layer_[layer];
        if (known != nullptr) {
            return *known;
        }
        // It is entered before its parts are planned, for they may lead back to it.
        Node& node = add_node(*layer.type, operations_.op_for(layer));
        known = &node;
        switch (node.op) {
        case Op::integer:
            node.largest = {jsonplug::detail::highest(*node.type),
                            Integer::of(jsonplug::detail::lowest(*node.type)).magnitude};
            break;
        case Op::constant:
            node.value = planning::constant_of(*node.type);
            break;
        case Op::nullable:
        case Op::fixed_list:
        case Op::list:
        case Op::bounded_list:
        case Op::map:
        case Op::bounded_map:
        case Op::proxy:
        case Op::quoted:
        case Op::bounded_number:
        case Op::checked:
            node.inner = &node_for(Operations::inside(node.op, layer));
            if (node.op == Op::bounded_number && is_bounded_by_range(node)) {
                narrow_range(node);
            }
            break;
        case Op::record:
        case Op::wide_record:
        case Op::special_record:
        case Op::positional:
            plan_fields(node);
            break;
        case Op::choice:
        case Op::choice_by_key:
            plan_tags(node);
            break;
        case Op::choice_by_token:
        case Op::choice_by_shape:
            plan_candidates(node);
            break;
        default:
            break;
        }
        return node;
    }

    /// Bounds around zero are just a narrower range, which reading an integer checks anyway.
    static bool is_bounded_by_range(const Node& bounded) noexcept {
        constexpr std::uint64_t zero = 0;
        return bounded.inner->op == Op::integer &&
               jsonplug::detail::is_within_bounds(*bounded.type, &zero);
    }

    /// Lets a node for which `is_bounded_by_range` holds be read as a plain integer.
    static void narrow_range(Node& bounded) noexcept {
        const auto& [min, max] = *jsonplug_extras(bounded.type)->bounds;
        bounded.largest = {std::min(max.natural, bounded.inner->largest[0]),
                           std::min(Integer::of(min.integer).magnitude, bounded.inner->largest[1])};
    }

    /// A field's flags can ask for a node of its own around or in place of its type's.
    const Node& node_for(const jsonplug_field& field) {
        using jsonplug::detail::has_flag;
        if (has_flag(field, JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) {
            const bool is_tag = has_flag(field, JSONPLUG_FIELD_TAG);
            Node& node = add_node(*field.type, is_tag ? Op::sibling_tag : Op::sibling_content);
            plan_tags(node);
            return node;
        }
        if (has_flag(field, JSONPLUG_FIELD_NULL_AS_ABSENT)) {
            Node& node = add_node(*field.type, Op::null_as_absent);
            node.field = &field;
            node.inner = &node_for(*field.type);
            return node;
        }
        return node_for(*field.type);
    }

    Field& add_field(Node& record, std::string_view name, const Node& value) const {
        Field& field = record.fields.emplace_back();
        field.node = &value;
        field.index = static_cast<std::uint16_t>(record.field_count++);
        field.read_op = value.op;
        field.write_op = value.write_op;
        record.names.push_back(Key::of(name));
        record.all_fields = record.all_fields << 1U | 1U;
        const std::string& prefix = record.prefixes.emplace_back(dialect_.encode_key(name));
        if (prefix.size() <= Field::prefix_capacity) {
            std::copy(prefix.begin(), prefix.end(), field.prefix.begin());
            field.prefix_size = static_cast<std::uint8_t>(prefix.size());
        }
        return field;
    }

    /// With a `tag`, the record is an alternative under an inner tag, which becomes its first
    /// field.
    void plan_fields(Node& node, const Key& tag_key = {}, const Node* tag = nullptr) {
        const jsonplug_record_type& record = node.type->as.record;
        node.refuses_unknown = planning::has_feature(*node.type, JSONPLUG_FEATURE_REFUSES_UNKNOWN);
        node.ignores_case = planning::has_feature(*node.type, JSONPLUG_FEATURE_ANY_KEY_CASE);
        // The tables point at the fields, so they must not move.
        node.fields.reserve(record.field_count + 2);
        std::vector<KeyTable<Field>::Entry> names;
        if (tag != nullptr) {
            names.push_back({tag_key, &add_field(node, tag_key.text, *tag)});
        }
        for (const jsonplug_field& source : planning::fields_of(*node.type)) {
            Field& field = add_field(node, planning::text_of(source.name), node_for(source));
            field.partner = static_cast<std::uint16_t>(source.partner + (tag != nullptr ? 1 : 0));
            field.offset = source.offset;
            field.source = &source;
            if ((source.flags & JSONPLUG_FIELD_OMIT_NULL) != 0 || source.omit != nullptr) {
                const bool only_if_null = source.omit == nullptr && field.write_op == Op::nullable;
                field.omission = only_if_null ? Omission::if_null : Omission::ask;
            }
            if (field.read_op == Op::bounded_number && is_bounded_by_range(*field.node)) {
                field.read_op = Op::integer;
            }
            if ((source.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0) {
                field.read_op = Op::skip;
            }
            for (const std::string_view name : planning::names_of(source)) {
                names.push_back({Key::of(name), &field});
            }
        }
        node.fields.emplace_back();
        if (record.unknown_keys != nullptr) {
            node.inner = &node_for(*record.unknown_keys->type);
        }
        node.writes_all_fields =
            node.inner == nullptr && std::ranges::all_of(node.fields, [](const Field& field) {
                return field.omission == Omission::never;
            });
        if (node.op != Op::positional) {
            index_keys(node, names);
        }
    }

    /// Makes the tables that find a field by its key.
    static void index_keys(Node& record, std::vector<KeyTable<Field>::Entry>& names) {
        record.keys = KeyTable<Field>(names);
        record.guesses.assign(guess_slots, static_cast<std::uint16_t>(record.field_count));
        for (const Field& field : std::span(record.fields.data(), record.field_count)) {
            record.guesses[guess_slot(field.prefix.data())] = field.index;
        }
        if (record.ignores_case) {
            // An inner tag's key belongs to the choice, and keeps its case.
            std::erase_if(names, [](const auto& name) {
                return name.key.text.size() > Key::longest_in_words ||
                       name.target->source == nullptr;
            });
            for (auto& name : names) {
                name.key = name.key.in_lower_case();
            }
            record.lowered_keys = KeyTable<Field>(names);
        }
    }

    /// The alternative of a choice with an inner tag: its record, with the tag as the first field.
    /// Null if core must take the whole choice.
    const Node* tagged_record(const Key& tag_key, const Literal& tag, Layer layer) {
        const jsonplug_type& type = *layer.type;
        const Op op = operations_.op_for(layer, 1);
        if (op == Op::checked || op == Op::proxy) {
            const Node* inner = tagged_record(tag_key, tag, Operations::inside(op, layer));
            if (inner == nullptr) {
                return nullptr;
            }
            Node& wrapper = add_node(type, op);
            wrapper.inner = inner;
            return &wrapper;
        }
        if (!planning::has_keys(op) || has_key(type, tag_key.text)) {
            return nullptr;
        }
        Node& tag_node = add_node(type, Op::tag);
        tag_node.value = tag;
        tag_node.literal = jsonplug::detail::json_string(tag.text);
        Node& record = add_node(type, op);
        plan_fields(record, tag_key, &tag_node);
        return &record;
    }

    static bool has_key(const jsonplug_type& record, std::string_view key) {
        if (planning::has_feature(record, JSONPLUG_FEATURE_ANY_KEY_CASE)) {
            return jsonplug::detail::find_in_any_case(record.as.record, key) != nullptr;
        }
        return std::ranges::any_of(planning::fields_of(record), [&](const jsonplug_field& field) {
            return std::ranges::count(planning::names_of(field), key) != 0;
        });
    }

    /// The alternatives of a choice with a tag, wherever that stands.
    void plan_tags(Node& node) {
        const jsonplug_choice_type& choice = node.type->as.choice;
        node.tag_key = Key::of(planning::text_of(choice.tag_key));
        node.has_integer_tags = planning::has_feature(*node.type, JSONPLUG_FEATURE_INTEGER_TAGS);
        node.alternatives.resize(choice.alternative_count);
        std::vector<KeyTable<Alternative>::Entry> tags;
        for (std::size_t index = 0; index < choice.alternative_count; ++index) {
            const jsonplug_alternative& source = choice.alternatives[index];
            Alternative& alternative = node.alternatives[index];
            alternative.index = index;
            if (source.tag.data != nullptr) {
                plan_tagged(node, alternative, source);
                tags.push_back({Key::of(planning::text_of(source.tag)), &alternative});
            } else {
                plan_untagged(node, alternative, *source.type);
            }
            if (alternative.node == nullptr) {
                used_.insert(Op::handed_back);
            }
        }
        node.tags = KeyTable<Alternative>(tags);
    }

    void plan_tagged(const Node& choice, Alternative& alternative,
                     const jsonplug_alternative& source) {
        alternative.tag.text = planning::text_of(source.tag);
        alternative.literal = jsonplug::detail::json_string(alternative.tag.text);
        if (choice.has_integer_tags) {
            alternative.tag.token = Token::number;
            parse_integer(alternative.tag.text, alternative.tag.integer);
        }
        alternative.node = choice.op == Op::choice ? tagged_record(choice.tag_key, alternative.tag,
                                                                   Layer::of(*source.type))
                                                   : &node_for(*source.type);
    }

    /// That is the alternative for null, or the one for unknown tags, whose content core takes.
    void plan_untagged(Node& choice, Alternative& alternative, const jsonplug_type& type) {
        if (choice.op == Op::sibling_tag || choice.op == Op::sibling_content) {
            choice.fallback = &alternative;
            alternative.node = &node_for(type);
            choice.inner = &add_node(*type.as.record.fields[1].type, Op::handed_back);
        } else if (operations_.op_for(Layer::of(type)) == Op::null) {
            choice.if_null = &alternative;
            alternative.node = &node_for(type);
        }
    }

    /// The alternatives of a choice without a tag.
    void plan_candidates(Node& node) {
        const jsonplug_choice_type& choice = node.type->as.choice;
        node.candidates = planning::candidates_of(choice);
        node.alternatives.resize(choice.alternative_count);
        for (std::size_t index = 0; index < choice.alternative_count; ++index) {
            const jsonplug_type& type = *choice.alternatives[index].type;
            node.alternatives[index] = {index, &node_for(type)};
            const jsonplug_type& held = planning::innermost(type);
            if (node.op == Op::choice_by_token && held.kind == JSONPLUG_KIND_INTEGER) {
                node.if_integer = &node.alternatives[index];
                node.inner = &node_for(Layer{&held, held.features & JSONPLUG_FEATURE_SIGNED});
            }
        }
        if (node.op == Op::choice_by_shape) {
            node.filter = planning::FilterBuilder(choice).finish();
        }
    }

    /// It follows the nodes of the alternatives, and so must wait until the plan is finished.
    static void find_harmless_alternatives(Node& choice) {
        for (const Alternative& alternative : choice.alternatives) {
            if (planning::is_harmless(alternative.node)) {
                choice.filter.harmless |= Candidates{1} << alternative.index;
            }
        }
    }

    Operations operations_;
    const Dialect& dialect_;
    std::deque<Node> nodes_;
    std::map<Layer, const Node*> by_layer_;
    const Node* root_ = nullptr;
    std::set<Op> used_;
};

namespace planning {

/// Makes each plan once, for both forms of `plan_for`.
inline const Plan* kept_plan(const jsonplug_type& type, const Dialect* dialect) noexcept {
    struct Plans {
        std::mutex mutex;
        std::map<const Dialect*, std::map<const jsonplug_type*, Plan>> all;
    };
    try {
        // Never destroyed, for static objects may still read and write while the process ends.
        static Plans& plans = *new Plans;
        const std::lock_guard lock(plans.mutex);
        return &plans.all[dialect].try_emplace(&type, type, dialect).first->second;
    } catch (...) {
        return nullptr;
    }
}

} // namespace planning

/// The type's plan for the SDK's reader and writer, or null without memory. It lasts as long as
/// the process, and so must the dialect. Any thread may ask.
inline const Plan* plan_for(const jsonplug_type& type, const Dialect& dialect) noexcept {
    return planning::kept_plan(type, &dialect);
}

/// Likewise for a plugin with a reader of its own: the plan has no operation past Op::handed_back.
inline const Plan* plan_for(const jsonplug_type& type) noexcept {
    return planning::kept_plan(type, nullptr);
}

} // namespace jsonplug::sdk::direct
