#include "engine/plugin_backend.hpp"

#include "engine/final_attempt.hpp"
#include "engine/stream_adapter.hpp"
#include "engine/text_reading.hpp"
#include "engine/workspace.hpp"
#include "json/text_writer.hpp"

namespace jsonplug::detail {
namespace {

struct DirectReading : jsonplug_direct_reading {
    const ReadJob* job;
    mutable std::size_t bytes_handed_back = 0;

    static bool take_back(const jsonplug_direct_reading* reading, const jsonplug_type* type,
                          void* object, const char* text, std::size_t size,
                          std::uint32_t depth) noexcept {
        const auto& self = *static_cast<const DirectReading*>(reading);
        self.bytes_handed_back += size;
        return depth <= self.max_depth && guarded([&] {
                   return fits_by_reference(
                       {text, size}, {type, object, self.max_depth - depth, self.job->options});
               });
    }
};

struct DirectWriting : jsonplug_direct_writing {
    const StringOutput* text;
    const WriteOptions* options;
    mutable std::size_t bytes_handed_back = 0;

    static bool take_back(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                          const void* object, std::uint32_t depth) noexcept {
        const auto& self = *static_cast<const DirectWriting*>(writing);
        return depth <= self.max_depth && guarded([&] {
                   WorkspaceLease workspace;
                   const std::size_t before = self.text->size();
                   TextWriter writer(*self.output, *self.options, depth);
                   const bool complete =
                       walk(*type, object, writer, self.max_depth - depth, workspace->walker)
                           .complete;
                   self.bytes_handed_back += self.text->size() - before;
                   workspace.used_for(self.text->size() - before);
                   return complete;
               });
    }
};

struct EventWriting : jsonplug_writing {
    EventSource* document;

    static bool emit_document(const jsonplug_writing* self, const jsonplug_sink* sink) noexcept {
        return static_cast<const EventWriting*>(self)->document->emit(EventSink(*sink));
    }
};

Attempt write_directly(const PluginInstance& plugin, const void* plan, const WriteJob& job,
                       std::string& out) {
    StringOutput output(out);
    const DirectWriting writing{
        {job.max_depth, &output, &DirectWriting::take_back}, &output, &job.options};
    const bool done = plugin.write_directly(plan, job.object, writing);
    const std::size_t handed_back = writing.bytes_handed_back;
    return {done ? Attempt::End::done : Attempt::End::gave_up, handed_back};
}

/// Pretty text is the same from every backend, so whatever core writes of it is not taken over.
[[gnu::noinline]] Attempt write_pretty(const PluginInstance& plugin, const WriteJob& job,
                                       std::string& out) {
    const WriteOptions& options = job.options;
    if (options.sort_keys || options.ascii || !may_go_directly(plugin.plan_for(*job.type))) {
        return {Attempt::End::not_made};
    }
    StringOutput output(out);
    const DirectWriting writing{
        {job.max_depth, &output, &DirectWriting::take_back}, &output, &options};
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

Attempt PluginBackend::try_read(const Source& source, const ReadJob& job) const {
    if (plugin_.reads_directly()) [[likely]] {
        if (const PlanLink& link = plugin_.plan_for(*job.type); may_go_directly(link)) [[likely]] {
            const DirectReading reading{
                {job.max_depth, direct_flags(job.options), &DirectReading::take_back}, &job};
            return plugin_.read_directly(link, source.bytes, job.object, reading)
                       ? Attempt{Attempt::End::done, reading.bytes_handed_back}
                       : read_after_direct(link, source, job);
        }
    }
    return EventBackend::try_read(source, job);
}

// Events are faster than the reference parser, but would run a converter a third time.
[[gnu::noinline]] Attempt PluginBackend::read_after_direct(const PlanLink& link,
                                                           const Source& source,
                                                           const ReadJob& job) const {
    rethrow_unless_refusal();
    return link.runs_application_code
               ? Attempt{Attempt::End::gave_up}
               : after_giving_up(EventBackend::try_read(source, job), source.original.size());
}

Attempt PluginBackend::try_write(const WriteJob& job, std::string& out) const {
    if (plugin_.writes_directly() && job.options.is_plain()) [[likely]] {
        if (const PlanLink& link = plugin_.plan_for(*job.type); may_go_directly(link)) [[likely]] {
            const Attempt direct = write_directly(plugin_, link.plan, job, out);
            return direct.end == Attempt::End::done ? direct : write_after_direct(link, job, out);
        }
    }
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
