#pragma once

#include <string_view>

// Tells the files that this library writes from all others.
namespace jsonplug::bench {

bool is_json_report(std::string_view text);
bool is_html_report(std::string_view text);

} // namespace jsonplug::bench
