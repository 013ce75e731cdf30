#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/type_builder.hpp>

// The linker keeps one copy of a type's mapping, even if one source file saw its rules and another
// did not. So each file notes at the program's start what it has seen.
namespace jsonplug::detail {

struct Sightings {
    bool add(std::size_t mapping) noexcept {
        differ = differ || (latest != 0 && latest != mapping);
        latest = mapping;
        return true;
    }

    std::size_t latest = 0;
    bool differ = false;
};

template <class T> JSONPLUG_LOCAL inline constinit Sightings sightings_of{};

/// Each way of mapping has its own symbol, so all their initialisers stay in the program.
template <class T, std::size_t Mapping>
JSONPLUG_LOCAL inline const bool is_sighted = sightings_of<T>.add(Mapping);

template <class T> consteval std::size_t count_rules() {
    if constexpr (is_mentioned<T> || category<T> == Category::record) {
        return rules_of<T>.items.size();
    } else {
        return 0;
    }
}

/// Throws a `config` error unless all source files agree on T's category and its number of rules.
template <class T> void require_one_mapping() {
    if constexpr ((std::is_class_v<T> || std::is_enum_v<T>) &&
                  (!LibraryClass<T> || VariantLike<T> || HasConverter<T> ||
                   category<T> == Category::time || category<T> == Category::identifier)) {
        constexpr std::size_t mapping =
            (count_rules<T>() + 1) << 8U | static_cast<std::size_t>(category<T>);
        static_cast<void>(&is_sighted<T, mapping>);
        if (sightings_of<T>.differ) {
            refuse_two_mappings(type_name<T>);
        }
    }
}

} // namespace jsonplug::detail
