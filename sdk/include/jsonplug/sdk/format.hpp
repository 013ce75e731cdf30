#pragma once

#include <jsonplug/sdk/direct/reader.hpp>
#include <jsonplug/sdk/direct/writer.hpp>
#include <jsonplug/sdk/format/events.hpp>
#include <jsonplug/sdk/plugin.hpp>

/// Exports a decoder and an encoder as the format `name`. Use it once, outside any namespace.
///
///     struct Mine {
///         using Decoder = MyDecoder;   // see format/codec.hpp
///         using Encoder = MyEncoder;
///         static constexpr std::array media_types{"application/x-mine"};
///         static constexpr std::array extensions{"mine"};
///         static std::string library_version();
///         // Optional, if documents can follow one another: as jsonplug_format.find_end.
///         static jsonplug_ending find_end(std::string_view bytes, jsonplug_search&) noexcept;
///     };
///     JSONPLUG_EXPORT_FORMAT("mine", Mine);
///
/// A decoder and an encoder serve one call at a time. What they throw is reported as the plugin's
/// own fault.
#define JSONPLUG_EXPORT_FORMAT(name, ...)                                                          \
    JSONPLUG_EXPORT_PLUGIN(name, ::jsonplug::sdk::format::detail::Plugin<__VA_ARGS__>)

namespace jsonplug::sdk::format::detail {

template <class Format>
jsonplug_ending find_end(const char* bytes, std::size_t size, bool /*is_last*/,
                         jsonplug_search* search) {
    return Format::find_end({bytes, size}, *search);
}

template <class Format> constexpr decltype(jsonplug_format::find_end) end_finder_of() {
    if constexpr (requires { &Format::find_end; }) {
        return &find_end<Format>;
    } else {
        return nullptr;
    }
}

/// A format as the class of a plugin.
template <class Format> class Plugin {
    static constexpr auto media_types = sdk::detail::with_null(Format::media_types);
    static constexpr auto extensions = sdk::detail::with_null(Format::extensions);

public:
    static constexpr jsonplug_format format_table{sizeof(jsonplug_format), Format::Encoder::forms,
                                                  media_types.data(), extensions.data(),
                                                  end_finder_of<Format>()};

    static std::string library_version() { return Format::library_version(); }

    Outcome parse(std::string_view input, const Reading& reading) {
        return done_if(EventSender(decoder_, reading).send_document(input));
    }

    Outcome write(const Writing& writing) {
        EventReceiver<Format> receiver(encoder_, writing.output());
        const bool is_written = receiver.start() && writing.send(receiver) && receiver.finish();
        if (encoder_.refusal_kind != 0) {
            writing.refuse(encoder_.refusal_kind, encoder_.refusal_reason);
        }
        return done_if(is_written);
    }

    static const jsonplug_direct& direct() {
        static constexpr jsonplug_direct functions{
            .read = read_by_plan, .write = write_by_plan, .explain = explain};
        return functions;
    }

private:
    static Plugin& self(void* state) noexcept { return *static_cast<Plugin*>(state); }

    static bool read_by_plan(void* state, const codec::Node& plan, const char* bytes,
                             std::size_t size, void* object, codec::Call& call) {
        auto& decoder = self(state).decoder_;
        codec::PlanReader<TokenSource<Format>> reader(call, decoder, std::string_view(bytes, size),
                                                      call.max_depth);
        return codec::shielded(call, [&] {
            const auto end = reader.read_root(plan, decoder.start({bytes, size}), object);
            return end != nullptr && decoder.offset(end) == size;
        });
    }

    JSONPLUG_COLD static bool explain(void* state, const codec::Node& plan, const char* bytes,
                                      std::size_t size, void* object, codec::Call& call) {
        auto& decoder = self(state).decoder_;
        codec::PlanExplainer<TokenSource<Format>> reader(
            call, decoder, std::string_view(bytes, size), call.max_depth);
        return codec::shielded(call, [&] {
            const auto end = reader.read_root(&plan, decoder.start({bytes, size}), object);
            return end != nullptr &&
                   (decoder.offset(end) == size || call.fail({.flaw = codec::Flaw::bad_document_end,
                                                              .offset = decoder.offset(end)}));
        });
    }

    static bool write_by_plan(void* state, const codec::Node& plan, const void* object,
                              codec::Call& call) {
        auto& encoder = self(state).encoder_;
        codec::PlanWriter<TokenSink<Format>> writer(call, encoder, *call.output);
        const bool is_written = codec::shielded(call, [&] {
            char* const out = writer.sink().start();
            return out != nullptr && writer.sink().finish(writer.write_root(plan, out, object));
        });
        if (!is_written && encoder.refusal_kind != 0) {
            call.fail({codec::Flaw::refused, nullptr, Item::string(encoder.refusal_reason),
                       encoder.refusal_kind});
        }
        return is_written;
    }

    typename Format::Decoder decoder_;
    typename Format::Encoder encoder_;
};

} // namespace jsonplug::sdk::format::detail
