#pragma once

// All that reader-inl.hpp needs, to be included before it and outside any namespace.
#include <jsonplug/common/bounds.hpp>
#include <jsonplug/common/shape.hpp>
#include <jsonplug/sdk/direct.hpp>
#include <jsonplug/sdk/direct/list_forecast.hpp>
#include <jsonplug/sdk/direct/tokens.hpp>

#include <array>
#include <bit>
#include <memory>
#include <type_traits>
#include <utility>
