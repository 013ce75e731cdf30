#pragma once

#include <jsonplug/bench/baseline.hpp>
#include <jsonplug/jsonplug.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace jsonplug::bench {

/// Documents of one type. An operation is the reading or writing of one of them.
struct Workload {
    std::string name;
    Type type;
    std::vector<std::string> documents;
    /// Makes a new object of the type.
    std::shared_ptr<void> (*create)();
    /// Reads each input into a fresh object, and drops that.
    void (*read_all)(const JsonObjectSerializer& json, std::span<const Input> inputs);
    /// Other code to time on the same documents, such as what your program uses today.
    std::vector<Baseline> baselines{};
    /// Whether the ways of passing the input are compared on it too.
    bool compare_inputs = true;
};

/// A workload that reads these JSON documents as T.
template <class T>
Workload workload_from_json(std::string name, std::vector<std::string> documents) {
    return {std::move(name), type_of<T>(), std::move(documents),
            []() -> std::shared_ptr<void> { return std::make_shared<T>(); },
            [](const JsonObjectSerializer& json, std::span<const Input> inputs) {
                for (const Input& input : inputs) {
                    json.deserialize<T>(input);
                }
            }};
}

/// A workload with one document for each of these objects. Throws Error if one cannot be written.
template <class T> Workload workload_from_objects(std::string name, const std::vector<T>& objects) {
    const auto builtin = load(Config{.backend = "builtin"});
    std::vector<std::string> documents;
    documents.reserve(objects.size());
    for (const T& object : objects) {
        documents.push_back(builtin->serialize(object));
    }
    return workload_from_json<T>(std::move(name), std::move(documents));
}

} // namespace jsonplug::bench
