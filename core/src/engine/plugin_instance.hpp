#pragma once

#include "engine/final_attempt.hpp"
#include "engine/thread_cache.hpp"
#include "types/type_details.hpp"

#include <jsonplug/abi/direct.h>
#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/options.hpp>

#include <map>
#include <stdexcept>
#include <string>

namespace jsonplug::detail {

/// A type's plan for one `direct` table. Links are only added, so finding one needs no lock.
struct PlanLink {
    const jsonplug_direct* direct;
    /// Null where the plugin leaves the type to events.
    const void* plan;
    bool runs_application_code;
    bool chooses_by_shape;
    const PlanLink* next;
};

inline bool may_go_directly(const PlanLink& link) noexcept {
    return link.plan != nullptr && !(link.runs_application_code && FinalAttempt::is_running());
}

/// The table of a plugin that reads or writes by plan, or null.
const jsonplug_direct* direct_of(const jsonplug_plugin& plugin);

inline std::uint32_t direct_flags(const ReadOptions& options) noexcept {
    return (options.refuse_unknown_keys ? JSONPLUG_REFUSE_UNKNOWN_KEYS : 0) |
           (options.refuse_repeated_keys ? JSONPLUG_REFUSE_REPEATED_KEYS : 0);
}

/// A call's message. Only its first byte is cleared, since it is rarely used.
struct PluginMessage : jsonplug_message {
    PluginMessage() noexcept { text[0] = '\0'; }

    /// Throws std::runtime_error.
    [[noreturn]] void raise(jsonplug_status status);
};

/// A loaded plugin with its options: the states that it opened, and its plans.
class PluginInstance {
    /// It may outlive the instance, but not the plugin, which is never unloaded.
    struct State {
        explicit State(const PluginInstance& instance);
        State(const State&) = delete;
        State& operator=(const State&) = delete;
        ~State();

        void (*close)(void* state);
        void* handle = nullptr;
    };

public:
    /// A state of the plugin, for one call. Throws std::runtime_error if none can be opened.
    struct StateLease : Lease<State> {
        [[gnu::always_inline]] explicit StateLease(const PluginInstance& instance)
            : Lease(instance.id_, instance) {}

        /// Throws std::runtime_error for a failure, after which the state is not used again.
        Outcome outcome(jsonplug_status status, PluginMessage& message);
    };

    /// Throws if the plugin refuses the options.
    PluginInstance(const jsonplug_plugin& plugin, std::map<std::string, std::string> options);
    PluginInstance(const PluginInstance&) = delete;
    PluginInstance& operator=(const PluginInstance&) = delete;
    ~PluginInstance();

    const jsonplug_plugin& table() const noexcept { return *plugin_; }
    bool reads_directly() const noexcept { return direct_ != nullptr && direct_->read != nullptr; }
    bool writes_pretty() const noexcept { return pretty_ != nullptr; }
    bool writes_directly() const noexcept {
        return direct_ != nullptr && direct_->write != nullptr;
    }

    /// The plan is null also where the plugin has no `direct`.
    const PlanLink& plan_for(const jsonplug_type& type) const {
        const PlanLink* link = find_plan(type);
        return link != nullptr ? *link : prepare(type);
    }

    [[gnu::always_inline]] bool read_directly(const PlanLink& link, std::string_view bytes,
                                              void* object,
                                              const jsonplug_direct_reading& reading) const {
        const bool is_done = with_state([&](StateLease& state) {
            state.used_for(bytes.size());
            return direct_->read(state->handle, link.plan, bytes.data(), bytes.size(), object,
                                 &reading);
        });
        if (link.chooses_by_shape) [[unlikely]] {
            rethrow_unless_refusal();
        }
        return is_done;
    }

    bool write_directly(const void* plan, const void* object,
                        const jsonplug_direct_writing& writing) const {
        return with_state([&](const StateLease& state) {
            return direct_->write(state->handle, plan, object, &writing);
        });
    }

    bool write_pretty(const void* plan, const void* object, const jsonplug_direct_writing& writing,
                      std::uint32_t indent) const {
        return with_state([&](const StateLease& state) {
            return pretty_->write(state->handle, plan, object, &writing, indent);
        });
    }

private:
    /// False if the plugin cannot open a state. Events then meet that fault, and report it.
    template <class Call> [[gnu::always_inline]] bool with_state(Call call) const {
        try {
            StateLease state(*this);
            return call(state);
        } catch (const std::runtime_error&) {
            return false;
        }
    }

    const PlanLink* find_plan(const jsonplug_type& type) const noexcept {
        const PlanLink* link = info_of(type).plans.load(std::memory_order_acquire);
        while (link != nullptr && link->direct != direct_) {
            link = link->next;
        }
        return link;
    }

    [[gnu::cold]] const PlanLink& prepare(const jsonplug_type& type) const;

    const jsonplug_plugin* plugin_;
    const jsonplug_direct* direct_;
    const jsonplug_direct_pretty* pretty_;
    std::map<std::string, std::string> options_;
    std::uint64_t id_;
};

} // namespace jsonplug::detail
