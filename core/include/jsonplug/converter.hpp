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
/// With only one of the two, the type can only be written or only be read. Either may throw
/// ConversionError. They may run twice for one value, so they must be pure.
template <class T> struct Converter;

/// Specialise this as true for a type whose converter comes from `register_converter`.
template <class T> inline constexpr bool converted_at_run_time = false;

namespace detail {

template <class T, class StandIn, class To, class From> struct FunctionConverter {
    static const FunctionConverter& of(const Node& proxy) {
        return as<FunctionConverter>(converter_in(proxy));
    }

    static bool load(void* object, void* stand_in, Context& context, const Node& self) {
        return guarded(
            context, [&] { as<T>(object) = of(self).from_json(std::move(as<StandIn>(stand_in))); });
    }
    static bool store(const void* object, void* stand_in, Context& context, const Node& self) {
        return guarded(context, [&] { as<StandIn>(stand_in) = of(self).to_json(as<T>(object)); });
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
    using Functions = detail::FunctionConverter<T, StandIn, To, From>;
    using enum detail::Direction;
    detail::add_converter(
        typeid(T), detail::checked_type<StandIn, read, write>().descriptor(),
        {&Functions::load, &Functions::store},
        std::make_shared<Functions>(Functions{std::move(to_json), std::move(from_json)}));
}

} // namespace jsonplug
