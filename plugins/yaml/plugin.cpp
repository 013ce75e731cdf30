#include "format.hpp"

JSONPLUG_EXPORT_TEXT_FORMAT("yaml", jsonplug::yaml::Format);
