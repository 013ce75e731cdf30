#pragma once

#include <jsonplug/config.hpp>

#include <iosfwd>

namespace jsonplug::bench {

/// Starts a searchd, fills it with generated documents, and prints the measurements. Returns the
/// exit status: 1 if two ways of doing the same thing gave different results, else 0.
int run_search_benchmark(const Config& config, bool quick, std::ostream& out);

} // namespace jsonplug::bench
