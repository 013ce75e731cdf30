#include "tape.hpp"
#include "tape_events.hpp"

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

private:
    TapeParser parser_;
};

} // namespace
} // namespace jsonplug::simdjson_plugin

JSONPLUG_EXPORT_PLUGIN("simdjson", jsonplug::simdjson_plugin::Plugin);
