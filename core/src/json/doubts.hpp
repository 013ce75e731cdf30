#pragma once

#include <string_view>

namespace jsonplug::detail {

/// Whether JSON text has a number of which a bare double or integer would lose one of the things in
/// `doubts`. It does not tell strings from the rest, so a number inside one may count.
bool confirms_doubts(std::string_view json, unsigned doubts) noexcept;

} // namespace jsonplug::detail
