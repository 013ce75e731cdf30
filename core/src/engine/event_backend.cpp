#include "engine/event_backend.hpp"

#include "engine/final_attempt.hpp"
#include "engine/workspace.hpp"

namespace jsonplug::detail {
namespace {

template <class Hook> Result<Outcome> call_hook(const std::string& backend, Hook hook) {
    try {
        return hook();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return backend_failure(backend, failure.what());
    } catch (...) {
        return backend_failure(backend, "it threw an unknown exception");
    }
}

class ObjectSource final : public EventSource {
public:
    ObjectSource(const WriteJob& job, WalkerScratch& scratch) : job_(&job), scratch_(&scratch) {}

    bool emit(const EventSink& sink) noexcept override {
        try {
            result = walk(*job_->type, job_->object, sink, job_->max_depth, *scratch_);
        } catch (...) {
            exception = std::current_exception();
            result.complete = false;
        }
        return result.complete;
    }

    WalkResult result{false, std::nullopt};
    std::exception_ptr exception;

private:
    const WriteJob* job_;
    WalkerScratch* scratch_;
};

} // namespace

Attempt EventBackend::try_read(const Source& source, const ReadJob& job) const {
    if (FinalAttempt::is_running()) {
        return {Attempt::End::not_made};
    }
    WorkspaceLease workspace;
    workspace.used_for(source.bytes.size());
    workspace->text_look_ahead.reset(source.bytes);
    Binder& binder = workspace->binder;
    const Binder::Scope reading(binder, job, workspace->text_look_ahead);
    EventSink sink(binder.sink());
    const Result<Outcome> outcome =
        call_hook(name(), [&] { return parse(source, sink, job.max_depth); });
    binder.rethrow_caught();
    if (!outcome) {
        throw FinalError{outcome.error()};
    }
    if (*outcome == Outcome::done && binder.complete()) {
        return {Attempt::End::done};
    }
    if (binder.is_out_of_order() || (*outcome == Outcome::done && !binder.has_refused())) {
        throw FinalError{
            backend_failure(name(), "its events are not those of one whole JSON document")};
    }
    return {Attempt::End::declined};
}

Attempt EventBackend::try_write(const WriteJob& job, std::string& out) const {
    if (!job.options.is_plain() || FinalAttempt::is_running()) {
        return {Attempt::End::not_made};
    }
    WorkspaceLease workspace;
    ObjectSource source(job, workspace->walker);
    const Result<Outcome> outcome =
        call_hook(name(), [&] { return write_events(source, out, job.max_depth); });
    workspace.used_for(out.size());
    if (source.exception) {
        std::rethrow_exception(source.exception);
    }
    if (source.result.error) {
        throw FinalError{*source.result.error};
    }
    if (!outcome) {
        throw FinalError{outcome.error()};
    }
    if (*outcome != Outcome::done) {
        return {Attempt::End::declined};
    }
    if (!source.result.complete) {
        throw FinalError{backend_failure(
            name(), "it claims to have written a document that it did not take whole")};
    }
    return {Attempt::End::done};
}

} // namespace jsonplug::detail
