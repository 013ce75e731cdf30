#include "dynamic/value_tape.hpp"
#include "types/type_details.hpp"

#include <jsonplug/detail/describe.hpp>
#include <jsonplug/value.hpp>

#include <algorithm>

namespace jsonplug::detail {
namespace {

jsonplug_chars keep_name(TypeDetails& details, const Rule& rule) {
    std::string& name = details.names.emplace_back();
    spell(rule, [&](char c) { name += c; });
    return {name.data(), name.size()};
}

/// Keeps a name and makes it findable.
jsonplug_chars index_name(TypeDetails& details, const Rule& rule, std::size_t index) {
    const jsonplug_chars name = keep_name(details, rule);
    details.index_by_name.add(view(name), static_cast<std::uint32_t>(index));
    return name;
}

Rule literally(std::string_view name) {
    return {.name = name, .renames = true};
}

void add_field(TypeDraft& draft, const Rule& rule, jsonplug_field field) {
    TypeDetails& details = *draft.details;
    const std::size_t index = details.fields.size();
    field.name = index_name(details, rule, index);
    if (rule.alias_count > 0) {
        auto& aliases = details.aliases.emplace_back();
        for (const std::string_view alias : std::span(rule.aliases).first(rule.alias_count)) {
            aliases.push_back(index_name(details, literally(alias), index));
        }
        field.aliases = aliases.data();
        field.alias_count = aliases.size();
    }
    details.fields.push_back(field);
    draft.descriptor.as.record.fields = details.fields.data();
    draft.descriptor.as.record.field_count = details.fields.size();
}

void add_alternative(TypeDraft& draft, jsonplug_chars tag, const TypeInfo& type) {
    auto& alternatives = draft.details->alternatives;
    alternatives.push_back({tag, &type});
    draft.descriptor.as.choice.alternatives = alternatives.data();
    draft.descriptor.as.choice.alternative_count = alternatives.size();
    draft.parts.push_back(&type);
}

void add_enumerator(TypeDetails& details, const Rule& rule, std::int64_t value) {
    details.enumerators.push_back(
        {view(index_name(details, rule, details.enumerators.size())), value});
}

struct ObjectFunctions {
    static void clear(void* object) noexcept { as<Object>(object).clear(); }

    static void* insert(void* object, const char* key, std::size_t size, bool* repeated) noexcept {
        return guarded([&]() -> void* {
            auto& members = as<Object>(object);
            const std::size_t before = members.size();
            Value& value = members[{key, size}];
            *repeated = members.size() == before;
            return &value;
        });
    }

    static bool visit(const void* object, bool (*each)(void*, jsonplug_chars, const void*),
                      void* context) noexcept {
        return std::ranges::all_of(as<Object>(object), [&](const Member& member) {
            return each(context, {member.key.data(), member.key.size()}, &member.value);
        });
    }
};

} // namespace

void TypeBuilder::identity(std::string_view name, const std::type_info* id, std::size_t size,
                           std::size_t alignment, bool trivially_copyable, bool (*construct)(void*),
                           void (*destroy)(void*)) {
    draft_->details->name = name;
    draft_->details->id = id;
    draft_->details->trivially_copyable = trivially_copyable;
    draft_->descriptor.size = size;
    draft_->descriptor.alignment = static_cast<std::uint32_t>(alignment);
    draft_->descriptor.construct = construct;
    draft_->descriptor.destroy = destroy;
}

void TypeBuilder::scalar(std::uint32_t kind, std::uint32_t features) {
    draft_->descriptor.kind = kind;
    draft_->descriptor.features = features;
}

void TypeBuilder::text(const jsonplug_text_type& functions, TextFormat format) {
    draft_->descriptor.kind = JSONPLUG_KIND_TEXT;
    draft_->descriptor.as.text = functions;
    draft_->details->format = format;
}

void TypeBuilder::raw_text(const jsonplug_text_type& functions) {
    text(functions);
    draft_->descriptor.features = JSONPLUG_FEATURE_RAW;
}

void TypeBuilder::null_only() {
    scalar(JSONPLUG_KIND_NULLABLE, JSONPLUG_FEATURE_NULL_ONLY);
    draft_->descriptor.as.nullable = {};
}

void TypeBuilder::nullable(const jsonplug_nullable_type& functions) {
    draft_->descriptor.kind = JSONPLUG_KIND_NULLABLE;
    draft_->descriptor.as.nullable = functions;
    draft_->parts = {functions.target};
}

void TypeBuilder::list(const jsonplug_list_type& functions) {
    draft_->descriptor.kind = JSONPLUG_KIND_LIST;
    draft_->descriptor.as.list = functions;
    draft_->parts = {functions.element};
}

void TypeBuilder::fixed_list(TypeInfo& element, std::size_t length) {
    list({&element, length, nullptr, nullptr, nullptr, nullptr, nullptr});
    draft_->descriptor.features = JSONPLUG_FEATURE_FIXED;
}

void TypeBuilder::map(const jsonplug_map_type& functions) {
    draft_->descriptor.kind = JSONPLUG_KIND_MAP;
    draft_->descriptor.as.map = functions;
    draft_->parts = {functions.key, functions.value};
}

void TypeBuilder::proxy(const jsonplug_proxy_type& functions) {
    draft_->descriptor.kind = JSONPLUG_KIND_PROXY;
    draft_->descriptor.as.proxy = functions;
    draft_->parts = {functions.stand_in};
}

void TypeBuilder::late_bound_proxy() {
    scalar(JSONPLUG_KIND_PROXY, JSONPLUG_FEATURE_LATE_BOUND);
    draft_->descriptor.as.proxy = {};
}

void TypeBuilder::dynamic_value() {
    scalar(JSONPLUG_KIND_CHOICE, JSONPLUG_FEATURE_DYNAMIC);
    draft_->descriptor.as.choice = {};
    draft_->descriptor.hints |= JSONPLUG_HINT_HAS_TAPE;
    draft_->descriptor.tape = &ValueTape::access;
    draft_->details->dynamic_array = &type_entry<Array>;
    draft_->details->dynamic_object = &type_entry<Object>;
    draft_->parts = {&type_entry<Array>, &type_entry<Object>};
}

void TypeBuilder::dynamic_object() {
    map({&type_entry<std::string>, &type_entry<Value>, &ObjectFunctions::clear,
         &ObjectFunctions::insert, &ObjectFunctions::visit});
}

void TypeBuilder::document(const jsonplug_tape_access& access) {
    scalar(JSONPLUG_KIND_DOCUMENT, 0);
    draft_->descriptor.hints |= JSONPLUG_HINT_HAS_TAPE;
    draft_->descriptor.tape = &access;
}

void TypeBuilder::enumeration(RuleSet rules) {
    draft_->rules = rules;
    TypeDetails& details = *draft_->details;
    details.is_enum = true;
    if (rules.has(Rule::Kind::fallback)) {
        details.fallback_value = rules.find(Rule::Kind::fallback).value;
    }
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::enumerator) {
            add_enumerator(details, rule, rule.value);
        }
    }
}

void TypeBuilder::enumerator(std::int64_t value, std::string_view identifier) {
    const bool renamed = std::ranges::any_of(draft_->rules.items, [&](const Rule& rule) {
        return rule.kind == Rule::Kind::enumerator && rule.value == value;
    });
    if (!renamed) {
        add_enumerator(*draft_->details, draft_->rules.about(Rule::Kind::enumerator, identifier),
                       value);
    }
}

void* TypeBuilder::record(RuleSet rules, bool is_described) {
    draft_->details->is_described = is_described;
    draft_->rules = rules;
    const unsigned flags = rules.type_flags();
    scalar(JSONPLUG_KIND_RECORD,
           ((flags & Rule::positional) != 0 ? JSONPLUG_FEATURE_POSITIONAL : 0) |
               ((flags & Rule::refuses_unknown) != 0 ? JSONPLUG_FEATURE_REFUSES_UNKNOWN : 0));
    draft_->descriptor.as.record = {};
    draft_->sample = make_object(draft_->descriptor);
    return draft_->sample.get();
}

void TypeBuilder::member(std::string_view identifier, const MemberInfo& member) {
    const Rule rule = draft_->rules.about(Rule::Kind::field, identifier);
    TypeDetails& details = *draft_->details;
    jsonplug_type& record = draft_->descriptor;
    draft_->parts.push_back(member.type);

    jsonplug_field field{};
    field.type = member.type;
    field.offset = static_cast<std::size_t>(static_cast<const char*>(member.address) -
                                            static_cast<const char*>(draft_->sample.get()));
    if ((rule.flags & Rule::keeps_unknown) != 0) {
        record.features |= JSONPLUG_FEATURE_KEEPS_UNKNOWN;
        record.as.record.unknown_keys = &details.unknown_keys.emplace(field);
        return;
    }
    if (!rule.sibling_tag.empty()) {
        record.features |= JSONPLUG_FEATURE_SIBLING_TAGS;
        const auto tag_index = static_cast<std::uint32_t>(details.fields.size());
        field.flags = JSONPLUG_FIELD_TAG;
        field.partner = tag_index + 1;
        add_field(*draft_, literally(rule.sibling_tag), field);
        field.flags = JSONPLUG_FIELD_TAGGED;
        field.partner = tag_index;
    } else {
        field.restore = member.restore;
        if (has(record, JSONPLUG_FEATURE_POSITIONAL)) {
            field.omit = nullptr;
        } else if (!member.omit_null) {
            field.omit = member.omit;
        } else if ((rule.flags & Rule::write_null) == 0) {
            field.flags = JSONPLUG_FIELD_OMIT_NULL;
        }
    }
    add_field(*draft_, rule, field);
}

void TypeBuilder::unmapped_member() {
    draft_->details->has_unmapped_members = true;
}

void TypeBuilder::computed_member(std::string_view key, TypeInfo& type) {
    jsonplug_field field{};
    field.type = &type;
    field.flags = JSONPLUG_FIELD_WRITE_ONLY;
    add_field(*draft_, literally(key), field);
    draft_->parts.push_back(&type);
}

void TypeBuilder::choice(RuleSet rules, Style style, void* (*select)(void*, std::size_t),
                         const void* (*active)(const void*, std::size_t*)) {
    draft_->rules = rules;
    jsonplug_chars tag_key{};
    if (style != Style::sibling_tag && rules.has(Rule::Kind::tag)) {
        tag_key = keep_name(*draft_->details, literally(rules.find(Rule::Kind::tag).name));
    }
    draft_->descriptor.kind = JSONPLUG_KIND_CHOICE;
    draft_->descriptor.as.choice = {nullptr, 0, tag_key, select, active};
}

void TypeBuilder::alternative(TypeInfo& type, std::string_view type_name, unsigned tokens) {
    TypeDetails& details = *draft_->details;
    const auto index = static_cast<std::uint32_t>(details.alternatives.size());
    for (unsigned token = 0; token < token_count; ++token) {
        if ((tokens & (1U << token)) != 0) {
            details.alternative_by_token.at(token) = index;
        }
    }
    // Under an inner tag, std::monostate is null and so has no tag.
    const bool has_tag =
        draft_->descriptor.as.choice.tag_key.data == nullptr || tokens != bit(Token::null);
    const Rule rule = draft_->rules.about(Rule::Kind::alternative, type_name);
    add_alternative(*draft_, has_tag ? index_name(details, rule, index) : jsonplug_chars{}, type);
}

void TypeBuilder::fallback_alternative(TypeInfo& type) {
    draft_->details->fallback_alternative =
        static_cast<std::uint32_t>(draft_->details->alternatives.size());
    add_alternative(*draft_, {}, type);
}

} // namespace jsonplug::detail
