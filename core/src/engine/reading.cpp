#include "engine/engine.hpp"
#include "engine/final_attempt.hpp"
#include "engine/plugin_backend.hpp"
#include "engine/shadow.hpp"
#include "engine/workspace.hpp"
#include "io/text_source.hpp"
#include "text/utf8.hpp"
#include "json/relaxed.hpp"

// A read from top to bottom: prepare the input, make the first attempt, make the final one.
namespace jsonplug {
namespace detail {

Result<void> Engine::read(const Input& input, const jsonplug_type& type, void* object,
                          ReadOptions call_options, std::vector<Error>* all_errors) const {
    const ReadJob job{descriptor_for(type, Use::overwrite), object, limits_.max_depth,
                      call_options | options_, all_errors};
    if (job.type == nullptr) [[unlikely]] {
        return one_way_error(type, Use::overwrite);
    }
    // For a short document each instruction here counts. A stream has no text.
    const std::string_view text = input.text();
    const bool is_ready = text.size() - 1 < limits_.max_bytes && text[0] != byte_order_mark[0] &&
                          !job.options.allow_comments && !job.options.allow_trailing_commas;
    if (is_ready && !shadow_ && all_errors == nullptr) [[likely]] {
        return read_source({text, text, input.kind()}, job);
    }
    return prepare_and_read(input, job);
}

[[gnu::noinline]] Result<void> Engine::prepare_and_read(const Input& input,
                                                        const ReadJob& job) const {
    WorkspaceLease buffered;
    Source source{{}, input.text(), input.kind()};
    if (input.kind() == Input::Kind::stream) {
        try {
            TextSource(input.stream(), TextSource::Utf16::kept)
                .read_all(buffered->text, limits_.max_bytes);
        } catch (const Error& error) {
            buffered.discard();
            return error;
        }
        source = {{}, buffered->text, Input::Kind::chars};
    }
    if (source.original.size() > limits_.max_bytes) {
        return too_large(limits_.max_bytes);
    }
    buffered.used_for(source.original.size());

    source.bytes = source.original.empty() ? "" : source.original;
    if (is_json_ && source.bytes.starts_with(byte_order_mark)) {
        source.bytes.remove_prefix(byte_order_mark.size());
    }
    if (is_json_ && (job.options.allow_comments || job.options.allow_trailing_commas)) {
        blank_relaxed_syntax(buffered->blanked.assign(source.bytes), job.options);
        source.bytes = buffered->blanked;
    }

    if (job.all_errors != nullptr) {
        return read_finally(source, job, Attempt::End::not_made);
    }
    return shadow_ ? shadow_->read(*this, source, job) : read_source(source, job);
}

Result<void> Engine::read_source(const Source& source, const ReadJob& job) const {
    Attempt first{};
    try {
        first = plugin_reader_ != nullptr ? plugin_reader_->try_read(source, job)
                                          : reader_->try_read(source, job);
    } catch (...) {
        return read_after_exception(source, job);
    }
    if (first.end != Attempt::End::done) [[unlikely]] {
        return read_finally(source, job, first.end);
    }
    count_taken_over(first.bytes_taken_over);
    return {};
}

// The target needs no reset: a read gives every mapped member its value, whatever it held.
[[gnu::noinline]] Result<void> Engine::read_finally(const Source& source, const ReadJob& job,
                                                    Attempt::End first) const {
    if (first == Attempt::End::not_made) {
        return reader_->read(source, job);
    }
    const FinalAttempt final_attempt;
    Result<void> status = reader_->read(source, job);
    if (status) {
        count_finished_finally(first, source.original.size());
    }
    return status;
}

// A parser may pass on the start of a bad token, such as the 0 of 01. So what a converter throws
// counts only if the final attempt finds no fault before it.
[[gnu::noinline]] Result<void> Engine::read_after_exception(const Source& source,
                                                            const ReadJob& job) const {
    try {
        throw;
    } catch (const FinalError& failure) {
        return failure.error;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        const FinalAttempt final_attempt;
        if (Result<void> status = reader_->read(source, job); !status) {
            return status;
        }
        throw;
    }
}

} // namespace detail

// Flattened, so that the way from the public call to the backend is one function.
[[gnu::flatten]] Result<void>
JsonObjectSerializer::try_deserialize_into(const Input& input, Type type, void* object,
                                           ReadOptions options) const {
    return engine_->read(input, type.descriptor(), object, options);
}

} // namespace jsonplug
