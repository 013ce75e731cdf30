#pragma once

#include <cstdint>

namespace jsonplug::cli {

/// What a tool reads a user's files into.
enum class ReadAs : std::uint8_t {
    value,
    document,
    /// The structs that `jsonplug generate` writes for each file.
    typed,
};

} // namespace jsonplug::cli
