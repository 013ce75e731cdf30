#pragma once

// Each further target of Highway would be one more copy of the reader and the writer.
#ifndef JSONPLUG_MORE_TARGETS
#define JSONPLUG_MORE_TARGETS 0
#endif
#define HWY_DISABLED_TARGETS                                                                       \
    (~(HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_AVX2 | JSONPLUG_NEON | JSONPLUG_MORE_TARGETS))
#define HWY_COMPILE_ALL_ATTAINABLE
#include "platform/neon.hpp"

#include <jsonplug/common/escapes.hpp>
#include <jsonplug/common/staging.hpp>
#include <jsonplug/sdk/buffer.hpp>
#include <jsonplug/sdk/calls.hpp>
#include <jsonplug/sdk/direct/output.hpp>
#include <jsonplug/sdk/direct/planner.hpp>
#include <jsonplug/sdk/direct/tape_filler.hpp>

#include <string_view>

// The entry points of the code that is compiled once for each instruction set.
namespace jsonplug::native {

using detail::unescape;
using detail::Unescaped;
using detail::write_escape;
using sdk::Buffer;
using sdk::direct::not_null;
using sdk::direct::Output;
using sdk::direct::write_boolean;
using sdk::direct::write_null;

enum class Target { portable, sse, avx2, avx512, neon };

/// The memory that one call at a time works in.
struct Workspace {
    staging::Arena arena;
    /// The padded copy of a document or of its tail.
    Buffer source;
    /// An unescaped string on reading, a formatted one on writing.
    Buffer text;
    sdk::direct::ScratchTape tape;
};

/// The reading functions of one target: by plan, by events, and whether a plan suits them.
struct ReadingKernel {
    bool (*direct)(Workspace&, const sdk::direct::Node&, std::string_view, void*,
                   const jsonplug_direct_reading&) noexcept = nullptr;
    bool (*events)(Workspace&, std::string_view, const sdk::Reading&) noexcept = nullptr;
    bool (*takes)(const sdk::direct::Plan&) noexcept = nullptr;
};

/// The writing functions of one target: by plan, by plan with an indent, and by events.
struct WritingKernel {
    bool (*direct)(Workspace&, const sdk::direct::Node&, const void*,
                   const jsonplug_direct_writing&) noexcept = nullptr;
    bool (*pretty)(Workspace&, const sdk::direct::Node&, const void*,
                   const jsonplug_direct_writing&, std::uint32_t) noexcept = nullptr;
    bool (*events)(const sdk::Writing&) noexcept = nullptr;
};

/// Null for a target that is not in this build.
const ReadingKernel* reading_kernel(Target target) noexcept;
const WritingKernel* writing_kernel(Target target) noexcept;

/// The target's own among the kernels of all targets.
template <class Kernel>
const Kernel* choose(Target target, const Kernel* portable, const Kernel* sse, const Kernel* avx2,
                     const Kernel* avx512, const Kernel* neon) noexcept {
    return std::array{portable, sse, avx2, avx512, neon}[static_cast<std::size_t>(target)];
}

} // namespace jsonplug::native
