// The reader, compiled once for each instruction set.
#include "kernels.hpp"
#include "number_reading.hpp"
#include "portable_block.hpp"
#include "rows.hpp"
#include "short_floats.hpp"

#include <jsonplug/codec/reader_support.hpp>

#include <charconv>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reading.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vector/begin-inl.hpp"
namespace jsonplug::native::HWY_NAMESPACE {
namespace {

#include "vector/block-inl.hpp"
#include "vector/numbers-inl.hpp"
#include "vector/scanner-inl.hpp"

#include "vector/event_reader-inl.hpp"
#include "vector/tape_reader-inl.hpp"
#include "vector/token_source-inl.hpp"

#include <jsonplug/codec/reader-inl.hpp>

bool read_direct(Workspace& workspace, const Node& root, const char* text, std::size_t size,
                 void* object, Call& call) {
    PlanReader<TextSource> reader(call, workspace, call.max_depth);
    const char* first = reader.source().open({text, size});
    return first != nullptr && reader.source().close(reader.read_root(root, first, object));
}

bool read_events(Workspace& workspace, std::string_view text,
                 const sdk::Reading& reading) noexcept {
    EventReader reader(workspace, reading);
    const char* first = reader.open(text);
    return first != nullptr && reader.close(reader.send(first, 0));
}

constexpr ReadingKernel kernel{read_direct, read_events};

} // namespace
} // namespace jsonplug::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jsonplug::native {

const ReadingKernel* reading_kernel(Target target) noexcept {
    // The masks of AVX-512 take longer to reach a general register, so AVX2 reads faster.
    return choose<ReadingKernel>(target, HWY_CHOOSE_FALLBACK(kernel), HWY_CHOOSE_SSSE3(kernel),
                                 HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX2(kernel),
                                 JSONPLUG_CHOOSE_NEON(kernel));
}

} // namespace jsonplug::native
#endif
