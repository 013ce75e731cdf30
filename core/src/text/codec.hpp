#pragma once

#include <jsonplug/codec/functions.hpp>

namespace jsonplug::detail {

// Core's sources speak the codec's names.
using namespace codec;

} // namespace jsonplug::detail
