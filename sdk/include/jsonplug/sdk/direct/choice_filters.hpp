#pragma once

#include <jsonplug/sdk/direct/descriptors.hpp>

#include <map>
#include <set>

// What can be worked out beforehand about a choice that has no tag.
namespace jsonplug::sdk::direct::planning {

/// Types may refer to themselves without a container between. This ends such a search.
inline constexpr int most_wrappers = 16;

/// What is left inside nullables and stand-ins.
inline const jsonplug_type& innermost(const jsonplug_type& type, int wrappers = 0) noexcept {
    const jsonplug_type* inner = nullptr;
    if (type.kind == JSONPLUG_KIND_NULLABLE && type.features == 0) {
        inner = type.as.nullable.target;
    } else if (type.kind == JSONPLUG_KIND_PROXY && type.features == 0) {
        inner = type.as.proxy.stand_in;
    }
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
    return inner != nullptr && wrappers < most_wrappers ? innermost(*inner, wrappers + 1) : type;
}

/// A token's bit in a set of tokens.
constexpr unsigned bit(Token token) noexcept {
    return 1U << static_cast<unsigned>(token);
}

inline constexpr unsigned any_token = 2 * bit(Token::other) - 1;

/// A set that has at least each token with which a value of the type can start.
inline unsigned tokens_of(const jsonplug_type& type, int wrappers = 0) noexcept {
    constexpr std::uint32_t understood = 2 * JSONPLUG_FEATURE_BY_SHAPE - 1;
    constexpr std::uint32_t unclear = JSONPLUG_FEATURE_QUOTED | JSONPLUG_FEATURE_RAW |
                                      JSONPLUG_FEATURE_DYNAMIC | JSONPLUG_FEATURE_LATE_BOUND;
    if (has_feature(type, unclear | ~understood) || wrappers > most_wrappers) {
        return any_token;
    }
    switch (type.kind) {
    case JSONPLUG_KIND_BOOL:
        return bit(Token::boolean);
    case JSONPLUG_KIND_INTEGER:
    case JSONPLUG_KIND_REAL:
        return bit(Token::number);
    case JSONPLUG_KIND_TEXT:
        return bit(Token::string) | bit(Token::other);
    case JSONPLUG_KIND_NULLABLE: {
        const jsonplug_type* target = type.as.nullable.target;
        return bit(Token::null) | (target != nullptr ? tokens_of(*target, wrappers + 1) : 0);
    }
    case JSONPLUG_KIND_LIST:
        return bit(Token::array);
    case JSONPLUG_KIND_MAP:
        return bit(Token::object);
    case JSONPLUG_KIND_RECORD:
        return bit(has_feature(type, JSONPLUG_FEATURE_POSITIONAL) ? Token::array : Token::object);
    case JSONPLUG_KIND_PROXY:
        return tokens_of(*type.as.proxy.stand_in, wrappers + 1);
    case JSONPLUG_KIND_CHOICE: {
        unsigned tokens = 0;
        const bool by_key = has_feature(type, JSONPLUG_FEATURE_TAG_AS_KEY);
        for (const jsonplug_alternative& alternative : alternatives_in(type)) {
            tokens |= by_key && alternative.tag.data != nullptr
                          ? bit(Token::object)
                          : tokens_of(*alternative.type, wrappers + 1);
        }
        return tokens;
    }
    default:
        return any_token;
    }
}

/// For each first token, the alternatives that can start with it.
inline CandidatesByToken candidates_of(const jsonplug_choice_type& choice) noexcept {
    CandidatesByToken candidates;
    for (std::size_t index = 0; index < choice.alternative_count; ++index) {
        candidates.add(tokens_of(*choice.alternatives[index].type), Candidates{1} << index);
    }
    return candidates;
}

/// Whether no two alternatives start alike, but for one integer beside one real.
inline bool is_decided_by_token(const jsonplug_type& choice) noexcept {
    unsigned taken = 0;
    std::size_t integers = 0;
    std::size_t reals = 0;
    for (const jsonplug_alternative& alternative : alternatives_in(choice)) {
        unsigned tokens = tokens_of(*alternative.type);
        const std::uint32_t kind = innermost(*alternative.type).kind;
        if (tokens == any_token) {
            return false;
        }
        if (kind == JSONPLUG_KIND_INTEGER || kind == JSONPLUG_KIND_REAL) {
            ++(kind == JSONPLUG_KIND_INTEGER ? integers : reals);
            tokens &= ~bit(Token::number);
        }
        if ((taken & tokens) != 0) {
            return false;
        }
        taken |= tokens;
    }
    return (taken & bit(Token::number)) != 0 ? integers + reals == 0 : integers <= 1 && reals <= 1;
}

/// Makes the ShapeFilter of a choice. It never rules out an alternative that is not a record.
class FilterBuilder {
public:
    explicit FilterBuilder(const jsonplug_choice_type& choice) {
        filter_.required.resize(choice.alternative_count);
        for (std::size_t index = 0; index < choice.alternative_count; ++index) {
            add_alternative(innermost(*choice.alternatives[index].type), index);
        }
    }

    ShapeFilter finish() && {
        std::vector<KeyTable<ShapeKey>::Entry> entries;
        filter_.entries.reserve(keys_.size());
        for (auto& [name, key] : keys_) {
            admit_strangers(key);
            entries.push_back({Key::of(name), &filter_.entries.emplace_back(std::move(key))});
        }
        admit_strangers(filter_.other_key);
        filter_.keys = KeyTable<ShapeKey>(entries);
        return std::move(filter_);
    }

private:
    /// Adds the alternatives that have no field with this key.
    void admit_strangers(ShapeKey& key) const noexcept {
        key.admitted.add(any_token, (taking_any_key_ | skipping_) & ~key.taken_by);
        key.taken_by |= taking_any_key_;
    }

    void add_alternative(const jsonplug_type& type, std::size_t index) {
        const Candidates alternative = Candidates{1} << index;
        const bool is_plain_record = type.kind == JSONPLUG_KIND_RECORD &&
                                     tokens_of(type) == bit(Token::object) &&
                                     !has_feature(type, JSONPLUG_FEATURE_ANY_KEY_CASE);
        if (!is_plain_record || has_feature(type, JSONPLUG_FEATURE_KEEPS_UNKNOWN)) {
            taking_any_key_ |= alternative;
        } else if (!has_feature(type, JSONPLUG_FEATURE_REFUSES_UNKNOWN)) {
            skipping_ |= alternative;
        }
        if (!is_plain_record) {
            return;
        }
        for (const jsonplug_field& field : fields_of(type)) {
            for (const std::string_view name : names_of(field)) {
                add_key(keys_[name], field, alternative);
            }
            if (jsonplug::detail::must_be_present(field) && field.alias_count == 0) {
                filter_.required[index] |= bit_of(keys_[text_of(field.name)]);
            }
        }
    }

    /// Notes which values the alternative admits under this key.
    static void add_key(ShapeKey& key, const jsonplug_field& field, Candidates alternative) {
        // Any other flag lets the value be something that its type alone does not tell.
        const bool is_of_its_type = (field.flags & ~std::uint32_t{JSONPLUG_FIELD_OMIT_NULL}) == 0;
        key.taken_by |= alternative;
        key.admitted.add(is_of_its_type ? tokens_of(*field.type) : any_token, alternative);
        if (is_of_its_type && has_feature(*field.type, JSONPLUG_FEATURE_CONSTANT)) {
            key.constants.push_back({alternative, constant_of(*field.type)});
        }
    }

    /// Keys beyond the 64th get 0, and so are not asked for.
    std::uint64_t bit_of(ShapeKey& key) noexcept {
        if (key.bit == 0) {
            key.bit = next_bit_;
            next_bit_ <<= 1U;
        }
        return key.bit;
    }

    ShapeFilter filter_;
    std::map<std::string_view, ShapeKey> keys_;
    Candidates taking_any_key_ = 0;
    Candidates skipping_ = 0;
    std::uint64_t next_bit_ = 1;
};

/// Whether reading by this node, in a finished plan, can be undone by reading something else.
inline bool is_harmless(const Node* start) {
    std::set<const Node*> seen;
    for (std::vector<const Node*> due{start}; !due.empty();) {
        const Node* node = due.back();
        due.pop_back();
        if (node == nullptr || node->op == Op::proxy || node->op == Op::checked ||
            node->op == Op::handed_back ||
            (node->type->kind == JSONPLUG_KIND_MAP &&
             node->type->as.map.key->kind == JSONPLUG_KIND_PROXY)) {
            return false;
        }
        if (!seen.insert(node).second) {
            continue;
        }
        if (node->inner != nullptr) {
            due.push_back(node->inner);
        }
        for (const Field& field : std::span(node->fields.data(), node->field_count)) {
            due.push_back(field.node);
        }
        for (const Alternative& alternative : node->alternatives) {
            due.push_back(alternative.node);
        }
    }
    return true;
}

} // namespace jsonplug::sdk::direct::planning
