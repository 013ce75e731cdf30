#pragma once

#include "engine/direct_calls.hpp"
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

    // The engine inlines these two, since for a short document each instruction counts.
    Attempt try_read(const Source& source, const ReadJob& job) const override {
        const PlanLink* link = plugin_.reads_directly() ? &plugin_.plan_for(*job.type) : nullptr;
        if (link == nullptr || !may_go_directly(*link)) [[unlikely]] {
            return EventBackend::try_read(source, job);
        }
        const DirectReading reading(job);
        if (!plugin_.read_directly(*link, source.bytes, job.object, reading)) [[unlikely]] {
            return read_after_direct(*link, source, job);
        }
        return {Attempt::End::done, reading.bytes_handed_back};
    }

    Attempt try_write(const WriteJob& job, std::string& out) const override {
        const PlanLink* link = job.options.is_plain() && plugin_.writes_directly()
                                   ? &plugin_.plan_for(*job.type)
                                   : nullptr;
        if (link == nullptr || !may_go_directly(*link)) [[unlikely]] {
            return write_otherwise(job, out);
        }
        {
            StringOutput output(out);
            const DirectWriting writing(job, output);
            if (plugin_.write_directly(link->plan, job.object, writing)) [[likely]] {
                return {Attempt::End::done, writing.bytes_handed_back};
            }
        }
        return write_after_direct(*link, job, out);
    }

private:
    Attempt write_otherwise(const WriteJob& job, std::string& out) const;
    Attempt read_after_direct(const PlanLink& link, const Source& source, const ReadJob& job) const;
    Attempt write_after_direct(const PlanLink& link, const WriteJob& job, std::string& out) const;

    Outcome parse(const Source& source, EventSink& sink, std::uint32_t max_depth) const override;
    Outcome write_events(EventSource& document, std::string& out,
                         std::uint32_t max_depth) const override;

    PluginInstance plugin_;
};

} // namespace jsonplug::detail
