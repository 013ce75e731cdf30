#pragma once

#include "binding/jobs.hpp"

#include <jsonplug/input.hpp>
#include <jsonplug/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace jsonplug::detail {

inline constexpr std::string_view builtin_name = "builtin";

/// The bytes of one document.
struct Source {
    /// What a parser gets: no byte order mark, and blanks for comments. Its data is never null.
    std::string_view bytes;
    /// As the caller gave them. Positions count in these.
    std::string_view original;
    Input::Kind kind = Input::Kind::chars;
};

/// How a backend's first attempt at a document ended.
struct Attempt {
    enum class End : std::uint8_t {
        done,
        /// There was no way to try but the final one.
        not_made,
        /// `direct` stopped.
        gave_up,
        /// The backend's parser or writer stopped.
        declined,
    };

    End end;
    /// With `done`: the bytes that left the fastest path.
    std::size_t bytes_taken_over = 0;
};

/// Thrown by a first attempt to end the call with this error.
struct FinalError {
    Error error;
};

/// The error for a backend's own fault.
Error backend_failure(std::string_view backend, std::string_view what);

/// What the engine knows of `builtin`, of a plugin and of an application's subclass. A backend has
/// two ways to do a job. The first is fast and may stop for any reason. The final one gives the
/// value or words the error, and for JSON it is the same on every backend.
///
/// This class is `builtin` itself, which has only the final way.
///
/// Every thread reads it in each call, so it shares no cache line with what one of them writes.
class alignas(64) Backend {
public:
    explicit Backend(std::string name = std::string(builtin_name)) : name_(std::move(name)) {}
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    const std::string& name() const noexcept { return name_; }
    virtual bool is_json() const noexcept { return true; }
    /// Whether it can be chosen as a writer.
    virtual bool can_write() const noexcept { return true; }

    // These throw FinalError, and what the application's code throws.
    virtual Attempt try_read(const Source& source, const ReadJob& job) const;
    virtual Attempt try_write(const WriteJob& job, std::string& out) const;

    /// By default with the reference parser.
    virtual Result<void> read(const Source& source, const ReadJob& job) const;
    /// By default with core's writer. It replaces the content of `out`.
    virtual Result<void> write(const WriteJob& job, std::string& out) const;

private:
    std::string name_;
};

} // namespace jsonplug::detail
