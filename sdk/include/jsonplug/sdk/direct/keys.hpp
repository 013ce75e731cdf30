#pragma once

#include <jsonplug/common/keys.hpp>

namespace jsonplug::sdk::direct {

/// A key that is quick to compare.
using Key = jsonplug::detail::Key;
/// Finds what a name stands for.
template <class Target> using KeyTable = jsonplug::detail::KeyTable<Target>;

} // namespace jsonplug::sdk::direct
