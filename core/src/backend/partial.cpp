#include "backend/mended_text.hpp"
#include "text/utf8.hpp"
#include "json/partial_reading.hpp"

#include <jsonplug/files.hpp>

// Reads the start of a document. What is open gets closed, and an open value that its type cannot
// take yet is cut away, after which the read starts over.
namespace jsonplug {
namespace detail {
namespace {

/// False after it has cut something away.
bool try_start(Session& session, const Source& source, DocumentStart& start, const ReadJob& job,
               std::vector<Error>& errors) {
    const std::size_t mark = source.original.size() - source.bytes.size();
    const std::string json = std::string(source.bytes.substr(0, start.size)) + start.closers();
    const std::string original =
        std::string(source.original.substr(0, mark + start.size)) + start.closers();
    const Subject subject{.json = json, .original = original};
    BackendState& state = *session;
    const Leniency leniency(state, job.options.non_finite, false);
    state.start_explaining(subject);
    const auto left_out = explain_start(*job.type, json, start, job.object, state, state.unescaped);
    errors = state.finish_explaining(true);
    if (left_out) {
        start.leave_out(*left_out);
        errors.clear();
    }
    return !left_out;
}

} // namespace
} // namespace detail

Result<void> JsonObjectSerializer::read_partial(const Input& start, Type type, void* place,
                                                void* (*renew)(void*), ReadOptions options) const {
    if (!engine_->is_json()) {
        return detail::only_for_json("deserialize_partial", name());
    }
    if (start.kind() == Input::Kind::stream) {
        std::string text;
        try {
            text = read_text(start.stream(), limits());
        } catch (const Error& error) {
            return error;
        }
        return read_partial(text, type, place, renew, options);
    }
    options = options | read_options();
    // The start of a byte order mark is as good as nothing.
    const std::string_view text =
        detail::byte_order_mark.starts_with(start.text()) ? "" : start.text();
    if (text.size() > limits().max_bytes) {
        return detail::too_large(limits().max_bytes);
    }
    const detail::MendedText mended({detail::without_mark(text), text}, options);
    auto found = detail::DocumentStart::of(mended.source().bytes, limits().max_depth, options);
    detail::ReadJob job{&type.descriptor(), renew(place), options};
    if (!found) {
        return engine_->read(start, job);
    }
    detail::Session session(engine_->reader());
    session.used_for(text.size());
    std::vector<Error> errors;
    for (; found->size != 0; job.object = renew(place)) {
        session->start_reading(limits(), options, text.size());
        session->lender = nullptr;
        if (session.run(
                [&] { return detail::try_start(session, mended.source(), *found, job, errors); })) {
            break;
        }
    }
    const Result<void> status = errors.empty() ? Result<void>() : errors.front();
    return mended.is_longer() ? detail::before_repair(text, status, job) : status;
}

} // namespace jsonplug
