#pragma once

#include <jsonplug/codec/writer_support.hpp>

namespace jsonplug::codec {
#include <jsonplug/codec/json_sink-inl.hpp>
#include <jsonplug/codec/writer-inl.hpp>
} // namespace jsonplug::codec
