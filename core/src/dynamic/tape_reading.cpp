#include "dynamic/tape_reading.hpp"

#include "dynamic/tape_source.hpp"

#include <jsonplug/codec/reader.hpp>

namespace jsonplug::detail {

bool read_tape(const Node& type, TapeNode root, void* object, Call& call) {
    return PlanReader<TapeSource>(call, root, call.max_depth)
               .read_root(type, root.words(), object) != nullptr;
}

bool explain_tape(const Node& type, TapeNode root, void* object, Call& call) {
    return PlanExplainer<TapeSource>(call, root, call.max_depth)
               .read_root(&type, root.words(), object) != nullptr;
}

} // namespace jsonplug::detail
