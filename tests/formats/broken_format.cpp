// The example format, with the fault that BROKEN_FORMAT names. `jsonplug-sdk check` must find each.
#include <jsonplug/abi/format.h>
#include <jsonplug/sdk/entry.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

extern "C" const jsonplug_plugin jsonplug_entry_simple;

namespace {

bool has_fault(std::string_view name) {
    const char* fault = std::getenv("BROKEN_FORMAT");
    return fault != nullptr && name == fault;
}

const jsonplug_format& sound() {
    return *static_cast<const jsonplug_format*>(
        jsonplug_entry_simple.extension(JSONPLUG_FORMAT_ID, JSONPLUG_FORMAT_REVISION));
}

struct Rounding : jsonplug_decoding {
    const jsonplug_decoding* cores;
};

jsonplug_status decode(void* state, const char* bytes, std::size_t size,
                       const jsonplug_decoding* decoding) {
    if (has_fault("reads past the end")) {
        static_cast<void>(*static_cast<const volatile char*>(bytes + size));
    }
    Rounding rounding{*decoding, decoding};
    rounding.take = [](const jsonplug_decoding* self, const jsonplug_item* item, std::size_t at) {
        jsonplug_item rounded = *item;
        rounded.real = static_cast<float>(item->real);
        const jsonplug_decoding* cores = static_cast<const Rounding*>(self)->cores;
        return cores->take(cores, &rounded, at);
    };
    const jsonplug_status status =
        sound().decode(state, bytes, size, has_fault("rounds") ? &rounding : decoding);
    const bool more_follows = status == JSONPLUG_REJECTED &&
                              std::string_view(decoding->refusal->message.text).starts_with("more");
    return more_follows && has_fault("ignores the rest") ? JSONPLUG_OK : status;
}

jsonplug_status encode(void* state, const jsonplug_encoding* encoding) {
    const jsonplug_status status = sound().encode(state, encoding);
    if (has_fault("writes past the end")) {
        *encoding->output->end = 'x';
    }
    return status;
}

const void* extension(const char* id, std::uint32_t /*revision*/) {
    static const jsonplug_format table{sound().media_types, sound().extensions, 0, decode, encode};
    return std::string_view(id) == JSONPLUG_FORMAT_ID ? &table : nullptr;
}

} // namespace

JSONPLUG_DEFINE_ENTRY = {
    .abi_version = JSONPLUG_ABI_VERSION,
    .struct_size = sizeof(jsonplug_plugin),
    .name = "broken",
    .library_version = nullptr,
    .open = [](auto... arguments) { return jsonplug_entry_simple.open(arguments...); },
    .close = [](void* state) { jsonplug_entry_simple.close(state); },
    .parse = nullptr,
    .parse_stream = nullptr,
    .write = nullptr,
    .extension = extension,
};
