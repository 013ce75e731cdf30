#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/guarded.hpp>

#include <iterator>
#include <memory>
#include <vector>

// The descriptor functions of nullables, lists, maps and variants. abi/type.h has their contracts.
namespace jsonplug::detail {

/// A hash table's `clear` wipes all its buckets, so a repeated key would cost their number each
/// time.
template <class Container> void remove_all(Container& container) noexcept {
    if constexpr (requires { container.bucket_count(); }) {
        container.erase(container.begin(), container.end());
    } else {
        container.clear();
    }
}

template <class Nullable> struct NullableFunctions {
    using Held = Target<Nullable>;

    static void* engage(void* object) noexcept {
        return guarded([&]() -> void* {
            auto& nullable = as<Nullable>(object);
            if constexpr (is_instance<Nullable, std::shared_ptr>) {
                // Others may share the old pointee.
                nullable = std::make_shared<Held>();
            } else if constexpr (is_instance<Nullable, std::unique_ptr>) {
                if (!nullable || std::is_const_v<typename Nullable::element_type> ||
                    std::is_polymorphic_v<Held>) {
                    nullable = std::make_unique<Held>();
                }
            } else if (!nullable) {
                nullable.emplace();
            }
            return const_cast<Held*>(std::addressof(*nullable));
        });
    }

    static void reset(void* object) noexcept {
        if constexpr (is_instance<Nullable, Tristate>) {
            as<Nullable>(object) = std::nullopt;
        } else {
            as<Nullable>(object).reset();
        }
    }

    static const void* get(const void* object) noexcept {
        const auto& nullable = as<Nullable>(object);
        return nullable ? std::addressof(*nullable) : nullptr;
    }
};

template <class List> struct ListFunctions {
    using Element = typename List::value_type;

    static constexpr bool addressable = requires(List list) {
        { list[0] } -> std::same_as<Element&>;
    };
    static constexpr bool contiguous = addressable && requires(List list) {
        list.data();
        list.capacity();
    };
    // A staged element would be made without the list's own allocator.
    static constexpr bool stages = !addressable || (contiguous && requires(List list) {
        { list.get_allocator() } -> std::same_as<std::allocator<Element>>;
    });

    static jsonplug_elements view(const void* object) noexcept {
        const auto& list = as<List>(object);
        return {const_cast<Element*>(list.data()), list.size()};
    }

    static void* slot(void* object, std::size_t index) noexcept {
        return guarded([&]() -> void* {
            auto& list = as<List>(object);
            return std::addressof(index < list.size() ? list[index] : list.emplace_back());
        });
    }

    static void truncate(void* object, std::size_t count) noexcept {
        auto& list = as<List>(object);
        if (count == 0) {
            remove_all(list);
        } else if constexpr (addressable) {
            while (list.size() > count) {
                list.pop_back();
            }
        }
    }

    static bool append(void* object, std::size_t keep, void* staged, std::size_t count) noexcept {
        truncate(object, keep);
        auto* const first = static_cast<Element*>(staged);
        const bool added =
            count == 0 || guarded([&] { add(as<List>(object), first, first + count); });
        std::destroy_n(first, count);
        return added;
    }

    static bool visit(const void* object, bool (*each)(void*, const void*),
                      void* context) noexcept {
        for (const Element& element : as<List>(object)) {
            if (!each(context, std::addressof(element))) {
                return false;
            }
        }
        return true;
    }

    static jsonplug_list_type table(const TypeInfo& element) noexcept {
        jsonplug_list_type functions{&element, 0, nullptr, nullptr, nullptr, &truncate, &visit};
        if constexpr (contiguous) {
            functions.view = &view;
        }
        if constexpr (addressable) {
            functions.slot = &slot;
        }
        if constexpr (stages) {
            functions.append = &append;
        }
        return functions;
    }

private:
    static void add(List& list, Element* first, Element* last) {
        if constexpr (contiguous) {
            const std::size_t needed = list.size() + static_cast<std::size_t>(last - first);
            if (needed > list.capacity()) {
                list.reserve(std::max(needed, 2 * list.size()));
            }
        }
        if constexpr (contiguous && std::is_trivially_copyable_v<Element> &&
                      std::is_copy_assignable_v<Element>) {
            list.insert(list.end(), first, last);
        } else {
            for (; first != last; ++first) {
                if constexpr (requires { typename List::key_type; }) {
                    list.insert(list.end(), std::move(*first));
                } else {
                    list.push_back(std::move(*first));
                }
            }
        }
    }
};

template <class Map> struct MapFunctions {
    using Key = typename Map::key_type;
    static constexpr bool has_string_keys = category<Key> == Category::string;

    static void clear(void* object) noexcept { remove_all(as<Map>(object)); }

    static void* insert(void* object, const char* text, std::size_t size, bool* repeated) noexcept {
        return guarded([&]() -> void* {
            auto& map = as<Map>(object);
            const auto place = [&](Key&& key) {
                const std::size_t before = map.size();
                // The hint makes sorted input, such as this map's own output, linear.
                void* value = std::addressof(map.try_emplace(map.end(), std::move(key))->second);
                *repeated = map.size() == before;
                return value;
            };
            if constexpr (has_string_keys) {
                return place(std::make_obj_using_allocator<Key>(map.get_allocator(), text, size));
            } else {
                Key key{};
                return read_key(type_entry<Key>, &key, {text, size}) ? place(std::move(key))
                                                                     : nullptr;
            }
        });
    }

    static bool visit(const void* object, bool (*each)(void*, jsonplug_chars, const void*),
                      void* context) noexcept {
        return guarded([&] {
            [[maybe_unused]] KeyBuffer buffer;
            for (const auto& [key, value] : as<Map>(object)) {
                jsonplug_chars text{};
                if constexpr (has_string_keys) {
                    text = {key.data(), key.size()};
                } else {
                    text = write_key(type_entry<Key>, &key, buffer);
                }
                if (!each(context, text, std::addressof(value))) {
                    return false;
                }
            }
            return true;
        });
    }
};

template <class Variant, class = std::make_index_sequence<std::variant_size_v<Variant>>>
struct VariantFunctions;

template <class Variant, std::size_t... I>
struct VariantFunctions<Variant, std::index_sequence<I...>> {
    static void* select(void* object, std::size_t index) noexcept {
        return guarded([&] {
            auto& variant = as<Variant>(object);
            if (variant.index() != index) {
                (void)((index == I && (variant.template emplace<I>(), true)) || ...);
            }
            return const_cast<void*>(active(object, &index));
        });
    }

    /// Null for a variant that lost its value to an exception.
    static const void* active(const void* object, std::size_t* index) noexcept {
        const auto& variant = as<Variant>(object);
        *index = variant.index();
        const void* held = nullptr;
        (void)(((held = std::get_if<I>(&variant)) != nullptr) || ...);
        return held;
    }
};

} // namespace jsonplug::detail
