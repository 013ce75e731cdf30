#include "workloads/built_in.hpp"

#include "baselines/baselines.hpp"
#include "workloads/corpus_types.hpp"
#include "workloads/event_rules.hpp"
#include "workloads/generators.hpp"

#include <jsonplug/files.hpp>

namespace jsonplug::bench {
namespace {

Baselines all_baselines() {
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
    return baselines;
}

template <class T> std::string text_of(const T& object) {
    return load(Config{})->serialize(object);
}

template <class T> std::vector<std::string> text_of_each(const std::vector<T>& objects) {
    return workload_from_objects("", objects).documents;
}

std::vector<Tiny> make_tiny() {
    std::vector<Tiny> objects;
    for (std::int32_t id = 100; id < 1000; ++id) {
        objects.push_back({id});
    }
    return objects;
}

class Catalogue {
public:
    template <class T> Workload& add(const char* name, std::vector<std::string> documents) {
        Workload& workload =
            workloads.emplace_back(workload_from_json<T>(name, std::move(documents)));
        workload.baselines = baselines_[typeid(T)];
        workload.compare_inputs = false;
        // simdjson's baselines get the padding for free, as from a caller who plans for it.
        for (std::string& document : workload.documents) {
            document.reserve(document.size() + simdjson_padding);
        }
        return workload;
    }

    template <class T> void add_one(const char* name, const T& object) {
        add<T>(name, {text_of(object)});
    }

    std::vector<Workload> workloads;

private:
    static constexpr std::size_t simdjson_padding = 64;

    Baselines baselines_ = all_baselines();
};

} // namespace

std::vector<Workload> built_in_workloads(const std::optional<std::filesystem::path>& test_data,
                                         bool quick) {
    const auto count = [&](std::size_t full) { return quick ? full / 4 : full; };
    Catalogue all;
    all.add<Record>("records", text_of_each(make_records(count(1000)))).compare_inputs = true;
    all.add<std::vector<Article>>("strings", {text_of(make_articles(count(200)))}).compare_inputs =
        true;
    all.add_one("integers", make_warehouses(count(300)));
    all.add_one("doubles", make_tracks(count(80)));
    all.add_one("escapes", make_texts(count(1000), 300, 0.25));
    all.add_one("events", make_events(count(4000)));
    all.add<Tiny>("tiny", text_of_each(make_tiny()));
    if (test_data) {
        const auto corpus = *test_data / "corpus";
        all.add<Twitter>("twitter", {read_text(corpus / "twitter.json")});
        all.add<CitmCatalog>("citm_catalog", {read_text(corpus / "citm_catalog.json")});
        all.add<Canada>("canada", {read_text(corpus / "canada.json")});
    }
    return std::move(all.workloads);
}

Workload record_arrays(std::size_t count, std::size_t size) {
    std::vector<std::vector<Record>> arrays(count);
    std::size_t taken = 0;
    for (Record& record : make_records(count * size)) {
        arrays[taken++ / size].push_back(std::move(record));
    }
    return workload_from_objects("records", arrays);
}

} // namespace jsonplug::bench
