#include "tape.hpp"
#include "tape_events.hpp"
#include "tape_reader.hpp"

#include <jsonplug/sdk/loaded_file.hpp>

#include <string>

namespace jsonplug::simdjson_plugin {
namespace {

class Plugin {
public:
    // The library cannot tell its version at run time, so the file that was loaded is named too.
    static std::string library_version() {
        const std::string file = sdk::loaded_file(&simdjson::get_active_implementation);
        return std::to_string(simdjson::SIMDJSON_VERSION_MAJOR) + '.' +
               std::to_string(simdjson::SIMDJSON_VERSION_MINOR) + '.' +
               std::to_string(simdjson::SIMDJSON_VERSION_REVISION) +
               (file.starts_with("libsimdjson") ? " (" + file + ')' : "");
    }

    Outcome parse(std::string_view text, const sdk::Reading& reading) {
        return parser_.parse(text, reading.max_depth(), [&](const Tape& tape) {
            return TapeEvents(tape, reading).send(reading.max_depth());
        });
    }

    static const jsonplug_direct& direct() {
        static constexpr jsonplug_direct functions{prepare, read_direct, nullptr};
        return functions;
    }

private:
    static const void* prepare(const jsonplug_type* type) noexcept {
        const sdk::direct::Plan* plan = sdk::direct::plan_for(*type);
        using sdk::direct::Op;
        return plan != nullptr && !plan->uses(Op::handed_back) && !plan->uses(Op::special_record)
                   ? &plan->root()
                   : nullptr;
    }

    static bool read_direct(void* state, const void* plan, const char* text, std::size_t size,
                            void* object, const jsonplug_direct_reading* reading) noexcept {
        Plugin& self = *static_cast<Plugin*>(state);
        const auto read = [&](const Tape& tape) {
            return TapeReader(tape, self.arena_, *reading)
                .read_document(*static_cast<const sdk::direct::Node*>(plan), object);
        };
        try {
            return self.parser_.parse({text, size}, reading->max_depth, read) == Outcome::done;
        } catch (...) {
            // Events will meet the same lack of memory, and can report it.
            return false;
        }
    }

    TapeParser parser_;
    staging::Arena arena_;
};

} // namespace
} // namespace jsonplug::simdjson_plugin

JSONPLUG_EXPORT_PLUGIN("simdjson", jsonplug::simdjson_plugin::Plugin);
