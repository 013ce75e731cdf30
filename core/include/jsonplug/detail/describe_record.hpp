#pragma once

#include <jsonplug/detail/checks.hpp>
#include <jsonplug/detail/container_functions.hpp>
#include <jsonplug/detail/guarded.hpp>

#include <functional>
#include <utility>

// Describes structs and tuples, member by member.
namespace jsonplug::detail {

template <class Member> bool make_absent(void* member) noexcept {
    if constexpr (is_instance<Member, Tristate>) {
        as<Member>(member) = Member();
    } else if constexpr (category<Member> == Category::nullable) {
        as<Member>(member).reset();
    } else {
        remove_all(as<Member>(member));
    }
    return true;
}

template <class Member> bool is_absent(const void* member) noexcept {
    if constexpr (is_instance<Member, Tristate>) {
        return as<Member>(member).is_absent();
    } else if constexpr (category<Member> == Category::nullable) {
        return !as<Member>(member);
    } else {
        return as<Member>(member).empty();
    }
}

template <class Member> void move_member(Member& from, Member& to) {
    if constexpr (std::is_array_v<Member>) {
        for (std::size_t i = 0; i < std::extent_v<Member>; ++i) {
            move_member(from[i], to[i]);
        }
    } else {
        to = std::move(from);
    }
}

/// Never destroyed, so that it serves reads from other objects' destructors too.
template <class T, std::size_t I> const MemberType<T, I>& leaked_initial() {
    T fresh = T();
    return *new MemberType<T, I>(Members<T>::template get<I>(fresh));
}

/// Otherwise an initialiser may read a clock or a counter.
template <class T>
concept AlwaysStartsAlike =
    requires { typename std::bool_constant<(static_cast<void>(T()), true)>; };

template <class T, std::size_t I> bool restore_initial(void* member) noexcept {
    using Member = MemberType<T, I>;
    return guarded([&] {
        // Copying keeps a string's capacity.
        constexpr bool is_copied = std::is_scalar_v<Member> || std::is_same_v<Member, std::string>;
        if constexpr (is_copied && AlwaysStartsAlike<T>) {
            static const Member& initial = leaked_initial<T, I>();
            as<Member>(member) = initial;
        } else if constexpr (T fresh = T(); is_copied) {
            as<Member>(member) = Members<T>::template get<I>(fresh);
        } else {
            move_member(Members<T>::template get<I>(fresh), as<Member>(member));
        }
    });
}

/// `MayBeAbsent` is for nullables, and for containers under omit_empty.
template <class Member, Style S, bool MayBeAbsent> MemberInfo member_info(const Member& member) {
    MemberInfo info{std::addressof(member), &type_entry<Member, S>};
    if constexpr (MayBeAbsent) {
        info.restore = &make_absent<Member>;
        info.omit_null = category<Member> == Category::nullable && !is_instance<Member, Tristate>;
        info.omit = &is_absent<Member>;
    }
    return info;
}

template <class Member, Style S, unsigned Flags> consteval Problem member_problem() {
    constexpr Category kind = category<Member, S>;
    if constexpr (problem<Member, S> != Problem::none) {
        return problem<Member, S>;
    } else if constexpr ((Flags & Rule::keeps_unknown) != 0) {
        return kind == Category::map || kind == Category::object ? Problem::none
                                                                 : Problem::rule_does_not_apply;
    } else if constexpr ((Flags & Rule::omit_empty) != 0 && kind != Category::nullable) {
        return requires(Member member) {
            member.clear();
            member.empty();
        } ? Problem::none : Problem::rule_does_not_apply;
    } else {
        return Problem::none;
    }
}

template <class T, std::size_t I> consteval std::pair<unsigned, Style> member_settings() {
    if constexpr (rules_of<T>.items.empty()) {
        return {0U, Style::plain};
    } else {
        const Rule rule = rules_of<T>.about(Rule::Kind::field, Members<T>::template name<I>);
        return {rule.flags, style_of(rule)};
    }
}

template <class T, std::size_t I, class Member>
void describe_member(TypeBuilder& builder, Member& member) {
    constexpr std::string_view name = Members<T>::template name<I>;
    constexpr auto settings = member_settings<T, I>();
    constexpr unsigned flags = settings.first;
    constexpr Style style = settings.second;
    if constexpr ((flags & Rule::skip) != 0) {
        builder.unmapped_member();
    } else if constexpr (constexpr Problem found = member_problem<Member, style, flags>();
                         found != Problem::none) {
        refuse<T, Named<name.size()>(name), found>();
    } else {
        constexpr bool may_be_absent =
            category<Member> == Category::nullable || (flags & Rule::omit_empty) != 0;
        MemberInfo info = member_info<Member, style, may_be_absent>(member);
        if constexpr ((flags & Rule::defaulted) != 0) {
            info.restore = &restore_initial<T, I>;
            // Leaving the member out is right only if its absence then reads as the same.
            if (info.omit != nullptr && !info.omit(info.address)) {
                info.omit = nullptr;
                info.omit_null = false;
            }
        }
        builder.member(name, info);
    }
}

/// Stands for the value of a getter. Its "object" is the whole record.
template <class T, auto Getter> struct Computed {
    using Answer = std::remove_cvref_t<std::invoke_result_t<decltype(Getter), const T&>>;
    using StandIn =
        std::conditional_t<is_one_of<Answer, std::string_view, const char*>, std::string, Answer>;

    static bool store(const void* object, void* stand_in) noexcept {
        return guarded([&] { as<StandIn>(stand_in) = std::invoke(Getter, as<T>(object)); });
    }

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<T>, nullptr, 0, 1, false, nullptr, nullptr);
        builder.proxy({&type_entry<StandIn>, nullptr, &store});
    }

    static inline constinit TypeInfo entry{&describe};
};

template <class T, class Item>
void describe_computed(TypeBuilder& /*builder*/, const Rule& /*rule*/, const Item* /*kind*/) {}

template <class T, auto Getter>
void describe_computed(TypeBuilder& builder, const Rule& rule,
                       const ComputedRule<Getter>* /*kind*/) {
    builder.computed_member(rule.name, Computed<T, Getter>::entry);
}

/// For a struct without rules, this does the work of `describe_member` with no function for each
/// member, which compiles faster.
template <class T, std::size_t... I, class... Member>
    requires(rules_of<T>.items.empty() && ... && (problem<Member> == Problem::none))
void describe_members([[maybe_unused]] TypeBuilder& builder, std::index_sequence<I...> /*indexes*/,
                      [[maybe_unused]] const sequence::tuple<Member&...>& members) {
    (builder.member(Members<T>::template name<I>,
                    member_info<Member, Style::plain, (category<Member> == Category::nullable)>(
                        sequence::get_impl<I>(members))),
     ...);
}

template <class T, std::size_t... I>
void describe_record(TypeBuilder& builder, [[maybe_unused]] std::index_sequence<I...> members) {
    [[maybe_unused]] T& sample = as<T>(builder.record(rules_of<T>, DescribedClass<T>));
    if constexpr (requires { describe_members<T>(builder, members, Members<T>::tie(sample)); }) {
        describe_members<T>(builder, members, Members<T>::tie(sample));
    } else {
        (describe_member<T, I>(builder, Members<T>::template get<I>(sample)), ...);
    }
    // Without rules or bases, the compiler has already made sure that the names differ.
    if constexpr (!rules_of<T>.items.empty() || DescribedClass<T>) {
        constexpr Finding found = check_field_rules(member_names<T>(), rules_of<T>);
        if constexpr (found.problem != Problem::none) {
            refuse<T, Named<found.member.size()>(found.member), found.problem>();
        }
        [&]<class... Items>(const Rules<Items...>& rules) {
            [[maybe_unused]] std::size_t index = 0;
            (describe_computed<T>(builder, rules.items[index++],
                                  static_cast<const Items*>(nullptr)),
             ...);
        }(rule_list<T>);
    }
}

template <class T, std::size_t... I>
void describe_tuple(TypeBuilder& builder, std::index_sequence<I...> /*elements*/) {
    static constexpr auto positional = rule::rules(rule::positional);
    [[maybe_unused]] const T& sample = as<T>(builder.record({positional.items}));
    (builder.member(
         {}, member_info<std::tuple_element_t<I, T>, Style::plain, false>(std::get<I>(sample))),
     ...);
}

} // namespace jsonplug::detail
