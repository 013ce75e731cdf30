#pragma once

#include "binding/binder.hpp"
#include "binding/walker.hpp"
#include "engine/plugin_backend.hpp"
#include "engine/shadow.hpp"

#include <jsonplug/serializer.hpp>

#include <atomic>
#include <memory>
#include <string>

namespace jsonplug::detail {

/// What one call of core needs, kept for the thread's next call.
struct Workspace {
    Binder binder;
    WalkerScratch walker;
    std::string unescaped;
    /// A buffered stream, a copy to blank comments in, or text on its way to a new string.
    std::string text;
};

struct WorkspaceLease : Lease<Workspace> {
    WorkspaceLease() : Lease(0) {}
};

/// One object to read into.
struct ReadJob {
    const jsonplug_type* type;
    void* object;
    ReadOptions options;
    Input::Kind kind;
};

/// The part of a serializer that is the same for every backend: it tries `direct`, then events,
/// and gives core the last word.
struct Engine {
    static Engine& of(const JsonObjectSerializer& serializer) noexcept {
        return *serializer.engine_;
    }

    Result<void> read(const Input& input, const jsonplug_type& type, void* object,
                      ReadOptions call_options) const;
    /// Without the checks of size, and without shadow mode.
    Result<void> read_text(std::string_view original, const ReadJob& job) const;
    Result<void> write(const jsonplug_type& type, const void* object, std::string& out,
                       WriteOptions options) const;

    const JsonObjectSerializer* serializer = nullptr;
    std::string name;
    std::string writer_name;
    Limits limits;
    ReadOptions options;

    /// Set where the hooks would only lead back to core.
    bool core_reads = false;
    bool core_writes = false;
    const PluginBackend* direct_reader = nullptr;
    const PluginBackend* direct_writer = nullptr;
    std::unique_ptr<Shadow> shadow{};

    // On a cache line of their own, away from what every call reads.
    alignas(64) mutable std::atomic<std::uint64_t> declined{0};
    mutable std::atomic<std::uint64_t> bytes_taken_over{0};

private:
    Result<void> read_unusual(const Input& input, const ReadJob& job) const;
    Result<void> read_stream(std::istream& stream, const ReadJob& job) const;
    Result<void> read_relaxed(std::string_view original, std::string_view text,
                              const ReadJob& job) const;
    Result<void> read_strict(std::string_view original, std::string_view text,
                             const ReadJob& job) const;
    Result<void> read_by_events(std::string_view original, std::string_view text,
                                const ReadJob& job, bool direct_gave_up) const;
    Result<void> write_by_events(const jsonplug_type& type, const void* object, std::string& out,
                                 WriteOptions write_options, bool direct_gave_up) const;
    void count_finished_by_core(bool was_declined, bool direct_gave_up,
                                std::size_t bytes) const noexcept;
};

Error backend_failure(const std::string& backend, std::string_view what);

/// Runs a hook, and words what it throws as the backend's failure. Lack of memory is not that.
template <class Hook> Result<Outcome> call_hook(const std::string& backend, Hook hook) {
    try {
        return hook();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return backend_failure(backend, failure.what());
    } catch (...) {
        return backend_failure(backend, "it threw an unknown exception");
    }
}

/// After `direct` gave up: rethrows what a descriptor function caught, unless that is about the
/// data, which the second attempt finds again and words.
void rethrow_unless_about_data();

/// A serializer over core's own parser and writer, with the highest limits.
const JsonObjectSerializer& unlimited_builtin();

} // namespace jsonplug::detail
