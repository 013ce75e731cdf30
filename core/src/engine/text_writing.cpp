#include "engine/text_writing.hpp"

#include "engine/workspace.hpp"
#include "json/forwarding_output.hpp"
#include "json/guarded_sink.hpp"
#include "json/sorting_writer.hpp"

namespace jsonplug::detail {
namespace {

template <class Sink> Result<void> walk_into(Sink&& sink, const WriteJob& job) {
    WorkspaceLease workspace;
    const WalkResult result = walk(*job.type, job.object, sink, job.max_depth, workspace->walker);
    workspace.used_for(workspace->walker.text.size());
    return result.error ? Result<void>(*result.error) : Result<void>();
}

Result<void> write_in_order(const WriteJob& job, jsonplug_output& output) {
    if (!job.options.sort_keys && !job.options.canonical) {
        return walk_into(TextWriter(output, job.options), job);
    }
    SortingWriter writer(job.options);
    Result<void> status = walk_into(GuardedSink(writer).events(), job);
    if (status) {
        writer.copy_to(output);
    }
    return status;
}

} // namespace

Result<void> write_by_core(const WriteJob& job, jsonplug_output& output) {
    if (!job.options.ascii) {
        return write_in_order(job, output);
    }
    AsciiOutput ascii(output);
    Result<void> status = write_in_order(job, ascii);
    if (status) {
        ascii.flush();
    }
    return status;
}

Result<void> write_by_core(const WriteJob& job, std::string& out) {
    StringOutput output(out);
    return write_by_core(job, output);
}

} // namespace jsonplug::detail
