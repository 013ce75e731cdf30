#pragma once

#include <jsonplug/result.hpp>
#include <jsonplug/type.hpp>

#include <memory>

// What every function that reads or writes a T goes through. These refuse at compile time a type
// that does not go their way, and they read types that have no default constructor.
namespace jsonplug::detail {

/// For functions that are given a Type: its descriptor for one use, or null if it has none.
inline const jsonplug_type* descriptor_for(const jsonplug_type& type, Use use) noexcept {
    return static_cast<const TypeInfo&>(type).by_use[static_cast<std::size_t>(use)];
}

/// The `config` error that says why `descriptor_for` answered null.
JSONPLUG_API Error one_way_error(const jsonplug_type& type, Use use);

/// For writing a T.
template <class T> Type writing_type() {
    return Type(*descriptor_for(checked_type<T, Direction::write>().descriptor(), Use::write));
}

/// For reading into a T that exists.
template <class T> Type reading_type() {
    return checked_type<T, Direction::read>();
}

/// What a new T is read into. Most types are their own draft.
template <class T> using NewObject = typename DraftOf<std::remove_cv_t<T>, UsualManner>::type;

template <class T> Type creating_type() {
    return Type(*descriptor_for(reading_type<T>().descriptor(), Use::create));
}

/// A new T. `read(Type, void* object)` reads into the object that it is given, or throws.
template <class T, class Read> T read_new(Read&& read) {
    auto object = NewObject<T>();
    read(creating_type<T>(), static_cast<void*>(std::addressof(object)));
    if constexpr (std::is_same_v<NewObject<T>, std::remove_cv_t<T>>) {
        return object;
    } else {
        return object.take();
    }
}

/// The same where `read` answers a Result<void>.
template <class T, class Read> Result<T> try_read_new(Read&& read) {
    auto object = NewObject<T>();
    const Result<void> status =
        read(creating_type<T>(), static_cast<void*>(std::addressof(object)));
    if (!status) {
        return Result<T>(status.error());
    }
    if constexpr (std::is_same_v<NewObject<T>, std::remove_cv_t<T>>) {
        return Result<T>(std::move(object));
    } else {
        return Result<T>(object.take());
    }
}

} // namespace jsonplug::detail
