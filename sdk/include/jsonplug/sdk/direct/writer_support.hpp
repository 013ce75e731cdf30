#pragma once

// All that writer-inl.hpp and json_sink-inl.hpp need, to be included before them and outside any
// namespace.
#include <jsonplug/common/bounds.hpp>
#include <jsonplug/sdk/buffer.hpp>
#include <jsonplug/sdk/direct.hpp>
#include <jsonplug/sdk/direct/member_counts.hpp>
#include <jsonplug/sdk/direct/output.hpp>
#include <jsonplug/sdk/direct/tokens.hpp>

#include <cmath>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
