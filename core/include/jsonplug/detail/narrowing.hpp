#pragma once

#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/detail/type_list.hpp>

#include <limits>
#include <type_traits>

// A number is read as the type that a getter or a converter returns. The constructor, setter or
// converter that takes it may have a narrower parameter. A call cannot be stopped without an
// exception, so the parameter's type is found first, and the number is checked before the call.
namespace jsonplug::detail {

/// Becomes only the types that hold every value of its own.
template <class From> struct WideningNumber {
    template <class To>
        requires(std::is_arithmetic_v<To> && requires(From from) { To{from}; })
    operator To() const;
};

template <class T>
using WideningIfNumber = std::conditional_t<std::is_arithmetic_v<T>, WideningNumber<T>, T>;

/// Becomes no type but this one.
template <class Number> struct OnlyNumber {
    template <class To>
        requires(std::is_arithmetic_v<To> && std::is_same_v<const To, const Number>)
    operator To() const;
};

using NumberTypes =
    mp::List<bool, char, wchar_t, char8_t, char16_t, char32_t, signed char, unsigned char, short,
             unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long,
             Int128, Uint128, float, double, long double>;

template <template <class> class Takes, class... Number>
mp::Append<mp::KeptIf<Takes<OnlyNumber<Number>>::value, Number>...>
taken_among(mp::List<Number...> numbers);

template <class From, class Taken> struct SoleOr : std::type_identity<From> {};
template <class From, class Sole> struct SoleOr<From, mp::List<Sole>> : std::type_identity<Sole> {};

template <template <class> class Takes, class From> struct Passing : std::type_identity<From> {};
template <template <class> class Takes, class From>
    requires(std::is_arithmetic_v<From> && !Takes<WideningNumber<From>>::value &&
             Takes<From>::value)
struct Passing<Takes, From> : SoleOr<From, decltype(taken_among<Takes>(NumberTypes{}))> {};

/// The type of a parameter that is a narrower number, and else the argument's own. `Takes` tells
/// whether the call compiles with another argument in its place.
template <template <class> class Takes, class Argument>
using PassedAs = typename Passing<Takes, Argument>::type;

/// Refuses an argument that a cast to its `PassedAs` would put out of range, or cut.
template <class To, class From>
bool fits_parameter([[maybe_unused]] const From& value, [[maybe_unused]] Context& context) {
    if constexpr (std::is_same_v<To, From>) {
        return true;
    } else {
        using Limits = std::numeric_limits<To>;
        const auto wide = static_cast<long double>(value);
        const bool fits =
            wide >= static_cast<long double>(Limits::lowest()) &&
            wide <= static_cast<long double>((Limits::max)()) &&
            (!Limits::is_integer || static_cast<long double>(static_cast<To>(value)) == wide);
        return fits || refuse_narrowing(type_name<To>, context);
    }
}

} // namespace jsonplug::detail
