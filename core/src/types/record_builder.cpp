#include "types/exceptions.hpp"
#include "types/planner.hpp"

#include <map>

// Turns a struct's members and rules into fields.
namespace jsonplug::detail {
namespace {

std::size_t offset_in(const std::shared_ptr<void>& sample, const void* address) {
    return static_cast<std::size_t>(static_cast<const char*>(address) -
                                    static_cast<const char*>(sample.get()));
}

Field& add_field(Planner& planner, TypePlan& record, const Rule& rule, const Node* type,
                 std::size_t offset) {
    Field& field = record.field_list.emplace_back();
    field.node = type;
    field.offset = offset;
    field.name = Key::of(planner.keep_name(rule));
    std::vector<Text> aliases;
    for (const std::string_view alias : std::span(rule.aliases).first(rule.alias_count)) {
        aliases.push_back(planner.keep_name(Rule::literally(alias)));
    }
    field.aliases = aliases.empty() ? Span<Text>() : planner.keep_all(std::move(aliases));
    record.field_bounds.push_back(rule.bounds);
    return field;
}

bool cannot_be_read(void* /*member*/, Context& /*context*/) {
    return false;
}

bool refuse_unlisted_member(const void* /*object*/, Context& context, const Node& record) {
    return refuse_as(ErrorCode::config, context, [&] {
        return std::string(record.name) + " has a member that its Boost.Describe list lacks; list "
                                          "it, or give it the rule skip()";
    });
}

/// What a missing key means, and when a key is left out. A member is left out only if its absence
/// reads back as the same value.
void decide_absence(Field& field, const Rule& rule, const MemberFacts& facts, bool is_positional) {
    field.is_defaulted = (facts.flags & Rule::defaulted) != 0;
    if (field.is_defaulted) {
        // A node for writing only still tells the schema that the key is not required.
        field.restore = facts.restore_initial != nullptr ? facts.restore_initial : &cannot_be_read;
    } else if (facts.emptiness != nullptr) {
        field.restore = facts.emptiness->make_empty;
    }
    field.takes_null_as_absent = rule.has(Rule::null_as_default);
    const bool absence_is_empty =
        facts.emptiness != nullptr && (!field.is_defaulted || facts.starts_empty());
    if (!absence_is_empty || is_positional) {
        return;
    }
    const Emptiness::Kind kind = facts.emptiness->kind;
    if (kind == Emptiness::Kind::other || !rule.has(Rule::write_null) ||
        (facts.flags & Rule::omit_default) != 0 || rule.has(Rule::flatten)) {
        field.omission =
            kind == Emptiness::Kind::nullable ? Field::Omission::if_null : Field::Omission::ask;
        field.omit = facts.emptiness->is_empty;
    }
}

/// A member that starts empty has its omission already, or else the rule `write_null`.
bool may_omit_initial(const MemberFacts& facts) {
    return (facts.flags & (Rule::omit_default | Rule::omit_defaults)) != 0 &&
           (facts.emptiness == nullptr || !facts.starts_empty());
}

Item constant_of(Planner& planner, const Rule& rule) {
    switch (rule.number.form) {
    case RuleNumber::Form::absent:
        return Item::string(planner.keep_name(Rule::literally(rule.text)));
    case RuleNumber::Form::boolean:
        return Item::boolean(rule.number.bits != 0);
    default:
        return Item::twos_complement(rule.number.bits,
                                     rule.number.form == RuleNumber::Form::negative ? 1 : 0);
    }
}

} // namespace

bool restore_nothing(void* /*member*/, Context& /*context*/) {
    return true;
}

const Node* add_constant(Planner& planner, const Item& value) {
    TypePlan& constant = planner.add();
    constant.kind = value.kind == JSONPLUG_ITEM_TEXT      ? Kind::text
                    : value.kind == JSONPLUG_ITEM_BOOLEAN ? Kind::boolean
                                                          : Kind::integer;
    constant.text = {};
    constant.name = std::string_view("a constant");
    constant.is_constant = true;
    constant.constant = value;
    return &constant;
}

const void* TypeBuilder::record(RuleSet rules, bool is_described) {
    annotate(rules);
    plan_->kind = Kind::record;
    plan_->is_described = is_described;
    plan_->is_positional = rules.says(Rule::positional);
    plan_->refuses_unknown = rules.says(Rule::refuses_unknown);
    plan_->allows_near_misses = rules.says(Rule::allows_near_misses);
    plan_->ignores_case = rules.says(Rule::any_key_case);
    sample_ = plan_->construct != nullptr ? make_object(*plan_) : make_storage(*plan_);
    return sample_.get();
}

void TypeBuilder::constants(RuleSet rules) {
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::constant) {
            add_field(*planner_, *plan_, rule,
                      add_constant(*planner_, constant_of(*planner_, rule)), 0);
        }
    }
}

void TypeBuilder::member(RuleSet rules, std::string_view identifier, const void* address,
                         const MemberFacts& facts) {
    const Rule rule = rules.about(Rule::Kind::field, identifier);
    const Node* const type = planner_->node_for(*facts.type);
    const std::size_t offset = offset_in(sample_, address);
    if (rule.has(Rule::keeps_unknown)) {
        plan_->inner = type;
        plan_->offset = offset;
        return;
    }
    if (!rule.sibling_tag.empty()) {
        add_field(*planner_, *plan_, Rule::literally(rule.sibling_tag), type, offset).role =
            Field::Role::sibling_tag;
    }
    Field& field = add_field(*planner_, *plan_, rule, type, offset);
    field.description = rule.text;
    field.is_secret = (facts.flags & Rule::secret) != 0;
    field.is_immutable = (facts.flags & Rule::immutable) != 0;
    if (!rule.sibling_tag.empty()) {
        field.role = Field::Role::sibling_content;
        return;
    }
    decide_absence(field, rule, facts, plan_->is_positional);
    if (rule.has(Rule::flatten)) {
        field.role = Field::Role::group;
        field.name = Key::of("");
    } else if (may_omit_initial(facts)) {
        plan_->other_initial = sample_;
        plan_->omissible.push_back(
            {plan_->field_list.size() - 1, (facts.flags & Rule::omit_default) != 0});
    }
}

void TypeBuilder::plain_members(RuleSet rules, std::span<const std::string_view> identifiers,
                                const void* const* addresses, const MemberFacts* facts) {
    constants(rules);
    for (std::size_t index = 0; index < identifiers.size(); ++index) {
        MemberFacts member_facts = facts[index];
        member_facts.flags = rules.about(Rule::Kind::field, identifiers[index]).flags;
        member(rules, identifiers[index], addresses[index], member_facts);
    }
}

void TypeBuilder::unmapped_member() {
    plan_->has_unmapped_members = true;
}

void TypeBuilder::computed_member(std::string_view key, const void* owner, TypeInfo& type) {
    add_field(*planner_, *plan_, Rule::literally(key), planner_->node_for(type),
              offset_in(sample_, owner))
        .role = Field::Role::write_only;
}

void TypeBuilder::checked(Action* check) {
    plan_->check = check;
}

void TypeBuilder::guarded_by(Guard* guard) {
    plan_->guard = guard;
}

void TypeBuilder::listed_members(
    std::initializer_list<std::pair<const void*, std::size_t>> members) {
    std::map<std::size_t, std::size_t> sizes{{plan_->size, 0}};
    for (const auto& [address, size] : members) {
        std::size_t& largest = sizes[offset_in(sample_, address)];
        largest = std::max(largest, size);
    }
    // Padding is always shorter than the alignment.
    const auto leave_room = [&](const auto& member, const auto& next) {
        return member.first + member.second + plan_->alignment <= next.first;
    };
    if (std::ranges::adjacent_find(sizes, leave_room) != sizes.end()) {
        guarded_by(&refuse_unlisted_member);
    }
}

} // namespace jsonplug::detail
