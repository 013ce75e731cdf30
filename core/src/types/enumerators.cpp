#include "text/wording.hpp"
#include "types/type_draft.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>

// The names and numbers of enums.
namespace jsonplug::detail {
namespace {

bool is_set_of_flags(const TypeDetails& details, std::int64_t value) {
    for (const Enumerator& enumerator : details.enumerators) {
        value &= ~enumerator.value;
    }
    return details.is_flag_set && value == 0;
}

} // namespace

void TypeBuilder::enumeration(RuleSet rules, std::span<const EnumeratorName> enumerators) {
    TypeDetails& details = *draft_->details;
    details.is_enum = true;
    details.is_flag_set = rules.says(Rule::as_flags);
    if (rules.has(Rule::Kind::fallback)) {
        details.fallback_value = rules.find(Rule::Kind::fallback).value();
    }
    const auto add = [&](const Rule& rule, std::int64_t value) {
        details.enumerators.push_back(
            {view(draft_->index_name(rule, details.enumerators.size())), value});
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
    annotate(rules);
    selective();
}

bool find_enumerator(const TypeInfo& type, std::string_view name, std::int64_t& value) noexcept {
    const TypeDetails& details = *type.details;
    const std::uint32_t index = details.find(name);
    if (index == no_index && !details.fallback_value) {
        return false;
    }
    value = index == no_index ? *details.fallback_value : details.enumerators[index].value;
    return true;
}

jsonplug_chars enumerator_name(const TypeInfo& type, std::int64_t value) noexcept {
    const auto& enumerators = type.details->enumerators;
    const auto found = std::ranges::find(enumerators, value, &Enumerator::value);
    return found == enumerators.end() ? jsonplug_chars{}
                                      : jsonplug_chars{found->name.data(), found->name.size()};
}

std::int64_t checked_enumerator(const TypeInfo& type, std::int64_t value, bool use_fallback) {
    const TypeDetails& details = *type.details;
    if (details.enumerators.empty() || value == details.fallback_value ||
        enumerator_name(type, value).data != nullptr || is_set_of_flags(details, value)) {
        return value;
    }
    if (use_fallback && details.fallback_value) {
        return *details.fallback_value;
    }
    std::vector<std::string> known;
    known.reserve(details.enumerators.size());
    for (const Enumerator& enumerator : details.enumerators) {
        known.push_back(std::to_string(enumerator.value));
    }
    throw ConversionError("unknown value " + std::to_string(value) + "; expected " +
                              (details.is_flag_set ? "a sum of " : "") + one_of(known),
                          ErrorCode::unknown_value);
}

} // namespace jsonplug::detail
