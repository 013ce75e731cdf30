#pragma once

#include "backend/backend.hpp"
#include "streams/text_source.hpp"

#include <jsonplug/config.hpp>

#include <atomic>
#include <memory>

namespace jsonplug::detail {

class Shadow;

/// `find_errors` stops after this many.
inline constexpr std::size_t most_errors = 100;

using WarningHandler = decltype(Config::on_warning);

/// Without a handler, the warning goes to standard error.
void warn(const WarningHandler& handler, const std::string& warning);

/// One object to read into.
struct ReadJob {
    const Node* type;
    void* object;
    ReadOptions options{};
    /// If set, the read goes on after a bad value, and every error is put here.
    std::vector<Error>* all_errors = nullptr;
    /// If set, the type may hold views.
    Lender* lender = nullptr;

    /// Only the second pass goes on after a fault, and has each number's text.
    bool has_first_pass() const noexcept { return all_errors == nullptr && !options.verbatim; }
};

/// The part of a serializer that is the same for every backend. It prepares the input, and picks
/// the way that a document takes. Only its counters ever change. Like a Backend, it has its cache
/// lines to itself.
class alignas(64) Engine {
public:
    /// Throws Error for limits that are out of range.
    Engine(std::shared_ptr<const Backend> reader, std::shared_ptr<const Backend> writer,
           const Limits& limits, const ReadOptions& options, WarningHandler on_warning = {},
           std::shared_ptr<Shadow> shadow = {});

    static const Engine& of(const JsonObjectSerializer& serializer) noexcept {
        return *serializer.engine_;
    }
    static std::shared_ptr<const JsonObjectSerializer> serializer(std::unique_ptr<Engine> engine);
    /// The backend that stands for the hooks of an application's subclass.
    static std::shared_ptr<const Backend> hooks_of(const JsonObjectSerializer& serializer,
                                                   std::string name);

    Result<void> read(const Input& input, ReadJob job) const;
    /// A prepared input, without shadow mode.
    Result<void> read_source(const Source& source, const ReadJob& job) const {
        return read_source(source, job, read_start(limits_, job.options));
    }
    /// `read`, with a short cut for a call that has no options of its own.
    Result<void> read_quickly(const Input& input, const Node& type, void* object,
                              const ReadOptions& options, Lender* lender = nullptr) const;
    /// Without options.
    Result<void> write(const Node& type, const void* object, std::string& out) const;
    Result<void> write(const Node& type, const void* object, std::string& out,
                       const WriteOptions& options) const;
    Result<void> write(const Node& type, const void* object, std::ostream& stream,
                       const WriteOptions& options) const;

    const Backend& reader() const noexcept { return *reader_; }
    const Backend& writer() const noexcept { return *writer_; }
    /// False for any other format.
    bool is_json() const noexcept { return reader_->format == nullptr; }
    /// False for a binary format.
    bool is_text() const noexcept { return is_json() || reader_->text_format != nullptr; }
    /// What becomes of a stream or a file that starts like UTF-16.
    TextSource::Utf16 utf16() const noexcept {
        return is_text() ? TextSource::Utf16::converted : TextSource::Utf16::kept;
    }
    const Limits& limits() const noexcept { return limits_; }
    const ReadOptions& options() const noexcept { return options_; }
    const WarningHandler& on_warning() const noexcept { return on_warning_; }
    Stats stats() const noexcept;

private:
    bool is_ready(const Input& input, const ReadJob& job) const noexcept;
    Result<void> read_source(const Source& source, const ReadJob& job,
                             const ReadStart& start) const;
    Result<void> prepare_and_read(const Input& input, const ReadJob& job) const;
    Result<void> read_otherwise(Session& session, const Source& source, const ReadJob& job,
                                bool has_stopped) const;
    std::optional<Result<void>> read_mended(BackendState& state, const Source& source,
                                            ReadJob job) const;
    Result<void> read_repaired(std::string_view text, const ReadJob& job) const;
    Result<void> check_write(const Node& type, const WriteOptions& options) const;
    Result<void> write_otherwise(Session& session, const Node& type, const void* object,
                                 std::string& out, bool has_stopped) const;
    Result<void> write_with_layout(Session& session, const Node& type, const void* object,
                                   jsonplug_output& output, const WriteOptions& options) const;
    Result<void> write_with_options(const Node& type, const void* object, std::string& out,
                                    const WriteOptions& options) const;

    std::shared_ptr<const Backend> reader_;
    std::shared_ptr<const Backend> writer_;
    std::shared_ptr<Shadow> shadow_;
    Limits limits_;
    ReadOptions options_;
    bool has_options_ = options_ != ReadOptions{};
    ReadStart start_ = read_start(limits_, options_);
    /// Whether most inputs need no preparing.
    bool is_plain_ = !shadow_ && reader_->text_format == nullptr;
    WarningHandler on_warning_;

    // On a cache line of their own, away from what every call reads.
    alignas(64) mutable std::atomic<std::uint64_t> declined_{0};
    mutable std::atomic<std::uint64_t> bytes_taken_over_{0};
};

/// Fills the state's builder with the parser's events, and returns whether that is a whole
/// document. A text format's blank one is an empty object where the type takes that. Throws
/// BackendFailure.
bool parse_to_tape(const Backend& backend, BackendState& state, const Source& source,
                   const Node& type, const ReadOptions& options = {});

/// The error for a backend's own fault.
Error backend_failure(const Backend& backend, const BackendFailure& failure);

/// The `config` error for something that only JSON text has.
Error only_for_json(std::string_view purpose, std::string_view format);

/// A serializer over core's own source and sink, with the highest limits.
const JsonObjectSerializer& unlimited_builtin();

/// Strings that a thread keeps for its next call.
struct Buffers {
    /// A buffered stream, or text on its way to a new string.
    std::string text;
    /// A copy of the input with blanks for its comments.
    std::string blanked;
};

} // namespace jsonplug::detail
