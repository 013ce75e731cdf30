#include "text/wording.hpp"
#include "types/exceptions.hpp"
#include "types/planner.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>

// The names and numbers of enums.
namespace jsonplug::detail {
namespace {

Text name_of(const TypePlan& plan, std::int64_t value) noexcept {
    const auto found = std::ranges::find(plan.enumerators, value, &Enumerator::value);
    return found == plan.enumerators.end() ? Text() : Text(found->name);
}

bool is_set_of_flags(const TypePlan& plan, std::int64_t value) {
    for (const Enumerator& enumerator : plan.enumerators) {
        value &= ~enumerator.value;
    }
    return plan.is_flag_set && value == 0;
}

} // namespace

void TypeBuilder::enumeration(RuleSet rules, std::span<const EnumeratorName> enumerators) {
    TypePlan& plan = *plan_;
    plan.is_enum = true;
    plan.is_flag_set = rules.says(Rule::as_flags);
    if (rules.has(Rule::Kind::fallback)) {
        plan.fallback_value = rules.find(Rule::Kind::fallback).value();
    }
    const auto add = [&](const Rule& rule, std::int64_t value) {
        plan.enumerators.push_back({planner_->keep_name(rule), value});
    };
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::enumerator) {
            add(rule, rule.value());
        }
    }
    const Naming naming = rules.find(Rule::Kind::naming).naming;
    for (const auto& [identifier, value] : enumerators) {
        if (!rules.names_enumerator(value)) {
            add({.naming = naming, .subject = identifier}, value);
        }
    }
    std::vector<KeyTable<Enumerator>::Entry> names;
    for (const Enumerator& enumerator : planner_->keep_all(plan.enumerators)) {
        names.push_back({Key::of(enumerator.name), &enumerator});
    }
    plan.enumerators_by_name = planner_->keep_table<Enumerator>(names);
    annotate(rules);
    selective();
}

bool find_enumerator(const TypeInfo& type, std::string_view name, std::int64_t& value) noexcept {
    const TypePlan& plan = plan_of(*type.node.load(std::memory_order_acquire));
    const Enumerator* found = plan.enumerators_by_name.find(Key::of(name));
    value = found != nullptr ? found->value : plan.fallback_value.value_or(0);
    return found != nullptr || plan.fallback_value;
}

Text enumerator_name(const TypeInfo& type, std::int64_t value) noexcept {
    return name_of(plan_of(*type.node.load(std::memory_order_acquire)), value);
}

bool check_enumerator(const Node& type, std::int64_t& value, bool use_fallback, Context& context) {
    const TypePlan& plan = plan_of(type);
    if (plan.enumerators.empty() || value == plan.fallback_value || name_of(plan, value).exists() ||
        is_set_of_flags(plan, value)) {
        return true;
    }
    if (use_fallback && plan.fallback_value) {
        value = *plan.fallback_value;
        return true;
    }
    return refuse_as(ErrorCode::unknown_value, context, [&] {
        std::vector<std::string> known;
        known.reserve(plan.enumerators.size());
        for (const Enumerator& enumerator : plan.enumerators) {
            known.push_back(std::to_string(enumerator.value));
        }
        return "unknown value " + described_number(std::to_string(value)) + "; expected " +
               (plan.is_flag_set ? "a sum of " : "") + one_of(known);
    });
}

} // namespace jsonplug::detail
