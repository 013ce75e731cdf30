#pragma once

#include "backend/engine.hpp"

#include <jsonplug/config.hpp>
#include <jsonplug/result.hpp>
#include <jsonplug/stats.hpp>

#include <atomic>
#include <memory>

namespace jsonplug::detail {

/// Repeats a share of a serializer's reads on a second backend, and compares.
class Shadow {
public:
    Shadow(const std::shared_ptr<const Backend>& backend, const Config& config);

    /// The primary's result, whatever the shadow does.
    Result<void> read(const Engine& primary, const Source& source, const ReadJob& job);
    ShadowStats stats() const noexcept;

private:
    bool takes_sample() noexcept;
    void compare(const Engine& primary, const Source& source, const ReadJob& job,
                 const Result<void>& status, ShadowReport& report) const;
    void record(const ShadowReport& report) noexcept;

    Engine second_;
    ShadowConfig config_;
    std::atomic<std::uint64_t> calls_{0};
    std::atomic<std::uint64_t> reads_{0};
    std::atomic<std::uint64_t> differences_{0};
    std::atomic<std::int64_t> primary_nanoseconds_{0};
    std::atomic<std::int64_t> shadow_nanoseconds_{0};
};

} // namespace jsonplug::detail
