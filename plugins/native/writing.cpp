// The writer, compiled once for each instruction set.
#define JSONPLUG_MORE_TARGETS HWY_AVX3

#include "kernels.hpp"
#include "number_reading.hpp"
#include "number_writing.hpp"
#include "portable_block.hpp"
#include "rows.hpp"
#include "short_floats.hpp"

#include <jsonplug/codec/writer_support.hpp>

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "writing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vector/begin-inl.hpp"
namespace jsonplug::native::HWY_NAMESPACE {
namespace {

#include "vector/block-inl.hpp"
#include "vector/real_writer-inl.hpp"
#include "vector/scanner-inl.hpp"
#include "vector/text_ends-inl.hpp"

#include "vector/double_run-inl.hpp"
#include "vector/string_writer-inl.hpp"

#include "vector/spelling-inl.hpp"

#include <jsonplug/codec/json_sink-inl.hpp>
#include <jsonplug/codec/writer-inl.hpp>

template <bool IsPretty>
bool write_direct(Workspace& workspace, const Node& root, const void* object, Call& call) {
    PlanWriter<JsonSink<Spelling, IsPretty>> writer(call, call, workspace);
    return write_json(writer, root, object);
}

constexpr WritingKernel kernel{write_direct<false>, write_direct<true>};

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
