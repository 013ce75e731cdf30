#include "backend/mended_text.hpp"

#include "json/relaxed.hpp"

namespace jsonplug::detail {

MendedText::MendedText(const Source& given, const ReadOptions& options)
    : given_(given.original), mended_(given) {
    if (options.replace_invalid_text) {
        repair_text(given.original, buffers_->text);
        mended_.original = buffers_->text;
        mended_.bytes = mended_.original.substr(given.original.size() - given.bytes.size());
    }
    if (options.allow_comments || options.allow_trailing_commas) {
        blank_relaxed_syntax(buffers_->blanked.assign(mended_.bytes), options);
        mended_.bytes = buffers_->blanked;
    }
    buffers_.used_for(mended_.original.size());
}

Result<void> before_repair(std::string_view given, const Result<void>& status, const ReadJob& job) {
    const auto moved = [&](const Error& error) {
        return Error(error.code, error.reason, error.path,
                     {offset_before_repair(given, error.offset), error.line, error.column});
    };
    if (job.all_errors != nullptr) {
        std::ranges::transform(*job.all_errors, job.all_errors->begin(), moved);
    }
    return status ? status : moved(status.error());
}

} // namespace jsonplug::detail
