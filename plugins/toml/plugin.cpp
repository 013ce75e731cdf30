#include "format.hpp"

JSONPLUG_EXPORT_TEXT_FORMAT("toml", jsonplug::toml_format::Format);
