#include "cli/user_files.hpp"

#include "running/reference.hpp"
#include "typed.hpp"
#include "workloads/built_in.hpp"

#include <jsonplug/document.hpp>

#include <algorithm>

namespace jsonplug::cli {
namespace {

using bench::Workload;

Status check(const KeptFile& file, const JsonObjectSerializer& builtin) {
    for (std::size_t i = 0; i < file.texts.size(); ++i) {
        if (const auto value = builtin.try_deserialize<Value>(file.texts[i]); !value) {
            return std::max(file.status, report(value.error(), file[i]));
        }
    }
    if (file.status == success && file.texts.empty()) {
        return report(
            Error(ErrorCode::empty_input, "there are no documents to time").in_file(file.name));
    }
    return file.status;
}

/// For each file, a workload that has its type, but no name or documents yet.
std::vector<Workload> empty_workloads(const std::vector<KeptFile>& files, const Config& config,
                                      ReadAs read_as) {
    if (read_as != ReadAs::typed) {
        return {files.size(), read_as == ReadAs::value
                                  ? bench::workload_from_json<Value>({}, {})
                                  : bench::workload_from_json<jsonplug::Document>({}, {})};
    }
    std::vector<Workload> workloads;
    for (const void* made :
         call_with_types_of(files, config,
                            {"jsonplug/bench/workload.hpp", "jsonplug::bench::workload_from_json",
                             "{}, {}", true})) {
        workloads.push_back(*static_cast<const Workload*>(made));
    }
    return workloads;
}

} // namespace

Status add_user_files(const Config& config, const BenchmarkRequest& request,
                      std::vector<Workload>& workloads) {
    const auto builtin = load(bench::with_backend(config, "builtin"));
    std::vector<KeptFile> files;
    files.reserve(request.files.size());
    Status status = success;
    for (const std::string& file : request.files) {
        files.emplace_back(file, request.reading, config);
        status = std::max(status, check(files.back(), *builtin));
    }
    if (status != success) {
        return status;
    }
    auto file = files.begin();
    for (Workload& workload :
         empty_workloads(files, config, request.read_as.value_or(ReadAs::value))) {
        workload.name = file->name;
        workload.documents = std::move((file++)->texts);
        workloads.push_back(bench::with_tree_baselines(std::move(workload)));
    }
    return success;
}

} // namespace jsonplug::cli
