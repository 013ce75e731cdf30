#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// Lists of types. They are jsonplug's own, so that an application needs no other library's headers.
namespace jsonplug::detail::mp {

template <class... T> struct List {
    static constexpr std::size_t size = sizeof...(T);
};

template <class From, template <class...> class To> struct Renaming;
template <template <class...> class From, class... T, template <class...> class To>
struct Renaming<From<T...>, To> {
    using type = To<T...>;
};
/// Gives the arguments of one template to another.
template <class From, template <class...> class To = List>
using Rename = typename Renaming<From, To>::type;

template <template <class> class Function, class From> struct Transforming;
template <template <class> class Function, template <class...> class From, class... T>
struct Transforming<Function, From<T...>> {
    using type = List<Function<T>...>;
};
template <template <class> class Function, class From>
using Transform = typename Transforming<Function, From>::type;

template <class... Lists> struct Appending {
    using type = List<>;
};
template <class... A> struct Appending<List<A...>> {
    using type = List<A...>;
};
template <class... A, class... B, class... Rest>
struct Appending<List<A...>, List<B...>, Rest...> : Appending<List<A..., B...>, Rest...> {};
// Long steps keep the recursion shallow.
template <class... A, class... B, class... C, class... D, class... E, class... Rest>
struct Appending<List<A...>, List<B...>, List<C...>, List<D...>, List<E...>, Rest...>
    : Appending<List<A..., B..., C..., D..., E...>, Rest...> {};
template <class... Lists> using Append = typename Appending<Lists...>::type;

/// With Append, this picks some types from a list.
template <bool IsKept, class T> using KeptIf = std::conditional_t<IsKept, List<T>, List<>>;

template <std::size_t Index, class T> struct Indexed {};
template <class Indexes, class From> struct Indexing;
template <std::size_t... I, class... T>
struct Indexing<std::index_sequence<I...>, List<T...>> : Indexed<I, T>... {};
template <class From> using IndexesOf = std::make_index_sequence<From::size>;

template <std::size_t Index, class T> std::type_identity<T> type_at(Indexed<Index, T>* all);
template <class From, std::size_t Index>
using At = typename decltype(mp::type_at<Index>(
    static_cast<Indexing<IndexesOf<From>, From>*>(nullptr)))::type;

template <class From> struct Splitting;
template <class First, class... Others> struct Splitting<List<First, Others...>> {
    using Front = First;
    using Rest = List<Others...>;
};
template <class From> using Front = typename Splitting<From>::Front;
template <class From> using Rest = typename Splitting<From>::Rest;

template <class Wanted, class... T> constexpr std::size_t find(List<T...> /*from*/) {
    constexpr bool is_wanted[] = {std::is_same_v<T, Wanted>..., true};
    std::size_t index = 0;
    while (!is_wanted[index]) {
        ++index;
    }
    return index;
}
/// The list's size for a type that is not in it.
template <class From, class T> inline constexpr std::size_t index_of = mp::find<T>(From{});
template <class From, class T> inline constexpr bool contains = index_of<From, T> != From::size;

template <class From, std::size_t... I>
List<At<From, I>...> pick(std::index_sequence<I...> indexes);
template <class From, std::size_t Count>
using Take = decltype(mp::pick<From>(std::make_index_sequence<Count>{}));

template <class... T, std::size_t... I>
Append<KeptIf<index_of<List<T...>, T> == I, T>...> first_of_each(List<T...> from,
                                                                 std::index_sequence<I...> indexes);
template <class From> using Unique = decltype(mp::first_of_each(From{}, IndexesOf<From>{}));

/// Calls `use` with an index from First to Last, as a constant.
template <std::size_t First, std::size_t Last, class Use>
decltype(auto) with_index([[maybe_unused]] std::size_t index, Use&& use) {
    if constexpr (constexpr std::size_t middle = (First + Last) / 2; First == Last) {
        return use(std::integral_constant<std::size_t, First>{});
    } else if (index <= middle) {
        return mp::with_index<First, middle>(index, use);
    } else {
        return mp::with_index<middle + 1, Last>(index, use);
    }
}

} // namespace jsonplug::detail::mp
