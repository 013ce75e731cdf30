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
        static constexpr jsonplug_direct functions{.read = read_direct};
        return functions;
    }

private:
    static bool read_direct(void* state, const direct::Node& plan, const char* text,
                            std::size_t size, void* object, direct::Call& call) {
        const auto read = [&](const Tape& tape) {
            return direct::PlanReader<TapeSource>(call, tape, call.max_depth)
                       .read_root(plan, tape.root(), object) != nullptr;
        };
        return direct::shielded(call, [&] {
            return static_cast<Plugin*>(state)->parser_.parse({text, size}, call.max_depth, read) ==
                   Outcome::done;
        });
    }

    TapeParser parser_;
};

} // namespace
} // namespace jsonplug::simdjson_plugin

JSONPLUG_EXPORT_PLUGIN("simdjson", jsonplug::simdjson_plugin::Plugin);
