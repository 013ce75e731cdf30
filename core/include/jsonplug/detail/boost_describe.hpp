#pragma once

#include <jsonplug/detail/type_list.hpp>

#if __has_include(<boost/describe.hpp>)
#include <boost/describe.hpp>
#include <boost/version.hpp>
#endif

// What Boost.Describe lists of a class or an enum. Without its headers, nothing is described.
namespace jsonplug::detail {

#if defined(BOOST_DESCRIBE_STRUCT) && BOOST_VERSION >= 107800

template <class T>
concept DescribedClass = boost::describe::has_describe_members<T>::value;
template <class T>
concept DescribedEnum = boost::describe::has_describe_enumerators<T>::value;

template <class T>
using DescribedBases =
    mp::Rename<boost::describe::describe_bases<T, boost::describe::mod_any_access>>;
template <class T>
using DescribedMembers =
    mp::Rename<boost::describe::describe_members<T, boost::describe::mod_any_access>>;
template <class T>
using DescribedEnumerators = mp::Rename<boost::describe::describe_enumerators<T>>;

#else

template <class T>
concept DescribedClass = false;
template <class T>
concept DescribedEnum = false;

template <class T> using DescribedBases = mp::List<>;
template <class T> using DescribedMembers = mp::List<>;
template <class T> using DescribedEnumerators = mp::List<>;

#endif

} // namespace jsonplug::detail
