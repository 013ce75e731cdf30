// Declines every document. Its version is the number of its open states, and the option `fault`
// makes it crash.
#include <jsonplug/sdk/entry.h>

#include <atomic>
#include <cstdlib>
#include <string>

extern "C" int probe_helper();

namespace {

std::atomic<int> open_states = 0;

const char* library_version() {
    static std::string text;
    text = std::to_string(open_states);
    return text.c_str();
}

jsonplug_status open_state(const jsonplug_option* options, std::size_t count, void** state,
                           jsonplug_message* /*message*/) {
    *state = new std::string(count > 0 ? options[0].value : "");
    open_states += probe_helper();
    return JSONPLUG_OK;
}

void close_state(void* state) {
    delete static_cast<std::string*>(state);
    --open_states;
}

jsonplug_status parse(void* state, const char* text, std::size_t size,
                      const jsonplug_reading* /*reading*/) {
    const std::string& fault = *static_cast<std::string*>(state);
    if (fault == "abort") {
        std::abort();
    }
    if (!fault.empty()) {
        const volatile char* const place = fault == "overrun" ? text + size : nullptr;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): that is the fault.
        [[maybe_unused]] const char byte = *place;
    }
    return JSONPLUG_DECLINED;
}

} // namespace

JSONPLUG_DEFINE_ENTRY = {JSONPLUG_ABI_VERSION,
                         sizeof(jsonplug_plugin),
                         "probe",
                         library_version,
                         open_state,
                         close_state,
                         parse,
                         nullptr,
                         nullptr,
                         nullptr};
