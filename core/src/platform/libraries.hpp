#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// All that core knows about shared libraries on this platform.
namespace jsonplug::detail {

/// The address of a library's symbol, or null. The library stays loaded. Throws
/// std::runtime_error with the cause if it cannot be loaded.
const void* load_symbol(const std::filesystem::path& library, const char* symbol);

/// NAME, for a file called libjsonplug_NAME.so.
std::optional<std::string> plugin_name_of(const std::filesystem::path& file);

/// The folder `jsonplug` beside core's library, wherever that has been moved.
std::filesystem::path installation_folder();
std::filesystem::path executable_folder();

/// Null if unset or empty, and in a set-user-ID program, whose caller must not pick its code.
const char* environment(const char* name) noexcept;

} // namespace jsonplug::detail
