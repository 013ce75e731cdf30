#pragma once

#include <jsonplug/detail/drafts.hpp>

// The descriptor functions of variants, and of base classes that list their derived ones.
namespace jsonplug::detail {

template <class Variant, class = mp::IndexesOf<mp::Rename<VariantBase<Variant>>>>
struct VariantFunctions;

template <class Variant, std::size_t... I>
struct VariantFunctions<Variant, std::index_sequence<I...>> {
    using Base = VariantBase<Variant>;

    static void* select(void* object, std::size_t index, Context& context) noexcept {
        return guarded(context, [&] {
            Base& variant = as<Variant>(object);
            if (static_cast<std::size_t>(variant.index()) != index) {
                (void)((index == I && (variant.template emplace<I>(), true)) || ...);
            }
            return const_cast<void*>(active(object, &index, context));
        });
    }

    /// Null for a variant that lost its value to an exception.
    static const void* active(const void* object, std::size_t* index,
                              Context& /*context*/) noexcept {
        const Base& variant = as<Variant>(object);
        *index = static_cast<std::size_t>(variant.index());
        const void* held = nullptr;
        (void)(((held = get_if<I>(&variant)) != nullptr) || ...);
        return held;
    }
};

/// Fails for a class that is not listed, rather than write a part of it.
template <class Base, class... Part>
const void* find_derived(const Base& object, std::size_t* index, Context& context,
                         mp::List<Part...> /*listed*/) noexcept {
    *index = 0;
    const std::type_info& found = *class_of(object);
    if (!((found == *type_id<BareType<Part>>() || (++*index, false)) || ...)) {
        refuse_unlisted_class(type_name<Base>, found, context);
        return nullptr;
    }
    return dynamic_cast<const void*>(std::addressof(object));
}

template <class Base>
const void* active_class(const void* object, std::size_t* index, Context& context) noexcept {
    return find_derived(as<Base>(object), index, context, PartsOf<Base, UsualManner>{});
}

/// `T` is the variant or the base class. With `Drafts`, the choice holds its alternatives' drafts.
template <class T, class M, bool Drafts, class... Part>
void describe_alternatives(TypeBuilder& builder, mp::List<Part...> /*parts*/,
                           const codec::ChoiceFunctions& functions) {
    constexpr Tagging tagging = tagging_of<T, M>();
    builder.choice(own_rules_of<T>, tagging, functions);
    const auto add = [&]<class Each>(TypeInfo& entry, std::type_identity<Each> /*part*/) {
        if constexpr (tagging != Tagging::none && std::is_same_v<BareType<Each>, Unknown>) {
            builder.fallback_alternative(entry);
        } else {
            builder.alternative(own_rules_of<T>, entry, type_name<BareType<Each>>,
                                category_of<Each> == Category::null);
        }
    };
    if constexpr (Drafts) {
        (add(draft_entry_of<Part>(), std::type_identity<Part>{}), ...);
    } else {
        (add(entry_of<Part>(), std::type_identity<Part>{}), ...);
    }
}

/// The stand-in of a variant or a base class that has an alternative which is built.
template <class T, class M> struct DraftChoice {
    using IsMappingHelper = void;
    using Parts = PartsOf<T, M>;
    using Drafts = mp::Rename<mp::Transform<DraftOfPart, Parts>, std::variant>;

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<T>, layout_of<DraftChoice>);
        builder.annotate(rules_of<T>);
        describe_alternatives<T, M, true>(
            builder, Parts{},
            {&VariantFunctions<Drafts>::select, &VariantFunctions<Drafts>::active});
    }

    /// Calls `use` with the index, as a constant, and the finished alternative.
    template <class Use> auto finish(Use use) {
        return mp::with_index<0, Parts::size - 1>(drafts.index(), [&](auto index) {
            return use(index, detail::finished(std::get<index>(drafts)));
        });
    }

    Drafts drafts;
};

} // namespace jsonplug::detail
