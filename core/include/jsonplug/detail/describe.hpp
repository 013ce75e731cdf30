#pragma once

#include <jsonplug/detail/container_functions.hpp>
#include <jsonplug/detail/describe_record.hpp>
#include <jsonplug/detail/text_functions.hpp>

#include <new>

// Turns any supported C++ type into its descriptor.
namespace jsonplug::detail {

template <class T> bool construct(void* storage) noexcept {
    try {
        ::new (storage) T();
        return true;
    } catch (...) {
        hold_current_exception();
        return false;
    }
}

template <class T> void destroy(void* object) noexcept {
    std::destroy_at(static_cast<T*>(object));
}

template <class T, class StandIn> struct ProxyFunctions {
    static bool load(void* object, void* stand_in) noexcept {
        return guarded([&] {
            if constexpr (category<T> == Category::duration) {
                as<T>(object) = T(as<StandIn>(stand_in));
            } else {
                as<T>(object) = Converter<T>::from_json(std::move(as<StandIn>(stand_in)));
            }
        });
    }

    static bool store(const void* object, void* stand_in) noexcept {
        return guarded([&] {
            if constexpr (category<T> == Category::duration) {
                as<StandIn>(stand_in) = as<T>(object).count();
            } else {
                as<StandIn>(stand_in) = Converter<T>::to_json(as<T>(object));
            }
        });
    }
};

template <class Enum> void describe_enum(TypeBuilder& builder) {
    using Functions = EnumFunctions<Enum>;
    if constexpr (is_numbered<Enum>) {
        builder.proxy(
            {&type_entry<typename Functions::Number>, &Functions::load, &Functions::store});
    } else {
        builder.text({&Functions::assign, &Functions::view, nullptr, &Functions::assign});
    }
    builder.enumeration(rules_of<Enum>);
    if constexpr (boost::describe::has_describe_enumerators<Enum>::value) {
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto described) {
            builder.enumerator(static_cast<std::int64_t>(described.value), described.name);
        });
    }
}

template <Style S, class... Alternative>
void describe_variant(TypeBuilder& builder,
                      std::type_identity<std::variant<Alternative...>> /*variant*/) {
    using Variant = std::variant<Alternative...>;
    using Functions = VariantFunctions<Variant>;
    builder.choice(rules_of<Variant>, S, &Functions::select, &Functions::active);
    constexpr bool tagged = S == Style::sibling_tag || has_inner_tag<Variant>;
    ((tagged && std::is_same_v<Alternative, Unknown>
          ? builder.fallback_alternative(type_entry<Alternative>)
          : builder.alternative(type_entry<Alternative>, type_name<Alternative>,
                                tokens_of<Alternative>())),
     ...);
}

template <class T, Style S> void describe_kind(TypeBuilder& builder) {
    using enum Category;
    constexpr Category kind = category<T, S>;
    constexpr std::uint32_t quoted = S == Style::quoted ? JSONPLUG_FEATURE_QUOTED : 0;
    if constexpr (kind == boolean) {
        builder.scalar(JSONPLUG_KIND_BOOL, 0);
    } else if constexpr (kind == integer) {
        builder.scalar(JSONPLUG_KIND_INTEGER,
                       quoted | (std::is_signed_v<T> ? JSONPLUG_FEATURE_SIGNED : 0));
    } else if constexpr (kind == real) {
        builder.scalar(JSONPLUG_KIND_REAL, quoted);
    } else if constexpr (kind == string) {
        builder.text({&StringFunctions<T>::assign, &StringFunctions<T>::view, nullptr,
                      &StringFunctions<T>::assign_padded});
    } else if constexpr (kind == bytes || kind == time_point || kind == date || kind == uuid) {
        using Functions = FormattedFunctions<T, kind>;
        builder.text({&Functions::assign, nullptr, &Functions::format, &Functions::assign},
                     kind == bytes  ? TextFormat::base64
                     : kind == uuid ? TextFormat::uuid
                     : kind == date ? TextFormat::date
                                    : TextFormat::date_time);
    } else if constexpr (kind == raw) {
        builder.raw_text(
            {&RawFunctions::assign, &RawFunctions::view, nullptr, &RawFunctions::assign});
    } else if constexpr (kind == enumeration) {
        describe_enum<T>(builder);
    } else if constexpr (kind == null) {
        builder.null_only();
    } else if constexpr (kind == nullable) {
        using Functions = NullableFunctions<T>;
        builder.nullable(
            {&type_entry<Target<T>, S>, &Functions::engage, &Functions::reset, &Functions::get});
    } else if constexpr (kind == fixed_list) {
        builder.fixed_list(type_entry<Inner<T, S>, S>, FixedList<T>::length);
    } else if constexpr (kind == list) {
        builder.list(ListFunctions<T>::table(type_entry<Inner<T, S>, S>));
    } else if constexpr (kind == map) {
        using Functions = MapFunctions<T>;
        builder.map({&type_entry<typename T::key_type>, &type_entry<Inner<T, S>, S>,
                     &Functions::clear, &Functions::insert, &Functions::visit});
    } else if constexpr (kind == tuple) {
        describe_tuple<T>(builder, std::make_index_sequence<std::tuple_size_v<T>>{});
    } else if constexpr (kind == variant) {
        describe_variant<S>(builder, std::type_identity<T>{});
    } else if constexpr (kind == converted || kind == duration) {
        using Functions = ProxyFunctions<T, Inner<T, S>>;
        builder.proxy({&type_entry<Inner<T, S>, S>, &Functions::load, &Functions::store});
    } else if constexpr (kind == late_bound) {
        builder.late_bound_proxy();
    } else if constexpr (kind == document) {
        builder.document(OnTape<T>::access);
    } else if constexpr (kind == value) {
        builder.dynamic_value();
    } else {
        builder.dynamic_object();
    }
}

template <class T, Style S> void describe(TypeBuilder& builder) {
    if constexpr (problem<T, S> != Problem::none) {
        refuse<T, Named<0>(""), problem<T, S>>();
    } else {
        builder.identity(type_name<T>, S == Style::plain ? &typeid(T) : nullptr, sizeof(T),
                         alignof(T), std::is_trivially_copyable_v<T>, &construct<T>, &destroy<T>);
        // Each function between here and a wrong member would lengthen the compiler's message.
        if constexpr (category<T, S> == Category::record) {
            describe_record<T>(builder, std::make_index_sequence<Members<T>::count>{});
        } else {
            describe_kind<T, S>(builder);
        }
    }
}

} // namespace jsonplug::detail
