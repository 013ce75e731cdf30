#pragma once

#include <jsonplug/codec/reader_support.hpp>

namespace jsonplug::codec {
#include <jsonplug/codec/reader-inl.hpp>
} // namespace jsonplug::codec
