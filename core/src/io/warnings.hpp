#pragma once

#include <jsonplug/config.hpp>

#include <memory>
#include <string>

namespace jsonplug::detail {

using WarningHandler = decltype(Config::on_warning);

/// Without a handler, the warning goes to standard error.
void warn(const WarningHandler& handler, const std::string& warning);

/// The same serializer. While it lives, `warning_handler_of` finds the handler.
std::shared_ptr<const JsonObjectSerializer>
with_warning_handler(const std::shared_ptr<const JsonObjectSerializer>& json,
                     WarningHandler handler);
WarningHandler warning_handler_of(const JsonObjectSerializer& json);

} // namespace jsonplug::detail
