#pragma once

#include "engine/event_backend.hpp"
#include "engine/plugin_instance.hpp"

namespace jsonplug::detail {

/// A JSON plugin. Its first attempt is `direct` where it has a plan for the type, and then events.
class PluginBackend final : public EventBackend {
public:
    /// Throws if the plugin refuses the options.
    PluginBackend(std::string name, const jsonplug_plugin& plugin,
                  std::map<std::string, std::string> options)
        : EventBackend(std::move(name)), plugin_(plugin, std::move(options)) {}

    bool can_write() const noexcept override {
        return plugin_.table().write != nullptr || plugin_.writes_directly();
    }
    Attempt try_read(const Source& source, const ReadJob& job) const override;
    Attempt try_write(const WriteJob& job, std::string& out) const override;

private:
    Attempt read_after_direct(const PlanLink& link, const Source& source, const ReadJob& job) const;
    Attempt write_after_direct(const PlanLink& link, const WriteJob& job, std::string& out) const;

    Outcome parse(const Source& source, EventSink& sink, std::uint32_t max_depth) const override;
    Outcome write_events(EventSource& document, std::string& out,
                         std::uint32_t max_depth) const override;

    PluginInstance plugin_;
};

} // namespace jsonplug::detail
