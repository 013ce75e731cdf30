#pragma once

#include "engine/thread_cache.hpp"
#include "types/type_details.hpp"

#include <jsonplug/abi/direct.h>
#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/serializer.hpp>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace jsonplug::detail {

/// A type's plan for one `direct` table. Links are only added, so finding one needs no lock.
struct PlanLink {
    const jsonplug_direct* direct;
    const void* plan;
    const PlanLink* next;
};

const jsonplug_direct* direct_of(const jsonplug_plugin& plugin);

/// A loaded plugin with its options. It leases a state for each call, and turns JSONPLUG_FAILED
/// into std::runtime_error.
class PluginBackend {
public:
    /// Throws if the plugin refuses the options.
    PluginBackend(const jsonplug_plugin& plugin, std::map<std::string, std::string> options);
    PluginBackend(const PluginBackend&) = delete;
    PluginBackend& operator=(const PluginBackend&) = delete;
    ~PluginBackend();

    Outcome parse(std::string_view text, const EventSink& sink, std::uint32_t max_depth) const;
    bool writes_events() const noexcept { return plugin_->write != nullptr; }
    Outcome write(EventSource& document, std::string& out, std::uint32_t max_depth) const;

    bool reads_directly() const noexcept { return direct_ != nullptr; }
    bool writes_directly() const noexcept {
        return direct_ != nullptr && direct_->write != nullptr;
    }

    /// Null where the plugin leaves the type to events.
    const void* plan_for(const jsonplug_type& type) const {
        for (const PlanLink* link = info_of(type).plans.load(std::memory_order_acquire);
             link != nullptr; link = link->next) {
            if (link->direct == direct_) {
                return link->plan;
            }
        }
        return prepare(type);
    }

    [[gnu::always_inline]] bool read_directly(const void* plan, std::string_view text, void* object,
                                              const jsonplug_direct_reading& reading) const {
        return with_state([&](Lease<State>& state) {
            state.used_for(text.size());
            return direct_->read(state->handle, plan, text.data(), text.size(), object, &reading);
        });
    }

    bool write_directly(const void* plan, const void* object,
                        const jsonplug_direct_writing& writing) const {
        return with_state([&](const Lease<State>& state) {
            return direct_->write(state->handle, plan, object, &writing);
        });
    }

private:
    /// It may outlive the backend, but not the plugin, which is never unloaded.
    struct State {
        explicit State(const PluginBackend& backend);
        State(const State&) = delete;
        State& operator=(const State&) = delete;
        ~State();

        void (*close)(void* state);
        void* handle = nullptr;
    };

    /// False if the plugin cannot open a state. Events then meet that fault, and report it.
    template <class Call> [[gnu::always_inline]] bool with_state(Call call) const {
        try {
            Lease<State> state(id_, *this);
            return call(state);
        } catch (const std::runtime_error&) {
            return false;
        }
    }

    [[gnu::cold]] const void* prepare(const jsonplug_type& type) const;

    const jsonplug_plugin* plugin_;
    const jsonplug_direct* direct_;
    std::map<std::string, std::string> options_;
    std::uint64_t id_;
};

} // namespace jsonplug::detail
