#pragma once

#include <boost/dll/shared_library.hpp>

#include <filesystem>

// What Boost.DLL leaves to each system.
namespace jsonplug::detail {

/// Throws std::runtime_error with the cause, in words for the user.
boost::dll::shared_library load_library(const std::filesystem::path& file);

/// The file that core is in: its own library, or whatever has linked the static one.
std::filesystem::path core_file();

} // namespace jsonplug::detail
