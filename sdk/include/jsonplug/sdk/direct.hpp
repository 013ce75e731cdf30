#pragma once

#include <jsonplug/abi/fast.h>
#include <jsonplug/codec/tokens.hpp>

namespace jsonplug::sdk {

/// The fast path is jsonplug's own reader and writer, compiled into the plugin.
namespace direct = codec;

} // namespace jsonplug::sdk
