#pragma once

#include <jsonplug/result.hpp>
#include <jsonplug/type.hpp>

#include <memory>

// What every function that reads or writes a T goes through. These refuse at compile time a type
// that does not go their way, and they read types that have no default constructor.
namespace jsonplug::detail {

/// For writing a T.
template <class T> Type writing_type() {
    return type_of<T>();
}

/// For reading into a T that exists.
template <class T> Type reading_type() {
    return type_of<T>();
}

/// A new T. `read(Type, void* object)` reads into the object that it is given, or throws.
template <class T, class Read> T read_new(Read&& read) {
    T object = T();
    read(type_of<T>(), static_cast<void*>(std::addressof(object)));
    return object;
}

/// The same where `read` answers a Result<void>.
template <class T, class Read> Result<T> try_read_new(Read&& read) {
    T object = T();
    const Result<void> status = read(type_of<T>(), static_cast<void*>(std::addressof(object)));
    return status ? Result<T>(std::move(object)) : Result<T>(status.error());
}

/// For functions that are given a Type: its descriptor for one use, or null if it has none.
inline const jsonplug_type* descriptor_for(const jsonplug_type& type, Use use) noexcept {
    return static_cast<const TypeInfo&>(type).by_use[static_cast<std::size_t>(use)];
}

/// The `config` error that says why `descriptor_for` answered null.
JSONPLUG_API Error one_way_error(const jsonplug_type& type, Use use);

} // namespace jsonplug::detail
