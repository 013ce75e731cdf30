#include "tape.hpp"
#include "tape_events.hpp"
#include "tape_source.hpp"

#include <jsonplug/sdk/direct/reader.hpp>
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
    using Reader = direct::PlanReader<TapeSource>;

    static const void* prepare(const jsonplug_type* type) noexcept {
        const direct::Plan* plan = direct::plan_for(*type, direct::json_dialect);
        return plan != nullptr && Reader::takes(*plan) ? &plan->root() : nullptr;
    }

    static bool read_direct(void* state, const void* plan, const char* text, std::size_t size,
                            void* object, const jsonplug_direct_reading* reading) noexcept {
        Plugin& self = *static_cast<Plugin*>(state);
        const auto read = [&](const Tape& tape) {
            return Reader(self.arena_, *reading, tape, *reading, self.scratch_)
                       .read_root(*static_cast<const direct::Node*>(plan), tape.root(), object) !=
                   nullptr;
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
    direct::ScratchTape scratch_;
};

} // namespace
} // namespace jsonplug::simdjson_plugin

JSONPLUG_EXPORT_PLUGIN("simdjson", jsonplug::simdjson_plugin::Plugin);
