// The writer, compiled once for each instruction set.
#include "escapes.hpp"
#include "kernels.hpp"
#include "output.hpp"
#include "portable_block.hpp"
#include "rows.hpp"

#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "writing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vector/begin-inl.hpp"
namespace jsonplug::native::HWY_NAMESPACE {
namespace {

namespace direct = sdk::direct;
using direct::Field;
using direct::Node;
using direct::Op;

#include "vector/block-inl.hpp"
#include "vector/real_writer-inl.hpp"
#include "vector/string_writer-inl.hpp"

#include "vector/event_writer-inl.hpp"
#include "vector/writer-inl.hpp"

bool write_direct(Workspace& workspace, const Node& root, const void* object,
                  const jsonplug_direct_writing& writing) noexcept {
    return Writer(workspace, writing).write_document(root, object);
}

bool write_events(const sdk::Writing& writing) noexcept {
    EventWriter writer(writing.output());
    return writing.emit(writer);
}

constexpr WritingKernel kernel{write_direct, write_events};

} // namespace
} // namespace jsonplug::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jsonplug::native {

const WritingKernel* writing_kernel(Target target) noexcept {
    return choose<WritingKernel>(target, HWY_CHOOSE_FALLBACK(kernel), HWY_CHOOSE_SSSE3(kernel),
                                 HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_NEON(kernel));
}

} // namespace jsonplug::native
#endif
