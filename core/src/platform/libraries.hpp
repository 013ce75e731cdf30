#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// All that core knows about shared libraries and where they are.
namespace jsonplug::detail {

/// The address of a library's symbol, or null. The library stays loaded. Throws
/// std::runtime_error with the cause if it cannot be loaded.
const void* load_symbol(const std::filesystem::path& library, const char* symbol);

/// NAME, for a file called libjsonplug_NAME with the suffix of a shared library.
std::optional<std::string> plugin_name_of(const std::filesystem::path& file);

/// The way from the folder of core's file to the plugins: "jsonplug". An installed program that has
/// linked the static core sets its own.
extern const char* installation_from_core;

/// The folder of the plugins, wherever core's file has been moved. Empty if that is unknown.
std::filesystem::path installation_folder();
std::filesystem::path executable_folder();

} // namespace jsonplug::detail
