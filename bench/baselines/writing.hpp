#pragma once

#include "baselines/shapes.hpp"

namespace jsonplug::bench {

/// Gives an object to a library's writer or tree builder, in calls that are fixed at compile time.
template <class Output> struct Writing {
    Output& out;

    template <class T> void write(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            out.boolean(value);
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            out.uint64(value);
        } else if constexpr (std::is_integral_v<T>) {
            out.int64(value);
        } else if constexpr (std::is_floating_point_v<T>) {
            out.real(value);
        } else if constexpr (std::is_same_v<T, std::string>) {
            out.text(value);
        } else if constexpr (is_a<T, std::vector> || is_array<T>) {
            out.begin_array();
            for (const auto& element : value) {
                write(element);
            }
            out.end_array(value.size());
        } else if constexpr (is_a<T, std::map>) {
            out.begin_object();
            for (const auto& [key, element] : value) {
                out.key(key);
                write(element);
            }
            out.end_object(value.size());
        } else if constexpr (std::is_same_v<T, Event>) {
            out.begin_object();
            out.key(event_tag);
            out.text(event_names[value.index()]);
            out.end_object(
                1 + std::visit([&](const auto& event) { return write_fields(event); }, value));
        } else {
            out.begin_object();
            out.end_object(write_fields(value));
        }
    }

    template <class T> std::size_t write_fields(const T& record) {
        std::size_t count = 0;
        any_index<field_count<T>>([&](auto index) {
            count += write_field(key_of<T, index>, boost::pfr::get<index>(record));
            return false;
        });
        return count;
    }

    /// An empty optional is left out, as jsonplug does.
    template <class T> bool write_field(std::string_view key, const T& value) {
        if constexpr (is_a<T, std::optional>) {
            return value && write_field(key, *value);
        } else {
            out.key(key);
            write(value);
            return true;
        }
    }
};

} // namespace jsonplug::bench
