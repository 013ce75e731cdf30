#pragma once

#include "binding/jobs.hpp"
#include "engine/plugin_instance.hpp"
#include "json/output.hpp"

// What a plugin's `direct` is lent for one call, and the way back to core for a single value.
namespace jsonplug::detail {

struct DirectReading : jsonplug_direct_reading {
    explicit DirectReading(const ReadJob& job) noexcept
        : jsonplug_direct_reading{job.max_depth, direct_flags(job.options), &take_back},
          options(&job.options) {}

    static bool take_back(const jsonplug_direct_reading* reading, const jsonplug_type* type,
                          void* object, const char* text, std::size_t size,
                          std::uint32_t depth) noexcept;

    const ReadOptions* options;
    mutable std::size_t bytes_handed_back = 0;
};

struct DirectWriting : jsonplug_direct_writing {
    DirectWriting(const WriteJob& job, StringOutput& text) noexcept
        : jsonplug_direct_writing{job.max_depth, &text, &take_back}, options(&job.options) {}

    static bool take_back(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                          const void* object, std::uint32_t depth) noexcept;

    const WriteOptions* options;
    mutable std::size_t bytes_handed_back = 0;
};

} // namespace jsonplug::detail
