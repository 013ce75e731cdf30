#pragma once

#include <jsonplug/bench/baseline.hpp>
#include <jsonplug/type.hpp>

#include <map>
#include <typeindex>
#include <vector>

namespace jsonplug::bench {

/// A library's own trees, for documents of any shape.
class Trees {
public:
    virtual ~Trees() = default;
    /// Builds a tree and drops it.
    virtual void parse(const std::string& document) = 0;
    /// Builds a tree and adds it to the kept ones.
    virtual void keep(const std::string& document) = 0;
    virtual void drop_kept() = 0;
    /// The text of a kept tree, which lasts until the next call.
    virtual std::string_view print(std::size_t kept) = 0;
};

/// Direct use of each library that this program was built with.
struct Baselines {
    /// For each type of the built-in workloads.
    std::map<std::type_index, std::vector<Baseline>> typed;
    /// For a list of records, written with line breaks.
    std::vector<Baseline> pretty;
    std::vector<std::pair<Baseline, std::unique_ptr<Trees> (*)()>> trees;

    /// The tree baselines, for a workload of this type.
    std::vector<Baseline> trees_for(Type type) const;
};

const Baselines& all_baselines();

void add_simdjson_dom(Baselines& baselines);
void add_simdjson_on_demand(Baselines& baselines);
void add_rapidjson_tree(Baselines& baselines);
void add_rapidjson_writer(Baselines& baselines);
void add_boost_json(Baselines& baselines);
void add_poco(Baselines& baselines);
void add_nlohmann(Baselines& baselines);

} // namespace jsonplug::bench
