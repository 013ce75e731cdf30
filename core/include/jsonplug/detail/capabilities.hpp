#pragma once

#include <jsonplug/detail/names.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <type_traits>

// Strings, containers, optionals and variants are known by what they can do, so that those of any
// library are mapped.
namespace jsonplug::detail {

template <class T, template <class...> class Template> inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T, class... Any> inline constexpr bool is_one_of = (std::is_same_v<T, Any> || ...);

template <class T> struct FixedList;
template <class E, std::size_t N> struct FixedList<E[N]> {
    using Element = E;
    static constexpr std::size_t length = N;
};
template <class E, std::size_t N> struct FixedList<std::array<E, N>> : FixedList<E[1]> {
    static constexpr std::size_t length = N;
};

/// Another library's array.
template <template <class, std::size_t> class Array, class E, std::size_t N>
    requires(std::is_aggregate_v<Array<E, N>> && sizeof(Array<E, N>) == N * sizeof(E) &&
             !std::is_same_v<Array<E, N>, std::array<E, N>> &&
             requires(Array<E, N> array) {
                 typename Array<E, N>::value_type;
                 array.begin();
                 { array[0] } -> std::same_as<E&>;
             })
struct FixedList<Array<E, N>> : FixedList<E[N]> {};

template <class T>
concept FixedLength = requires { FixedList<T>::length; };

template <class Element>
concept Utf8Unit = is_one_of<std::remove_const_t<Element>, char, char8_t>;

template <class T>
concept ContiguousOfBytes = requires(const T& bytes) {
    requires is_one_of<typename T::value_type, std::byte, char, signed char, unsigned char>;
    bytes.data();
    bytes.size();
};

template <class T>
concept OwningString =
    Utf8Unit<typename T::value_type> && requires(T string, const typename T::value_type* text) {
        string.c_str();
        string.assign(text, string.size());
    };

template <class T>
concept BorrowedString = Utf8Unit<typename T::value_type> && requires(T view) {
    view.data();
    view.remove_prefix(view.size());
};

/// A string or a view in UTF-16 or UTF-32.
template <class T>
concept WideText =
    is_one_of<typename T::value_type, wchar_t, char16_t, char32_t> &&
    (requires(T string) { string.c_str(); } || requires(T view) { view.remove_prefix(1); });

/// Known by its functions, so that only those who use it need <bitset>.
template <class T>
concept Bitset = requires(T bits) {
    bits.flip();
    bits.to_ullong();
    typename std::integral_constant<std::size_t, T().size()>;
};

template <class T>
concept CharacterArray = FixedLength<T> && Utf8Unit<typename FixedList<T>::Element>;

template <class T>
concept CharacterPointer = std::is_pointer_v<T> && Utf8Unit<std::remove_pointer_t<T>>;

template <class T>
concept OptionalLike = requires(T optional) {
    typename T::value_type;
    *optional;
    optional.has_value();
    optional.reset();
} && !std::is_reference_v<typename T::value_type>;

template <class T>
concept SmartPointer = requires(T pointer) {
    *pointer;
    { pointer.get() } -> std::same_as<typename T::element_type*>;
};

/// It can take an object that `new` has made.
template <class T>
concept OwningPointer =
    SmartPointer<T> && !std::is_trivially_destructible_v<T> &&
    requires(T pointer) { pointer.reset(pointer.get()); } && (!requires {
        typename T::deleter_type;
    } || std::is_same_v<typename T::deleter_type, std::default_delete<typename T::element_type>>);

template <template <class...> class Variant, class... Alternative>
    requires requires(const Variant<Alternative...>& variant) { get_if<0>(&variant); }
Variant<Alternative...> as_variant(const Variant<Alternative...>& variant);

/// The variant that T is, or derives from in order to contain itself.
template <class T> using VariantBase = decltype(detail::as_variant(std::declval<const T&>()));

template <class T>
concept VariantLike = requires(T variant) {
    variant.index();
    typename VariantBase<T>;
};

template <class T>
concept Iterable = requires(T& range) { std::ranges::begin(range) != std::ranges::end(range); };

template <class T>
concept ContainerLike = Iterable<T> && requires { typename T::value_type; };

template <class T>
concept MapLike = ContainerLike<T> && requires { typename T::mapped_type; };

template <class T>
concept UniqueMap = MapLike<T> && requires(T map, typename T::key_type key) {
    map.clear();
    map[std::move(key)];
};

/// A Value, or the tree of another library, which becomes an object with its first key.
template <class T>
concept KeyedTree = requires(T tree, std::string key) {
    { tree[key] } -> std::same_as<T&>;
    tree.is_null();
    tree.is_object();
    tree.items();
};

template <class T>
concept GrowingList =
    ContainerLike<T> && requires(T list) { list.clear(); } &&
    (requires(T list, typename T::value_type element) { list.push_back(std::move(element)); } ||
     requires { typename T::key_type; } || requires(T list) { list.before_begin(); });

template <class Member, class Class> Class* class_of_member(Member Class::*);

/// The class that gives T its elements or its value. For g++ 12, an enumerator called `empty` would
/// be an error here.
template <class T>
    requires std::is_class_v<T>
consteval auto find_container_base() {
    if constexpr (requires { class_of_member(&T::clear); }) {
        return decltype(class_of_member(&T::clear)){};
    } else if constexpr (requires { class_of_member(&T::empty); }) {
        return decltype(class_of_member(&T::empty)){};
    } else if constexpr (requires { class_of_member(&T::has_value); }) {
        return decltype(class_of_member(&T::has_value)){};
    } else if constexpr (VariantLike<T>) {
        return static_cast<VariantBase<T>*>(nullptr);
    } else {
        return static_cast<T*>(nullptr);
    }
}
template <class T> using ContainerBase = std::remove_pointer_t<decltype(find_container_base<T>())>;

template <class T>
concept LibraryClass = type_name<T>.starts_with("std::") || type_name<T>.starts_with("boost::");

template <class T>
concept DerivedFromContainer =
    std::is_class_v<T> && !LibraryClass<T> && !std::is_same_v<ContainerBase<T>, T> &&
    (LibraryClass<ContainerBase<T>> || std::is_aggregate_v<T>);

/// A container with room for elements inside itself is larger than its base with no harm.
template <class T>
concept AddsToContainer = DerivedFromContainer<T> && !requires {
    T::static_capacity;
} && sizeof(T) > sizeof(ContainerBase<T>) + (std::is_polymorphic_v<T> ? sizeof(void*) : 0);

} // namespace jsonplug::detail
