#pragma once

#include <jsonplug/detail/rule.hpp>

#include <concepts>

// Rules change how a type is mapped. Declare them in the type's namespace, before its first use:
//
//     constexpr auto jsonplug_rules(jsonplug::For<User>) {
//         using namespace jsonplug::rule;
//         return rules(camel_case, field<&User::id>.named("ID"));
//     }
//
// A template `jsonplug_default_rules(jsonplug::For<T>)` gives rules to all structs of its
// namespace.
namespace jsonplug {

/// The parameter of `jsonplug_rules`, which says whose rules they are.
template <class T> struct For : detail::Mentioning<T> {};

namespace detail {
template <class T, class... Structs> consteval bool derives_from_any() {
    // No fold, which compilers stop at 256 types.
    constexpr bool derives[] = {std::is_base_of_v<Structs, T>..., false};
    return std::ranges::find(derives, true) != std::end(derives);
}
} // namespace detail

/// Limits `jsonplug_default_rules` to these structs, and those derived from them.
template <class T, class... Structs>
concept AnyOf = detail::derives_from_any<T, Structs...>();

namespace rule {

/// The rules of one field. Start from `field<&Type::member>` or from `accessors`.
template <class Access, class Conversion> class BasicFieldRule : public detail::Rule {
public:
    constexpr explicit BasicFieldRule(std::string_view member)
        : Rule{.kind = Kind::field, .subject = member} {}
    constexpr explicit BasicFieldRule(const Rule& rule) : Rule(rule) {}

    /// Its key.
    constexpr BasicFieldRule named(std::string_view key) const {
        BasicFieldRule changed = *this;
        changed.name = key;
        changed.renames = true;
        return changed;
    }

    /// A further key that is accepted on reading; up to eight.
    constexpr BasicFieldRule alias(std::string_view key) const {
        BasicFieldRule changed = *this;
        changed.aliases.at(changed.alias_count++) = key;
        return changed;
    }

    /// For a variant: the key beside it whose value selects the alternative.
    constexpr BasicFieldRule tagged_by(std::string_view key) const {
        BasicFieldRule changed = *this;
        changed.sibling_tag = key;
        return changed;
    }

    /// Its description in the schema.
    constexpr BasicFieldRule described(std::string_view description) const {
        BasicFieldRule changed = *this;
        changed.text = description;
        return changed;
    }

    /// Neither read nor written.
    constexpr BasicFieldRule skip() const { return with(Rule::skip); }
    /// Where the key is missing, the member gets its C++ initial value.
    constexpr BasicFieldRule defaulted() const { return with(Rule::defaulted); }
    /// An exception to `all_defaulted`.
    constexpr BasicFieldRule required() const { return with(Rule::required); }
    /// Null reads as a missing key does. Not for nullables.
    constexpr BasicFieldRule null_as_default() const { return with(Rule::null_as_default); }
    /// An empty string or container is not written, and a missing key reads as empty.
    constexpr BasicFieldRule omit_empty() const { return with(Rule::omit_empty); }
    /// The member is not written while it equals its initial value. It implies `defaulted`.
    constexpr BasicFieldRule omit_default() const { return defaulted().with(Rule::omit_default); }
    /// No error or schema shows its value, and the option `redact` writes it as "***".
    constexpr BasicFieldRule secret() const { return with(Rule::secret); }
    /// `merge_into` refuses a patch that would change it.
    constexpr BasicFieldRule immutable() const { return with(Rule::immutable); }
    /// An empty nullable is written as null instead of left out.
    constexpr BasicFieldRule write_null() const { return with(Rule::write_null); }
    /// Numbers are written in quotes, and read with or without.
    constexpr BasicFieldRule quoted() const { return with(Rule::quoted); }
    /// A string or a vector of bytes is base64 in JSON.
    constexpr BasicFieldRule base64() const { return with(Rule::base64); }
    /// A time also reads the zones `+0200` and `+02`, and cuts digits that its type cannot hold.
    constexpr BasicFieldRule lenient_time() const { return with(Rule::lenient_time); }
    /// This map takes the keys that no other member has.
    constexpr BasicFieldRule unknown_keys() const { return with(Rule::keeps_unknown); }
    /// The keys of this struct, optional struct or tagged variant stand in the outer object.
    constexpr BasicFieldRule flatten() const { return with(Rule::flatten); }

    /// `With` has the functions of a Converter, for this member alone.
    template <class With> constexpr BasicFieldRule<Access, With> converted() const {
        static_assert(std::is_void_v<Conversion>, "jsonplug: a member can have one converter only");
        return BasicFieldRule<Access, With>(with(Rule::converted));
    }

    /// A time is the number of these units since 1970, such as std::chrono::milliseconds.
    template <class Unit> constexpr auto epoch() const {
        return converted<detail::EpochIn<Unit>>();
    }

    /// The lowest number that is read or written.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr BasicFieldRule(min)(Number lowest) const {
        BasicFieldRule changed = *this;
        changed.bounds.min = detail::RuleNumber::of(lowest);
        return changed;
    }

    /// The highest number that is read or written.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr BasicFieldRule(max)(Number highest) const {
        BasicFieldRule changed = *this;
        changed.bounds.max = detail::RuleNumber::of(highest);
        return changed;
    }

    /// The fewest characters, elements or members.
    constexpr BasicFieldRule min_size(std::uint64_t fewest) const {
        BasicFieldRule changed = *this;
        changed.bounds.min_size = fewest;
        return changed;
    }

    /// The most characters, elements or members. A read stops as soon as it passes them.
    constexpr BasicFieldRule max_size(std::uint64_t most) const {
        BasicFieldRule changed = *this;
        changed.bounds.max_size = most;
        return changed;
    }

    /// JSON gets its floating-point numbers rounded to so many digits after the point, up to 22.
    constexpr BasicFieldRule decimals(int most) const {
        BasicFieldRule changed = *this;
        changed.bounds.decimals = detail::RuleNumber::of(most);
        return changed;
    }

private:
    constexpr BasicFieldRule with(Flag flag) const {
        BasicFieldRule changed = *this;
        changed.flags |= flag;
        return changed;
    }
};

/// The type of `field<&Type::member>`.
using FieldRule = BasicFieldRule<void, void>;

/// What `jsonplug_rules` returns. An item may itself be a result of this function.
template <class... Items> constexpr auto rules(const Items&... items) {
    if constexpr ((std::is_base_of_v<detail::Rule, Items> && ...)) {
        return detail::Rules<Items...>{{static_cast<const detail::Rule&>(items)...}};
    } else {
        return (detail::as_rules(items) + ...);
    }
}

/// The rules of a data member, or of a getter that `constructor` or `accessors` names.
template <auto Member>
    requires std::is_member_pointer_v<decltype(Member)>
inline constexpr FieldRule field{detail::member_name<Member>};

/// A key whose value comes from a const member function, or from a function of the object. It is
/// written, and ignored on reading.
template <auto Getter> constexpr detail::ComputedRule<Getter> computed(std::string_view key) {
    return {{.kind = detail::Rule::Kind::computed, .renames = true, .subject = key, .name = key}};
}

/// A key that is written through a getter and read through a setter, with the getter's name.
template <auto Getter, auto Setter> constexpr auto accessors() {
    return BasicFieldRule<detail::AccessorAccess<Getter, Setter>, void>(
        detail::Rule{.kind = detail::Rule::Kind::field,
                     .flags = detail::Rule::accessor,
                     .subject = detail::member_name<Getter>});
}

/// The same with its key.
template <auto Getter, auto Setter> constexpr auto accessors(std::string_view key) {
    return accessors<Getter, Setter>().named(key);
}

/// The class is read by calling its constructor. List its members or getters in the order of the
/// constructor's parameters, and give either a key for each or none.
template <auto... Getters, std::convertible_to<std::string_view>... Keys>
constexpr auto constructor(const Keys&... keys) {
    static_assert(sizeof...(Keys) == 0 || sizeof...(Keys) == sizeof...(Getters),
                  "jsonplug: give the constructor rule one key for each member or getter");
    detail::Rules<BasicFieldRule<detail::ParameterAccess<Getters>, void>...> parameters{
        {detail::Rule{.kind = detail::Rule::Kind::field,
                      .renames = sizeof...(Keys) != 0,
                      .flags = detail::Rule::parameter,
                      .subject = detail::member_name<Getters>}...}};
    if constexpr (sizeof...(Keys) == sizeof...(Getters)) {
        std::size_t index = 0;
        ((parameters.items[index++].name = keys), ...);
    }
    return parameters;
}

/// A key with no member. It is always written, and on reading it must be there and be equal.
constexpr detail::Rule constant_key(std::string_view key, std::string_view value) {
    return {.kind = detail::Rule::Kind::constant,
            .renames = true,
            .subject = key,
            .name = key,
            .text = value};
}

/// The same for an integer or a boolean.
constexpr detail::Rule constant_key(std::string_view key, std::integral auto value) {
    detail::Rule rule = constant_key(key, std::string_view());
    rule.number = detail::RuleNumber::of(value);
    return rule;
}

/// A member function, or a function of the object, that runs once the struct is read. It refuses
/// the struct by throwing ConversionError, or by returning false or a Result. If it takes a const
/// object, it also runs before the struct is written.
template <auto Check>
inline constexpr detail::CheckRule<Check> checked_by{{.kind = detail::Rule::Kind::check}};

/// The type's description in the schema.
constexpr detail::Rule described(std::string_view description) {
    return {.kind = detail::Rule::Kind::description, .text = description};
}

// How the names of members, enumerators or alternatives are spelt in JSON.

/// `user_id` is "userId".
inline constexpr detail::Rule camel_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::camel};
/// `user_id` is "UserId".
inline constexpr detail::Rule pascal_case{.kind = detail::Rule::Kind::naming,
                                          .naming = detail::Naming::pascal};
/// `user_id` is "user-id".
inline constexpr detail::Rule kebab_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::kebab};
/// `userId` is "user_id".
inline constexpr detail::Rule snake_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::snake};
/// `not_found` is "NOT_FOUND".
inline constexpr detail::Rule screaming_snake_case{.kind = detail::Rule::Kind::naming,
                                                   .naming = detail::Naming::screaming_snake};

/// `defaulted()` on every member.
inline constexpr detail::Rule all_defaulted{.flags = detail::Rule::defaulted};
/// `omit_default()` on every member. Times, UUIDs, converted members and containers that do not
/// start empty are only `defaulted`.
inline constexpr detail::Rule omit_defaults{.flags = detail::Rule::defaulted |
                                                     detail::Rule::omit_defaults};
/// `write_null()` on every member.
inline constexpr detail::Rule write_nulls{.flags = detail::Rule::write_null};
/// A key that no member has is an error.
inline constexpr detail::Rule refuse_unknown_keys{.flags = detail::Rule::refuses_unknown};
/// A key that differs from an absent member's only in case, `_` or `-` is skipped like any other.
inline constexpr detail::Rule allow_near_misses{.flags = detail::Rule::allows_near_misses};
/// Keys match in any ASCII case. Two spellings of one key are a repeated key.
inline constexpr detail::Rule ignore_key_case{.flags = detail::Rule::any_key_case};
/// The struct is an array of its members' values.
inline constexpr detail::Rule positional{.flags = detail::Rule::positional};

/// The enum is its number in JSON.
inline constexpr detail::Rule as_number{.flags = detail::Rule::as_number};
/// The enum is a set of bits: in JSON an array of their names or, with `as_number`, their sum.
inline constexpr detail::Rule as_flags{.flags = detail::Rule::as_flags};

/// The name of one value of an enum.
template <class Enum>
    requires std::is_enum_v<Enum>
constexpr detail::Rule enumerator(Enum value, std::string_view name) {
    return {.kind = detail::Rule::Kind::enumerator,
            .renames = true,
            .subject = detail::type_name<Enum>,
            .name = name,
            .number = detail::RuleNumber::of(static_cast<std::int64_t>(value))};
}

/// The enumerator that unknown names or numbers read as.
template <class Enum>
    requires std::is_enum_v<Enum>
constexpr detail::Rule fallback(Enum value) {
    detail::Rule rule = enumerator(value, {});
    rule.kind = detail::Rule::Kind::fallback;
    return rule;
}

/// The values whose names are taken from the compiler, in place of -128 to 255.
constexpr detail::Rule names_between(std::int64_t lowest, std::int64_t highest) {
    return {.kind = detail::Rule::Kind::name_range,
            .bounds = {detail::RuleNumber::of(lowest), detail::RuleNumber::of(highest)}};
}

/// For a variant of structs, or a base class: the key inside the object whose value selects the
/// alternative or the derived class.
constexpr detail::Rule tag(std::string_view key) {
    return {.kind = detail::Rule::Kind::tag, .name = key};
}

/// The tag is the key of an object with one member, as in `{"Disc": {"r": 1}}`.
inline constexpr detail::Rule tag_as_key{.flags = detail::Rule::tag_as_key};

/// For a variant without a tag: an alternative may be written although it reads back as another.
inline constexpr detail::Rule interchangeable{.flags = detail::Rule::interchangeable};

/// The tag of an alternative, which is otherwise the name of its type.
template <class Alternative> constexpr detail::Rule alternative(std::string_view name) {
    return {.kind = detail::Rule::Kind::alternative,
            .renames = true,
            .subject = detail::type_name<Alternative>,
            .name = name};
}

/// An integer as the tag. The other alternatives then need one too.
template <class Alternative, std::integral Integer>
    requires(!std::is_same_v<Integer, bool>)
constexpr detail::Rule alternative(Integer number) {
    return {.kind = detail::Rule::Kind::alternative,
            .subject = detail::type_name<Alternative>,
            .number = detail::RuleNumber::of(number)};
}

/// The alternative or derived class that is read where the tag is missing.
template <class Alternative>
inline constexpr detail::Rule default_alternative{.kind = detail::Rule::Kind::default_alternative,
                                                  .subject = detail::type_name<Alternative>};

/// On a base class: a class that a pointer to it may hold, with the name of its type as its tag.
template <class Derived> constexpr detail::DerivedRule<Derived> derived_class() {
    return {{.kind = detail::Rule::Kind::alternative,
             .flags = detail::Rule::derived,
             .subject = detail::type_name<Derived>}};
}

/// The same with its tag, a string or an integer.
template <class Derived, class Tag>
constexpr detail::DerivedRule<Derived> derived_class(const Tag& tag_value) {
    detail::DerivedRule<Derived> rule = derived_class<Derived>();
    rule.absorb(alternative<Derived>(tag_value));
    return rule;
}

} // namespace rule
} // namespace jsonplug
