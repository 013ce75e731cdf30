#include "engine/backend.hpp"

#include "engine/text_reading.hpp"
#include "engine/text_writing.hpp"
#include "text/wording.hpp"

namespace jsonplug::detail {

Error backend_failure(std::string_view backend, std::string_view what) {
    return {ErrorCode::backend_failure,
            "the backend " + in_quotes(backend) + " failed: " + std::string(what)};
}

Attempt Backend::try_read(const Source& /*source*/, const ReadJob& /*job*/) const {
    return {Attempt::End::not_made};
}

Attempt Backend::try_write(const WriteJob& /*job*/, std::string& /*out*/) const {
    return {Attempt::End::not_made};
}

Result<void> Backend::read(const Source& source, const ReadJob& job) const {
    return read_by_reference(source.bytes, source.original, job);
}

Result<void> Backend::write(const WriteJob& job, std::string& out) const {
    return write_by_core(job, out);
}

} // namespace jsonplug::detail
