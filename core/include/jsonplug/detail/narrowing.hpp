#pragma once

#include <jsonplug/detail/type_builder.hpp>

#include <limits>
#include <type_traits>
#include <utility>

// A number is read as the type that a getter or a converter returns. The constructor, setter or
// converter that takes it may have a narrower parameter.
namespace jsonplug::detail {

/// Becomes any type of number, but refuses it where that cannot hold its value.
template <class From> struct CheckedNumber {
    template <class To>
        requires std::is_arithmetic_v<To>
    operator To() const {
        using Limits = std::numeric_limits<To>;
        const auto wide = static_cast<long double>(value);
        const bool is_in_range = wide >= static_cast<long double>(Limits::lowest()) &&
                                 wide <= static_cast<long double>((Limits::max)());
        if (!is_in_range ||
            (Limits::is_integer && static_cast<long double>(static_cast<To>(value)) != wide)) {
            refuse_narrowing(type_name<To>, context);
#ifdef __cpp_exceptions
            std::rethrow_exception(std::exchange(context.exception, nullptr));
#else
            // The call cannot be stopped, so its caller looks at the context afterwards.
            return To{};
#endif
        }
        return static_cast<To>(value);
    }

    From value;
    Context& context;
};

/// Becomes only the types that hold every value of its own.
template <class From> struct WideningNumber {
    template <class To>
        requires(std::is_arithmetic_v<To> && requires(From from) { To{from}; })
    operator To() const;
};

template <template <class> class Number, class T>
using IfNumber = std::conditional_t<std::is_arithmetic_v<T>, Number<T>, T>;

template <template <class...> class Takes, class... Argument>
concept NarrowingCall = (std::is_arithmetic_v<Argument> || ...) &&
                        !Takes<IfNumber<WideningNumber, Argument>...>::value &&
                        Takes<IfNumber<CheckedNumber, Argument>...>::value;

template <class T> struct Constructs {
    template <class... Argument> using With = std::is_constructible<T, Argument...>;
};

/// The argument, with a check on its way if it is a number and the call narrows.
template <bool Narrows, class Argument>
decltype(auto) passed(Argument&& argument, [[maybe_unused]] Context& context) noexcept {
    using T = std::remove_cvref_t<Argument>;
    if constexpr (Narrows && std::is_arithmetic_v<T>) {
        return CheckedNumber<T>{argument, context};
    } else {
        return std::forward<Argument>(argument);
    }
}

/// After a call with such arguments.
template <bool Narrows> bool were_passed([[maybe_unused]] const Context& context) noexcept {
    return !Narrows || !context.exception;
}

} // namespace jsonplug::detail
