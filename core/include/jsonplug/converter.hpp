#pragma once

#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/type.hpp>

#include <concepts>
#include <typeindex>
#include <utility>

namespace jsonplug {

/// Specialise this to map a type through a stand-in, which may be any mapped type:
///
///     static StandIn to_json(const T&);
///     static T from_json(StandIn);
///
/// For a type that cannot be moved, the second may be `static void from_json(StandIn, T&)`. With
/// only one of the two, the type can only be written or only be read. Either refuses a value by
/// throwing ConversionError, or by returning a Result. They may run twice for one value, so they
/// must be pure.
template <class T> struct Converter;

/// Specialise this as true for a type whose converter comes from `register_converter`.
template <class T> inline constexpr bool converted_at_run_time = false;

namespace detail {

template <class T, class StandIn, class To, class From> struct FunctionConverter {
    static const FunctionConverter& of(const Node& proxy) {
        return as<FunctionConverter>(converter_in(proxy));
    }

    static bool load(void* object, void* stand_in, Context& context, const Node& self) {
        return guarded(context, [&] {
            return accepts(
                context, [&] { return of(self).from_json(std::move(as<StandIn>(stand_in))); },
                [&](auto make) { as<T>(object) = make(); });
        });
    }
    static bool store(const void* object, void* stand_in, Context& context, const Node& self) {
        return guarded(context, [&] {
            return accepts(
                context, [&]() -> decltype(auto) { return of(self).to_json(as<T>(object)); },
                [&](auto make) { as<StandIn>(stand_in) = make(); });
        });
    }

    To to_json;
    From from_json;
};

} // namespace detail

/// Sets or replaces the converter of a type, for all serializers. Other threads may be reading
/// and writing meanwhile. The two are called like Converter's functions, from any thread.
template <class T, class StandIn, std::invocable<const T&> To, std::invocable<StandIn> From>
void register_converter(To to_json, From from_json) {
    static_assert(converted_at_run_time<T>,
                  "jsonplug: specialise converted_at_run_time as true for this type");
    static_assert(std::is_default_constructible_v<StandIn>,
                  "jsonplug: the stand-in of a run-time converter needs a default constructor");
    static_assert(detail::has_rtti || !converted_at_run_time<T>,
                  "jsonplug: register_converter needs RTTI; build with it, or write a Converter");
    using Functions = detail::FunctionConverter<T, StandIn, To, From>;
    using enum detail::Direction;
    detail::add_converter(
        *detail::type_id<T>(), detail::checked_type<StandIn, read, write>().descriptor(),
        {&Functions::load, &Functions::store},
        std::make_shared<Functions>(Functions{std::move(to_json), std::move(from_json)}));
}

} // namespace jsonplug
