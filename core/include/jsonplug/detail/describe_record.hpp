#pragma once

#include <jsonplug/detail/absence.hpp>
#include <jsonplug/detail/map_functions.hpp>
#include <jsonplug/detail/sightings.hpp>

// Describes structs and tuples, field by field.
namespace jsonplug::detail {

/// How a record's descriptor reaches its fields.
enum class FieldAccess : std::uint8_t { in_place, in_draft, for_writing };

/// The value of a getter, for writing. Its object is the struct that has the getter.
template <class Field> struct GetterProxy {
    using IsMappingHelper = void;
    using Owner = typename Field::Owner;
    using M = MannerOf<Field>;
    using Returned = decltype(Field::Source::get(std::declval<const Owner&>()));

    // The stand-in of a computed key is a copy, which the search client can store in a column.
    static constexpr bool is_copied = Field::role == FieldRole::computed &&
                                      std::is_assignable_v<typename Field::Bare&, Returned> &&
                                      !is_built<typename Field::Bare, M> &&
                                      !std::is_polymorphic_v<typename Field::Bare>;
    using T = std::conditional_t<is_copied, typename Field::Bare, std::remove_cvref_t<Returned>>;
    static constexpr bool is_lent =
        !is_copied && std::is_lvalue_reference_v<Returned> && !std::is_scalar_v<T>;

    static bool store(const void* owner, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            const auto get = [&]() -> Returned { return Field::Source::get(as<Owner>(owner)); };
            if constexpr (is_lent) {
                as<Lent<T, M>>(stand_in).object = std::addressof(get());
            } else {
                keep_result<T, M>(stand_in, get);
            }
        });
    }

    static void describe(TypeBuilder& builder) {
        builder.part_of_another(type_name<T>);
        if constexpr (is_lent) {
            builder.proxy(type_entry<Lent<T, M>>, {nullptr, &store});
        } else {
            builder.proxy(result_entry<T, M>(), {nullptr, &store});
        }
        if constexpr (Field::role != FieldRole::computed) {
            builder.one_way(Direction::write);
        }
    }
};

/// Reads a value and passes it to a setter. Its object is the struct that has the setter.
template <class Field> struct SetterProxy {
    using IsMappingHelper = void;
    using T = typename Field::Bare;
    using M = MannerOf<Field>;

    static bool load(void* owner, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            return Field::Source::set(as<typename Field::Owner>(owner),
                                      detail::finished(as<Draft<T, M>>(stand_in)), context);
        });
    }

    static void describe(TypeBuilder& builder) {
        builder.part_of_another(type_name<T>);
        builder.proxy(draft_entry<T, M>(), {&load, nullptr});
        builder.written_as(type_entry<GetterProxy<Field>>);
    }
};

template <class Field, FieldAccess Access> MemberFacts facts_of() {
    using T = typename Field::Bare;
    using M = MannerOf<Field>;
    using Initial = InitialValue<Field>;
    constexpr bool in_draft = Access == FieldAccess::in_draft;
    constexpr bool is_read = Access != FieldAccess::for_writing &&
                             field_problem<Field, Direction::read> == Problem::none;
    constexpr bool is_direct = Field::is_stored || in_draft;

    MemberFacts facts;
    if constexpr (Field::rule.has(Rule::keeps_unknown) && KeyedTree<T>) {
        facts.type = &type_entry<TreeAsMap<T>>;
    } else if constexpr (in_draft) {
        facts.type = &draft_entry_of<FieldAsPart<Field>>();
    } else if constexpr (is_direct) {
        facts.type = &type_entry<T, M>;
    } else {
        facts.type =
            &type_entry<std::conditional_t<is_read, SetterProxy<Field>, GetterProxy<Field>>>;
    }
    if constexpr (!is_postponed<Field> && (MayBeNull<T, M> || Field::rule.has(Rule::omit_empty))) {
        using Functions = std::conditional_t<is_direct, StoredEmptiness<T, emptiness_kind<T, M>>,
                                             HiddenEmptiness<Field>>;
        facts.emptiness = &Functions::functions;
        if constexpr (Field::is_defaulted) {
            facts.starts_empty = &Initial::is_empty;
        }
    }
    if constexpr (Field::is_defaulted && is_read) {
        if constexpr (is_postponed<Field>) {
            facts.restore_initial = &Postponed<T, M>::restore;
        } else if constexpr (in_draft && is_built<T, M>) {
            facts.restore_initial = &Initial::restore_draft;
        } else if constexpr (is_direct) {
            facts.restore_initial = &Initial::restore_in_place;
        } else {
            facts.restore_initial = &Initial::restore_by_setter;
        }
    }
    // A draft is never written.
    facts.flags = Field::passed_on & ~(in_draft ? Rule::omit_default | Rule::omit_defaults : 0U);
    return facts;
}

/// `sample` is the struct, or its draft.
template <class Field, FieldAccess Access, class Sample>
void describe_field(TypeBuilder& builder, [[maybe_unused]] const Sample& sample) {
    using Owner = typename Field::Owner;
    constexpr std::string_view name = Field::Source::name;
    if constexpr (Field::is_nested) {
        require_one_mapping<Owner>();
    }
    if constexpr (field_problem<Field, Direction::either> != Problem::none ||
                  Field::role == FieldRole::check) {
        return;
    } else if constexpr (Field::role == FieldRole::constants) {
        builder.constants(rules_of<Owner>);
    } else if constexpr (Field::role == FieldRole::computed) {
        const void* owner = std::addressof(sample);
        if constexpr (Access != FieldAccess::in_draft) {
            owner = std::addressof(Field::owner(sample));
        }
        builder.computed_member(name, owner, type_entry<GetterProxy<Field>>);
    } else if constexpr (!Field::has_value) {
        builder.unmapped_member();
    } else {
        const void* address = nullptr;
        if constexpr (Access == FieldAccess::in_draft) {
            constexpr std::size_t index = mp::index_of<ValueFieldsOf<typename Field::Root>, Field>;
            address = std::addressof(std::get<index>(sample.parts));
        } else if constexpr (Field::is_stored) {
            address = std::addressof(Field::get(sample));
        } else {
            address = std::addressof(Field::owner(sample));
        }
        builder.member(rules_of<Owner>, name, address, facts_of<Field, Access>());
        if constexpr (field_problem<Field, Direction::read> != Problem::none) {
            builder.one_way(Direction::write);
        }
    }
}

/// Whether the field is a check that takes its struct as an `Owner&`, or with `Const` also so.
template <class Field, bool Const> consteval bool is_check() {
    if constexpr (Field::role == FieldRole::check &&
                  field_problem<Field, Direction::read> == Problem::none) {
        return !Const ||
               std::is_invocable_v<decltype(Field::Source::function), const typename Field::Owner&>;
    } else {
        return false;
    }
}

template <class Field, class T>
bool run_check([[maybe_unused]] T& object, [[maybe_unused]] Context& context) {
    if constexpr (is_check<Field, std::is_const_v<T>>()) {
        using Owner = std::conditional_t<std::is_const_v<T>, const typename Field::Owner,
                                         typename Field::Owner>;
        constexpr auto check = Field::Source::function;
        auto& owner = const_cast<Owner&>(Field::owner(object));
        if constexpr (std::is_same_v<decltype(std::invoke(check, owner)), bool>) {
            return std::invoke(check, owner) || refuse_by_check(member_name<check>, context);
        } else {
            return accepts(context, [&] { return std::invoke(Field::Source::function, owner); });
        }
    } else {
        return true;
    }
}

template <class T, class... Field> bool run_checks(void* object, Context& context) {
    return guarded(context, [&] { return (run_check<Field>(as<T>(object), context) && ...); });
}

template <class T, class M, class... Field>
bool guard_writing(const void* object, Context& context, const Node& /*self*/) {
    const T& whole = as<T>(object);
    if constexpr (MayBeSliced<T, M> && has_rtti) {
        if (*class_of(whole) != *type_id<T>()) {
            return refuse_unlisted_class(type_name<T>, *class_of(whole), context);
        }
    }
    return context.skips_checks ||
           guarded(context, [&] { return (run_check<Field>(whole, context) && ...); });
}

template <class T, class... Member>
void describe_listed(TypeBuilder& builder, [[maybe_unused]] const T& sample,
                     mp::List<Member...> /*members*/) {
    builder.listed_members(
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a member may well be a pointer.
        {{std::addressof(Member::of(sample)), sizeof(typename Member::Type)}...});
}

template <class T, class M, class Field> auto& part_for(Construction<T, M>& draft) noexcept {
    return std::get<mp::index_of<ValueFieldsOf<T>, Field>>(draft.parts);
}

/// The parameter of T's constructor that gets the field `Own`.
template <class T, class Own, class... Argument> struct ConstructorParameter {
    template <class Other>
    using Takes = std::is_constructible<
        T, std::conditional_t<std::is_same_v<Argument, Own>, Other, typename Argument::Bare>...>;
    using Type = PassedAs<Takes, typename Own::Bare>;
};

JSONPLUG_BEGIN_QUIET
template <class T, class M, class... Argument, class... Passed>
bool build_narrowing(Construction<T, M>& draft, mp::List<Argument...> /*arguments*/,
                     mp::List<Passed...> /*parameters*/, Context& context) {
    if (!(detail::fits_parameter<Passed>(detail::finished(part_for<T, M, Argument>(draft)),
                                         context) &&
          ...)) {
        return false;
    }
    draft.build([&] {
        return T(static_cast<Passed&&>(detail::finished(part_for<T, M, Argument>(draft)))...);
    });
    return true;
}

template <class T, class M, class... Argument>
bool build_struct(Construction<T, M>& draft, mp::List<Argument...> /*arguments*/,
                  [[maybe_unused]] Context& context) {
    if constexpr (!has_constructor_rule<T>) {
        draft.build([&] { return T{detail::finished(part_for<T, M, Argument>(draft))...}; });
    } else if constexpr (std::is_constructible_v<T, WideningIfNumber<typename Argument::Bare>...>) {
        draft.build([&] { return T(detail::finished(part_for<T, M, Argument>(draft))...); });
    } else {
        return build_narrowing(
            draft, mp::List<Argument...>{},
            mp::List<typename ConstructorParameter<T, Argument, Argument...>::Type...>{}, context);
    }
    return true;
}
JSONPLUG_END_QUIET

/// Gives a struct that has just been built a field that was no argument.
template <class Field, class T, class M>
bool set_later([[maybe_unused]] T& built, [[maybe_unused]] Construction<T, M>& draft,
               [[maybe_unused]] Context& context) {
    if constexpr (Field::has_value && !mp::contains<ArgumentsOf<T>, Field>) {
        using Value = typename Field::Bare;
        const auto set = [&](Value&& value) {
            if constexpr (Field::role == FieldRole::accessor) {
                return Field::Source::set(const_cast<typename Field::Owner&>(Field::owner(built)),
                                          std::move(value), context);
            } else {
                move_mapped<Value, MannerOf<Field>>(value, const_cast<Value&>(Field::get(built)));
                return true;
            }
        };
        auto& part = part_for<T, M, Field>(draft);
        if constexpr (!is_postponed<Field>) {
            return set(detail::finished(part));
        } else {
            return !part.exists() || set(part.take());
        }
    } else {
        return true;
    }
}

/// The `check` of a struct's draft, which runs when all its parts have been read.
template <class T, class M, class... Field> bool finish_struct(void* object, Context& context) {
    return guarded(context, [&] {
        auto& draft = as<Construction<T, M>>(object);
        return build_struct(draft, ArgumentsOf<T>{}, context) &&
               (set_later<Field>(draft.get(), draft, context) && ...) &&
               (run_check<Field>(draft.get(), context) && ...);
    });
}

template <class T, class M, FieldAccess Access, class... Field>
void describe_fields(TypeBuilder& builder, mp::List<Field...> /*fields*/) {
    using Sample = std::conditional_t<Access == FieldAccess::in_draft, Construction<T, M>, T>;
    [[maybe_unused]] const Sample& sample =
        as<Sample>(builder.record(rules_of<T>, DescribedClass<T>));
    (describe_field<Field, Access>(builder, sample), ...);
    if constexpr (Access == FieldAccess::in_draft) {
        builder.checked(&finish_struct<T, M, Field...>);
    } else if constexpr (Access == FieldAccess::in_place &&
                         ((Field::role == FieldRole::check) || ...)) {
        builder.checked(&run_checks<T, Field...>);
    }
    if constexpr (Access != FieldAccess::in_draft) {
        if constexpr (MayBeSliced<T, M> || (is_check<Field, true>() || ...)) {
            builder.guarded_by(&guard_writing<T, M, Field...>);
        }
        if constexpr (ListedInFull<T>) {
            describe_listed(builder, sample, DeclaredMembersOf<T>{});
        }
    }
}

template <class T> consteval MemberFacts find_plain_facts() {
    if constexpr (MayBeNull<T, UsualManner>) {
        return {&type_entry<T>, &StoredEmptiness<T, emptiness_kind<T, UsualManner>>::functions};
    } else {
        return {&type_entry<T>};
    }
}
template <class T> inline constexpr MemberFacts plain_facts = find_plain_facts<T>();

/// For a plain struct this does the work of `describe_fields` with tables, and with no function
/// for each member.
template <class T, class... Member>
JSONPLUG_COLD JSONPLUG_LOCAL void describe_plain(TypeBuilder& builder,
                                                 mp::List<Member...> /*types*/) {
    static constexpr std::array<MemberFacts, sizeof...(Member)> facts{plain_facts<Member>...};
    const auto addresses = member_addresses(as<T>(builder.record(rules_of<T>)));
    builder.plain_members(rules_of<T>, member_names<T>, addresses.data(), facts.data());
}

template <class T, class M, Direction D> void describe_record(TypeBuilder& builder) {
    if constexpr (SoundPlainStruct<T, Direction::read>) {
        describe_plain<T>(builder, typename Members<T>::Types{});
    } else {
        constexpr FieldAccess access =
            D == Direction::read ? FieldAccess::in_place : FieldAccess::for_writing;
        describe_fields<T, M, access>(builder, FieldsOf<T>{});
    }
}

inline constexpr auto tuple_rules = rule::rules(rule::positional);

template <class T, class M> bool finish_tuple(void* object, Context& context) {
    return guarded(context, [&] {
        auto& draft = as<Construction<T, M>>(object);
        draft.build([&] {
            return std::apply([](auto&... part) { return T(detail::finished(part)...); },
                              draft.parts);
        });
    });
}

template <class T, class M, bool InDraft, std::size_t... I>
void describe_tuple(TypeBuilder& builder, std::index_sequence<I...> /*elements*/) {
    using Parts [[maybe_unused]] = PartsOf<T, M>;
    [[maybe_unused]] const void* sample = builder.record({tuple_rules.items});
    if constexpr (InDraft) {
        (builder.member({}, {}, std::addressof(std::get<I>(as<Construction<T, M>>(sample).parts)),
                        {&draft_entry_of<mp::At<Parts, I>>()}),
         ...);
        builder.checked(&finish_tuple<T, M>);
    } else {
        (builder.member({}, {}, std::addressof(std::get<I>(as<T>(sample))),
                        {&entry_of<mp::At<Parts, I>>()}),
         ...);
    }
}

} // namespace jsonplug::detail
