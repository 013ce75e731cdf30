#pragma once

#include <jsonplug/sdk/direct/writer_support.hpp>

namespace jsonplug::sdk::direct {
#include <jsonplug/sdk/direct/json_sink-inl.hpp>
#include <jsonplug/sdk/direct/writer-inl.hpp>
} // namespace jsonplug::sdk::direct
