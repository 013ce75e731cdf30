#include "engine/engine.hpp"
#include "io/text_source.hpp"
#include "text/utf8.hpp"
#include "json/reference_parser.hpp"
#include "json/relaxed.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/detail/guarded.hpp>

namespace jsonplug {
namespace detail {
namespace {

/// Reads with the reference parser: the value, or the one true fault.
std::optional<Fault> bind_by_reference(Workspace& workspace, std::string_view text,
                                       const ReadJob& job, std::uint32_t max_depth) {
    Binder& binder = workspace.binder;
    binder.start(*job.type, job.object, text, max_depth, job.options);
    const EventSink sink(binder.sink());
    ReferenceParser parser(text, max_depth, workspace.unescaped);
    auto end = ReferenceParser::End::stopped;
    const bool ran = guarded([&] { end = parser.parse(sink); });
    binder.finish();
    if (!ran) {
        rethrow_held_exception();
    }
    if (end == ReferenceParser::End::stopped) {
        binder.fault().offset = parser.token_offset();
        return std::move(binder.fault());
    }
    return end == ReferenceParser::End::invalid ? std::optional(std::move(parser.fault()))
                                                : std::nullopt;
}

struct DirectReading : jsonplug_direct_reading {
    const ReadJob* job;
    mutable std::size_t bytes_handed_back = 0;

    static bool take_back(const jsonplug_direct_reading* reading, const jsonplug_type* type,
                          void* object, const char* text, std::size_t size,
                          std::uint32_t depth) noexcept {
        const auto& self = *static_cast<const DirectReading*>(reading);
        self.bytes_handed_back += size;
        return depth <= self.max_depth && guarded([&] {
                   WorkspaceLease workspace;
                   workspace.used_for(size);
                   return !bind_by_reference(*workspace, {text, size},
                                             {type, object, self.job->options, self.job->kind},
                                             self.max_depth - depth);
               });
    }
};

} // namespace

[[gnu::always_inline]] inline Result<void> Engine::read(const Input& input,
                                                        const jsonplug_type& type, void* object,
                                                        ReadOptions call_options) const {
    const ReadJob job{&type, object, call_options | options, input.kind()};
    // For a short document each instruction here counts. A stream has no text.
    const std::string_view text = input.text();
    if (text.size() - 1 < limits.max_bytes && text[0] != byte_order_mark[0] && !shadow &&
        !job.options.allow_comments && !job.options.allow_trailing_commas) [[likely]] {
        return read_strict(text, text, job);
    }
    return read_unusual(input, job);
}

[[gnu::noinline]] Result<void> Engine::read_unusual(const Input& input, const ReadJob& job) const {
    if (input.kind() == Input::Kind::stream) {
        return read_stream(input.stream(), job);
    }
    if (input.text().size() > limits.max_bytes) {
        return too_large(limits.max_bytes);
    }
    return shadow ? shadow->read(*this, input.text(), job) : read_text(input.text(), job);
}

[[gnu::noinline]] Result<void> Engine::read_stream(std::istream& stream, const ReadJob& job) const {
    WorkspaceLease workspace;
    std::string& text = workspace->text;
    try {
        TextSource(stream, TextSource::Utf16::kept).read_all(text, limits.max_bytes);
    } catch (const Error& error) {
        workspace.discard();
        return error;
    }
    workspace.used_for(text.size());
    return read_unusual(text, {job.type, job.object, job.options, Input::Kind::chars});
}

Result<void> Engine::read_text(std::string_view original, const ReadJob& job) const {
    std::string_view text = original;
    if (text.starts_with(byte_order_mark)) [[unlikely]] {
        text.remove_prefix(byte_order_mark.size());
    } else if (text.empty()) [[unlikely]] {
        // Backends never get a null pointer.
        text = "";
    }
    if (job.options.allow_comments || job.options.allow_trailing_commas) [[unlikely]] {
        return read_relaxed(original, text, job);
    }
    return read_strict(original, text, job);
}

[[gnu::noinline]] Result<void>
Engine::read_relaxed(std::string_view original, std::string_view text, const ReadJob& job) const {
    WorkspaceLease workspace;
    workspace.used_for(text.size());
    blank_relaxed_syntax(workspace->text.assign(text), job.options);
    return read_strict(original, workspace->text, job);
}

[[gnu::always_inline]] inline Result<void>
Engine::read_strict(std::string_view original, std::string_view text, const ReadJob& job) const {
    const void* plan = direct_reader == nullptr ? nullptr : direct_reader->plan_for(*job.type);
    if (plan != nullptr) {
        const std::uint32_t flags =
            (job.options.refuse_unknown_keys ? JSONPLUG_REFUSE_UNKNOWN_KEYS : 0) |
            (job.options.refuse_repeated_keys ? JSONPLUG_REFUSE_REPEATED_KEYS : 0);
        const DirectReading reading{{limits.max_depth, flags, &DirectReading::take_back}, &job};
        if (direct_reader->read_directly(plan, text, job.object, reading)) [[likely]] {
            if (reading.bytes_handed_back != 0) {
                bytes_taken_over += reading.bytes_handed_back;
            }
            return {};
        }
    }
    return read_by_events(original, text, job, plan != nullptr);
}

// A second attempt needs no reset: a read gives every mapped member its value, whatever it held.
[[gnu::noinline]] Result<void> Engine::read_by_events(std::string_view original,
                                                      std::string_view text, const ReadJob& job,
                                                      bool direct_gave_up) const {
    if (direct_gave_up) {
        rethrow_unless_about_data();
    }
    WorkspaceLease workspace;
    workspace.used_for(text.size());
    if (!core_reads) {
        Binder& binder = workspace->binder;
        binder.start(*job.type, job.object, text, limits.max_depth, job.options);
        EventSink sink(binder.sink());
        Result<Outcome> outcome = Outcome::rejected;
        try {
            outcome = call_hook(name, [&] {
                return job.kind == Input::Kind::bytes
                           ? serializer->parse_bytes(std::as_bytes(std::span(text)), sink)
                           : serializer->parse_chars(text, sink);
            });
        } catch (...) {
            binder.abandon();
            throw;
        }
        binder.finish();
        if (!outcome) {
            return outcome.error();
        }
        if (*outcome == Outcome::done && binder.complete()) {
            count_finished_by_core(false, direct_gave_up, original.size());
            return {};
        }
        if (binder.state() == Binder::State::out_of_order ||
            (*outcome == Outcome::done && binder.state() == Binder::State::reading)) {
            return backend_failure(name, "its events are not those of one whole JSON document");
        }
    }
    if (std::optional<Fault> fault = bind_by_reference(*workspace, text, job, limits.max_depth)) {
        return locate(std::move(*fault), text, original);
    }
    count_finished_by_core(!core_reads, direct_gave_up, original.size());
    return {};
}

} // namespace detail

// Here, so that the whole way from the public call to the plugin can be inlined.
Result<void> JsonObjectSerializer::try_deserialize_into(const Input& input, Type type, void* object,
                                                        ReadOptions options) const {
    return engine_->read(input, type.descriptor(), object, options);
}

Result<void> reference_parse(std::string_view text, const EventSink& sink, const Limits& limits) {
    using detail::ReferenceParser;
    if (text.size() > limits.max_bytes) {
        return detail::too_large(limits.max_bytes);
    }
    std::string scratch;
    ReferenceParser parser(text, std::min(limits.max_depth, Limits::highest_max_depth), scratch);
    switch (parser.parse(sink)) {
    case ReferenceParser::End::complete:
        return {};
    case ReferenceParser::End::stopped:
        return detail::locate(
            {ErrorCode::backend_failure, "the sink stopped the parser", parser.token_offset()},
            text, text);
    default:
        return detail::locate(std::move(parser.fault()), text, text);
    }
}

} // namespace jsonplug
