#pragma once

#include <jsonplug/codec/reader.hpp>
#include <jsonplug/sdk/direct.hpp>
