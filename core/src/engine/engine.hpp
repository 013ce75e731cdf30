#pragma once

#include "engine/backend.hpp"

#include <jsonplug/serializer.hpp>

#include <atomic>
#include <exception>
#include <memory>
#include <string>

namespace jsonplug::detail {

class PluginBackend;
class Shadow;

/// The part of a serializer that is the same for every backend. It prepares the input, lets the
/// backend make its first attempt, and after that the final one. Only its counters ever change.
/// Like a Backend, it has its cache lines to itself.
class alignas(64) Engine {
public:
    /// Throws Error for limits that are out of range.
    Engine(std::shared_ptr<const Backend> reader, std::shared_ptr<const Backend> writer,
           const Limits& limits, const ReadOptions& options, std::shared_ptr<Shadow> shadow = {});

    static const Engine& of(const JsonObjectSerializer& serializer) noexcept {
        return *serializer.engine_;
    }
    static std::shared_ptr<const JsonObjectSerializer> serializer(std::unique_ptr<Engine> engine);
    /// The backend that stands for the hooks of an application's subclass.
    static std::shared_ptr<const Backend> hooks_of(const JsonObjectSerializer& serializer,
                                                   std::string name);

    /// With `all_errors`, as ReadJob says.
    Result<void> read(const Input& input, const jsonplug_type& type, void* object,
                      ReadOptions call_options, std::vector<Error>* all_errors = nullptr) const;
    /// The two attempts alone, without shadow mode.
    Result<void> read_source(const Source& source, const ReadJob& job) const;
    Result<void> write(const jsonplug_type& type, const void* object, std::string& out,
                       const WriteOptions& options) const;
    Result<void> write(const jsonplug_type& type, const void* object, std::ostream& stream,
                       const WriteOptions& options) const;

    const Backend& reader() const noexcept { return *reader_; }
    const Backend& writer() const noexcept { return *writer_; }
    /// False for a binary format.
    bool is_json() const noexcept { return is_json_; }
    const Limits& limits() const noexcept { return limits_; }
    const ReadOptions& options() const noexcept { return options_; }
    Stats stats() const noexcept;

private:
    Result<void> prepare_and_read(const Input& input, const ReadJob& job) const;
    Result<void> read_finally(const Source& source, const ReadJob& job, Attempt::End first) const;
    Result<void> read_after_exception(const Source& source, const ReadJob& job) const;
    Result<void> check_job(const jsonplug_type& type, const WriteJob& job) const;
    Result<void> write_finally(const WriteJob& job, std::string& out, Attempt::End first) const;

    void count_taken_over(std::size_t bytes) const noexcept {
        if (bytes != 0) [[unlikely]] {
            bytes_taken_over_ += bytes;
        }
    }
    void count_finished_finally(Attempt::End first, std::size_t bytes) const noexcept {
        declined_ += first == Attempt::End::declined ? 1 : 0;
        count_taken_over(bytes);
    }

    std::shared_ptr<const Backend> reader_;
    std::shared_ptr<const Backend> writer_;
    /// The same where they are JSON plugins, which are called without a virtual function.
    const PluginBackend* plugin_reader_;
    const PluginBackend* plugin_writer_;
    std::shared_ptr<Shadow> shadow_;
    Limits limits_;
    ReadOptions options_;
    bool is_json_;

    // On a cache line of their own, away from what every call reads.
    alignas(64) mutable std::atomic<std::uint64_t> declined_{0};
    mutable std::atomic<std::uint64_t> bytes_taken_over_{0};
};

/// A type's descriptor for one use. Throws Error if it does not go that way.
const jsonplug_type& usable(const jsonplug_type& type, Use use);

/// A serializer over core's own parser and writer, with the highest limits.
const JsonObjectSerializer& unlimited_builtin();

} // namespace jsonplug::detail
