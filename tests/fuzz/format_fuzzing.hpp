#pragma once

#include <string_view>

namespace jsonplug::test {

/// Each format's fuzz target calls this with the format's name.
void fuzz_format(const char* name, std::string_view input);
void fuzz_text_format(const char* name, std::string_view input);

} // namespace jsonplug::test
