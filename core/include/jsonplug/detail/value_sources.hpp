#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace jsonplug {
class Object;
class Value;
} // namespace jsonplug

// Which C++ types a Value can be made from without a descriptor.
namespace jsonplug::detail {

/// It could mean a number or a text.
template <class T>
concept Character = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                    std::same_as<T, char16_t> || std::same_as<T, char32_t>;

// Overload resolution among these finds the number that an enum or a class stands for.
bool number_in(bool);
std::int64_t number_in(int);
std::int64_t number_in(long);
std::int64_t number_in(long long);
std::uint64_t number_in(unsigned);
std::uint64_t number_in(unsigned long);
std::uint64_t number_in(unsigned long long);
float number_in(float);
double number_in(double);

template <class T> using NumberIn = decltype(detail::number_in(std::declval<const T&>()));

/// An unscoped enum, an atomic, an element of a vector<bool> and the like.
template <class T>
concept StandsForNumber =
    !std::is_arithmetic_v<T> && !std::is_same_v<T, Value> &&
    std::is_convertible_v<const T&, double> && requires { typename NumberIn<T>; };

/// The sign and digits of an integer that is too wide for std::to_string.
template <class Integer> std::string digits_of(Integer number) {
    const int last = static_cast<int>(number % 10);
    const Integer rest = number / 10;
    return rest == 0 ? std::to_string(last)
                     : digits_of(rest) + std::to_string(last < 0 ? -last : last);
}

/// A container that no other constructor of Value takes.
template <class T>
concept OtherContainer =
    !std::is_same_v<T, Value> &&
    requires(const T& container) {
        typename T::value_type;
        container.begin() != container.end();
    } && !std::is_base_of_v<Value, T> && !std::is_convertible_v<const T&, std::string_view> &&
    !std::is_convertible_v<const T&, std::string>;

template <class T>
concept MapOfNames = requires(const T& map, const typename T::key_type& key) {
    map.at(key);
    std::string_view(key);
};

/// Whether a type is a Value, or one is made from it without a mapping. The depth ends the
/// question for a container that holds itself.
template <class T, int Depth = 8> consteval bool is_plain_data() {
    if constexpr (!OtherContainer<T>) {
        // Nobody can tell whether a container of characters means numbers or a text.
        return !Character<T> && std::is_convertible_v<const T&, Value>;
    } else if constexpr (Depth == 0) {
        return false;
    } else if constexpr (MapOfNames<T>) {
        return is_plain_data<typename T::mapped_type, Depth - 1>();
    } else {
        return is_plain_data<typename T::value_type, Depth - 1>();
    }
}

} // namespace jsonplug::detail
