#pragma once

#ifdef _WIN32
#include <jsonplug/sdk/platform/windows.hpp>
#else
#include <jsonplug/sdk/platform/posix.hpp>
#endif
