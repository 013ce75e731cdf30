#pragma once

#include <jsonplug/abi/type.h>
#include <jsonplug/error.hpp>
#include <jsonplug/options.hpp>

#include <cstdint>
#include <vector>

namespace jsonplug::detail {

/// One object to read into.
struct ReadJob {
    const jsonplug_type* type;
    void* object;
    std::uint32_t max_depth = Limits::highest_max_depth;
    ReadOptions options{};
    /// If set, the read goes on after a bad value, and every error is added here.
    std::vector<Error>* all_errors = nullptr;
};

/// One object to write.
struct WriteJob {
    const jsonplug_type* type;
    const void* object;
    std::uint32_t max_depth = Limits::highest_max_depth;
    WriteOptions options{};
};

} // namespace jsonplug::detail
