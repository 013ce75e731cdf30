#include "types/open_layout.hpp"
#include "types/planner.hpp"

// Describes all kinds but records, enums and dynamic data, which have their own files.
namespace jsonplug::detail {

void TypeBuilder::identity(std::string_view name, const ObjectLayout& layout) {
    plan_->name = name;
    plan_->trivially_copyable = layout.trivially_copyable;
    plan_->size = layout.size;
    plan_->alignment = layout.alignment;
    plan_->construct = layout.construct;
    plan_->destroy = layout.destroy;
    plan_->move = layout.move;
}

void TypeBuilder::usual_mapping_of(const std::type_info* id) {
    plan_->id = id;
}

void TypeBuilder::part_of_another(std::string_view name) {
    identity(name, {});
}

void TypeBuilder::annotate(RuleSet rules) {
    plan_->description = rules.find(Rule::Kind::description).text;
}

void TypeBuilder::one_way(Direction direction) {
    (direction == Direction::read ? plan_->unwritable_part : plan_->unreadable_part) = plan_->name;
}

void TypeBuilder::written_as(TypeInfo& other) {
    plan_->written_as = planner_->node_for(other);
}

void TypeBuilder::created_as(TypeInfo& other) {
    plan_->created_as = planner_->node_for(other);
}

void TypeBuilder::boolean() {
    plan_->kind = Kind::boolean;
}

void TypeBuilder::integer(bool is_signed, bool is_quoted) {
    plan_->kind = Kind::integer;
    plan_->is_signed = is_signed;
    plan_->is_quoted = is_quoted;
}

void TypeBuilder::real(bool is_quoted) {
    plan_->kind = Kind::real;
    plan_->is_quoted = is_quoted;
}

void TypeBuilder::text(const TextFunctions& functions) {
    plan_->kind = Kind::text;
    plan_->text = functions;
}

void TypeBuilder::formed_text(const TextFunctions& functions, bool is_lenient) {
    text(functions);
    plan_->is_lenient = is_lenient;
    plan_->is_selective = plan_->unreadable_part.empty();
}

void TypeBuilder::borrows() {
    plan_->borrowing_part = plan_->name;
    plan_->is_selective = false;
}

void TypeBuilder::wide_text(const TextFunctions& functions) {
    text(functions);
    plan_->is_wide_text = true;
}

void TypeBuilder::bit_text(const TextFunctions& functions, std::size_t count) {
    text(functions);
    selective();
    plan_->bit_count = count;
}

void TypeBuilder::raw_text(const TextFunctions& functions) {
    plan_->kind = Kind::raw;
    plan_->text = functions;
    plan_->holds_raw = true;
}

void TypeBuilder::decimal(const TextFunctions& functions, bool is_quoted) {
    raw_text(functions);
    plan_->kind = Kind::decimal;
    plan_->is_quoted = is_quoted;
}

void TypeBuilder::null_only() {
    plan_->kind = Kind::null;
}

void TypeBuilder::nullable(TypeInfo& target, const NullableFunctions& functions) {
    plan_->kind = Kind::nullable;
    plan_->inner = planner_->node_for(target);
    plan_->nullable = functions;
}

void TypeBuilder::lender(TypeInfo& target, const void* (*get)(const void*) noexcept) {
    nullable(target, {nullptr, nullptr, get});
    plan_->lends = true;
    one_way(Direction::write);
}

void TypeBuilder::list(TypeInfo& element, const ListFunctions& functions,
                       bool needs_fresh_elements) {
    plan_->kind = Kind::list;
    plan_->inner = planner_->node_for(element);
    plan_->list = functions;
    plan_->needs_fresh_elements = needs_fresh_elements;
}

void TypeBuilder::fixed_list(TypeInfo& element, std::size_t length) {
    list(element, {}, false);
    plan_->is_fixed = true;
    plan_->bounds = {{.natural = length}, {.natural = length}};
}

void TypeBuilder::map(TypeInfo& key, TypeInfo& value, const MapFunctions& functions) {
    plan_->kind = Kind::map;
    plan_->key = planner_->node_for(key);
    plan_->inner = planner_->node_for(value);
    plan_->map = functions;
}

void TypeBuilder::proxy(TypeInfo& stand_in, const ProxyFunctions& functions) {
    plan_->kind = Kind::proxy;
    plan_->inner = planner_->node_for(stand_in);
    plan_->proxy = functions;
}

void TypeBuilder::late_bound_proxy() {
    plan_->kind = Kind::proxy;
    plan_->is_late_bound = plan_->holds_late_bound = true;
}

void TypeBuilder::tree(const TreeFunctions& functions) {
    plan_->kind = Kind::tree;
    plan_->tree = functions;
}

void TypeBuilder::capacity(std::size_t most) {
    plan_->is_bounded = true;
    plan_->bounds.max.natural = most;
    plan_->most_bytes = plan_->kind == Kind::text ? most : 0;
}

void TypeBuilder::standard_class(std::size_t value_size) {
    // Under another ABI, the application's string is not core's.
    plan_->is_open = has_open_layout(plan_->kind) &&
                     (plan_->kind != Kind::text || plan_->size == sizeof(std::string));
    plan_->offset = plan_->is_open ? value_size : 0;
}

void TypeBuilder::duration(std::int64_t numerator, std::int64_t denominator) {
    plan_->tick_numerator = numerator;
    plan_->tick_denominator = denominator;
}

void TypeBuilder::selective() {
    plan_->is_selective = true;
}

void TypeBuilder::transparent() {
    plan_->is_transparent = true;
}

void TypeBuilder::choice(RuleSet rules, Tagging tagging, const ChoiceFunctions& functions) {
    annotate(rules);
    plan_->kind = Kind::choice;
    plan_->choice = functions;
    plan_->tagging = tagging;
    plan_->is_interchangeable = rules.says(Rule::interchangeable);
    plan_->has_integer_tags =
        (tagging == Tagging::inner || tagging == Tagging::sibling) && rules.has_integer_tags();
    if (tagging == Tagging::inner) {
        plan_->tag_key =
            Key::of(planner_->keep_name(Rule::literally(rules.find(Rule::Kind::tag).name)));
    }
}

void TypeBuilder::alternative(RuleSet rules, TypeInfo& type, std::string_view type_name,
                              bool is_null) {
    // Under an inner tag, std::monostate is null and so has no tag.
    const bool has_tag =
        plan_->tagging != Tagging::none && (plan_->tagging != Tagging::inner || !is_null);
    if (rules.find(Rule::Kind::default_alternative).subject == type_name) {
        plan_->default_index = plan_->alternative_list.size();
    }
    plan_->alternative_list.push_back(
        {plan_->alternative_list.size(), planner_->node_for(type),
         has_tag ? planner_->keep_name(rules.about(Rule::Kind::alternative, type_name)) : Text()});
}

void TypeBuilder::fallback_alternative(TypeInfo& type) {
    plan_->fallback_index = plan_->alternative_list.size();
    plan_->alternative_list.push_back({*plan_->fallback_index, planner_->node_for(type), {}});
}

} // namespace jsonplug::detail
