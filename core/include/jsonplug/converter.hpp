#pragma once

#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/type.hpp>

#include <typeindex>
#include <utility>

namespace jsonplug {

/// Specialise this to map a type through a stand-in, which may be any mapped type:
///
///     static StandIn to_json(const T&);
///     static T from_json(StandIn);
///
/// Either may throw ConversionError. They may run twice for one value, so they must be pure.
template <class T> struct Converter;

/// Specialise this as true for a type whose converter comes from `register_converter`.
template <class T> inline constexpr bool converted_at_run_time = false;

namespace detail {

template <class T, class StandIn> struct FunctionConverter final : RunTimeConverter {
    StandIn (*to_json)(const T&) = nullptr;
    T (*from_json)(StandIn) = nullptr;

    bool load(void* object, void* stand_in) const noexcept override {
        return guarded([&] { as<T>(object) = from_json(std::move(as<StandIn>(stand_in))); });
    }
    bool store(const void* object, void* stand_in) const noexcept override {
        return guarded([&] { as<StandIn>(stand_in) = to_json(as<T>(object)); });
    }
};

} // namespace detail

/// Sets or replaces the converter of a type, for all serializers. Other threads may be reading
/// and writing meanwhile.
template <class T, class StandIn>
void register_converter(std::type_identity_t<StandIn (*)(const T&)> to_json,
                        std::type_identity_t<T (*)(StandIn)> from_json) {
    static_assert(converted_at_run_time<T>,
                  "jsonplug: specialise converted_at_run_time as true for this type");
    auto converter = std::make_unique<detail::FunctionConverter<T, StandIn>>();
    converter->stand_in_type = &type_of<StandIn>().descriptor();
    converter->to_json = to_json;
    converter->from_json = from_json;
    detail::add_converter(typeid(T), std::move(converter));
}

} // namespace jsonplug
