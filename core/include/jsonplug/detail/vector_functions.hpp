#pragma once

#include <jsonplug/detail/drafts.hpp>

#include <vector>

// The descriptor functions of the commonest list. codec/functions.hpp has their contracts.
namespace jsonplug::detail {

template <class List>
concept UsualVector =
    is_instance<List, std::vector> && !std::is_same_v<typename List::value_type, bool> &&
    std::is_same_v<typename List::allocator_type, std::allocator<typename List::value_type>>;

template <class List, class Staged>
concept VectorOfMovables =
    UsualVector<List> && std::is_same_v<typename List::value_type, Staged> &&
    !std::is_trivially_copyable_v<Staged> && std::is_nothrow_move_constructible_v<Staged>;

/// Each use of an element's constructors and destructor is one more copy of them to optimise, so
/// each stands here once, and the vector's own growth is ruled out.
template <class Vector> struct VectorFunctions {
    using Element = typename Vector::value_type;

    static void* slot(void* object, std::size_t index, Context& context) noexcept {
        auto& list = as<Vector>(object);
        if (index < list.size()) {
            return std::addressof(list[index]);
        }
        if (index == list.capacity() && !reserve(list, 2 * index + 1, context)) {
            return nullptr;
        }
        return guarded(context,
                       [&]() -> void* { return std::addressof(with_room(list).emplace_back()); });
    }

    JSONPLUG_NOINLINE static void truncate(void* object, std::size_t count) noexcept {
        for (auto& list = as<Vector>(object); list.size() > count;) {
            list.pop_back();
        }
    }

    static bool append(void* object, std::size_t keep, void* staged, std::size_t count,
                       Context& context) noexcept {
        auto& list = as<Vector>(object);
        auto* const first = static_cast<Element*>(staged);
        if (list.size() > keep) {
            truncate(object, keep);
        }
        const bool has_grown = keep + count <= list.capacity() ||
                               reserve(list, (std::max)(keep + count, 2 * keep), context);
        if (has_grown) {
            move_into(list, first, count);
        }
        for (std::size_t i = 0; i < count; ++i) {
            destroy<Element>(first + i);
        }
        return has_grown;
    }

    JSONPLUG_COLD static std::size_t reallocate(void* object, std::size_t capacity) noexcept {
        auto& list = as<Vector>(object);
        Vector other;
        if (Context ignored; capacity != 0 && reserve(other, capacity, ignored)) {
            move_into(other, list.data(), list.size());
            list.swap(other);
        }
        return list.capacity();
    }

private:
    JSONPLUG_NOINLINE static bool reserve(Vector& list, std::size_t capacity,
                                          Context& context) noexcept {
        return guarded(context, [&] { list.reserve(capacity); });
    }

    JSONPLUG_NOINLINE static void move_into(Vector& list, Element* first,
                                            std::size_t count) noexcept {
        for (; count != 0; --count) {
            with_room(list).emplace_back(std::move(*first++));
        }
    }

    JSONPLUG_ALWAYS_INLINE static Vector& with_room(Vector& list) noexcept {
        if (list.size() == list.capacity()) {
            extensions::unreachable();
        }
        return list;
    }
};

} // namespace jsonplug::detail
