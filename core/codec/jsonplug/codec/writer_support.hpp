// All that writer-inl.hpp and json_sink-inl.hpp need, to be included before them and outside any
// namespace.
#pragma once

#include <jsonplug/codec/output.hpp>
#include <jsonplug/codec/staging.hpp>
#include <jsonplug/codec/tokens.hpp>

#include <utility>
