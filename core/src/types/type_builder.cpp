#include "types/map_keys.hpp"
#include "types/open_layout.hpp"
#include "types/type_draft.hpp"

#include <utility>

// Describes all kinds but records, enums and dynamic data, which have their own files.
namespace jsonplug::detail {

void TypeBuilder::identity(std::string_view name, const ObjectLayout& layout) {
    draft_->details->name = name;
    draft_->details->trivially_copyable = layout.trivially_copyable;
    draft_->descriptor.size = layout.size;
    draft_->descriptor.alignment = static_cast<std::uint32_t>(layout.alignment);
    draft_->descriptor.construct = layout.construct;
    draft_->descriptor.destroy = layout.destroy;
}

void TypeBuilder::usual_mapping_of(const std::type_info& id) {
    draft_->details->id = &id;
}

void TypeBuilder::part_of_another(std::string_view name) {
    identity(name, {});
}

void TypeBuilder::annotate(RuleSet rules) {
    draft_->details->description = rules.find(Rule::Kind::description).text;
}

void TypeBuilder::one_way(Direction direction) {
    TypeDetails& details = *draft_->details;
    (direction == Direction::read ? details.unwritable_part : details.unreadable_part) =
        details.name;
}

void TypeBuilder::delegate(Use use, TypeInfo& other) {
    (use == Use::write ? draft_->details->written_by : draft_->details->created_by) = &other;
}

void TypeBuilder::scalar(std::uint32_t kind, std::uint32_t features) {
    draft_->descriptor.kind = kind;
    draft_->descriptor.features = features;
}

void TypeBuilder::text(const jsonplug_text_type& functions) {
    scalar(JSONPLUG_KIND_TEXT, 0);
    draft_->descriptor.as.text = functions;
}

void TypeBuilder::formed_text(const jsonplug_text_type& functions, const jsonplug_text_form& form,
                              bool is_lenient) {
    text(functions);
    draft_->descriptor.hints |= JSONPLUG_HINT_HAS_FORM;
    draft_->extras.form = &form;
    draft_->details->is_lenient = is_lenient;
    if (draft_->details->unreadable_part.empty()) {
        selective();
    }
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
    scalar(JSONPLUG_KIND_NULLABLE, 0);
    draft_->descriptor.as.nullable = functions;
}

void TypeBuilder::lender(TypeInfo& target, const void* (*get)(const void*)) {
    nullable({&target, nullptr, nullptr, get});
    draft_->details->lends = true;
    one_way(Direction::write);
}

void TypeBuilder::list(const jsonplug_list_type& functions, bool needs_fresh_elements) {
    scalar(JSONPLUG_KIND_LIST, needs_fresh_elements ? JSONPLUG_FEATURE_FRESH_ELEMENTS : 0);
    draft_->descriptor.as.list = functions;
}

void TypeBuilder::fixed_list(TypeInfo& element, std::size_t length) {
    scalar(JSONPLUG_KIND_LIST, JSONPLUG_FEATURE_FIXED);
    draft_->descriptor.as.list = {&element, length, nullptr, nullptr, nullptr, nullptr, nullptr};
}

void TypeBuilder::map(const jsonplug_map_type& functions) {
    scalar(JSONPLUG_KIND_MAP, 0);
    draft_->descriptor.as.map = functions;
}

void TypeBuilder::proxy(const jsonplug_proxy_type& functions) {
    scalar(JSONPLUG_KIND_PROXY, 0);
    draft_->descriptor.as.proxy = functions;
}

void TypeBuilder::late_bound_proxy() {
    scalar(JSONPLUG_KIND_PROXY, JSONPLUG_FEATURE_LATE_BOUND);
    draft_->descriptor.as.proxy = {};
}

void TypeBuilder::capacity(std::size_t most) {
    draft_->descriptor.features |= JSONPLUG_FEATURE_BOUNDED;
    draft_->details->bounds = {{.natural = 0}, {.natural = most}};
}

void TypeBuilder::standard_class(std::size_t value_size) {
    if (has_open_layout(draft_->descriptor.kind)) {
        draft_->descriptor.hints |= JSONPLUG_HINT_OPEN_LAYOUT;
        draft_->extras.flag_offset = value_size;
    }
}

void TypeBuilder::reallocating(std::size_t (*reallocate)(void*, std::size_t)) {
    draft_->descriptor.hints |= JSONPLUG_HINT_REALLOCATES;
    draft_->extras.reallocate = reallocate;
}

void TypeBuilder::selective() {
    draft_->descriptor.hints |= JSONPLUG_HINT_SELECTIVE;
    draft_->extras.admits = &admits_text;
}

void TypeBuilder::choice(RuleSet rules, Tagging tagging, void* (*select)(void*, std::size_t),
                         const void* (*active)(const void*, std::size_t*)) {
    draft_->rules = rules;
    draft_->tagging = tagging;
    annotate(rules);
    const bool has_integer_tags =
        (tagging == Tagging::inner || tagging == Tagging::sibling) && rules.has_integer_tags();
    scalar(JSONPLUG_KIND_CHOICE,
           (has_integer_tags ? JSONPLUG_FEATURE_INTEGER_TAGS : 0) |
               (tagging == Tagging::as_key ? JSONPLUG_FEATURE_TAG_AS_KEY : 0));
    const jsonplug_chars tag_key =
        tagging == Tagging::inner
            ? draft_->keep_name(Rule::literally(rules.find(Rule::Kind::tag).name))
            : jsonplug_chars{};
    draft_->descriptor.as.choice = {nullptr, 0, tag_key, select, active};
}

void TypeBuilder::alternative(TypeInfo& type, std::string_view type_name, unsigned tokens) {
    TypeDetails& details = *draft_->details;
    const auto index = static_cast<std::uint32_t>(details.alternatives.size());
    for (unsigned token = 0; token < token_count; ++token) {
        if ((tokens & (1U << token)) == 0) {
            continue;
        }
        const bool is_taken =
            std::exchange(details.alternative_by_token.at(token), index) != no_index;
        if (is_taken && draft_->tagging == Tagging::none) {
            draft_->descriptor.features |= JSONPLUG_FEATURE_BY_SHAPE;
        }
    }
    // Under an inner tag, std::monostate is null and so has no tag.
    const bool has_tag = draft_->tagging != Tagging::inner || tokens != bit(Token::null);
    const Rule rule = draft_->rules.about(Rule::Kind::alternative, type_name);
    details.alternatives.push_back(
        {has_tag ? draft_->index_name(rule, index) : jsonplug_chars{}, &type});
}

void TypeBuilder::fallback_alternative(TypeInfo& type) {
    TypeDetails& details = *draft_->details;
    details.fallback_alternative = static_cast<std::uint32_t>(details.alternatives.size());
    details.alternatives.push_back({{}, &type});
}

} // namespace jsonplug::detail
