#pragma once

#include <jsonplug/detail/category.hpp>

#include <utility>

// Mappings that cannot work are refused at compile time.
namespace jsonplug::detail {

enum class Problem : std::uint8_t {
    none,
    unsupported_type,
    borrowed_type,
    const_member,
    no_default_constructor,
    enum_without_names,
    nested_nullable,
    unsupported_key,
    ambiguous_variant,
    tagged_non_struct,
    tag_is_a_field,
    repeated_name,
    rule_does_not_apply,
    rule_without_member,
};

/// The compiler prints this function's arguments above the message: the type, and the member.
template <class Type, auto Member, Problem P> void refuse() {
    using enum Problem;
    static_assert(P != unsupported_type,
                  "jsonplug: this type is not supported; describe it with Boost.Describe, give it "
                  "a jsonplug::Converter, or skip the member");
    static_assert(P != borrowed_type, "jsonplug: a view or raw pointer would dangle after reading; "
                                      "use a type that owns its data, such as std::string");
    static_assert(P != const_member, "jsonplug: a const member cannot be read into");
    static_assert(P != no_default_constructor, "jsonplug: this type needs a default constructor");
    static_assert(
        P != enum_without_names,
        "jsonplug: this enum needs BOOST_DESCRIBE_ENUM, enumerator() rules or the as_number rule");
    static_assert(P != nested_nullable,
                  "jsonplug: a nullable inside a nullable has two nulls; use jsonplug::Tristate");
    static_assert(P != unsupported_key,
                  "jsonplug: a map's keys must be strings, integers, enums, times or UUIDs");
    static_assert(P != ambiguous_variant, "jsonplug: ambiguous variant: two alternatives begin "
                                          "with the same kind of token; give it a tag");
    static_assert(P != tagged_non_struct,
                  "jsonplug: the alternatives under an inner tag must be structs that are objects");
    static_assert(P != tag_is_a_field,
                  "jsonplug: the variant's tag is also a field of one of its alternatives");
    static_assert(P != repeated_name,
                  "jsonplug: two fields, enumerators or alternatives have one name");
    static_assert(P != rule_does_not_apply,
                  "jsonplug: a rule does not apply to this member's type");
    static_assert(P != rule_without_member,
                  "jsonplug: a rule names a member that the type does not map");
}

/// The JSON names of one type, as hashes, to find one that is used twice.
class NameSet {
public:
    constexpr bool contains(const Rule& rule) const {
        return std::find(hashes_.begin(), hashes_.end(), hash(rule)) != hashes_.end();
    }
    constexpr bool contains(std::string_view name) const {
        return contains(Rule{.name = name, .renames = true});
    }

    /// Adds all the names that a rule claims.
    constexpr void add(const Rule& rule) {
        add(rule, rule.subject);
        for (std::size_t i = 0; i < rule.alias_count; ++i) {
            add({.name = rule.aliases[i], .renames = true}, rule.subject);
        }
        if (!rule.sibling_tag.empty()) {
            add({.name = rule.sibling_tag, .renames = true}, rule.subject);
        }
    }

    /// The subject that claimed a name a second time.
    constexpr std::optional<std::string_view> repeated() const { return repeated_; }

private:
    static constexpr std::uint64_t hash(const Rule& rule) {
        std::uint64_t fnv = 0xcbf29ce484222325;
        spell(rule, [&](char c) { fnv = (fnv ^ static_cast<unsigned char>(c)) * 0x100000001b3; });
        return fnv;
    }

    constexpr void add(const Rule& rule, std::string_view subject) {
        if (contains(rule)) {
            repeated_ = subject;
        }
        hashes_.push_back(hash(rule));
    }

    std::vector<std::uint64_t> hashes_;
    std::optional<std::string_view> repeated_;
};

template <class T> constexpr auto member_names() {
    return []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array<std::string_view, sizeof...(I)>{Members<T>::template name<I>...};
    }(std::make_index_sequence<Members<T>::count>{});
}

constexpr NameSet field_names(std::span<const std::string_view> members, RuleSet rules) {
    NameSet names;
    for (const std::string_view member : members) {
        const Rule rule = rules.about(Rule::Kind::field, member);
        if ((rule.flags & (Rule::skip | Rule::keeps_unknown)) == 0) {
            names.add(rule);
        }
    }
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::computed) {
            names.add(rule);
        }
    }
    return names;
}

struct Finding {
    Problem problem = Problem::none;
    std::string_view member{};
};

constexpr Finding check_field_rules(std::span<const std::string_view> members, RuleSet rules) {
    const bool positional = (rules.type_flags() & Rule::positional) != 0;
    std::string_view keeper;
    for (const Rule& rule : rules.items) {
        if (rule.kind != Rule::Kind::field) {
            continue;
        }
        if (std::find(members.begin(), members.end(), rule.subject) == members.end() &&
            (rule.flags & Rule::skip) == 0) {
            return {Problem::rule_without_member, rule.subject};
        }
        const bool keeps = (rule.flags & Rule::keeps_unknown) != 0;
        if ((positional && (keeps || !rule.sibling_tag.empty())) ||
            (!rule.sibling_tag.empty() && (rule.flags & Rule::defaulted) != 0) ||
            (keeps && !keeper.empty() && keeper != rule.subject)) {
            return {Problem::rule_does_not_apply, rule.subject};
        }
        keeper = keeps ? rule.subject : keeper;
    }
    const auto repeated = field_names(members, rules).repeated();
    return repeated ? Finding{Problem::repeated_name, *repeated} : Finding{};
}

constexpr Problem first_of(std::initializer_list<Problem> problems) {
    for (const Problem problem : problems) {
        if (problem != Problem::none) {
            return problem;
        }
    }
    return Problem::none;
}

template <class T, Style S = Style::plain> consteval Problem problem_of();

template <class Variant, class Alternative> consteval Problem inner_tag_problem() {
    if constexpr (std::is_same_v<Alternative, Unknown> || category<Alternative> == Category::null) {
        return Problem::none;
    } else if constexpr (category<Alternative> != Category::record || is_positional<Alternative>) {
        return Problem::tagged_non_struct;
    } else {
        const NameSet names = field_names(member_names<Alternative>(), rules_of<Alternative>);
        return names.contains(rules_of<Variant>.find(Rule::Kind::tag).name)
                   ? Problem::tag_is_a_field
                   : Problem::none;
    }
}

template <Style S, class... A>
consteval Problem variant_problem(std::type_identity<std::variant<A...>> /*variant*/) {
    using Variant = std::variant<A...>;
    if constexpr (constexpr Problem inner = first_of({problem_of<A>()...});
                  inner != Problem::none) {
        return inner;
    } else if constexpr (S == Style::sibling_tag || has_inner_tag<Variant>) {
        NameSet names;
        (names.add(rules_of<Variant>.about(Rule::Kind::alternative, type_name<A>)), ...);
        if (names.repeated()) {
            return Problem::repeated_name;
        }
        if constexpr (S == Style::sibling_tag) {
            return Problem::none;
        } else {
            return first_of({inner_tag_problem<Variant, A>()...});
        }
    } else {
        return (tokens_of<A>() + ...) == (tokens_of<A>() | ...) ? Problem::none
                                                                : Problem::ambiguous_variant;
    }
}

template <class Enum> consteval Problem enum_problem() {
    constexpr RuleSet rules = rules_of<Enum>;
    NameSet names;
    for (const Rule& rule : rules.items) {
        if (rule.kind == Rule::Kind::enumerator) {
            names.add(rule);
        }
    }
    if constexpr (boost::describe::has_describe_enumerators<Enum>::value) {
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto described) {
            if (std::none_of(rules.items.begin(), rules.items.end(), [&](const Rule& rule) {
                    return rule.kind == Rule::Kind::enumerator &&
                           rule.value == static_cast<std::int64_t>(described.value);
                })) {
                names.add(rules.about(Rule::Kind::enumerator, described.name));
            }
        });
    } else if (!is_numbered<Enum> && !rules.has(Rule::Kind::enumerator)) {
        return Problem::enum_without_names;
    }
    return names.repeated() ? Problem::repeated_name : Problem::none;
}

template <class Key> consteval Problem key_problem() {
    using enum Category;
    constexpr Category kind = category<Key>;
    const bool has_text = kind == string || kind == integer || kind == enumeration ||
                          kind == uuid || kind == time_point || kind == date;
    return has_text ? problem_of<Key>() : Problem::unsupported_key;
}

/// It looks inside containers but not inside structs, which are checked member by member.
template <class T, Style S> consteval Problem problem_of() {
    using enum Category;
    constexpr Category kind = category<std::remove_const_t<T>, S>;
    if constexpr (kind == unsupported || kind == borrowed) {
        return kind == borrowed ? Problem::borrowed_type : Problem::unsupported_type;
    } else if constexpr (std::is_const_v<T>) {
        return Problem::const_member;
    } else if constexpr (!std::is_default_constructible_v<T>) {
        return Problem::no_default_constructor;
    } else if constexpr (kind == variant && (S == Style::plain || S == Style::sibling_tag)) {
        return variant_problem<S>(std::type_identity<T>{});
    } else if constexpr (S == Style::sibling_tag) {
        return Problem::rule_does_not_apply;
    } else if constexpr (kind == map) {
        return first_of({key_problem<typename T::key_type>(), problem_of<Inner<T, S>, S>()});
    } else if constexpr (kind == nullable) {
        return category<Target<T>> == nullable ? Problem::nested_nullable
                                               : problem_of<Target<T>, S>();
    } else if constexpr (!std::is_void_v<Inner<T, S>>) {
        return problem_of<Inner<T, S>, S>();
    } else if constexpr (S != Style::plain) {
        const bool applies = S == Style::quoted ? kind == integer || kind == real : kind == bytes;
        return applies ? Problem::none : Problem::rule_does_not_apply;
    } else if constexpr (kind == enumeration) {
        return enum_problem<T>();
    } else if constexpr (kind == tuple) {
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return first_of({problem_of<std::tuple_element_t<I, T>>()...});
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
        return Problem::none;
    }
}

template <class T, Style S = Style::plain> inline constexpr Problem problem = problem_of<T, S>();

} // namespace jsonplug::detail
