#include "engine/engine.hpp"
#include "engine/final_attempt.hpp"
#include "engine/plugin_backend.hpp"
#include "engine/text_writing.hpp"
#include "io/json_only.hpp"
#include "io/stream_output.hpp"
#include "json/output.hpp"

// A write from top to bottom: make the first attempt, make the final one.
namespace jsonplug {
namespace detail {

Result<void> Engine::write(const jsonplug_type& type, const void* object, std::string& out,
                           const WriteOptions& options) const {
    const WriteJob job{descriptor_for(type, Use::write), object, limits_.max_depth, options};
    if (job.type == nullptr || !options.is_plain()) [[unlikely]] {
        if (Result<void> status = check_job(type, job); !status) {
            out.clear();
            return status;
        }
    }
    try {
        const Attempt first = plugin_writer_ != nullptr ? plugin_writer_->try_write(job, out)
                                                        : writer_->try_write(job, out);
        if (first.end != Attempt::End::done) [[unlikely]] {
            return write_finally(job, out, first.end);
        }
        count_taken_over(first.bytes_taken_over);
        return {};
    } catch (const FinalError& failure) {
        out.clear();
        return failure.error;
    } catch (...) {
        out.clear();
        throw;
    }
}

// What has gone to a stream cannot be taken back, so there is no first attempt.
Result<void> Engine::write(const jsonplug_type& type, const void* object, std::ostream& stream,
                           const WriteOptions& options) const {
    const WriteJob job{descriptor_for(type, Use::write), object, limits_.max_depth, options};
    Result<void> status = check_job(type, job);
    if (!status) {
        return status;
    }
    if (is_json_) {
        return write_in_pieces(stream,
                               [&](jsonplug_output& output) { return write_by_core(job, output); });
    }
    std::string bytes;
    status = write(type, object, bytes, options);
    return status ? write_in_pieces(stream,
                                    [&](jsonplug_output& output) {
                                        append_in_pieces(output, bytes);
                                        return Result<void>();
                                    })
                  : status;
}

[[gnu::noinline]] Result<void> Engine::check_job(const jsonplug_type& type,
                                                 const WriteJob& job) const {
    const WriteOptions& options = job.options;
    if (job.type == nullptr) {
        return one_way_error(type, Use::write);
    }
    if (!is_json_ && !options.is_plain()) {
        return only_for_json("pretty, indent, sort_keys, ascii or canonical", writer_->name());
    }
    if (const int indent = options.indent.value_or(0);
        indent < 0 || indent > WriteOptions::largest_indent) {
        return Error(ErrorCode::config, "indent must be from 0 to " +
                                            std::to_string(WriteOptions::largest_indent) +
                                            ", but is " + std::to_string(indent));
    }
    if (options.canonical && (options.breaks_lines() || options.ascii)) {
        return Error(
            ErrorCode::config,
            "canonical text has one fixed form, so it does not go with pretty, indent or ascii");
    }
    return {};
}

[[gnu::noinline]] Result<void> Engine::write_finally(const WriteJob& job, std::string& out,
                                                     Attempt::End first) const {
    std::optional<FinalAttempt> final_attempt;
    if (first != Attempt::End::not_made) {
        final_attempt.emplace();
    }
    Result<void> status = writer_->write(job, out);
    if (!status) {
        out.clear();
    } else if (final_attempt) {
        count_finished_finally(first, out.size());
    }
    return status;
}

} // namespace detail

// Flattened, so that the way from the public call to the backend is one function.
[[gnu::flatten]] Result<void> JsonObjectSerializer::write_plainly(Type type, const void* object,
                                                                  std::string& out) const {
    return engine_->write(type.descriptor(), object, out, {});
}

Result<void> JsonObjectSerializer::try_serialize(Type type, const void* object, std::string& out,
                                                 WriteOptions options) const {
    return engine_->write(type.descriptor(), object, out, options);
}

Result<void> JsonObjectSerializer::try_serialize(Type type, const void* object,
                                                 std::ostream& stream, WriteOptions options) const {
    return engine_->write(type.descriptor(), object, stream, options);
}

void JsonObjectSerializer::serialize(Type type, const void* object, std::ostream& stream,
                                     WriteOptions options) const {
    try_serialize(type, object, stream, options).value();
}

} // namespace jsonplug
