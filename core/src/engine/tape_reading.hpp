#pragma once

#include "binding/jobs.hpp"
#include "dynamic/tape_builder.hpp"

#include <jsonplug/result.hpp>

namespace jsonplug::detail {

/// What a tape that was decoded from a binary format has besides its nodes.
struct TapeOrigin {
    /// It knows the offset of each node.
    const TapeBuilder* builder = nullptr;
    /// Why the tape was cut, or what was wrong after the value. Its path is added.
    const Error* syntax_error = nullptr;
};

/// Reads a node into an object. Errors have a path from that node, and no line.
Result<void> read_tape(TapeNode root, const ReadJob& job, const TapeOrigin& origin = {});

} // namespace jsonplug::detail
