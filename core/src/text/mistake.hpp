#pragma once

#include <jsonplug/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace jsonplug::detail {

/// An error before its path, line and column are worked out, which only the last one needs.
struct Mistake {
    ErrorCode code = ErrorCode::backend_failure;
    std::string reason{};
    std::size_t offset = 0;
    /// The path is that of the array or object around the offset.
    bool of_container = false;
};

Mistake too_deep(std::uint32_t max_depth);
/// The reason for a mistake in a secret member. `expected` may tell what its type takes.
std::string secret_reason(ErrorCode code, const std::string& expected = {});
Error too_large(std::size_t max_bytes);

} // namespace jsonplug::detail
