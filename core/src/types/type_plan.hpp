#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/values.hpp>
#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/detail/uses.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace jsonplug::detail {

/// With its JSON name.
using Enumerator = EnumeratorName;

/// An alternative whose every value reads back as an earlier one.
struct Shadowed {
    std::size_t index;
    std::size_t by;
    /// As Call::forms. A format with one of these tells the two apart.
    std::uint32_t unless_forms;
};

/// A field under `omit_default`, or only under its struct's `omit_defaults`.
struct Omissible {
    std::size_t index;
    bool is_asked_for;
};

/// A node that is made at its first use. A copy starts without one.
struct LateNode {
    LateNode() = default;
    LateNode(const LateNode& /*other*/) noexcept {}
    LateNode& operator=(const LateNode&) = delete;
    ~LateNode() = default;

    mutable std::atomic<const Node*> node{nullptr};
};

/// A node, with the facts that only core needs. It never changes once its plan is made.
struct TypePlan : Node {
    const std::type_info* id = nullptr;
    std::string_view description;
    bool trivially_copyable = false;
    decltype(ObjectLayout::move) move = nullptr;
    /// A time under the rule `lenient_time`.
    bool is_lenient = false;
    /// Of a duration and of its count: the seconds of one tick. Else 0.
    std::int64_t tick_numerator = 0;
    std::int64_t tick_denominator = 0;
    /// Of a text whose type has room for no more; else 0.
    std::size_t most_bytes = 0;
    /// A text that is kept in UTF-16 or UTF-32.
    bool is_wide_text = false;
    /// Of a text that stands for a bitset.
    std::optional<std::size_t> bit_count;
    /// A nullable that is never null: it stands for its target.
    bool lends = false;
    bool holds_late_bound = false;
    /// A proxy whose converter is the library's, and keeps the value as it is.
    bool is_transparent = false;
    /// The name of the type, this one or one inside it, that rules out a direction.
    std::string_view unreadable_part;
    std::string_view unwritable_part;
    /// The same for a view, which rules out all reading but `borrow`.
    std::string_view borrowing_part;

    /// `fields` and `alternatives` are made from these.
    std::vector<Field> field_list;
    std::vector<RuleBounds> field_bounds;
    /// The fields that may be left out while they have their initial value, and a second new record
    /// to tell whether that value is always the same.
    std::vector<Omissible> omissible;
    std::shared_ptr<void> initial;
    std::shared_ptr<void> other_initial;
    std::vector<Alternative> alternative_list;
    std::optional<std::size_t> fallback_index;
    std::optional<std::size_t> default_index;
    bool is_interchangeable = false;
    std::vector<Shadowed> shadowed;
    bool has_unmapped_members = false;
    /// By Boost.Describe.
    bool is_described = false;

    bool is_enum = false;
    bool is_flag_set = false;
    std::vector<Enumerator> enumerators;
    KeyTable<Enumerator> enumerators_by_name;
    std::optional<std::int64_t> fallback_value;

    /// For `sorted_plan`.
    LateNode sorted;
};

/// Every node is the base of a TypePlan.
inline const TypePlan& plan_of(const Node& node) noexcept {
    return static_cast<const TypePlan&>(node);
}

/// Whether it is a record that JSON shows as an object, and not as an array.
inline bool has_named_fields(const Node& type) noexcept {
    return type.kind == Kind::record && !type.is_positional;
}

/// The target of a nullable or the stand-in of a proxy, where the plan has it. Else null.
inline const Node* wrapped_by(const Node& type) noexcept {
    return type.kind == Kind::nullable || type.kind == Kind::proxy ? type.inner : nullptr;
}

/// The type of an alternative, with the inner tag among its fields if it has one.
inline const Node& node_of(const Alternative& alternative) noexcept {
    return alternative.tagged != nullptr ? *alternative.tagged : *alternative.node;
}

/// Whether the field has a part of the record's value that no other field has.
inline bool has_own_value(const Field& field) noexcept {
    return !field.node->is_constant && !field.is_tag() && field.role != Field::Role::write_only &&
           field.role != Field::Role::grouped;
}

/// Its name, and then its aliases.
std::vector<std::string_view> names_of(const Field& field);

/// Calls `visit` with each node that reading this one goes on to.
template <class Visit> void for_each_part(const Node& node, Visit visit) {
    for (const Node* part : {node.inner, node.key}) {
        if (part != nullptr) {
            visit(*part);
        }
    }
    for (const Field& field : plan_of(node).field_list) {
        if (field.role != Field::Role::grouped) {
            visit(*field.node);
        }
    }
    for (const Alternative& alternative : plan_of(node).alternative_list) {
        visit(*alternative.node);
    }
}

/// Whether the type or any part of it passes the test.
bool reaches(const Node& type, bool (*test)(const Node&));

/// Room on the heap for an object, which it neither makes nor destroys.
std::shared_ptr<void> make_storage(const Node& type);

/// A new object on the heap, for a node from `for_creating`. It throws what the constructor throws.
std::shared_ptr<void> make_object(const Node& type);

/// The JSON names of a record's fields, an enum's enumerators or a variant's alternatives.
std::vector<std::string_view> known_names(const Node& type);

} // namespace jsonplug::detail
