#include "engine/engine.hpp"
#include "json/text_writer.hpp"

namespace jsonplug {
namespace detail {
namespace {

class ObjectSource final : public EventSource {
public:
    ObjectSource(const jsonplug_type& type, const void* object, std::uint32_t max_depth,
                 WalkerScratch& scratch)
        : type_(&type), object_(object), max_depth_(max_depth), scratch_(&scratch) {}

    bool emit(const EventSink& sink) noexcept override {
        try {
            result = walk(*type_, object_, sink, max_depth_, *scratch_);
        } catch (...) {
            exception = std::current_exception();
            result.complete = false;
        }
        return result.complete;
    }

    WalkResult result{false, std::nullopt};
    std::exception_ptr exception;

private:
    const jsonplug_type* type_;
    const void* object_;
    std::uint32_t max_depth_;
    WalkerScratch* scratch_;
};

struct DirectWriting : jsonplug_direct_writing {
    const StringOutput* text;
    mutable std::size_t bytes_handed_back = 0;

    static bool take_back(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                          const void* object, std::uint32_t depth) noexcept {
        const auto& self = *static_cast<const DirectWriting*>(writing);
        return depth <= self.max_depth && guarded([&] {
                   WorkspaceLease workspace;
                   const std::size_t before = self.text->size();
                   TextWriter writer(*self.output);
                   const bool complete =
                       walk(*type, object, writer, self.max_depth - depth, workspace->walker)
                           .complete;
                   self.bytes_handed_back += self.text->size() - before;
                   workspace.used_for(self.text->size() - before);
                   return complete;
               });
    }
};

/// Core's writer behind the event table, where nothing may throw.
struct GuardedWriter {
    TextWriter writer;

    bool null() noexcept {
        return guarded([&] { return writer.null(); });
    }
    bool boolean(bool value) noexcept {
        return guarded([&] { return writer.boolean(value); });
    }
    bool int64(std::int64_t value) noexcept {
        return guarded([&] { return writer.int64(value); });
    }
    bool uint64(std::uint64_t value) noexcept {
        return guarded([&] { return writer.uint64(value); });
    }
    bool real(double value) noexcept {
        return guarded([&] { return writer.real(value); });
    }
    bool string(std::string_view text) noexcept {
        return guarded([&] { return writer.string(text); });
    }
    bool key(std::string_view text) noexcept {
        return guarded([&] { return writer.key(text); });
    }
    bool raw(std::string_view text) noexcept {
        return guarded([&] { return writer.raw(text); });
    }
    bool begin_array() noexcept {
        return guarded([&] { return writer.begin_array(); });
    }
    bool end_array() noexcept {
        return guarded([&] { return writer.end_array(); });
    }
    bool begin_object() noexcept {
        return guarded([&] { return writer.begin_object(); });
    }
    bool end_object() noexcept {
        return guarded([&] { return writer.end_object(); });
    }
};

} // namespace

Result<void> Engine::write(const jsonplug_type& type, const void* object, std::string& out,
                           WriteOptions write_options) const {
    try {
        const void* plan = direct_writer == nullptr || write_options.pretty
                               ? nullptr
                               : direct_writer->plan_for(type);
        if (plan != nullptr) {
            StringOutput output(out);
            const DirectWriting writing{{limits.max_depth, &output, &DirectWriting::take_back},
                                        &output};
            if (direct_writer->write_directly(plan, object, writing)) [[likely]] {
                if (writing.bytes_handed_back != 0) {
                    bytes_taken_over += writing.bytes_handed_back;
                }
                return {};
            }
            rethrow_unless_about_data();
        }
        Result<void> status = write_by_events(type, object, out, write_options, plan != nullptr);
        if (!status) {
            out.clear();
        }
        return status;
    } catch (...) {
        out.clear();
        throw;
    }
}

[[gnu::noinline]] Result<void> Engine::write_by_events(const jsonplug_type& type,
                                                       const void* object, std::string& out,
                                                       WriteOptions write_options,
                                                       bool direct_gave_up) const {
    WorkspaceLease workspace;
    const bool uses_hook = !core_writes && !write_options.pretty;
    if (uses_hook) {
        ObjectSource source(type, object, limits.max_depth, workspace->walker);
        const Result<Outcome> outcome =
            call_hook(writer_name, [&] { return serializer->write_text(source, out); });
        workspace.used_for(out.size());
        if (source.exception) {
            std::rethrow_exception(source.exception);
        }
        if (source.result.error) {
            return *source.result.error;
        }
        if (!outcome) {
            return outcome.error();
        }
        if (*outcome == Outcome::done) {
            if (!source.result.complete) {
                return backend_failure(
                    writer_name, "it claims to have written a document that it did not take whole");
            }
            count_finished_by_core(false, direct_gave_up, out.size());
            return {};
        }
    }
    StringOutput output(out);
    TextWriter writer(output, write_options.pretty);
    const WalkResult result = walk(type, object, writer, limits.max_depth, workspace->walker);
    workspace.used_for(output.size());
    if (result.error) {
        return *result.error;
    }
    count_finished_by_core(uses_hook, direct_gave_up, output.size());
    return {};
}

} // namespace detail

Outcome JsonObjectSerializer::write_text(EventSource& document, std::string& out) const {
    detail::StringOutput output(out);
    detail::GuardedWriter writer{detail::TextWriter(output)};
    const bool complete = document.emit(EventSink(sink_of(writer)));
    detail::rethrow_held_exception();
    return complete ? Outcome::done : Outcome::rejected;
}

} // namespace jsonplug
