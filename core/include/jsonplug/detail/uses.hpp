#pragma once

#include <jsonplug/result.hpp>
#include <jsonplug/type.hpp>

#include <memory>

// What every function that reads or writes a T goes through. These refuse at compile time a type
// that does not go their way, and they read types that have no default constructor.
namespace jsonplug::detail {

/// The type that reads into a new object, where that is built from its parts.
JSONPLUG_API Type draft_of(Type type) noexcept;

/// The `config` error for a type that cannot be read, or cannot be written.
JSONPLUG_API Error one_way_error(const Node& type, Direction direction);

/// For writing a T.
template <class T> Type writing_type() {
    return checked_type<T, Direction::write>();
}

/// For reading into a T that exists.
template <class T, Direction D = Direction::read_owning> Type reading_type() {
    return checked_type<T, D>();
}

/// What a new T is read into. Most types are their own draft.
template <class T> using NewObject = typename DraftOf<std::remove_cv_t<T>, UsualManner>::type;

template <class T, Direction D = Direction::read_owning> Type creating_type() {
    return std::is_same_v<NewObject<T>, std::remove_cv_t<T>> ? reading_type<T, D>()
                                                             : draft_of(reading_type<T, D>());
}

/// Stands in for a new T that cannot be returned, so that its error is the only one.
template <class T> [[noreturn]] T unmovable() {
    static_assert(std::is_move_constructible_v<T>,
                  "jsonplug: this type cannot be moved, so it cannot be returned; read into an "
                  "object, as deserialize_into does");
    std::terminate();
}

/// A new T. `read(Type, void* object)` reads into the object that it is given, or throws.
template <class T, class Read> T read_new(Read&& read) {
    auto object = NewObject<T>();
    read(creating_type<T>(), static_cast<void*>(std::addressof(object)));
    if constexpr (!std::is_same_v<NewObject<T>, std::remove_cv_t<T>>) {
        return object.take();
    } else if constexpr (std::is_move_constructible_v<T>) {
        return object;
    } else {
        return unmovable<T>();
    }
}

/// The same where `read` returns a Result<void>.
template <class T, Direction D = Direction::read_owning, class Read>
Result<T> try_read_new(Read&& read) {
    auto object = NewObject<T>();
    const Result<void> status =
        read(creating_type<T, D>(), static_cast<void*>(std::addressof(object)));
    if (!status) {
        return Result<T>(status.error());
    }
    if constexpr (!std::is_same_v<NewObject<T>, std::remove_cv_t<T>>) {
        return Result<T>(object.take());
    } else if constexpr (std::is_move_constructible_v<T>) {
        return Result<T>(std::move(object));
    } else {
        unmovable<T>();
    }
}

} // namespace jsonplug::detail
