#pragma once

#include <jsonplug/detail/capabilities.hpp>
#include <jsonplug/detail/type_builder.hpp>

#include <memory>

// Keeps a read within the capacity of a string or a container, and within linear time.
namespace jsonplug::detail {

/// For a key that comes again: whether its later value may take the place of the earlier one.
JSONPLUG_API bool admits_repeated_key(const TypeInfo& type, const void* earlier, const void* later,
                                      Context& context);

/// The size that a container cannot grow past.
template <class Container> std::size_t most_held_by([[maybe_unused]] const Container& container) {
    constexpr bool can_grow = requires(Container other) { other.reserve(1); };
    if constexpr (!can_grow && requires { container.capacity(); }) {
        return static_cast<std::size_t>(container.capacity());
    } else if constexpr (requires { container.max_size(); }) {
        return static_cast<std::size_t>(container.max_size());
    } else {
        return SIZE_MAX;
    }
}

/// A container that is full would throw an exception of its own, or drop an element.
template <class Container>
bool has_room(const Container& container, std::size_t size, std::string_view units,
              Context& context) {
    const std::size_t most = most_held_by(container);
    return size <= most || refuse_overflow(most, units, context);
}

/// Tells the builder of a capacity that is part of the type.
template <class Container> void describe_capacity([[maybe_unused]] TypeBuilder& builder) {
    if constexpr (requires { std::size_t{Container::static_capacity}; }) {
        // A small_vector has that member too, but can grow past it.
        const auto most = most_held_by(*std::make_unique<Container>());
        if (most == Container::static_capacity) {
            builder.capacity(most);
        }
    }
}

/// A document can choose keys that share a bucket, and each would cost a walk over the others.
template <class Table, class Key>
bool has_short_bucket([[maybe_unused]] const Table& table, [[maybe_unused]] const Key& key,
                      [[maybe_unused]] Context& context) {
    if constexpr (requires { table.bucket_size(table.bucket(key)); }) {
        constexpr std::size_t most = 256;
        if (table.size() < most || table.find(key) != table.end()) {
            return true;
        }
        // Equal keys lie side by side, and share their bucket by right.
        const std::size_t bucket = table.bucket(key);
        std::size_t others = 0;
        const Key* last = nullptr;
        for (auto each = table.begin(bucket); each != table.end(bucket); ++each) {
            const Key* other = nullptr;
            if constexpr (MapLike<Table>) {
                other = &each->first;
            } else {
                other = &*each;
            }
            others += last == nullptr || !table.key_eq()(*last, *other) ? 1 : 0;
            last = other;
        }
        return others < most || refuse_collisions(most, context);
    } else {
        return true;
    }
}

/// A hash table's `clear` wipes all its buckets, so a repeated key would cost their number each
/// time.
template <class Container> void remove_all(Container& container) noexcept {
    if constexpr (requires { container.bucket_count(); }) {
        container.erase(container.begin(), container.end());
    } else {
        container.clear();
    }
}

} // namespace jsonplug::detail
