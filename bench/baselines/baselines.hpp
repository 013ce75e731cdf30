#pragma once

#include <jsonplug/bench/baseline.hpp>

#include <map>
#include <typeindex>
#include <vector>

namespace jsonplug::bench {

/// Direct use of each library, for each type of the built-in workloads.
using Baselines = std::map<std::type_index, std::vector<Baseline>>;

void add_simdjson_dom(Baselines& baselines);
void add_simdjson_on_demand(Baselines& baselines);
void add_rapidjson_tree(Baselines& baselines);
void add_rapidjson_writer(Baselines& baselines);
void add_boost_json(Baselines& baselines);
void add_poco(Baselines& baselines);

} // namespace jsonplug::bench
