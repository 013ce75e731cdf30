#pragma once

#include <jsonplug/sdk/direct/reader.hpp>
#include <jsonplug/sdk/direct/writer.hpp>
#include <jsonplug/sdk/format/items.hpp>
#include <jsonplug/sdk/format/sink.hpp>
#include <jsonplug/sdk/format/source.hpp>
#include <jsonplug/sdk/plugin.hpp>

#include <algorithm>
#include <array>

/// Exports a decoder and an encoder as the format `name`. Use it once, outside any namespace.
///
///     struct Mine {
///         using Decoder = MyDecoder;   // see format/codec.hpp
///         using Encoder = MyEncoder;
///         static constexpr std::array media_types{"application/x-mine"};
///         static constexpr std::array extensions{"mine"};
///         static std::string library_version();
///     };
///     JSONPLUG_EXPORT_FORMAT("mine", Mine);
///
/// A decoder and an encoder serve one call at a time. What they throw is reported as the plugin's
/// own fault.
#define JSONPLUG_EXPORT_FORMAT(name, ...)                                                          \
    JSONPLUG_DEFINE_ENTRY = ::jsonplug::sdk::format::entry_of<__VA_ARGS__>(name)

namespace jsonplug::sdk::format {
namespace detail {

template <std::size_t Size>
constexpr std::array<const char*, Size + 1> with_null(const std::array<const char*, Size>& names) {
    std::array<const char*, Size + 1> list{};
    std::ranges::copy(names, list.begin());
    return list;
}

/// A format's state, with the functions of its two extensions.
template <class Format> class Plugin {
    using Decoder = typename Format::Decoder;
    using Encoder = typename Format::Encoder;
    using Reader = direct::PlanReader<TokenSource<Format>>;
    using Writer = direct::PlanWriter<TokenSink<Format>>;

public:
    static std::string library_version() { return Format::library_version(); }

    static const void* extension(const char* id, std::uint32_t revision) noexcept {
        static constexpr auto media_types = with_null(Format::media_types);
        static constexpr auto extensions = with_null(Format::extensions);
        static constexpr jsonplug_format items{media_types.data(), extensions.data(),
                                               Encoder::forms, decode, encode};
        static constexpr jsonplug_direct plans{prepare, read, write};
        if (std::string_view(id) == JSONPLUG_FORMAT_ID && revision == JSONPLUG_FORMAT_REVISION) {
            return &items;
        }
        return std::string_view(id) == JSONPLUG_DIRECT_ID && revision == JSONPLUG_DIRECT_REVISION
                   ? &plans
                   : nullptr;
    }

private:
    static Plugin& self(void* state) noexcept { return *static_cast<Plugin*>(state); }

    static jsonplug_status decode(void* state, const char* bytes, std::size_t size,
                                  const jsonplug_decoding* decoding) noexcept {
        return sdk::detail::guarded(&decoding->refusal->message, [&] {
            return ItemSender(self(state).decoder_, *decoding).send_document({bytes, size});
        });
    }

    static jsonplug_status encode(void* state, const jsonplug_encoding* encoding) noexcept {
        return sdk::detail::guarded(&encoding->refusal->message,
                                    [&] { return encode_items(self(state).encoder_, *encoding); });
    }

    /// Empty if the encoder refuses the key. One that keeps its document is asked at each use.
    static std::string encode_key(std::string_view name) {
        if constexpr (KeepsDocument<Encoder>) {
            return std::string(name);
        } else {
            std::string key(Encoder::item_room + name.size(), '\0');
            const char* end = Encoder().write(key.data(), Item::string(name));
            return key.substr(0, end != nullptr ? static_cast<std::size_t>(end - key.data()) : 0);
        }
    }

    static const void* prepare(const jsonplug_type* type) noexcept {
        static constexpr direct::Dialect dialect{encode_key, Encoder::forms};
        const direct::Plan* plan = direct::plan_for(*type, dialect);
        return plan != nullptr && Reader::takes(*plan) && Writer::takes(*plan) ? &plan->root()
                                                                               : nullptr;
    }

    static bool read(void* state, const void* root, const char* bytes, std::size_t size,
                     void* object, const jsonplug_direct_reading* reading) noexcept {
        Decoder& decoder = self(state).decoder_;
        Reader reader(self(state).arena_, *reading, decoder, std::string_view(bytes, size),
                      reading->max_depth);
        const auto end = reader.read_root(*static_cast<const direct::Node*>(root),
                                          decoder.start({bytes, size}), object);
        return end != nullptr && decoder.offset(end) == size;
    }

    static bool write(void* state, const void* root, const void* object,
                      const jsonplug_direct_writing* writing) noexcept {
        Plugin& plugin = self(state);
        Writer writer(plugin.arena_, plugin.scratch_, writing->max_depth, plugin.encoder_,
                      *reinterpret_cast<const jsonplug_format_writing*>(writing));
        char* const out = writer.sink().start();
        const bool is_written =
            out != nullptr && writer.sink().finish(writer.write_root(
                                  *static_cast<const direct::Node*>(root), out, object));
        plugin.scratch_.trim();
        return is_written;
    }

    Decoder decoder_;
    Encoder encoder_;
    staging::Arena arena_;
    Buffer scratch_;
};

} // namespace detail

/// The ABI's table for a class of the form that JSONPLUG_EXPORT_FORMAT describes.
template <class Format> constexpr jsonplug_plugin entry_of(const char* name) noexcept {
    jsonplug_plugin entry = sdk::detail::Boundary<detail::Plugin<Format>>::bare_entry(name);
    entry.extension = detail::Plugin<Format>::extension;
    return entry;
}

} // namespace jsonplug::sdk::format
