#pragma once

#include <cstdint>
#include <initializer_list>

// What the compiler says to a mapping that cannot work.
namespace jsonplug::detail {

enum class Problem : std::uint8_t {
    none,
    unsupported_type,
    lone_character,
    other_real,
    plain_union,
    other_clock,
    adaptor,
    no_bridge,
    no_rtti,
    borrowed_type,
    own_deleter,
    cannot_grow,
    unmovable_element,
    anonymous_union,
    two_default_rules,
    default_rule_does_not_apply,
    const_member,
    no_default_constructor,
    nested_nullable,
    unsupported_key,
    enum_without_names,
    fallback_without_names,
    too_many_members,
    unlisted_member,
    member_without_address,
    members_beside_base,
    unknown_base,
    extended_container,
    wrong_constructor,
    wrong_setter,
    wrong_check,
    wrong_derived_class,
    base_by_value,
    repeated_alternative,
    tagged_non_struct,
    tag_is_a_field,
    mixed_tags,
    names_without_tag,
    repeated_name,
    two_names,
    lost_rules,
    rule_does_not_apply,
    type_rule_does_not_apply,
    rule_without_member,
    not_flat,
    empty_bounds,
    no_to_json,
    no_from_json,
    lost_converter,
};

constexpr Problem first_of(std::initializer_list<Problem> problems) {
    for (const Problem problem : problems) {
        if (problem != Problem::none) {
            return problem;
        }
    }
    return Problem::none;
}

/// The compiler prints this function's arguments above the message: the type, and the member.
template <class Type, auto Member, Problem P> void refuse() {
    using enum Problem;
    static_assert(P != unsupported_type,
                  "jsonplug: this type is not supported; describe it with Boost.Describe, give it "
                  "a constructor rule or a jsonplug::Converter, or skip the member");
    static_assert(P != lone_character, "jsonplug: a lone character is not supported, as it could "
                                       "mean a number or a text; use an integer type or a string");
    static_assert(P != other_real, "jsonplug: this floating-point type is not supported; use "
                                   "double, or jsonplug::Decimal for more digits");
    static_assert(P != plain_union, "jsonplug: a union is not supported, as it does not know which "
                                    "member it holds; use std::variant, or write a Converter");
    static_assert(P != anonymous_union,
                  "jsonplug: this struct has an anonymous union, which does not know which member "
                  "it holds; give the struct a constructor rule or a Converter");
    static_assert(P != other_clock,
                  "jsonplug: this time point is not supported: only whole ticks of system_clock or "
                  "local time have a date; store a duration, or write a Converter");
    static_assert(P != adaptor, "jsonplug: a stack or a queue is not supported, as it hides its "
                                "elements; use the container itself, or write a Converter");
    static_assert(P != no_bridge, "jsonplug: this type of another JSON library needs its bridge; "
                                  "include <jsonplug/nlohmann.hpp> or <jsonplug/boost_json.hpp>");
    static_assert(P != no_rtti,
                  "jsonplug: this type needs RTTI, for derived_class, for register_converter, or "
                  "to write a class with virtual functions that is not final; build with RTTI");
    static_assert(P != own_deleter,
                  "jsonplug: this pointer can only be written, as its deleter may not take an "
                  "object from new; use the default deleter, or write a Converter");
    static_assert(P != cannot_grow,
                  "jsonplug: this container can only be written, as it has no clear() and "
                  "push_back(); use std::vector, or write a Converter");
    static_assert(P != unmovable_element,
                  "jsonplug: this container cannot be read, as its elements cannot be moved; use "
                  "std::deque or std::array");
    static_assert(P != two_default_rules,
                  "jsonplug: two functions jsonplug_default_rules are found for this struct, in "
                  "its namespace or in those of its bases; constrain one of them");
    static_assert(P != default_rule_does_not_apply,
                  "jsonplug: jsonplug_default_rules has a rule that is not for structs; move it to "
                  "the jsonplug_rules of its enum or variant");
    static_assert(P != borrowed_type,
                  "jsonplug: a view or raw pointer can only be written, as it would dangle after "
                  "reading; use a type that owns its data, such as std::string, or skip it. "
                  "borrow() reads a string_view or a span of const bytes");
    static_assert(P != const_member, "jsonplug: a const member can only be written; to read it, "
                                     "give its class a constructor rule");
    static_assert(P != no_default_constructor,
                  "jsonplug: to be read, this type needs a default constructor, a constructor "
                  "rule or a jsonplug::Converter, and must be movable");
    static_assert(P != nested_nullable,
                  "jsonplug: a nullable inside a nullable has two nulls; use jsonplug::Tristate");
    static_assert(P != unsupported_key,
                  "jsonplug: the Converter of this map's keys gives a text in one direction only; "
                  "give both of its functions the same stand-in");
    static_assert(P != enum_without_names,
                  "jsonplug: this enum has no enumerator from -128 to 255; give it "
                  "BOOST_DESCRIBE_ENUM or one of the rules names_between, enumerator, as_number");
    static_assert(
        P != fallback_without_names,
        "jsonplug: the fallback would take this enum's own values, as they do not all lie "
        "from -1024 to 1023; give it BOOST_DESCRIBE_ENUM or the rule names_between");
    static_assert(P != unlisted_member,
                  "jsonplug: the Boost.Describe list of this struct lacks a member or a base; list "
                  "it, or give the member the rule skip()");
    static_assert(P != too_many_members,
                  "jsonplug: an aggregate may have 256 members, none of them a reference, and "
                  "16,384 elements in C arrays; split it, use std::array, or use Boost.Describe");
    static_assert(P != member_without_address,
                  "jsonplug: a bit-field, a reference or a member of a packed struct has no "
                  "address of its own; give the struct a constructor rule or a Converter");
    static_assert(P != members_beside_base,
                  "jsonplug: C++ cannot list the members of a struct whose base has members too; "
                  "list its own with BOOST_DESCRIBE_STRUCT(Derived, (Base), (members...))");
    static_assert(P != unknown_base,
                  "jsonplug: a base of this class has members that are not known; describe the "
                  "base with Boost.Describe, or give the class a constructor rule");
    static_assert(P != extended_container,
                  "jsonplug: this class derives from a container and adds members, so one or the "
                  "other would be lost; make the container a member, or write a Converter");
    static_assert(P != wrong_constructor,
                  "jsonplug: the class has no constructor for the members or getters of its "
                  "constructor rule; list them in the order of the parameters");
    static_assert(P != wrong_setter,
                  "jsonplug: the setter of these accessors must take what the getter returns");
    static_assert(P != wrong_check, "jsonplug: the function of checked_by must take just the "
                                    "object, and return void, bool or Result<void>");
    static_assert(P != wrong_derived_class,
                  "jsonplug: derived_class needs a base with a virtual destructor and the rule tag "
                  "or tag_as_key, and a public derived class that is not abstract");
    static_assert(P != base_by_value, "jsonplug: a base with derived_class rules can only be read "
                                      "through a unique_ptr or a shared_ptr");
    static_assert(P != repeated_alternative, "jsonplug: ambiguous variant: it has one type twice; "
                                             "wrap one of them in a struct");
    static_assert(P != tagged_non_struct,
                  "jsonplug: the alternatives under an inner tag must be structs that are objects; "
                  "for others use tag_as_key or tagged_by");
    static_assert(P != tag_is_a_field, "jsonplug: the variant's tag is also a field of one of its "
                                       "alternatives; rename or skip that field");
    static_assert(P != mixed_tags, "jsonplug: if one alternative has an integer as its tag, all "
                                   "need one; add an alternative<T>(number) rule for each");
    static_assert(P != names_without_tag,
                  "jsonplug: rules name the alternatives of this variant, but it has no tag; add "
                  "tag or tag_as_key to them, or tagged_by to the member");
    static_assert(P != repeated_name,
                  "jsonplug: two fields, enumerators or alternatives have one name; rename one");
    static_assert(P != two_names,
                  "jsonplug: two rules give one field, alternative or tag different names; take "
                  "one away, or use alias() for a field's second name");
    static_assert(P != lost_rules,
                  "jsonplug: the rules of this type cannot be found; they must be a function "
                  "jsonplug_rules(jsonplug::For<T>) in the type's own namespace or the global one, "
                  "or a public static member");
    static_assert(P != rule_does_not_apply,
                  "jsonplug: a rule does not apply to this member's type, or to its other rules; "
                  "take the rule away or change the type");
    static_assert(P != type_rule_does_not_apply,
                  "jsonplug: a rule in this type's jsonplug_rules does not apply to it: it is for "
                  "another type or kind of type, or the type has a Converter; take the rule away");
    static_assert(
        P != rule_without_member,
        "jsonplug: a rule names a member that the type does not map; move the rule to the member's "
        "own struct, or list the member in Boost.Describe or the constructor rule");
    static_assert(P != not_flat,
                  "jsonplug: flatten() needs a data member that is a plain struct, an optional "
                  "struct, or a variant of structs with the rule tag. Such a struct is not "
                  "positional or converted, and has refuse_unknown_keys, allow_near_misses or "
                  "ignore_key_case only if the outer one has. An optional or a variant takes no "
                  "other rule, and no unknown_keys inside");
    static_assert(P != empty_bounds,
                  "jsonplug: no value lies within these bounds; the lower must come first");
    static_assert(P != no_to_json,
                  "jsonplug: the converter has no public static to_json(const T&), so this type "
                  "cannot be written; add one");
    static_assert(P != no_from_json,
                  "jsonplug: the converter has no public static from_json that takes the stand-in "
                  "and returns a T, so this type cannot be read; add one");
    static_assert(P != lost_converter,
                  "jsonplug: this type's Converter would be passed over; specialise it for the "
                  "type without const, and do not also set converted_at_run_time");
}

} // namespace jsonplug::detail
