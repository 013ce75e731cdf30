// Built twice. Each copy gives as its version the first name that its "library" was told.
#include <jsonplug/sdk/entry.h>

// Libraries often mark their inline functions for export like this.
__attribute__((visibility("default"))) inline const char* remember_first(const char* name) {
    static const char* const first = name;
    return first;
}

static constexpr jsonplug_plugin make_entry() {
    jsonplug_plugin entry{};
    entry.abi_version = JSONPLUG_ABI_VERSION;
    entry.struct_size = sizeof(jsonplug_plugin);
    entry.name = TWIN_NAME;
    entry.library_version = [] { return remember_first(TWIN_NAME); };
    entry.parse = [](void*, const char*, size_t, const jsonplug_reading*) -> jsonplug_status {
        return JSONPLUG_DECLINED;
    };
    return entry;
}

JSONPLUG_DEFINE_ENTRY = make_entry();
