#pragma once

#include "events.hpp"
#include "platform.hpp"

#include <jsonplug/abi/plugin.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace jsonplug::conformance {

/// How a document reaches the plugin.
struct Route {
    /// The size of each piece for `parse_stream`; 0 for `parse`.
    std::size_t piece_size = 0;
    GuardedInput::Side side = GuardedInput::Side::end;
};

struct ReadResult {
    jsonplug_status status = JSONPLUG_FAILED;
    std::string message;
    Recording recording;
};

/// What happens to a writer, apart from its document.
struct WriteTrouble {
    /// The number of events after which the sender gives up.
    std::size_t events = SIZE_MAX;
    /// The size past which the output cannot grow.
    std::size_t memory = SIZE_MAX;
    std::function<void()> on_event{};
};

struct WriteResult {
    jsonplug_status status = JSONPLUG_FAILED;
    std::string message;
    std::string text;
    bool left_buffer = false;
};

/// One open state of the plugin under test, called straight through the ABI.
class Subject {
public:
    /// Throws if the plugin cannot be opened.
    Subject(const jsonplug_plugin& plugin, std::map<std::string, std::string> options);
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject();

    /// A further state of the same plugin.
    Subject another() const { return {plugin_, options_}; }

    bool has_writer() const noexcept { return plugin_.write != nullptr; }
    /// A route for each way in which the plugin takes input. The first is the one core prefers.
    std::vector<Route> routes() const;

    ReadResult read(std::string_view text, const Route& route, const Behaviour& behaviour);
    WriteResult write(const Events& events, const WriteTrouble& trouble = {});

private:
    jsonplug_status parse(std::string_view text, const Route& route,
                          const jsonplug_reading& reading);

    const jsonplug_plugin& plugin_;
    std::map<std::string, std::string> options_;
    GuardedInput input_;
    void* state_ = nullptr;
};

} // namespace jsonplug::conformance
