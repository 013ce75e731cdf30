#pragma once

#include "backend/thread_cache.hpp"
#include "call/workspace.hpp"

#include <jsonplug/abi/fast.h>
#include <jsonplug/abi/text_format.h>
#include <jsonplug/serializer.hpp>

#include <map>

namespace jsonplug::detail {

inline constexpr std::string_view builtin_name = "builtin";

/// The bytes of one document.
struct Source {
    /// What a parser gets: no byte order mark, and perhaps blanks for comments. Its data is never
    /// null.
    std::string_view bytes;
    /// As the caller gave them. Positions count in these.
    std::string_view original;
    Input::Kind kind = Input::Kind::chars;
};

/// The tables of a plugin's extensions, or null.
const jsonplug_direct* direct_of(const jsonplug_plugin& plugin);
const jsonplug_format* format_of(const jsonplug_plugin& plugin);
const jsonplug_text_format* text_format_of(const jsonplug_plugin& plugin);

inline bool has_sequences(const jsonplug_format& format) noexcept {
    return format.struct_size > offsetof(jsonplug_format, find_end) && format.find_end != nullptr;
}

class Backend;
class ObjectEvents;

/// A workspace, with a state of the backend's plugin. It may outlive the backend, but not the
/// plugin, which is never unloaded.
class BackendState final : public Workspace {
public:
    /// Throws BackendFailure.
    explicit BackendState(const Backend& backend);
    ~BackendState();

    void* handle = nullptr;

private:
    void (*close_)(void* state) = nullptr;
};

/// A parser and a writer: those of a plugin or of an application's subclass. `builtin` has neither.
/// Every thread reads it in each call, so it shares no cache line with what one of them writes.
class alignas(64) Backend {
public:
    Backend() = default;
    /// Throws BackendFailure if the plugin refuses the options.
    Backend(std::string backend_name, const jsonplug_plugin& plugin,
            std::map<std::string, std::string> options);
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend();

    /// Whether it can be chosen as a writer.
    bool can_write() const noexcept {
        return plugin_ == nullptr || has_writer || direct.write != nullptr;
    }

    // The events. Both throw BackendFailure.
    virtual Outcome parse(BackendState& state, const Source& source, EventSink& sink) const;
    virtual Outcome write(BackendState& state, ObjectEvents& document, std::string& out) const;
    /// As `write`, but with a `change` it is the text format's `edit`.
    Outcome write_or_edit(BackendState& state, ObjectEvents& document, std::string& out,
                          const jsonplug_edit* change) const;

    jsonplug_direct direct;
    /// Whose idle states a call can take. Those without a plugin share theirs.
    std::uint64_t id = 0;
    /// Null for JSON.
    const jsonplug_format* format = nullptr;
    /// Null for JSON too, and for a binary format.
    const jsonplug_text_format* text_format = nullptr;
    bool has_parser = false;
    bool has_writer = false;
    std::string name{builtin_name};

private:
    friend BackendState;

    const jsonplug_plugin* plugin_ = nullptr;
    std::map<std::string, std::string> options_;
};

/// The state for one call.
struct Session : Lease<BackendState> {
    JSONPLUG_ALWAYS_INLINE explicit Session(const Backend& backend) : Lease(backend.id, backend) {}
};

/// An object as the events that a backend's writer asks for.
class ObjectEvents final : public EventSource {
public:
    ObjectEvents(const Node& type, const void* object, Call& call) noexcept
        : type_(&type), object_(object), call_(&call) {}

    bool emit(const EventSink& sink) noexcept override { return emit_all(sink, nullptr); }
    bool emit_all(const EventSink& sink, const jsonplug_more_events* more) noexcept;

    bool is_complete = false;

private:
    const Node* type_;
    const void* object_;
    Call* call_;
};

} // namespace jsonplug::detail
