#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

#include <map>

// What can be worked out beforehand about a choice that has no tag.
namespace jsonplug::sdk::direct::planning {

inline std::string_view view(jsonplug_chars chars) noexcept {
    return {chars.data, chars.size};
}

inline bool has(const jsonplug_type& type, std::uint32_t features) noexcept {
    return (type.features & features) != 0;
}

inline std::span<const jsonplug_field> fields_of(const jsonplug_type& record) noexcept {
    return {record.as.record.fields, record.as.record.field_count};
}

inline std::span<const jsonplug_alternative>
alternatives_of(const jsonplug_choice_type& choice) noexcept {
    return {choice.alternatives, choice.alternative_count};
}

/// A field's name, and then its aliases.
inline std::vector<std::string_view> names_of(const jsonplug_field& field) {
    std::vector<std::string_view> names{view(field.name)};
    std::transform(field.aliases, field.aliases + field.alias_count, std::back_inserter(names),
                   view);
    return names;
}

inline Literal constant_of(const jsonplug_type& type) noexcept {
    const auto& [number, text] = *type.constant;
    if (type.kind == JSONPLUG_KIND_TEXT) {
        return {.text = view(text)};
    }
    return {type.kind == JSONPLUG_KIND_BOOL ? Token::boolean : Token::number,
            has(type, JSONPLUG_FEATURE_SIGNED) ? Integer::of(number.integer)
                                               : Integer{number.natural}};
}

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
    return inner != nullptr && wrappers < most_wrappers ? innermost(*inner, wrappers + 1) : type;
}

constexpr unsigned bit(Token token) noexcept {
    return 1U << static_cast<unsigned>(token);
}

inline constexpr unsigned any_token = 2 * bit(Token::other) - 1;

/// A set that has at least each token with which a value of the type can start.
inline unsigned tokens_of(const jsonplug_type& type, int wrappers = 0) noexcept {
    constexpr std::uint32_t understood = 2 * JSONPLUG_FEATURE_BY_SHAPE - 1;
    constexpr std::uint32_t unclear = JSONPLUG_FEATURE_QUOTED | JSONPLUG_FEATURE_RAW |
                                      JSONPLUG_FEATURE_DYNAMIC | JSONPLUG_FEATURE_LATE_BOUND;
    if (has(type, unclear | ~understood) || wrappers > most_wrappers) {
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
        return bit(has(type, JSONPLUG_FEATURE_POSITIONAL) ? Token::array : Token::object);
    case JSONPLUG_KIND_PROXY:
        return tokens_of(*type.as.proxy.stand_in, wrappers + 1);
    case JSONPLUG_KIND_CHOICE: {
        unsigned tokens = 0;
        const bool by_key = has(type, JSONPLUG_FEATURE_TAG_AS_KEY);
        for (const jsonplug_alternative& alternative : alternatives_of(type.as.choice)) {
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

inline CandidatesByToken candidates_of(const jsonplug_choice_type& choice) noexcept {
    CandidatesByToken candidates;
    for (std::size_t index = 0; index < choice.alternative_count; ++index) {
        candidates.add(tokens_of(*choice.alternatives[index].type), Candidates{1} << index);
    }
    return candidates;
}

/// Whether no two alternatives start alike, but for one integer beside one real.
inline bool is_decided_by_token(const jsonplug_choice_type& choice) noexcept {
    unsigned taken = 0;
    std::size_t integers = 0;
    std::size_t reals = 0;
    for (const jsonplug_alternative& alternative : alternatives_of(choice)) {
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
        filter_.entries.reserve(drafts_.size());
        for (auto& [name, draft] : drafts_) {
            draft.key.admitted.add(any_token, filter_.open & ~draft.known_to);
            entries.push_back({Key::of(name), &filter_.entries.emplace_back(std::move(draft.key))});
        }
        filter_.keys = KeyTable<ShapeKey>(entries);
        return std::move(filter_);
    }

private:
    struct Draft {
        ShapeKey key;
        Candidates known_to = 0;
    };

    void add_alternative(const jsonplug_type& type, std::size_t index) {
        const Candidates alternative = Candidates{1} << index;
        const bool is_plain_record = type.kind == JSONPLUG_KIND_RECORD &&
                                     tokens_of(type) == bit(Token::object) &&
                                     !has(type, JSONPLUG_FEATURE_ANY_KEY_CASE);
        if (!is_plain_record || !has(type, JSONPLUG_FEATURE_REFUSES_UNKNOWN) ||
            has(type, JSONPLUG_FEATURE_KEEPS_UNKNOWN)) {
            filter_.open |= alternative;
        }
        if (!is_plain_record) {
            return;
        }
        for (const jsonplug_field& field : fields_of(type)) {
            for (const std::string_view name : names_of(field)) {
                add_key(drafts_[name], field, alternative);
            }
            if (field.restore == nullptr && field.alias_count == 0 &&
                (field.flags & JSONPLUG_FIELD_WRITE_ONLY) == 0) {
                filter_.required[index] |= bit_of(drafts_[view(field.name)].key);
            }
        }
    }

    static void add_key(Draft& draft, const jsonplug_field& field, Candidates alternative) {
        // Any other flag lets the value be something that its type alone does not tell.
        const bool is_of_its_type = (field.flags & ~std::uint32_t{JSONPLUG_FIELD_OMIT_NULL}) == 0;
        draft.known_to |= alternative;
        draft.key.admitted.add(is_of_its_type ? tokens_of(*field.type) : any_token, alternative);
        if (is_of_its_type && has(*field.type, JSONPLUG_FEATURE_CONSTANT)) {
            draft.key.constants.push_back({alternative, constant_of(*field.type)});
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
    std::map<std::string_view, Draft> drafts_;
    std::uint64_t next_bit_ = 1;
};

} // namespace jsonplug::sdk::direct::planning
