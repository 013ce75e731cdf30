// The writer, compiled once for each instruction set.
#define JSONPLUG_MORE_TARGETS HWY_AVX3

#include "kernels.hpp"
#include "number_reading.hpp"
#include "number_writing.hpp"
#include "portable_block.hpp"
#include "rows.hpp"
#include "short_floats.hpp"

#include <jsonplug/sdk/direct/writer_support.hpp>

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "writing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vector/begin-inl.hpp"
namespace jsonplug::native::HWY_NAMESPACE {
namespace {

namespace direct = sdk::direct;
using direct::Node;

#include "vector/block-inl.hpp"
#include "vector/real_writer-inl.hpp"
#include "vector/scanner-inl.hpp"
#include "vector/text_ends-inl.hpp"

#include "vector/double_run-inl.hpp"
#include "vector/string_writer-inl.hpp"

#include "vector/event_writer-inl.hpp"
#include "vector/spelling-inl.hpp"

#include "vector/pretty_spelling-inl.hpp"

#include <jsonplug/sdk/direct/json_sink-inl.hpp>
#include <jsonplug/sdk/direct/writer-inl.hpp>

#include "vector/tape_writer-inl.hpp"

template <class Sink, class... Indent>
bool write_direct(Workspace& workspace, const Node& root, const void* object,
                  const jsonplug_direct_writing& writing, Indent... indent) noexcept {
    PlanWriter<Sink> writer(workspace.arena, workspace.text, writing.max_depth, workspace, writing);
    const bool is_written = write_json(writer, root, object, indent...);
    workspace.text.trim();
    return is_written;
}

bool write_events(const sdk::Writing& writing) noexcept {
    EventWriter writer(writing.output());
    return writing.emit(writer);
}

constexpr WritingKernel kernel{write_direct<TextSink<false>>,
                               write_direct<TextSink<true>, std::uint32_t>, write_events};

} // namespace
} // namespace jsonplug::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jsonplug::native {

const WritingKernel* writing_kernel(Target target) noexcept {
    return choose<WritingKernel>(target, HWY_CHOOSE_FALLBACK(kernel), HWY_CHOOSE_SSSE3(kernel),
                                 HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel),
                                 JSONPLUG_CHOOSE_NEON(kernel));
}

} // namespace jsonplug::native
#endif
