#pragma once

#include <jsonplug/abi/type.h>

#include <cstddef>

namespace jsonplug::detail {

/// The `admits` of every selective type: it reads the text as it would a map's key.
bool admits_text(const jsonplug_type* type, const char* text, std::size_t size) noexcept;

} // namespace jsonplug::detail
