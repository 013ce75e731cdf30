#include "engine/text_writing.hpp"

#include "engine/workspace.hpp"
#include "json/text_writer.hpp"

namespace jsonplug::detail {

Result<void> write_by_core(const WriteJob& job, std::string& out) {
    WorkspaceLease workspace;
    StringOutput output(out);
    TextWriter writer(output, job.options.pretty);
    const WalkResult result = walk(*job.type, job.object, writer, job.max_depth, workspace->walker);
    workspace.used_for(output.size());
    return result.error ? Result<void>(*result.error) : Result<void>();
}

} // namespace jsonplug::detail
