#pragma once

#include <jsonplug/abi/fast.h>
#include <jsonplug/abi/text_format.h>
#include <jsonplug/sdk/calls.hpp>
#include <jsonplug/sdk/entry.h>
#include <jsonplug/sdk/options.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>

/// Exports a class as the plugin `name`. Use it once, outside any namespace.
///
///     class Mine {
///     public:
///         static std::string library_version();
///         explicit Mine(sdk::Options&);                            // optional
///         Outcome parse(std::string_view, const sdk::Reading&);    // this, the next, or both
///         Outcome parse_stream(sdk::Stream&, const sdk::Reading&);
///         Outcome write(const sdk::Writing&);                      // optional
///         static const jsonplug_direct& direct();                  // optional
///     };
///     JSONPLUG_EXPORT_PLUGIN("mine", Mine);
///
/// An instance serves one call at a time, so it is the place for parsers and buffers to reuse.
/// What the constructor and the methods throw is reported as the plugin's own fault. The
/// functions of `direct` get the instance as their `state`, and must not throw.
#define JSONPLUG_EXPORT_PLUGIN(name, ...)                                                          \
    JSONPLUG_DEFINE_ENTRY = ::jsonplug::sdk::entry_of<__VA_ARGS__>(name)

namespace jsonplug::sdk {

namespace detail {

template <class Plugin>
concept ParsesSpans = requires(Plugin& plugin, std::string_view text, const Reading& reading) {
    { plugin.parse(text, reading) } -> std::same_as<Outcome>;
};

template <class Plugin>
concept ParsesStreams = requires(Plugin& plugin, Stream& stream, const Reading& reading) {
    { plugin.parse_stream(stream, reading) } -> std::same_as<Outcome>;
};

template <class Plugin>
concept Writes = requires(Plugin& plugin, const Writing& writing) {
    { plugin.write(writing) } -> std::same_as<Outcome>;
};

template <class Plugin>
concept OffersDirect = requires {
    { Plugin::direct() } -> std::same_as<const jsonplug_direct&>;
};

template <std::size_t Size>
constexpr std::array<const char*, Size + 1> with_null(const std::array<const char*, Size>& names) {
    std::array<const char*, Size + 1> list{};
    std::ranges::copy(names, list.begin());
    return list;
}

/// The ABI's functions for a class.
template <class Plugin> struct Boundary {
    static Plugin& self(void* state) noexcept { return *static_cast<Plugin*>(state); }

    static const char* library_version() noexcept {
        try {
            // Never destroyed, for static objects may still ask while the process ends.
            static const auto& version = *new std::string(Plugin::library_version());
            return version.c_str();
        } catch (...) {
            return "unknown";
        }
    }

    static jsonplug_status open(const jsonplug_option* given, std::size_t count, void** state,
                                jsonplug_message* message) noexcept {
        return guarded(message, [&] {
            Options options({given, count});
            std::unique_ptr<Plugin> plugin;
            if constexpr (std::constructible_from<Plugin, Options&>) {
                plugin = std::make_unique<Plugin>(options);
            } else {
                plugin = std::make_unique<Plugin>();
            }
            options.refuse_unknown();
            *state = plugin.release();
            return Outcome::done;
        });
    }

    static void close(void* state) noexcept { delete static_cast<Plugin*>(state); }

    static jsonplug_status parse(void* state, const char* text, std::size_t size,
                                 const jsonplug_reading* reading) noexcept {
        return guarded(reading->message, [&] {
            return self(state).parse(std::string_view(text, size), Reading(*reading));
        });
    }

    static jsonplug_status parse_stream(void* state, const jsonplug_stream* pieces,
                                        const jsonplug_reading* reading) noexcept {
        return guarded(reading->message, [&] {
            Stream stream(*pieces);
            return self(state).parse_stream(stream, Reading(*reading));
        });
    }

    static jsonplug_status write(void* state, const jsonplug_writing* writing) noexcept {
        return guarded(writing->message, [&] { return self(state).write(Writing(*writing)); });
    }

    static const void* extension([[maybe_unused]] const char* id,
                                 [[maybe_unused]] std::uint32_t revision) noexcept {
        if constexpr (requires { &Plugin::format_table; }) {
            if (std::string_view(id) == JSONPLUG_FORMAT_ID &&
                revision == JSONPLUG_FORMAT_REVISION) {
                return &Plugin::format_table;
            }
        }
        if constexpr (requires { &Plugin::text_table; }) {
            if (std::string_view(id) == JSONPLUG_TEXT_FORMAT_ID &&
                revision == JSONPLUG_TEXT_FORMAT_REVISION) {
                return &Plugin::text_table();
            }
        }
        if constexpr (OffersDirect<Plugin>) {
            if (std::string_view(id) == JSONPLUG_DIRECT_ID &&
                revision == JSONPLUG_DIRECT_REVISION) {
                return &Plugin::direct();
            }
        }
        return nullptr;
    }
};

} // namespace detail

/// The ABI's table for a class of the form that JSONPLUG_EXPORT_PLUGIN describes.
template <class Plugin> constexpr jsonplug_plugin entry_of(const char* name) noexcept {
    using namespace detail;
    static_assert(ParsesSpans<Plugin> || ParsesStreams<Plugin>,
                  "jsonplug: a plugin needs Outcome parse(std::string_view, const sdk::Reading&) "
                  "or Outcome parse_stream(sdk::Stream&, const sdk::Reading&)");
    // A method that is there but does not fit would otherwise be left out without a word.
    static_assert(
        ParsesSpans<Plugin> || !requires { &Plugin::parse; },
        "jsonplug: expected Outcome parse(std::string_view, const sdk::Reading&)");
    static_assert(
        ParsesStreams<Plugin> || !requires { &Plugin::parse_stream; },
        "jsonplug: expected Outcome parse_stream(sdk::Stream&, const sdk::Reading&)");
    static_assert(
        Writes<Plugin> || !requires { &Plugin::write; },
        "jsonplug: expected Outcome write(const sdk::Writing&)");
    static_assert(
        OffersDirect<Plugin> || !requires { &Plugin::direct; },
        "jsonplug: expected static const jsonplug_direct& direct()");

    jsonplug_plugin entry{};
    entry.abi_version = JSONPLUG_ABI_VERSION;
    entry.struct_size = sizeof(jsonplug_plugin);
    entry.name = name;
    entry.library_version = Boundary<Plugin>::library_version;
    entry.open = Boundary<Plugin>::open;
    entry.close = Boundary<Plugin>::close;
    if constexpr (ParsesSpans<Plugin>) {
        entry.parse = Boundary<Plugin>::parse;
    }
    if constexpr (ParsesStreams<Plugin>) {
        entry.parse_stream = Boundary<Plugin>::parse_stream;
    }
    if constexpr (Writes<Plugin>) {
        entry.write = Boundary<Plugin>::write;
    }
    if constexpr (OffersDirect<Plugin> || requires { &Plugin::format_table; }) {
        entry.extension = Boundary<Plugin>::extension;
    }
    return entry;
}

} // namespace jsonplug::sdk
