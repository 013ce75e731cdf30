#pragma once

// Each further target of Highway would be one more copy of the reader and the writer.
#ifndef JSONPLUG_MORE_TARGETS
#define JSONPLUG_MORE_TARGETS 0
#endif
#define HWY_DISABLED_TARGETS                                                                       \
    (~(HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_AVX2 | JSONPLUG_NEON | JSONPLUG_MORE_TARGETS))
#define HWY_COMPILE_ALL_ATTAINABLE
#include "platform/neon.hpp"

#include "buffer.hpp"
#include "key_sizes.hpp"
#include "words.hpp"

#include <jsonplug/codec/escapes.hpp>

#include <jsonplug/codec/output.hpp>
#include <jsonplug/codec/tape_filler.hpp>
#include <jsonplug/sdk/calls.hpp>

#include <string_view>

// The entry points of the code that is compiled once for each instruction set.
namespace jsonplug::native {

enum class Target { portable, sse, avx2, avx512, neon };

/// The memory that one call at a time works in.
struct Workspace {
    /// The padded copy of a document or of its tail.
    Buffer source;
    /// An unescaped string.
    Buffer text;
    KeySizes key_sizes;
};

/// The reading functions of one target: by plan, and by events.
struct ReadingKernel {
    bool (*direct)(Workspace&, const Node&, const char*, std::size_t, void*, Call&) = nullptr;
    bool (*events)(Workspace&, std::string_view, const sdk::Reading&) noexcept = nullptr;
};

/// The writing functions of one target.
struct WritingKernel {
    bool (*compact)(Workspace&, const Node&, const void*, Call&) = nullptr;
    bool (*pretty)(Workspace&, const Node&, const void*, Call&) = nullptr;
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
