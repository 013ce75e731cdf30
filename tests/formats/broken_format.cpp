// The example format, with the fault that BROKEN_FORMAT names. `jsonplug-sdk check` must find each.
#include <jsonplug/abi/fast.h>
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

/// Stands between the example's parser and core.
struct Tampering {
    static inline thread_local const jsonplug_more_events* cores = nullptr;
    static inline thread_local bool has_more = false;

    static jsonplug_flow item(void* context, const jsonplug_item* item) {
        has_more = item->kind == JSONPLUG_ITEM_FAULT && has_fault("ignores the rest") &&
                   std::string_view(item->text.data, item->text.size).starts_with("more");
        jsonplug_item passed = *item;
        passed.real = has_fault("rounds") ? static_cast<float>(item->real) : item->real;
        return has_more ? JSONPLUG_STOP : cores->item(context, &passed);
    }
};

jsonplug_status parse(void* state, const char* bytes, std::size_t size,
                      const jsonplug_reading* reading) {
    if (has_fault("reads past the end")) {
        static_cast<void>(*static_cast<const volatile char*>(bytes + size));
    }
    Tampering::cores = reading->more;
    Tampering::has_more = false;
    const jsonplug_more_events more{sizeof more, Tampering::item, reading->more->locate};
    jsonplug_reading tampered = *reading;
    tampered.more = &more;
    const jsonplug_status status = jsonplug_entry_simple.parse(state, bytes, size, &tampered);
    return Tampering::has_more ? JSONPLUG_OK : status;
}

jsonplug_status write_document(void* state, const jsonplug_writing* writing) {
    const jsonplug_status status = jsonplug_entry_simple.write(state, writing);
    if (has_fault("writes past the end")) {
        *writing->output->end = 'x';
    }
    return status;
}

/// It has a `direct` without any function.
const void* extension(const char* id, std::uint32_t revision) {
    static constexpr jsonplug_direct idle{};
    return std::string_view(id) == JSONPLUG_DIRECT_ID
               ? &idle
               : jsonplug_entry_simple.extension(id, revision);
}

} // namespace

JSONPLUG_DEFINE_ENTRY = {
    .abi_version = JSONPLUG_ABI_VERSION,
    .struct_size = sizeof(jsonplug_plugin),
    .name = "broken",
    .library_version = nullptr,
    .open = [](auto... arguments) { return jsonplug_entry_simple.open(arguments...); },
    .close = [](void* state) { jsonplug_entry_simple.close(state); },
    .parse = parse,
    .parse_stream = nullptr,
    .write = write_document,
    .extension = extension,
};
