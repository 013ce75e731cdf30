#pragma once

#include "types/type_details.hpp"

#include <deque>
#include <functional>

// Types while they are being described, before any other thread can see them.
namespace jsonplug::detail {

struct TypeDraft {
    explicit TypeDraft(TypeInfo& described) : entry(&described) {}
    /// For a descriptor that no C++ type has by itself.
    TypeDraft() : own_entry(std::make_unique<TypeInfo>(nullptr)), entry(own_entry.get()) {}

    /// Keeps the JSON name that a rule gives.
    jsonplug_chars keep_name(const Rule& rule);
    /// The same, and makes it findable.
    jsonplug_chars index_name(const Rule& rule, std::size_t index);
    /// Gives the entry its content.
    void publish();

    std::unique_ptr<TypeInfo> own_entry;
    TypeInfo* entry;
    jsonplug_type descriptor{};
    jsonplug_type_extras extras{};
    std::unique_ptr<TypeDetails> details = std::make_unique<TypeDetails>();
    RuleSet rules;
    Tagging tagging = Tagging::none;
    std::shared_ptr<void> sample;
    /// The types of a record's constant keys.
    std::vector<TypeDraft> constants;
};

/// Adding one leaves the others in their place.
using TypeDrafts = std::deque<TypeDraft>;

/// Calls `visit` with each type that a descriptor refers to, which it may replace.
void for_each_part(jsonplug_type& type, TypeDetails& details,
                   const std::function<void(const jsonplug_type*&)>& visit);

/// Adds a published copy of a published type.
TypeDraft& add_copy(TypeDrafts& drafts, const jsonplug_type& original);

// The steps that follow publishing, in this order.

/// Sets JSONPLUG_HINT_PLAIN, JSONPLUG_HINT_MAY_TRY and JSONPLUG_FEATURE_FRESH_ELEMENTS.
void derive_reuse_flags(jsonplug_type& type);
/// Gives each field that has bounds a copy of its type with these.
void apply_bounds(TypeDrafts& drafts);
/// Settles the descriptor of each type for each use.
void settle_uses(TypeDrafts& drafts);

} // namespace jsonplug::detail
