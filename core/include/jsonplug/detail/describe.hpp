#pragma once

#include <jsonplug/detail/container_functions.hpp>
#include <jsonplug/detail/describe_record.hpp>
#include <jsonplug/detail/enum_functions.hpp>
#include <jsonplug/detail/map_functions.hpp>
#include <jsonplug/detail/nullable_functions.hpp>
#include <jsonplug/detail/text_functions.hpp>

// Turns any supported C++ type into its descriptor. What cannot be mapped is passed over here, as
// `require_mapping` has already refused it.
namespace jsonplug::detail {

template <class T, class M> struct ConverterFunctions {
    using With = ConverterOf<T, M>;
    using How = StandInManner<T, M>;

    template <class Argument> struct Takes {
        static constexpr bool value = requires {
            requires std::is_convertible_v<Argument, decltype(parameter_of(&With::from_json))>;
        };
    };

    static bool fill(T& object, void* stand_in, Context& context) {
        auto&& read = detail::finished(as<Draft<ReadStandIn<With, T>, How>>(stand_in));
        if constexpr (is_instance<With, EntriesConverter>) {
            With::from_json(std::move(read), object, context);
            return !context.exception;
        } else {
            return accepts(context, [&] { return With::from_json(std::move(read), object); });
        }
    }

    static bool convert(void* object, void* stand_in, Context& context) {
        using StandIn = ReadStandIn<With, T>;
        using Passed = PassedAs<Takes, StandIn>;
        StandIn&& read = detail::finished(as<Draft<StandIn, How>>(stand_in));
        const auto make = [&]() -> decltype(auto) {
            return With::from_json(static_cast<Passed&&>(read));
        };
        const auto place = [&](auto made) {
            if constexpr (is_built<T, M>) {
                as<Construction<T, M>>(object).build(made);
            } else {
                as<T>(object) = made();
            }
        };
        return detail::fits_parameter<Passed>(read, context) && accepts(context, make, place);
    }

    static bool load(void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            if constexpr (FillsInPlace<With, T>) {
                return fill(as<T>(object), stand_in, context);
            } else {
                return convert(object, stand_in, context);
            }
        });
    }

    static bool store(const void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            return accepts(
                context, [&]() -> decltype(auto) { return With::to_json(as<T>(object)); },
                [&](auto made) { keep_result<WrittenStandIn<With, T>, How>(stand_in, made); });
        });
    }
};

template <class T, class M, Direction D> void describe_converted(TypeBuilder& builder) {
    using Functions = ConverterFunctions<T, M>;
    using With = ConverterOf<T, M>;
    using How = StandInManner<T, M>;
    if constexpr (requires { typename With::IsTransparent; }) {
        builder.transparent();
    } else if constexpr (FillsInPlace<With, T>) {
        builder.unmapped_member();
    }
    if constexpr (D == Direction::write) {
        builder.proxy(result_entry<WrittenStandIn<With, T>, How>(), {nullptr, &Functions::store});
    } else {
        using StandIn = ReadStandIn<With, T>;
        codec::ProxyFunctions proxy{&Functions::load, nullptr};
        if constexpr (!goes<T, M, Direction::write>()) {
            builder.one_way(Direction::read);
        } else if constexpr (std::is_same_v<WrittenStandIn<With, T>, StandIn> &&
                             OwnStandIn<StandIn, How>) {
            proxy.store = &Functions::store;
        } else {
            builder.written_as(writing_entry<T, M>);
        }
        builder.proxy(draft_entry<StandIn, How>(), proxy);
        if constexpr (is_instance<With, EpochConverter>) {
            builder.selective();
        } else if constexpr (is_instance<With, DurationConverter>) {
            builder.duration(T::period::num, T::period::den);
        }
    }
}

template <class T, class M, Direction D> void describe_choice(TypeBuilder& builder) {
    using Parts = PartsOf<T, M>;
    if constexpr (category<T, M> == Category::polymorphic) {
        describe_alternatives<T, M, false>(builder, Parts{}, {nullptr, &active_class<T>});
    } else if constexpr (D == Direction::write) {
        describe_alternatives<T, M, false>(builder, Parts{},
                                           {nullptr, &VariantFunctions<T>::active});
    } else {
        describe_alternatives<T, M, false>(
            builder, Parts{}, {&VariantFunctions<T>::select, &VariantFunctions<T>::active});
    }
}

/// With `Direction::read` the descriptor also writes, or names the one that does.
template <class T, class M, Direction D> void describe_kind(TypeBuilder& builder) {
    using enum Category;
    constexpr Category kind = category<T, M>;

    if constexpr (kind == record) {
        describe_record<T, M, D>(builder);
    } else if constexpr (kind == boolean) {
        builder.boolean();
    } else if constexpr (kind == integer) {
        builder.integer(std::is_signed_v<T>, M::style == Style::quoted);
    } else if constexpr (kind == long_integer) {
        builder.long_integer(std::is_same_v<T, Int128>, M::style == Style::quoted);
    } else if constexpr (kind == real) {
        builder.real(M::style == Style::quoted);
    } else if constexpr (kind == text) {
        describe_text<T, D>(builder);
    } else if constexpr (kind == bytes || kind == time || kind == date || kind == identifier) {
        describe_formed_text<T, M, D>(builder);
    } else if constexpr (std::is_same_v<T, Decimal> && kind == raw) {
        using Functions = SpellingFunctions<T, &T::digits>;
        builder.decimal({&Functions::assign, &Functions::view, nullptr, nullptr},
                        M::style == Style::quoted);
    } else if constexpr (kind == raw) {
        using Functions = SpellingFunctions<T, &T::text>;
        builder.raw_text({&Functions::assign, &Functions::view, nullptr, nullptr});
    } else if constexpr (kind == enumeration) {
        describe_enum<T, M>(builder);
    } else if constexpr (kind == null) {
        builder.null_only();
    } else if constexpr (kind == nullable && D == Direction::read) {
        describe_nullable<T, M>(builder);
    } else if constexpr (kind == nullable || kind == pointer) {
        describe_nullable_for_writing<T, M>(builder);
    } else if constexpr (kind == fixed_list) {
        builder.fixed_list(entry_of<FirstPart<T, M>>(), FixedList<T>::length);
    } else if constexpr (kind == list || kind == range) {
        describe_list<T, M, D>(builder);
    } else if constexpr (kind == map) {
        describe_map<T, M, D>(builder);
    } else if constexpr (kind == tuple) {
        describe_tuple<T, M, false>(builder, std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (kind == variant || kind == polymorphic) {
        describe_choice<T, M, D>(builder);
    } else if constexpr (kind == converted) {
        describe_converted<T, M, D>(builder);
    } else if constexpr (kind == late_bound) {
        builder.late_bound_proxy();
    } else if constexpr (kind == document) {
        builder.tree(OnTape<T>::access);
    } else if constexpr (kind == value) {
        builder.dynamic_value();
    } else {
        builder.dynamic_object();
    }
}

/// Builds an array or a variant out of the drafts of its parts.
template <class T, class M, class StandIn>
bool load_from_drafts(void* object, void* stand_in, Context& context, const Node& /*self*/) {
    return guarded(context, [&] {
        auto& drafts = as<StandIn>(stand_in);
        as<Construction<T, M>>(object).build([&] {
            if constexpr (FixedLength<T>) {
                return std::apply([](auto&... draft) { return T{detail::finished(draft)...}; },
                                  drafts);
            } else {
                return drafts.finish([]<class Held>(auto /*index*/, Held&& held) {
                    return T(std::forward<Held>(held));
                });
            }
        });
    });
}

/// The descriptor of the draft of a type that is built.
template <class T, class M> void describe_construction(TypeBuilder& builder) {
    constexpr Category kind = category<T, M>;
    builder.identity(type_name<T>, layout_of<Construction<T, M>>);
    builder.written_as(writing_entry<T, M>);
    if constexpr (!goes<T, M, Direction::read>()) {
        builder.null_only();
        builder.one_way(Direction::write);
    } else if constexpr (kind == Category::record) {
        describe_fields<T, M, FieldAccess::in_draft>(builder, FieldsOf<T>{});
    } else if constexpr (kind == Category::tuple) {
        describe_tuple<T, M, true>(builder, std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (kind == Category::converted) {
        describe_converted<T, M, Direction::read>(builder);
    } else if constexpr (kind == Category::variant) {
        using StandIn = DraftChoice<T, M>;
        builder.proxy(type_entry<StandIn>, {&load_from_drafts<T, M, StandIn>, nullptr});
    } else {
        using StandIn = std::array<DraftOfPart<FirstPart<T, M>>, FixedList<T>::length>;
        builder.proxy(type_entry<StandIn>, {&load_from_drafts<T, M, StandIn>, nullptr});
    }
}

template <class T, class M>
bool replace_by_draft(void* object, void* draft, Context& context, const Node& /*self*/) {
    return guarded(context, [&] {
        detail::replace_object(as<T>(object), as<Construction<T, M>>(draft).take());
    });
}

/// A descriptor that only writes, and so needs no draft.
template <class T, class M> void describe_for_writing(TypeBuilder& builder) {
    builder.identity(type_name<T>, layout_of<T>);
    if constexpr (goes<T, M, Direction::write>()) {
        builder.one_way(Direction::write);
        describe_kind<T, M, Direction::write>(builder);
    } else {
        builder.null_only();
        builder.one_way(Direction::read);
    }
}

template <class T, class M> void describe(TypeBuilder& builder) {
    if constexpr (MappingHelper<T>) {
        T::describe(builder);
    } else {
        require_one_mapping<T>();
        builder.identity(type_name<T>, layout_of<T>);
        if constexpr (std::is_same_v<M, UsualManner>) {
            builder.usual_mapping_of(type_id<T>());
        }
        if constexpr (is_mentioned<T>) {
            builder.annotate(rules_of<T>);
        }
        if constexpr (!goes<T, M, Direction::read>()) {
            describe_for_writing<T, M>(builder);
        } else if constexpr (is_built<T, M>) {
            builder.proxy(draft_entry<T, M>(), {&replace_by_draft<T, M>, nullptr});
            builder.created_as(draft_entry<T, M>());
            builder.written_as(writing_entry<T, M>);
        } else {
            describe_kind<T, M, Direction::read>(builder);
        }
    }
}

} // namespace jsonplug::detail
