#include "engine/engine.hpp"
#include "engine/final_attempt.hpp"

// A write from top to bottom: make the first attempt, make the final one.
namespace jsonplug {
namespace detail {

Result<void> Engine::write(const jsonplug_type& type, const void* object, std::string& out,
                           const WriteOptions& options) const {
    const WriteJob job{descriptor_for(type, Use::write), object, limits_.max_depth, options};
    if (job.type == nullptr) [[unlikely]] {
        out.clear();
        return one_way_error(type, Use::write);
    }
    try {
        const Attempt first = writer_->try_write(job, out);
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
[[gnu::flatten]] Result<void> JsonObjectSerializer::try_serialize(Type type, const void* object,
                                                                  std::string& out,
                                                                  WriteOptions options) const {
    return engine_->write(type.descriptor(), object, out, options);
}

} // namespace jsonplug
