#include "engine/plugin_backend.hpp"

#include "engine/final_attempt.hpp"
#include "engine/stream_adapter.hpp"

namespace jsonplug::detail {
namespace {

struct EventWriting : jsonplug_writing {
    EventSource* document;

    static bool emit_document(const jsonplug_writing* self, const jsonplug_sink* sink) noexcept {
        return static_cast<const EventWriting*>(self)->document->emit(EventSink(*sink));
    }
};

/// Pretty text is the same from every backend, so whatever core writes of it is not taken over.
[[gnu::noinline]] Attempt write_pretty(const PluginInstance& plugin, const WriteJob& job,
                                       std::string& out) {
    const WriteOptions& options = job.options;
    if (options.sort_keys || options.ascii || !may_go_directly(plugin.plan_for(*job.type))) {
        return {Attempt::End::not_made};
    }
    StringOutput output(out);
    const DirectWriting writing(job, output);
    if (plugin.write_pretty(plugin.plan_for(*job.type).plan, job.object, writing,
                            static_cast<std::uint32_t>(options.indent.value_or(2)))) {
        return {Attempt::End::done};
    }
    rethrow_unless_refusal();
    return {Attempt::End::gave_up};
}

/// A document that `direct` gave up has left the fastest path, whoever finishes it.
Attempt after_giving_up(Attempt events, std::size_t size) noexcept {
    return {events.end == Attempt::End::not_made ? Attempt::End::gave_up : events.end, size};
}

} // namespace

// Events are faster than the reference parser, but would run a converter a third time.
[[gnu::noinline]] Attempt PluginBackend::read_after_direct(const PlanLink& link,
                                                           const Source& source,
                                                           const ReadJob& job) const {
    rethrow_unless_refusal();
    return link.runs_application_code
               ? Attempt{Attempt::End::gave_up}
               : after_giving_up(EventBackend::try_read(source, job), source.original.size());
}

[[gnu::noinline]] Attempt PluginBackend::write_otherwise(const WriteJob& job,
                                                         std::string& out) const {
    if (plugin_.writes_pretty() && job.options.breaks_lines()) {
        return write_pretty(plugin_, job, out);
    }
    return plugin_.table().write != nullptr ? EventBackend::try_write(job, out)
                                            : Attempt{Attempt::End::not_made};
}

[[gnu::noinline]] Attempt PluginBackend::write_after_direct(const PlanLink& link,
                                                            const WriteJob& job,
                                                            std::string& out) const {
    rethrow_unless_refusal();
    if (link.runs_application_code || plugin_.table().write == nullptr) {
        return {Attempt::End::gave_up};
    }
    const Attempt events = EventBackend::try_write(job, out);
    return after_giving_up(events, out.size());
}

Outcome PluginBackend::parse(const Source& source, EventSink& sink, std::uint32_t max_depth) const {
    std::string_view text = source.bytes;
    PluginInstance::StateLease state(plugin_);
    state.used_for(text.size());
    PluginMessage message;
    const jsonplug_reading reading{sizeof reading, max_depth, sink.abi(), &message};
    const jsonplug_plugin& table = plugin_.table();
    if (table.parse != nullptr) {
        return state.outcome(table.parse(state->handle, text.data(), text.size(), &reading),
                             message);
    }
    const jsonplug_stream stream = stream_over(text);
    return state.outcome(table.parse_stream(state->handle, &stream, &reading), message);
}

Outcome PluginBackend::write_events(EventSource& document, std::string& out,
                                    std::uint32_t max_depth) const {
    PluginInstance::StateLease state(plugin_);
    PluginMessage message;
    StringOutput output(out);
    const EventWriting writing{
        {sizeof(jsonplug_writing), max_depth, &EventWriting::emit_document, &output, &message},
        &document};
    const jsonplug_status status = plugin_.table().write(state->handle, &writing);
    state.used_for(output.size());
    rethrow_held_exception();
    return state.outcome(status, message);
}

} // namespace jsonplug::detail
