#pragma once

#include <cstdint>

namespace jsonplug::search::detail {

/// Which server the SQL is written for. Manticore before 6.2 is spoken to as Sphinx is.
enum class Dialect : std::uint8_t { sphinx, manticore };

} // namespace jsonplug::search::detail
