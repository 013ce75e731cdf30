#pragma once

#include <jsonplug/codec/writer.hpp>
#include <jsonplug/sdk/direct.hpp>
