// All that reader-inl.hpp needs, to be included before it and outside any namespace.
#pragma once

#include <jsonplug/codec/list_forecast.hpp>
#include <jsonplug/codec/staging.hpp>
#include <jsonplug/codec/tape_filler.hpp>
#include <jsonplug/codec/tokens.hpp>

#include <bit>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
