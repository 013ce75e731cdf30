#pragma once

#include <jsonplug/detail/container_limits.hpp>

#include <atomic>
#include <utility>
#include <vector>

// The types of the standard library that are mapped as another one.
namespace jsonplug::detail {

template <class Atomic> struct AtomicConverter {
    using IsTransparent = void;
    using Held = typename Atomic::value_type;

    static Held to_json(const Atomic& atomic) { return atomic.load(); }
    static void from_json(Held value, Atomic& atomic) { atomic.store(std::move(value)); }
};

/// Known by its functions, since <complex> is slow to compile.
template <class T>
concept ComplexNumber = requires(const T& number) { T(number.real(), number.imag()); } &&
                        std::is_arithmetic_v<typename T::value_type> && LibraryClass<T>;

template <class Complex> struct ComplexConverter {
    using IsTransparent = void;
    using Parts = std::array<typename Complex::value_type, 2>;

    static Parts to_json(const Complex& number) { return {number.real(), number.imag()}; }
    static Complex from_json(Parts parts) { return {parts[0], parts[1]}; }
};

/// A map as a range of pairs, for writing it without a copy.
template <class Map> class EntriesOf {
public:
    using value_type = typename Map::value_type;

    EntriesOf() = default;
    explicit EntriesOf(const Map& map) noexcept : map_(&map) {}

    auto begin() const { return map_->begin(); }
    auto end() const { return map_->end(); }

private:
    const Map* map_ = nullptr;
};

/// A multimap, or a map whose keys are no text, as an array of `[key, value]`.
template <class Map> struct EntriesConverter {
    using IsTransparent = void;
    using Mapped = typename Map::mapped_type;
    using Entry = std::pair<typename Map::key_type, Mapped>;

    static EntriesOf<Map> to_json(const Map& map) { return EntriesOf<Map>(map); }

    /// A refusal is left in the context.
    static void from_json(std::vector<Entry> entries, Map& map, Context& context) {
        map.erase(map.begin(), map.end());
        for (auto& [key, value] : entries) {
            if constexpr (UniqueMap<Map>) {
                if (const auto earlier = map.find(key); earlier != map.end()) {
                    if (!admits_repeated_key(type_entry<Mapped>, std::addressof(earlier->second),
                                             std::addressof(value), context)) {
                        return;
                    }
                    map.erase(earlier);
                }
            }
            if (!has_short_bucket(map, key, context)) {
                return;
            }
            map.emplace_hint(map.end(), std::move(key), std::move(value));
        }
    }
};

} // namespace jsonplug::detail
