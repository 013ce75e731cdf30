#pragma once

#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/detail/record_checks.hpp>

#include <new>
#include <utility>

// Readers fill in objects that exist. A type that is built (see `is_built`) is therefore read into
// a draft, which holds its parts and then the finished object. What holds such a type takes the
// object out of the draft. It is written through a second descriptor, which needs no draft.
namespace jsonplug::detail {

template <class T> bool construct(void* storage, Context& context) noexcept {
    JSONPLUG_TRY {
        ::new (storage) T();
        return true;
    }
    JSONPLUG_CATCH_ALL {
        hold_current_exception(context);
        return false;
    }
}

template <class T> JSONPLUG_NOINLINE void destroy(void* object) noexcept {
    std::destroy_at(static_cast<T*>(object));
}

template <class T> JSONPLUG_COLD void move_construct(void* storage, void* object) noexcept {
    ::new (storage) T(std::move(*static_cast<T*>(object)));
}

// NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer.
template <class T> consteval ObjectLayout find_layout() {
    ObjectLayout layout{sizeof(T), alignof(T), std::is_trivially_copyable_v<T>};
    // g++ warns of any `new` of an initializer_list, which is only ever written.
    if constexpr (std::is_default_constructible_v<T> && !is_instance<T, std::initializer_list>) {
        layout.construct = &construct<T>;
        layout.destroy = &destroy<T>;
    }
    if constexpr (!std::is_trivially_copyable_v<T> && std::is_nothrow_move_constructible_v<T>) {
        layout.move = &move_construct<T>;
        layout.destroy = &destroy<T>;
    }
    return layout;
}
// NOLINTEND(bugprone-sizeof-expression)
template <class T> JSONPLUG_LOCAL inline constexpr ObjectLayout layout_of = find_layout<T>();

// describe.hpp defines these.
template <class T, class M, Direction D> void describe_kind(TypeBuilder& builder);
template <class T, class M> void describe_construction(TypeBuilder& builder);
template <class T, class M> void describe_for_writing(TypeBuilder& builder);

template <class T, class M>
JSONPLUG_LOCAL inline constinit TypeInfo writing_entry{&describe_for_writing<T, M>};

/// Room for a T that is made later. It comes first in a draft, so both have one address.
template <class T> class Unbuilt {
public:
    Unbuilt() noexcept {}
    Unbuilt(const Unbuilt&) = delete;
    Unbuilt& operator=(const Unbuilt&) = delete;
    ~Unbuilt() { reset(); }

    /// `make` returns the object.
    template <class Make> T& build(Make make) {
        reset();
        ::new (static_cast<void*>(std::addressof(object_))) T(make());
        exists_ = true;
        return object_;
    }

    /// Not so where a read has passed over a bad value.
    bool exists() const noexcept { return exists_; }

    void reset() noexcept {
        if (std::exchange(exists_, false)) {
            std::destroy_at(std::addressof(object_));
        }
    }

    T& get() {
        if (!exists_) {
            refuse_unbuilt();
        }
        return object_;
    }
    T&& take() { return std::move(get()); }

private:
    union {
        T object_;
    };
    bool exists_ = false;
};

template <class T, class M> struct Construction;

template <class T, class M> struct DraftOf {
    using type = std::conditional_t<is_built<T, M>, Construction<T, M>, T>;
};
/// What a T is read into: a Construction if it is built, and else T itself.
template <class T, class M> using Draft = typename DraftOf<T, M>::type;
template <class Part> using DraftOfPart = Draft<BareType<Part>, typename Part::How>;

template <class T, class M> TypeInfo& draft_entry() noexcept {
    if constexpr (is_built<T, M>) {
        return type_entry<Construction<T, M>>;
    } else {
        return type_entry<T, M>;
    }
}

template <class Part> TypeInfo& entry_of() noexcept {
    return type_entry<BareType<Part>, typename Part::How>;
}

template <class Part> TypeInfo& draft_entry_of() noexcept {
    return draft_entry<BareType<Part>, typename Part::How>();
}

/// The object that a draft has become.
template <class T> T&& finished(T& draft) noexcept {
    return std::move(draft);
}

template <class T, class M> T&& finished(Construction<T, M>& draft) {
    return draft.take();
}

/// An immutable object is destroyed and made anew. Nothing could be left in its place if that
/// failed, so an exception there ends the program.
template <class T>
void replace_object(T& object,
                    std::type_identity_t<T>&& value) noexcept(!std::is_move_assignable_v<T>) {
    if constexpr (std::is_move_assignable_v<T>) {
        object = std::move(value);
    } else {
        std::destroy_at(std::addressof(object));
        std::construct_at(std::addressof(object), std::move(value));
    }
}

template <class... Field> consteval bool are_all_readable(mp::List<Field...> /*fields*/) {
    return ((field_problem<Field, Direction::read> == Problem::none) && ...);
}

/// Whether T's own descriptor can serve this direction. One of a type inside may still not.
template <class T, class M, Direction D> consteval bool goes() {
    if constexpr (problem<T, M, D> != Problem::none) {
        return false;
    } else if constexpr (category<T, M> != Category::record) {
        return parts_problem<D>(PartsOf<T, M, D>{}) == Problem::none;
    } else if constexpr (D == Direction::read && is_built<T, M>) {
        return are_all_readable(FieldsOf<T>{});
    } else {
        return true;
    }
}

/// The part of a draft for a member that keeps its initial value unless its key is there.
template <class T, class M> struct Postponed : Unbuilt<T> {
    using IsMappingHelper = void;

    static bool load(void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            as<Postponed>(object).build(
                [&] { return detail::finished(as<Draft<T, M>>(stand_in)); });
        });
    }

    static bool restore(void* object, Context& /*context*/) {
        as<Postponed>(object).reset();
        return true;
    }

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<T>, layout_of<Postponed>);
        builder.proxy(draft_entry<T, M>(), {&load, nullptr});
        builder.written_as(type_entry<T, M>);
    }
};

template <class Field>
using FieldAsPart = std::conditional_t<is_postponed<Field>,
                                       UsualPart<Postponed<typename Field::Bare, MannerOf<Field>>>,
                                       InnerPart<typename Field::Bare, MannerOf<Field>>>;

/// A struct's or a tuple's draft is a record of its parts. Other drafts are proxies.
template <class T, class M> consteval auto list_draft_parts() {
    if constexpr (!goes<T, M, Direction::read>()) {
        return mp::List<>{};
    } else if constexpr (category<T, M> == Category::record) {
        return mp::Transform<FieldAsPart, ValueFieldsOf<T>>{};
    } else if constexpr (category<T, M> == Category::tuple) {
        return PartsOf<T, M>{};
    } else {
        return mp::List<>{};
    }
}

/// The draft of a type that is built: room for the object, and the drafts of its parts.
template <class T, class M> struct Construction : Unbuilt<T> {
    using IsMappingHelper = void;

    // With a defaulted one, each new draft would first be filled with zeros, the object's room too.
    Construction() : parts() {}

    static void describe(TypeBuilder& builder) { describe_construction<T, M>(builder); }

    mp::Rename<mp::Transform<DraftOfPart, decltype(list_draft_parts<T, M>())>, std::tuple> parts;
};

/// A stand-in for writing an object that stays where it is.
template <class T, class M> struct Lent {
    using IsMappingHelper = void;

    static const void* get(const void* lent) noexcept { return as<Lent>(lent).object; }
    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<T>, layout_of<Lent>);
        builder.lender(type_entry<T, M>, &get);
    }

    const T* object = nullptr;
};

/// A stand-in for writing a result that cannot be assigned to a stand-in of its own type.
template <class T, class M> struct Kept : Unbuilt<T> {
    using IsMappingHelper = void;

    static const void* get(const void* kept) noexcept { return kept; }
    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<T>, layout_of<Kept>);
        builder.lender(type_entry<T, M>, &get);
    }
};

/// Whether a stand-in of type T can be made first, and assigned to later.
template <class T, class M>
concept OwnStandIn = !is_built<T, M> && std::is_move_assignable_v<T>;

/// For writing what a function returns.
template <class T, class M> TypeInfo& result_entry() noexcept {
    if constexpr (OwnStandIn<T, M>) {
        return type_entry<T, M>;
    } else {
        return type_entry<Kept<T, M>>;
    }
}

/// Fills a stand-in of `result_entry`.
template <class T, class M, class Make> void keep_result(void* stand_in, Make make) {
    if constexpr (OwnStandIn<T, M>) {
        as<T>(stand_in) = make();
    } else {
        as<Kept<T, M>>(stand_in).build(make);
    }
}

} // namespace jsonplug::detail
