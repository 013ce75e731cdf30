#pragma once

// The path under which version 1.0 had this header.
#include <jsonplug/common/event_sink.hpp>
