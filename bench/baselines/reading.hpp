#pragma once

#include "baselines/shapes.hpp"

#include <stdexcept>
#include <utility>

namespace jsonplug::bench {

[[noreturn, gnu::noinline]] inline void throw_expected(const char* what) {
    throw std::runtime_error(std::string("expected ") + what);
}

inline void expect(bool condition, const char* what) {
    if (!condition) [[unlikely]] {
        throw_expected(what);
    }
}

/// Fills a fresh object from a library's values. For each type this expands to what one would
/// write by hand: one pass over an object's members, keys compared with constants, vectors
/// reserved, and checks of kinds, ranges and required fields.
template <class Library> struct Reading {
    /// Flattened, or the compiler stops inlining long before it would in a program with one type.
    template <class Node, class T>
    [[gnu::flatten, gnu::noinline]] static void read_root(Node&& root, T& out) {
        read(root, out);
    }

private:
    template <class Node, class T> static void read(Node&& node, T& out) {
        if constexpr (std::is_same_v<T, bool>) {
            out = Library::boolean(node);
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            out = Library::uint64(node);
        } else if constexpr (std::is_integral_v<T>) {
            const std::int64_t value = Library::int64(node);
            expect(std::in_range<T>(value), "a smaller integer");
            out = static_cast<T>(value);
        } else if constexpr (std::is_floating_point_v<T>) {
            out = static_cast<T>(Library::real(node));
        } else if constexpr (std::is_same_v<T, std::string>) {
            out = std::string(Library::text(node));
        } else if constexpr (is_a<T, std::optional>) {
            if (!Library::is_null(node)) {
                read(node, out.emplace());
            }
        } else if constexpr (is_a<T, std::vector>) {
            read_vector(Library::array(node), out);
        } else if constexpr (is_array<T>) {
            read_array(Library::array(node), out);
        } else if constexpr (is_a<T, std::map>) {
            read_map(Library::object(node), out);
        } else if constexpr (std::is_same_v<T, Event>) {
            read_event(Library::object(node), out);
        } else {
            read_record(Library::object(node), out);
        }
    }

    template <class Array, class T> static void read_vector(Array&& array, std::vector<T>& out) {
        for (auto&& element : array) {
            if (out.empty()) {
                out.reserve(Library::size(array));
            }
            if constexpr (std::is_same_v<T, std::string>) {
                out.emplace_back(Library::text(element));
            } else {
                read(element, out.emplace_back());
            }
        }
    }

    template <class Array, class T> static void read_array(Array&& array, T& out) {
        std::size_t size = 0;
        for (auto&& element : array) {
            expect(size < out.size(), "fewer elements");
            read(element, out[size++]);
        }
        expect(size == out.size(), "more elements");
    }

    template <class Object, class T> static void read_map(Object&& object, T& out) {
        Library::members(object, [&](std::string_view key, auto&& value) {
            read(value, out.try_emplace(out.end(), std::string(key))->second);
        });
    }

    template <class Object> static void read_event(Object&& object, Event& out) {
        const std::string_view tag = Library::tag(object, event_tag);
        const bool known = any_index<std::variant_size_v<Event>>([&](auto index) {
            if (tag != event_names[index]) {
                return false;
            }
            read_record(object, out.emplace<index>());
            return true;
        });
        expect(known, "a known tag");
    }

    template <class Object, class T> static void read_record(Object&& object, T& out) {
        std::uint32_t seen = 0;
        // A key is anything that compares with a string_view. False leaves the value unread.
        const auto bind = [&](const auto& key, auto&& value) {
            return any_index<field_count<T>>([&](auto index) {
                if (key != key_of<T, index>) {
                    return false;
                }
                read(value, boost::pfr::get<index>(out));
                seen |= 1U << index;
                return true;
            });
        };
        if constexpr (requires { Library::binds_fields; }) {
            Library::fields(object, bind);
        } else {
            Library::members(object, bind);
        }
        expect((seen & required_fields<T>) == required_fields<T>, "all required fields");
    }
};

} // namespace jsonplug::bench
