#pragma once

#include "measurement/timing.hpp"
#include "running/reference.hpp"

namespace jsonplug::bench {

/// A workload's objects in one format. The workload and the reference must outlive it, and it must
/// outlive its operations.
struct Encoded {
    Encoded(std::string format_name, std::shared_ptr<const JsonObjectSerializer> loaded,
            const Workload& source, const Reference& reference)
        : name(std::move(format_name)), format(std::move(loaded)), workload(source),
          objects(reference.objects()) {
        for (const void* object : objects) {
            bytes += documents.emplace_back(format->serialize(workload.type, object)).size();
        }
        inputs.assign(documents.begin(), documents.end());
    }
    Encoded(const Encoded&) = delete;
    Encoded& operator=(const Encoded&) = delete;

    std::shared_ptr<void> read(std::size_t document) const {
        return format->deserialize(inputs[document], workload.type);
    }

    Operation reading() const {
        return [this] { workload.read_all(*format, inputs); };
    }

    Operation writing() const {
        return [&serializer = *format, type = workload.type, all = objects,
                out = std::string()]() mutable {
            for (const void* object : all) {
                serializer.serialize(type, object, out);
            }
        };
    }

    std::string name;
    std::shared_ptr<const JsonObjectSerializer> format;
    const Workload& workload;
    std::span<const void* const> objects;
    std::vector<std::string> documents;
    std::vector<Input> inputs;
    std::size_t bytes = 0;
};

} // namespace jsonplug::bench
