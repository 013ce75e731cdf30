#pragma once

#include <jsonplug/detail/choice_functions.hpp>
#include <jsonplug/detail/copyable.hpp>

#include <memory>

// The descriptor functions of optionals and pointers.
namespace jsonplug::detail {

/// Gives a nullable a new T, made from the arguments.
template <class T, class Nullable, class... Argument>
T& hold_new(Nullable& nullable, Argument&&... arguments) {
    // A pointer keeps only the address of its base, and from a virtual one no cast leads back.
    if constexpr (is_instance<Nullable, std::shared_ptr>) {
        std::shared_ptr<T> made = std::make_shared<T>(std::forward<Argument>(arguments)...);
        T& target = *made;
        nullable = std::move(made);
        return target;
    } else if constexpr (OwningPointer<Nullable>) {
        T* const target = new T(std::forward<Argument>(arguments)...);
        nullable.reset(target);
        return *target;
    } else {
        nullable.emplace(std::forward<Argument>(arguments)...);
        return const_cast<T&>(*nullable);
    }
}

template <class Nullable> struct NullableFunctions {
    using Held = Target<Nullable>;

    static void* engage(void* object, Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            auto& nullable = as<Nullable>(object);
            return std::addressof(nullable && is_reusable() ? const_cast<Held&>(*nullable)
                                                            : hold_new<Held>(nullable));
        });
    }

    static void reset(void* object) noexcept {
        if constexpr (is_instance<Nullable, Tristate>) {
            detail::replace_object(as<Nullable>(object), Nullable(std::nullopt));
        } else {
            as<Nullable>(object).reset();
        }
    }

    static const void* get(const void* object) noexcept {
        const auto& nullable = as<Nullable>(object);
        if constexpr (is_instance<Nullable, std::reference_wrapper>) {
            return std::addressof(nullable.get());
        } else {
            return nullable ? std::addressof(*nullable) : nullptr;
        }
    }

    static constexpr codec::Test* is_shared() {
        if constexpr (OwningPointer<Nullable>) {
            return []([[maybe_unused]] const void* object) noexcept {
                if constexpr (std::is_const_v<typename Nullable::element_type> ||
                              !requires(const Nullable& pointer) { pointer.use_count(); }) {
                    return std::is_const_v<typename Nullable::element_type> ||
                           std::is_copy_constructible_v<Nullable>;
                } else {
                    return as<Nullable>(object).use_count() > 1;
                }
            };
        } else {
            return nullptr;
        }
    }

    static constexpr decltype(codec::NullableFunctions::copy) copy() {
        if constexpr (is_instance<Nullable, std::shared_ptr>) {
            if constexpr (is_surely_copyable<Held>()) {
                return [](void* object, const void* other, Context& context) noexcept {
                    return guarded(context, [&] {
                        hold_new<Held>(as<Nullable>(object), std::as_const(*as<Nullable>(other)));
                    });
                };
            }
        }
        return nullptr;
    }

    /// For a target that is built. `Source` is its draft, or the choice of its derived classes.
    template <class Source>
    static bool load(void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            auto& draft = as<std::optional<Source>>(stand_in);
            if (!draft) {
                reset(object);
            } else if constexpr (is_instance<Source, DraftChoice>) {
                draft->finish([&]<class Derived>(auto /*index*/, Derived&& derived) {
                    hold_new<Derived>(as<Nullable>(object), std::forward<Derived>(derived));
                });
            } else {
                hold_new<Held>(as<Nullable>(object), draft->take());
            }
        });
    }

private:
    /// Others may share a pointer's target, or it may be of a derived class.
    static constexpr bool is_reusable() {
        if constexpr (OwningPointer<Nullable>) {
            return !std::is_copy_constructible_v<Nullable> && !std::is_polymorphic_v<Held> &&
                   !std::is_const_v<typename Nullable::element_type>;
        } else {
            return true;
        }
    }
};

/// What a pointer to a base holds. Its object is the pointer, since choosing replaces the target.
template <class Pointer> struct Pointee {
    using IsMappingHelper = void;
    using Base = Target<Pointer>;
    using Parts = PartsOf<Base, UsualManner>;

    static void* engage(void* pointer, Context& /*context*/) noexcept { return pointer; }
    static const void* get(const void* pointer) noexcept {
        return as<Pointer>(pointer) ? pointer : nullptr;
    }

    static void* select(void* pointer, std::size_t index, Context& context) noexcept {
        return guarded(context, [&] {
            return mp::with_index<0, Parts::size - 1>(index, [&](auto constant) -> void* {
                using Derived = BareType<mp::At<Parts, decltype(constant)::value>>;
                return std::addressof(hold_new<Derived>(as<Pointer>(pointer)));
            });
        });
    }

    static const void* active(const void* pointer, std::size_t* index, Context& context) noexcept {
        const Base* object = as<Pointer>(pointer).get();
        *index = SIZE_MAX;
        return object != nullptr ? active_class<Base>(object, index, context) : nullptr;
    }

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<Base>, layout_of<Pointer>);
        builder.annotate(rules_of<Base>);
        describe_alternatives<Base, UsualManner, false>(builder, Parts{}, {&select, &active});
    }
};

template <class T, class M> void describe_nullable_for_writing(TypeBuilder& builder) {
    TypeInfo& target =
        type_entry<Target<T>, std::conditional_t<CharacterPointer<T>, UsualManner, M>>;
    if constexpr (is_instance<T, std::reference_wrapper>) {
        builder.lender(target, &NullableFunctions<T>::get);
    } else {
        builder.nullable(target, {nullptr, nullptr, &NullableFunctions<T>::get});
    }
}

template <class T, class M, class Source> void describe_built_target(TypeBuilder& builder) {
    builder.proxy(type_entry<std::optional<Source>>,
                  {&NullableFunctions<T>::template load<Source>, nullptr});
    builder.written_as(writing_entry<T, M>);
}

template <class T, class M> void describe_nullable(TypeBuilder& builder) {
    using Functions = NullableFunctions<T>;
    using Held = Target<T>;
    if constexpr (PolymorphicPointer<T, M>) {
        if constexpr (!goes<Held, Manner<Style::pointed_to>, Direction::read>()) {
            describe_nullable_for_writing<T, M>(builder);
            builder.one_way(Direction::write);
        } else if constexpr (is_any_built(PartsOf<Held, M>{})) {
            describe_built_target<T, M, DraftChoice<Held, M>>(builder);
        } else {
            builder.nullable(type_entry<Pointee<T>>, {&Pointee<T>::engage, &Functions::reset,
                                                      &Pointee<T>::get, Functions::is_shared()});
        }
    } else if constexpr (is_built<Held, M>) {
        describe_built_target<T, M, Construction<Held, M>>(builder);
    } else {
        builder.nullable(type_entry<Held, M>,
                         {&Functions::engage, &Functions::reset, &Functions::get,
                          Functions::is_shared(), Functions::copy()});
        if constexpr (is_instance<T, std::optional>) {
            builder.standard_class(sizeof(Held));
        }
    }
}

} // namespace jsonplug::detail
