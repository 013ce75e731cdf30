#pragma once

#include <jsonplug/detail/names.hpp>
#include <jsonplug/search/detail/terms.hpp>
#include <jsonplug/type.hpp>

#include <bit>
#include <cstddef>
#include <type_traits>
#include <typeinfo>

namespace jsonplug::search::detail {

/// Descriptors know a member by its offset, which is what the Itanium ABI keeps in a pointer to it.
template <class T, class Member, class Owner> std::size_t offset_in(Member Owner::* member) {
    static_assert(!std::is_function_v<Member>, "jsonplug: name a computed member by its key");
    static_assert(std::is_base_of_v<Owner, T>, "jsonplug: the member belongs to another type");
    return std::bit_cast<std::size_t>(static_cast<Member T::*>(member));
}

template <class T, class Member, class Owner> Step step_to(Member Owner::* member) {
    return {Step::Kind::member,
            offset_in<T>(member),
            {},
            jsonplug::detail::type_name<std::remove_cv_t<Member>>,
            sizeof(Member)};
}

/// A struct that rows are read into or written from.
struct DocumentType {
    const std::type_info* identity;
    const codec::Node* descriptor;
};

template <class T> DocumentType document_type() {
    return {&typeid(T), &type_of<T>().descriptor()};
}

} // namespace jsonplug::search::detail
