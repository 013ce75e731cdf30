#include "baselines/baselines.hpp"

#include "report/answer.hpp"

#include <jsonplug/jsonplug.hpp>

#include <limits>

namespace jsonplug::bench {
namespace {

using OpenTrees = std::unique_ptr<Trees> (*)();

/// Carries data between a tree and an object, for the checks. That is never timed.
const JsonObjectSerializer& go_between() {
    static const auto builtin = load(
        Config{.backend = "builtin",
               .limits = {Limits::highest_max_depth, std::numeric_limits<std::size_t>::max()}});
    return *builtin;
}

class TreeReader final : public Baseline::Reader {
public:
    TreeReader(OpenTrees open, Type type) : trees_(open()), type_(type) {}

    void read(const std::string& document, void* fresh_object) override {
        trees_->drop_kept();
        trees_->keep(document);
        go_between().deserialize_into(trees_->print(0), type_, fresh_object);
    }

    void read_all(std::span<const std::string> documents) override {
        for (const std::string& document : documents) {
            trees_->parse(document);
        }
    }

private:
    std::unique_ptr<Trees> trees_;
    Type type_;
};

class TreeWriter final : public Baseline::Writer {
public:
    TreeWriter(OpenTrees open, Type type) : trees_(open()), type_(type) {}

    std::string_view write(const void* object) override {
        trees_->drop_kept();
        trees_->keep(go_between().serialize(type_, object));
        return trees_->print(0);
    }

    /// The trees are built in the first pass, which is not timed.
    void write_all(std::span<const void* const> objects) override {
        for (; built_ < objects.size(); ++built_) {
            trees_->keep(go_between().serialize(type_, objects[built_]));
        }
        for (std::size_t i = 0; i < built_; ++i) {
            trees_->print(i);
        }
    }

private:
    std::unique_ptr<Trees> trees_;
    Type type_;
    std::size_t built_ = 0;
};

Baselines gather() {
    Baselines baselines;
#ifdef JSONPLUG_BASELINE_SIMDJSON
    add_simdjson_dom(baselines);
    add_simdjson_on_demand(baselines);
#endif
#ifdef JSONPLUG_BASELINE_RAPIDJSON
    add_rapidjson_writer(baselines);
#endif
#ifdef JSONPLUG_BASELINE_RAPIDJSON_TREE
    add_rapidjson_tree(baselines);
#endif
#ifdef JSONPLUG_BASELINE_BOOST_JSON
    add_boost_json(baselines);
#endif
#ifdef JSONPLUG_BASELINE_POCO
    add_poco(baselines);
#endif
#ifdef JSONPLUG_BASELINE_NLOHMANN
    add_nlohmann(baselines);
#endif
    return baselines;
}

} // namespace

std::vector<Baseline> Baselines::trees_for(Type type) const {
    std::vector<Baseline> all;
    for (const auto& entry : trees) {
        Baseline& baseline = all.emplace_back(entry.first);
        const OpenTrees open = entry.second;
        baseline.is_tree_only = true;
        baseline.caveat =
            tree_only_caveat + (baseline.caveat.empty() ? "" : "; " + baseline.caveat);
        baseline.open_reader = [=] { return std::make_unique<TreeReader>(open, type); };
        baseline.open_writer = [=] { return std::make_unique<TreeWriter>(open, type); };
    }
    return all;
}

const Baselines& all_baselines() {
    static const Baselines baselines = gather();
    return baselines;
}

} // namespace jsonplug::bench
