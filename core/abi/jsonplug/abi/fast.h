// The private fast path: a plugin runs jsonplug's own reader and writer over its tokens.
//
// It is for C++ plugins, and is no part of the stable interface. The revision covers all of
// jsonplug/codec, and a plugin with another one is used through its events.
#ifndef JSONPLUG_ABI_FAST_H
#define JSONPLUG_ABI_FAST_H

#include <cstddef>

#define JSONPLUG_DIRECT_ID "jsonplug.direct"
#define JSONPLUG_DIRECT_REVISION 2

namespace jsonplug::codec {
class Call;
struct Node;
} // namespace jsonplug::codec

/// The table of JSONPLUG_DIRECT_ID. Any function may be null. The state, the input and the threads
/// are as for jsonplug_plugin.parse. Each returns whether it has done the whole document.
struct jsonplug_direct {
    using Read = bool(void* state, const jsonplug::codec::Node& plan, const char* bytes,
                      std::size_t size, void* object, jsonplug::codec::Call& call);
    using Write = bool(void* state, const jsonplug::codec::Node& plan, const void* object,
                       jsonplug::codec::Call& call);

    /// With a PlanReader. It may give up on anything unusual, and core then reads again.
    Read* read = nullptr;
    /// With a PlanWriter.
    Write* write = nullptr;
    /// For a JSON writer whose text is that of core's, byte for byte: as `write`, with line breaks.
    /// Such a plugin also writes to streams, so both must let a thread's cancellation through.
    Write* write_pretty = nullptr;
    /// For a format, whose syntax only the plugin knows: as `read`, with a PlanExplainer.
    Read* explain = nullptr;
    /// Whether `read` can give a RawJson the very bytes of the input.
    bool keeps_json = false;
};

#endif
