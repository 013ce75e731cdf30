#include "formats/format_backend.hpp"

#include "engine/final_attempt.hpp"
#include "engine/tape_reading.hpp"
#include "engine/workspace.hpp"
#include "formats/decoding.hpp"
#include "formats/encoding.hpp"
#include "text/wording.hpp"
#include "json/output.hpp"

namespace jsonplug::detail {
namespace {

/// Only what says that it is empty is cleared, since it is rarely used.
struct Refusal : jsonplug_refusal {
    Refusal() noexcept {
        kind = 0;
        offset = 0;
        message.text[0] = '\0';
    }
};

std::string reason_of(jsonplug_refusal& refusal) {
    refusal.message.text[sizeof refusal.message.text - 1] = '\0';
    return visible(refusal.message.text);
}

std::optional<ErrorCode> code_of(const jsonplug_refusal& refusal) noexcept {
    switch (refusal.kind) {
    case JSONPLUG_REFUSAL_SYNTAX:
        return ErrorCode::syntax;
    case JSONPLUG_REFUSAL_TYPE_MISMATCH:
        return ErrorCode::type_mismatch;
    case JSONPLUG_REFUSAL_OUT_OF_RANGE:
        return ErrorCode::out_of_range;
    case JSONPLUG_REFUSAL_INVALID_VALUE:
        return ErrorCode::invalid_value;
    default:
        return std::nullopt;
    }
}

Attempt ended(bool is_done, std::size_t bytes_handed_back) {
    if (!is_done) [[unlikely]] {
        rethrow_unless_refusal();
        return {Attempt::End::gave_up};
    }
    return {Attempt::End::done, bytes_handed_back};
}

} // namespace

// A value that `direct` hands back is a document of its own.

struct FormatBackend::Reading : jsonplug_direct_reading {
    const FormatBackend* backend;
    ReadOptions options;
    mutable std::size_t bytes_handed_back = 0;

    static bool read_part(const jsonplug_direct_reading* reading, const jsonplug_type* type,
                          void* object, const char* bytes, std::size_t size,
                          std::uint32_t depth) noexcept {
        const auto& self = *static_cast<const Reading*>(reading);
        self.bytes_handed_back += size;
        const Source part{{bytes, size}, {bytes, size}};
        const ReadJob job{type, object, self.max_depth - depth, self.options};
        return depth <= self.max_depth &&
               guarded([&] { return self.backend->read(part, job).has_value(); });
    }
};

struct FormatBackend::Writing : jsonplug_format_writing {
    const FormatBackend* backend;
    mutable std::size_t bytes_handed_back = 0;

    static std::size_t size_of(const jsonplug_output* output) noexcept {
        return static_cast<const StringOutput*>(output)->size();
    }

    static bool write_part(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                           const void* object, std::uint32_t depth) noexcept {
        const auto& self =
            *static_cast<const Writing*>(reinterpret_cast<const jsonplug_format_writing*>(writing));
        const std::size_t before = size_of(writing->output);
        const WriteJob job{type, object, writing->max_depth - depth};
        const bool is_written = depth <= writing->max_depth && guarded([&] {
                                    return self.backend->append(job, *writing->output).has_value();
                                });
        self.bytes_handed_back += size_of(writing->output) - before;
        return is_written;
    }
};

const jsonplug_format* format_of(const jsonplug_plugin& plugin) {
    return plugin.extension == nullptr ? nullptr
                                       : static_cast<const jsonplug_format*>(plugin.extension(
                                             JSONPLUG_FORMAT_ID, JSONPLUG_FORMAT_REVISION));
}

Attempt FormatBackend::try_read(const Source& source, const ReadJob& job) const {
    const PlanLink& link = plugin_.plan_for(*job.type);
    if (!may_go_directly(link) || source.bytes.empty()) [[unlikely]] {
        return {Attempt::End::not_made};
    }
    const Reading reading{
        {job.max_depth, direct_flags(job.options), Reading::read_part}, this, job.options};
    const bool is_done = plugin_.read_directly(link, source.bytes, job.object, reading);
    return ended(is_done, reading.bytes_handed_back);
}

Attempt FormatBackend::try_write(const WriteJob& job, std::string& out) const {
    const PlanLink& link = plugin_.plan_for(*job.type);
    if (!may_go_directly(link) || !plugin_.writes_directly()) [[unlikely]] {
        return {Attempt::End::not_made};
    }
    StringOutput output(out);
    const Writing writing{{{job.max_depth, &output, Writing::write_part}, Writing::size_of}, this};
    const bool is_done = plugin_.write_directly(link.plan, job.object, writing.direct);
    return ended(is_done, writing.bytes_handed_back);
}

template <class Call> Result<bool> FormatBackend::run(jsonplug_refusal& refusal, Call call) const {
    jsonplug_status status = JSONPLUG_FAILED;
    try {
        PluginInstance::StateLease state(plugin_);
        status = call(state);
        if (status != JSONPLUG_OK && status != JSONPLUG_REJECTED) {
            state.discard();
        }
    } catch (const std::runtime_error& failure) {
        return backend_failure(name(), failure.what());
    }
    rethrow_held_exception();
    if (status == JSONPLUG_OK || status == JSONPLUG_REJECTED) {
        return status == JSONPLUG_OK;
    }
    const std::string reason = reason_of(refusal);
    return backend_failure(name(), reason.empty() ? "it answered status " + std::to_string(status)
                                                  : reason);
}

Error FormatBackend::broken_contract() const {
    return backend_failure(name(), "it stopped without a reason, or not at the document's end");
}

Result<void> FormatBackend::read(const Source& source, const ReadJob& job) const {
    WorkspaceLease workspace;
    workspace.used_for(source.bytes.size());
    TapeBuilder& builder = workspace->tape_builder;
    builder.start(workspace->tape, TapeBuilder::Keys::verbatim);
    Refusal refusal;
    TapeFiller filler(builder, job.max_depth, refusal);
    bool is_whole = false;
    if (source.bytes.empty()) {
        filler.fault = Fault{ErrorCode::empty_input, "the input is empty"};
    } else {
        const Result<bool> finished = run(refusal, [&](PluginInstance::StateLease& state) {
            state.used_for(source.bytes.size());
            return format_->decode(state->handle, source.bytes.data(), source.bytes.size(),
                                   &filler);
        });
        if (!finished) {
            return finished.error();
        }
        is_whole = *finished && filler.is_complete();
    }
    if (is_whole) {
        return read_tape(builder.root(), job, {&builder});
    }

    // What comes before the fault is read all the same, since the first error wins.
    if (!builder.cut()) {
        throw std::bad_alloc();
    }
    if (const auto code = code_of(refusal); code && !filler.fault) {
        filler.fault = Fault{*code,
                             "invalid " + name() + " at byte " + std::to_string(refusal.offset) +
                                 ": " + reason_of(refusal),
                             refusal.offset};
    }
    if (!filler.fault) {
        return broken_contract();
    }
    const Error error(filler.fault->code, filler.fault->reason, {}, {filler.fault->offset});
    return read_tape(builder.root(), job, {&builder, &error});
}

Result<void> FormatBackend::write(const WriteJob& job, std::string& out) const {
    StringOutput output(out);
    return append(job, output);
}

Result<void> FormatBackend::append(const WriteJob& job, jsonplug_output& output) const {
    WorkspaceLease workspace;
    TapeBuilder& builder = workspace->tape_builder;
    builder.start(workspace->tape, TapeBuilder::Keys::verbatim);
    const WalkResult walked =
        walk(*job.type, job.object, builder, Forms::kept, job.max_depth, workspace->walker);
    const std::size_t size = workspace->tape.capacity * sizeof(jsonplug_word) / 2;
    workspace.used_for(size);
    if (walked.error) {
        return *walked.error;
    }

    Refusal refusal;
    workspace->item_levels.reserve(job.max_depth);
    TapeItems items(builder.root(), format_->forms, workspace->item_levels, output, refusal);
    const Result<bool> finished = run(refusal, [&](PluginInstance::StateLease& state) {
        state.used_for(size);
        return format_->encode(state->handle, &items);
    });
    if (!finished) {
        return finished.error();
    }
    if (*finished && items.is_complete()) {
        return {};
    }
    const std::optional<ErrorCode> code = code_of(refusal);
    return code ? Error(*code, reason_of(refusal), items.path()) : broken_contract();
}

} // namespace jsonplug::detail
