#pragma once

namespace jsonplug::detail {

/// Keeps the shared library that has this address from ever being unloaded.
void keep_loaded(const void* address) noexcept;

} // namespace jsonplug::detail
