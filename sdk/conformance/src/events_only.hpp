#pragma once

#include "tight_output.hpp"

#include <jsonplug/abi/plugin.h>
#include <jsonplug/abi/text_format.h>
#include <jsonplug/sdk/output.h>

#include <string_view>

namespace jsonplug::conformance {

/// The plugin under test, as core is shown it a second time: without its `direct`, and with as
/// little room to write in as the ABI allows.
struct EventsOnly {
    static inline jsonplug_plugin entry{};
    static inline const jsonplug_plugin* real = nullptr;
    static inline std::size_t memory = SIZE_MAX;
    static inline bool left_output = false;

    struct Writing : jsonplug_writing {
        const jsonplug_writing* cores;
    };

    static jsonplug_status write(void* state, const jsonplug_writing* writing) noexcept {
        TightOutput output(memory);
        Writing tight{*writing, writing};
        tight.output = &output;
        tight.emit_all = [](const jsonplug_writing* self, const jsonplug_sink* sink,
                            const jsonplug_more_events* more) {
            const jsonplug_writing* cores = static_cast<const Writing*>(self)->cores;
            return cores->emit_all(cores, sink, more);
        };
        tight.emit = [](const jsonplug_writing* self, const jsonplug_sink* sink) {
            return self->emit_all(self, sink, nullptr);
        };
        const jsonplug_status status = real->write(state, &tight);
        left_output = left_output || output.was_left();
        const std::string bytes = output.text();
        return jsonplug_append(writing->output, bytes.data(), bytes.size()) ? status
                                                                            : JSONPLUG_REJECTED;
    }

    static const jsonplug_plugin& of(const jsonplug_plugin& plugin) {
        real = &plugin;
        entry = plugin;
        entry.write = write;
        entry.name = "events only";
        entry.extension = [](const char* id, std::uint32_t revision) -> const void* {
            const std::string_view wanted = id;
            return wanted == JSONPLUG_FORMAT_ID || wanted == JSONPLUG_TEXT_FORMAT_ID
                       ? real->extension(id, revision)
                       : nullptr;
        };
        return entry;
    }
};

} // namespace jsonplug::conformance
