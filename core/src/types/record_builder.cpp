#include "types/type_draft.hpp"

#include <new>

// Turns a struct's members and rules into fields.
namespace jsonplug::detail {
namespace {

void add_field(TypeDraft& draft, const Rule& rule, jsonplug_field field,
               const FieldNotes& notes = {}) {
    TypeDetails& details = *draft.details;
    const std::size_t index = details.fields.size();
    field.name = draft.index_name(rule, index);
    if (rule.alias_count > 0) {
        auto& aliases = details.aliases.emplace_back();
        for (const std::string_view alias : std::span(rule.aliases).first(rule.alias_count)) {
            aliases.push_back(draft.index_name(Rule::literally(alias), index));
        }
        field.aliases = aliases.data();
        field.alias_count = aliases.size();
    }
    details.fields.push_back(field);
    details.field_notes.push_back(notes);
}

jsonplug_field field_at(const TypeDraft& draft, const void* address, const TypeInfo* type) {
    jsonplug_field field{};
    field.type = type;
    field.offset = static_cast<std::size_t>(static_cast<const char*>(address) -
                                            static_cast<const char*>(draft.sample.get()));
    return field;
}

bool cannot_be_read(void* /*member*/) noexcept {
    return false;
}

/// What a missing key means, and when a key is left out. A member is left out only if its absence
/// reads back as the same value.
void decide_absence(jsonplug_field& field, const Rule& rule, const MemberFacts& facts,
                    bool is_positional) {
    if (facts.is_defaulted) {
        // A descriptor for writing only still tells the schema that the key is not required.
        field.restore = facts.restore_initial != nullptr ? facts.restore_initial : &cannot_be_read;
    } else if (facts.emptiness != nullptr) {
        field.restore = facts.emptiness->make_empty;
    }
    if (rule.has(Rule::null_as_default)) {
        field.flags |= JSONPLUG_FIELD_NULL_AS_ABSENT;
    }

    const bool absence_is_empty =
        facts.emptiness != nullptr && (!facts.is_defaulted || facts.starts_empty());
    if (!absence_is_empty || is_positional) {
        return;
    }
    const Emptiness::Kind kind = facts.emptiness->kind;
    if (kind != Emptiness::Kind::other && rule.has(Rule::write_null)) {
        return;
    }
    if (kind == Emptiness::Kind::nullable) {
        field.flags |= JSONPLUG_FIELD_OMIT_NULL;
    } else {
        field.omit = facts.emptiness->is_empty;
    }
}

TypeDraft constant_type(const Rule& rule) {
    TypeDraft constant;
    TypeBuilder builder(constant);
    const RuleNumber& number = rule.number;
    if (!number) {
        builder.part_of_another("a constant text");
        builder.text({});
        constant.details->constant.text = constant.keep_name(Rule::literally(rule.text));
    } else if (number.form == RuleNumber::Form::boolean) {
        builder.identity("a constant boolean", {.size = sizeof(bool)});
        builder.scalar(JSONPLUG_KIND_BOOL, 0);
    } else {
        builder.identity("a constant integer", {.size = sizeof number.bits});
        builder.scalar(JSONPLUG_KIND_INTEGER,
                       number.form == RuleNumber::Form::negative ? JSONPLUG_FEATURE_SIGNED : 0);
    }
    constant.details->constant.number.natural = number.bits;
    constant.descriptor.features |= JSONPLUG_FEATURE_CONSTANT;
    return constant;
}

std::shared_ptr<void> make_storage(const jsonplug_type& type) {
    const std::align_val_t alignment{type.alignment};
    return {::operator new(type.size, alignment),
            [alignment](void* storage) { ::operator delete(storage, alignment); }};
}

} // namespace

const void* TypeBuilder::record(RuleSet rules, bool is_described) {
    draft_->details->is_described = is_described;
    annotate(rules);
    scalar(JSONPLUG_KIND_RECORD,
           (rules.says(Rule::positional) ? JSONPLUG_FEATURE_POSITIONAL : 0) |
               (rules.says(Rule::refuses_unknown) ? JSONPLUG_FEATURE_REFUSES_UNKNOWN : 0) |
               (rules.says(Rule::any_key_case) ? JSONPLUG_FEATURE_ANY_KEY_CASE : 0));
    const jsonplug_type& type = draft_->descriptor;
    draft_->sample = type.construct != nullptr ? make_object(type) : make_storage(type);
    return draft_->sample.get();
}

void TypeBuilder::constants(RuleSet rules) {
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::constant) {
            const TypeDraft& constant = draft_->constants.emplace_back(constant_type(rule));
            add_field(*draft_, rule, field_at(*draft_, draft_->sample.get(), constant.entry));
        }
    }
}

void TypeBuilder::member(RuleSet rules, std::string_view identifier, const void* address,
                         const MemberFacts& facts) {
    const Rule rule = rules.about(Rule::Kind::field, identifier);
    jsonplug_type& record = draft_->descriptor;
    jsonplug_field field = field_at(*draft_, address, facts.type);
    if (rule.has(Rule::keeps_unknown)) {
        record.features |= JSONPLUG_FEATURE_KEEPS_UNKNOWN;
        draft_->details->unknown_keys = field;
    } else if (!rule.sibling_tag.empty()) {
        record.features |= JSONPLUG_FEATURE_SIBLING_TAGS |
                           (facts.has_integer_tags ? JSONPLUG_FEATURE_INTEGER_TAGS : 0);
        const auto tag_index = static_cast<std::uint32_t>(draft_->details->fields.size());
        field.flags = JSONPLUG_FIELD_TAG;
        field.partner = tag_index + 1;
        add_field(*draft_, Rule::literally(rule.sibling_tag), field);
        field.flags = JSONPLUG_FIELD_TAGGED;
        field.partner = tag_index;
        add_field(*draft_, rule, field, {rule.text});
    } else {
        decide_absence(field, rule, facts, has(record, JSONPLUG_FEATURE_POSITIONAL));
        add_field(*draft_, rule, field, {rule.text, facts.is_defaulted, rule.bounds});
    }
}

void TypeBuilder::plain_members(std::size_t count, const std::string_view* identifiers,
                                const void* const* addresses, const MemberFacts* facts) {
    for (std::size_t index = 0; index < count; ++index) {
        member({}, identifiers[index], addresses[index], facts[index]);
    }
}

void TypeBuilder::unmapped_member() {
    draft_->details->has_unmapped_members = true;
}

void TypeBuilder::computed_member(std::string_view key, const void* owner, TypeInfo& type) {
    jsonplug_field field = field_at(*draft_, owner, &type);
    field.flags = JSONPLUG_FIELD_WRITE_ONLY;
    add_field(*draft_, Rule::literally(key), field);
}

void TypeBuilder::checked(bool (*check)(void*)) {
    draft_->descriptor.features |= JSONPLUG_FEATURE_CHECKED;
    draft_->extras.check = check;
}

} // namespace jsonplug::detail
