#include "workloads/built_in.hpp"

#include "baselines/baselines.hpp"
#include "workloads/corpus_types.hpp"
#include "workloads/event_rules.hpp"
#include "workloads/generators.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/files.hpp>

#include <cstdlib>

namespace jsonplug::bench {
namespace {

template <class T> std::string text_of(const T& object) {
    return load(Config{.backend = "builtin"})->serialize(object);
}

template <class T> std::vector<std::string> text_of_each(const std::vector<T>& objects) {
    return workload_from_objects("", objects).documents;
}

/// simdjson's baselines get the padding for free, as from a caller who plans for it.
Workload padded(Workload workload) {
    constexpr std::size_t simdjson_padding = 64;
    for (std::string& document : workload.documents) {
        document.reserve(document.size() + simdjson_padding);
    }
    return workload;
}

template <class T>
Workload typed(const char* name, std::vector<std::string> documents, bool compare_inputs = false) {
    Workload workload = padded(workload_from_json<T>(name, std::move(documents)));
    if (const auto found = all_baselines().typed.find(typeid(T));
        found != all_baselines().typed.end()) {
        workload.baselines = found->second;
    }
    workload.compare_inputs = compare_inputs;
    return workload;
}

template <class T> Workload one_document(const char* name, const T& object) {
    return typed<T>(name, {text_of(object)});
}

} // namespace

std::optional<std::filesystem::path> test_data_folder() {
    const char* folder = std::getenv("JSONPLUG_TEST_DATA");
    return folder != nullptr && *folder != '\0' ? std::optional(folder) : std::nullopt;
}

std::vector<Workload> built_in_workloads(const std::optional<std::filesystem::path>& test_data,
                                         bool quick) {
    const auto count = [&](std::size_t full) { return quick ? full / 4 : full; };
    std::vector<Workload> all;
    all.push_back(record_documents(count(1000)));
    all.push_back(
        typed<std::vector<Article>>("strings", {text_of(make_articles(count(200)))}, true));
    all.push_back(one_document("integers", make_warehouses(count(300))));
    all.push_back(one_document("doubles", make_tracks(count(80))));
    all.push_back(one_document("floats", make_meshes(count(40))));
    all.push_back(one_document("escapes", make_texts(count(1000), 300, 0.25)));
    all.push_back(one_document("scripts", make_foreign_texts(count(400))));
    all.push_back(typed<Command>("messages", text_of_each(make_commands(count(1000)))));
    all.push_back(one_document("events", make_events(count(4000))));
    all.push_back(typed<Tiny>("tiny", text_of_each(make_tiny())));
    if (test_data) {
        const auto corpus = *test_data / "corpus";
        all.push_back(typed<Twitter>("twitter", {read_text(corpus / "twitter.json")}));
        all.push_back(
            typed<CitmCatalog>("citm_catalog", {read_text(corpus / "citm_catalog.json")}));
        all.push_back(typed<Canada>("canada", {read_text(corpus / "canada.json")}));
    }
    // Four documents of different shapes and about the same size.
    const std::vector<std::string> mixed{
        text_of(make_records(count(400))), text_of(make_articles(count(60))),
        text_of(make_warehouses(count(120))), text_of(make_tracks(count(28)))};
    for (Workload dynamic : {workload_from_json<Value>("dynamic/value", mixed),
                             workload_from_json<Document>("dynamic/document", mixed)}) {
        dynamic.compare_inputs = false;
        all.push_back(with_tree_baselines(std::move(dynamic)));
    }
    return all;
}

Workload with_tree_baselines(Workload workload) {
    workload.baselines = all_baselines().trees_for(workload.type);
    return padded(std::move(workload));
}

Workload record_documents(std::size_t count) {
    return typed<Record>("records", text_of_each(make_records(count)), true);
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
