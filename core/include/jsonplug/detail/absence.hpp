#pragma once

#include <jsonplug/detail/container_limits.hpp>
#include <jsonplug/detail/drafts.hpp>

#include <memory>

// What a member can be given when its key is missing: emptiness, or its initial value. The library
// decides which it gets, and whether writing leaves it out.
namespace jsonplug::detail {

template <class T, class M>
concept MayBeNull =
    category<T, M> == Category::nullable ||
    (category<T, M> == Category::pointer && !is_instance<T, std::reference_wrapper>);

template <class T> bool is_empty_value(const T& value) {
    if constexpr (is_instance<T, Tristate>) {
        return value.is_absent();
    } else if constexpr (OptionalLike<T> || SmartPointer<T> || std::is_pointer_v<T>) {
        return !value;
    } else {
        return value.empty();
    }
}

/// It does nothing to a view that is never read.
template <class T> void make_empty_value([[maybe_unused]] T& value) {
    if constexpr (is_instance<T, Tristate>) {
        detail::replace_object(value, T());
    } else if constexpr (OptionalLike<T> || OwningPointer<T>) {
        value.reset();
    } else if constexpr (requires { value.clear(); }) {
        remove_all(value);
    } else if constexpr (LentView<T, Category::text>) {
        value = T();
    }
}

template <class T, Emptiness::Kind Kind> struct JSONPLUG_LOCAL StoredEmptiness {
    static bool is_empty(const void* member) noexcept { return is_empty_value(as<T>(member)); }
    static bool make_empty(void* member, Context& /*context*/) {
        make_empty_value(as<T>(member));
        return true;
    }
    static constexpr Emptiness functions{Kind, &is_empty, &make_empty};
};

template <class T, class M>
inline constexpr Emptiness::Kind emptiness_kind =
    MayBeNull<T, M> && !is_instance<T, Tristate> ? Emptiness::Kind::nullable
                                                 : Emptiness::Kind::other;

/// For a field behind a getter and a setter. Its "member" is the struct that has these.
template <class Field> struct JSONPLUG_LOCAL HiddenEmptiness {
    using Owner = typename Field::Owner;
    using T = typename Field::Bare;

    /// If the getter throws, the value counts as present, and writing it reports the exception.
    static bool is_empty(const void* owner) noexcept {
        JSONPLUG_TRY {
            return is_empty_value(Field::Source::get(as<Owner>(owner)));
        }
        JSONPLUG_CATCH_ALL {
            return false;
        }
    }

    static bool make_empty([[maybe_unused]] void* owner, [[maybe_unused]] Context& context) {
        if constexpr (requires(Owner& object) { Field::Source::set(object, T(), context); }) {
            return guarded(context,
                           [&] { return Field::Source::set(as<Owner>(owner), T(), context); });
        } else {
            return true;
        }
    }

    static constexpr Emptiness functions{emptiness_kind<T, MannerOf<Field>> ==
                                                 Emptiness::Kind::nullable
                                             ? Emptiness::Kind::hidden_nullable
                                             : Emptiness::Kind::other,
                                         &is_empty, &make_empty};
};

template <class T, class M> void move_mapped(T& from, T& to);

template <class Field> void move_field(typename Field::Root& from, typename Field::Root& to) {
    using T = typename Field::Bare;
    if constexpr (field_problem<Field, Direction::read> != Problem::none) {
        return;
    } else if constexpr (Field::role == FieldRole::member) {
        move_mapped<T, MannerOf<Field>>(const_cast<T&>(Field::get(from)),
                                        const_cast<T&>(Field::get(to)));
    } else if constexpr (requires { T(Field::get(from)); }) {
        // A setter has no reason to refuse what its getter gives.
        Context context;
        Field::Source::set(const_cast<typename Field::Owner&>(Field::owner(to)),
                           T(Field::get(from)), context);
    }
}

/// Moves what a read would give a value, and so leaves skipped members as they are.
template <class T, class M> void move_mapped(T& from, T& to) {
    constexpr Category kind = is_built<T, M> ? Category::unsupported : category<T, M>;
    if constexpr (kind == Category::record) {
        [&]<class... Field>(mp::List<Field...>) {
            (move_field<Field>(from, to), ...);
        }(ValueFieldsOf<T>{});
    } else if constexpr (std::is_array_v<T> || kind == Category::fixed_list) {
        for (std::size_t i = 0; i != FixedList<T>::length; ++i) {
            move_mapped<typename FixedList<T>::Element, M>(from[i], to[i]);
        }
    } else if constexpr (kind == Category::nullable && OptionalLike<T> &&
                         requires { *to = std::move(*from); }) {
        from&& to ? move_mapped<Target<T>, M>(*from, *to)
                  : detail::replace_object(to, std::move(from));
    } else if constexpr (std::is_move_constructible_v<T> || std::is_move_assignable_v<T>) {
        detail::replace_object(to, std::move(from));
    } else if constexpr (OptionalLike<T>) {
        from ? move_mapped<Target<T>, M>(*from, to.emplace()) : to.reset();
    } else {
        using With = ConverterOf<T, M>;
        Context context;
        accepts(
            context, [&] { return With::to_json(from); },
            [&](auto make) { static_cast<void>(With::from_json(make(), to)); });
    }
}

/// Otherwise an initialiser may read a clock or a counter.
template <class T>
concept AlwaysStartsAlike =
    requires { typename std::bool_constant<(static_cast<void>(T()), true)>; };

/// Never destroyed, so that it serves reads from other objects' destructors too.
template <class T> JSONPLUG_LOCAL const T& shared_initial() {
    static const T& initial = *new T();
    return initial;
}

template <class Root, bool OfMembers> JSONPLUG_LOCAL inline constinit char donor_key = 0;

/// A field's initial value is the one in a new struct. Without a default constructor it is the
/// value-initialised one.
template <class Field> struct InitialValue {
    using Root = typename Field::Root;
    using T = typename Field::Bare;
    using M = MannerOf<Field>;

    static constexpr bool is_member = Field::is_stored || Field::role == FieldRole::member;
    static constexpr bool from_struct =
        std::is_default_constructible_v<Root> &&
        (is_member || requires(const Root& root) { T(Field::get(root)); });

    /// Calls `use` with the value, which it may move from.
    template <class Use> static auto with([[maybe_unused]] Context& context, Use use) {
        if constexpr (!from_struct) {
            T value{};
            return use(value);
        } else if constexpr (is_member && !std::is_const_v<typename Field::Type>) {
            return use(const_cast<T&>(Field::get(donor(context))));
        } else {
            T value(Field::get(donor(context)));
            return use(value);
        }
    }

    static bool is_empty() {
        Context context;
        return with(context, [](const T& value) { return is_empty_value(value); });
    }

    static bool restore_in_place(void* member, Context& context) {
        return guarded(context, [&] {
            if (!copy_constant(as<T>(member))) {
                with(context, [&](T& value) { move_mapped<T, M>(value, as<T>(member)); });
            }
        });
    }

    static bool restore_by_setter(void* owner, Context& context) {
        return guarded(context, [&] {
            return with(context, [&](T& value) {
                return Field::Source::set(as<typename Field::Owner>(owner), std::move(value),
                                          context);
            });
        });
    }

    static bool restore_draft(void* draft, Context& context) {
        return guarded(context, [&] {
            with(context, [&](T& value) {
                as<Construction<T, M>>(draft).build([&] { return std::move(value); });
            });
        });
    }

private:
    /// A struct for each missing member would run each initialiser once for every other. A getter
    /// may look at any member, so it never gets a struct that has given one away.
    static const Root& donor(Context& context) {
        constexpr std::size_t index = mp::index_of<FieldsOf<Root>, Field>;
        const void* const key = &donor_key<Root, is_member>;
        codec::Donor& kept = context.donor;
        if (kept.object == nullptr || kept.key != key || index < kept.next) {
            kept = {std::make_shared<Root>(), key};
        }
        kept.next = index + 1;
        return as<Root>(kept.object.get());
    }

    /// The commonest defaults need no new struct, and keep the member's capacity.
    static bool copy_constant([[maybe_unused]] T& member) {
        constexpr bool is_copied = std::is_scalar_v<T> || std::is_same_v<T, std::string>;
        constexpr Category kind = category<T>;
        constexpr bool may_be_empty = kind == Category::nullable || kind == Category::list;
        if constexpr (is_member && (is_copied || may_be_empty) && AlwaysStartsAlike<Root>) {
            const T& initial = Field::get(shared_initial<Root>());
            if constexpr (is_copied) {
                member = initial;
                return true;
            } else if (is_empty_value(initial)) {
                make_empty_value(member);
                return true;
            }
        }
        return false;
    }
};

} // namespace jsonplug::detail
