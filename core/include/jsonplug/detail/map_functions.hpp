#pragma once

#include <jsonplug/detail/container_limits.hpp>
#include <jsonplug/detail/drafts.hpp>

#include <string>
#include <unordered_map>
#include <vector>

// The descriptor functions of maps. codec/functions.hpp has their contracts.
namespace jsonplug::detail {

template <class Map> struct MapFunctions {
    using Key = typename Map::key_type;
    static constexpr bool has_string_keys = category<Key> == Category::text &&
                                            is_instance<Key, std::basic_string> &&
                                            std::is_convertible_v<Key, std::string_view>;

    static void clear(void* object) noexcept { remove_all(as<Map>(object)); }

    static void* insert(void* object, const char* text, std::size_t size, bool* repeated,
                        Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            auto& map = as<Map>(object);
            if constexpr (has_string_keys && requires { map.get_allocator(); }) {
                return place(map,
                             std::make_obj_using_allocator<Key>(map.get_allocator(), text, size),
                             *repeated, context);
            } else {
                Draft<Key, UsualManner> key{};
                return read_key(draft_entry<Key, UsualManner>(), std::addressof(key), {text, size},
                                context)
                           ? place(map, detail::finished(key), *repeated, context)
                           : nullptr;
            }
        });
    }

    static bool visit(const void* object, codec::MapFunctions::Each* each, void* state,
                      Context& context) {
        return guarded(context, [&] {
            [[maybe_unused]] std::conditional_t<has_string_keys, char, KeyBuffer> buffer;
            for (const auto& entry : as<Map>(object)) {
                Text text{};
                if constexpr (has_string_keys) {
                    text = {entry.first.data(), entry.first.size()};
                } else {
                    text = write_key(type_entry<Key>, std::addressof(entry.first), buffer, context);
                }
                if (!each(state, text, std::addressof(entry.second))) {
                    return false;
                }
            }
            return true;
        });
    }

    static bool erase(void* object, const char* text, std::size_t size, Context& context) noexcept {
        return guarded(context, [&] {
            if constexpr (has_string_keys) {
                as<Map>(object).erase(Key(text, size));
                return true;
            } else {
                Draft<Key, UsualManner> key{};
                return read_key(draft_entry<Key, UsualManner>(), std::addressof(key), {text, size},
                                context) &&
                       (as<Map>(object).erase(detail::finished(key)), true);
            }
        });
    }

private:
    static void* place(Map& map, Key&& key, bool& repeated, Context& context) {
        const auto before = static_cast<std::size_t>(map.size());
        if constexpr (requires { map.capacity(); }) {
            if (before == most_held_by(map) && map.find(key) == map.end()) {
                refuse_overflow(before, "members", context);
                return nullptr;
            }
        }
        if (!has_short_bucket(map, key, context)) {
            return nullptr;
        }
        void* value = nullptr;
        if constexpr (requires { map.try_emplace(map.end(), std::move(key))->second; }) {
            // The hint makes sorted input, such as this map's own output, linear.
            value = std::addressof(map.try_emplace(map.end(), std::move(key))->second);
        } else {
            value = std::addressof(map[std::move(key)]);
        }
        repeated = static_cast<std::size_t>(map.size()) == before;
        return value;
    }
};

/// The stand-in of a map whose values are built.
template <class Map, class M> struct DraftEntries {
    using IsMappingHelper = void;
    using Key = typename Map::key_type;
    using Mapped = typename Map::mapped_type;

    struct Entry {
        Draft<Key, UsualManner> key{};
        Construction<Mapped, M> value;
    };

    static void clear(void* object) noexcept {
        remove_all(as<DraftEntries>(object).by_text);
        as<DraftEntries>(object).in_order.clear();
    }

    static void* insert(void* object, const char* text, std::size_t size, bool* repeated,
                        Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            auto& drafts = as<DraftEntries>(object);
            const auto [found, is_new] = drafts.by_text.try_emplace(std::string(text, size));
            Entry* const entry = &found->second;
            *repeated = !is_new;
            if (is_new) {
                drafts.in_order.push_back(entry);
            }
            return has_short_bucket(drafts.by_text, found->first, context) &&
                           read_key(draft_entry<Key, UsualManner>(), std::addressof(entry->key),
                                    {text, size}, context)
                       ? &entry->value
                       : nullptr;
        });
    }

    static bool load(void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            Map& map = as<Map>(object);
            remove_all(map);
            for (Entry* entry : as<DraftEntries>(stand_in).in_order) {
                Key&& key = detail::finished(entry->key);
                if (!has_short_bucket(map, key, context)) {
                    return false;
                }
                // Two texts may mean one key.
                if (const auto earlier = map.find(key); earlier != map.end()) {
                    if (!admits_repeated_key(type_entry<Mapped, M>, std::addressof(earlier->second),
                                             std::addressof(entry->value.get()), context)) {
                        return false;
                    }
                    map.erase(earlier);
                }
                map.emplace(std::move(key), entry->value.take());
            }
            return true;
        });
    }

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<Map>, layout_of<DraftEntries>);
        builder.map(draft_entry<Key, UsualManner>(), draft_entry<Mapped, M>(),
                    {&clear, &insert, nullptr});
    }

    std::unordered_map<std::string, Entry> by_text;
    std::vector<Entry*> in_order;
};

/// A tree as the map that keeps a struct's unknown keys. Without any, it is null.
template <class Tree> struct TreeAsMap {
    using IsMappingHelper = void;

    static void clear(void* object) noexcept { as<Tree>(object) = Tree(); }

    static void* insert(void* object, const char* text, std::size_t size, bool* repeated,
                        Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            Tree& tree = as<Tree>(object);
            const std::size_t before = tree.size();
            Tree& value = tree[std::string(text, size)];
            *repeated = tree.size() == before;
            return std::addressof(value);
        });
    }

    static bool visit(const void* object, codec::MapFunctions::Each* each, void* state,
                      Context& context) {
        return guarded(context, [&] {
            const Tree& tree = as<Tree>(object);
            if (!tree.is_object()) {
                return tree.is_null() || refuse_keyless_tree(context);
            }
            for (const auto& item : tree.items()) {
                if (!each(state, std::string_view(item.key()), std::addressof(item.value()))) {
                    return false;
                }
            }
            return true;
        });
    }

    static void describe(TypeBuilder& builder) {
        builder.identity(type_name<Tree>, layout_of<Tree>);
        builder.map(type_entry<std::string>, type_entry<Tree>, {&clear, &insert, &visit});
    }
};

template <class Map, class M, Direction D> void describe_map(TypeBuilder& builder) {
    using Functions = MapFunctions<Map>;
    using Key = typename Map::key_type;
    using Mapped = BareType<FirstPart<Map, M>>;
    if constexpr (D == Direction::write) {
        builder.map(type_entry<Key>, type_entry<Mapped, M>, {nullptr, nullptr, &Functions::visit});
    } else if constexpr (is_built<Mapped, M>) {
        builder.proxy(type_entry<DraftEntries<Map, M>>, {&DraftEntries<Map, M>::load, nullptr});
        builder.written_as(writing_entry<Map, M>);
    } else {
        codec::MapFunctions functions{&Functions::clear, &Functions::insert, &Functions::visit};
        if constexpr (requires(Map& map, const Key& key) { map.erase(key); }) {
            functions.erase = &Functions::erase;
        }
        builder.map(draft_entry<Key, UsualManner>(), type_entry<Mapped, M>, functions);
    }
}

} // namespace jsonplug::detail
