#pragma once

#include <jsonplug/sdk/direct/reader_support.hpp>

namespace jsonplug::sdk::direct {
#include <jsonplug/sdk/direct/reader-inl.hpp>
} // namespace jsonplug::sdk::direct
