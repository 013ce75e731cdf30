#include "json/writing.hpp"
#include "backend/engine.hpp"
#include "backend/sorting.hpp"
#include "streams/stream_output.hpp"
#include "types/secrets.hpp"
#include "types/sorted_plan.hpp"
#include "json/forwarding_output.hpp"
#include "json/line_filling.hpp"
#include "json/output.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

// A write from top to bottom. It is one pass, by the plugin's own writer, or by core's over the
// plugin's events or over core's sink. The next of these is tried only if one declines the value.
namespace jsonplug {
namespace detail {
namespace {

JSONPLUG_COLD JSONPLUG_NOINLINE Result<void> overlap_error() {
    return Error(ErrorCode::config,
                 "the string to write into is a part of the object; write into another one");
}

bool is_lenient(const WriteOptions& options) noexcept {
    return options.non_finite != NonFinite::refuse || options.replace_invalid_text;
}

/// Runs a write into a string, which is empty after any failure. Most end after `try_directly`.
template <class Try, class Write>
JSONPLUG_ALWAYS_INLINE inline Result<void> into_string(const Backend& writer, const Node& type,
                                                       const void* object, std::string& out,
                                                       Try try_directly, Write write) {
    if (reinterpret_cast<std::uintptr_t>(&out) - reinterpret_cast<std::uintptr_t>(object) <
        type.size) [[unlikely]] {
        return overlap_error();
    }
    try {
        Session session(writer);
        if (try_directly(*session)) [[likely]] {
            session.used_for(out.size());
            return {};
        }
        Result<void> status = write(session);
        session.used_for(out.size());
        if (!status) {
            out.clear();
        }
        return status;
    } catch (const BackendFailure& failure) {
        out.clear();
        return backend_failure(writer, failure);
    } catch (...) {
        out.clear();
        throw;
    }
}

template <class Write>
Result<void> into_string(const Backend& writer, const Node& type, const void* object,
                         std::string& out, Write write) {
    return into_string(
        writer, type, object, out, [](BackendState& /*state*/) { return false; }, write);
}

/// Sets the option `redact` for one write.
class Redaction {
public:
    Redaction(Call& call, const WriteOptions& options) noexcept : call_(call) {
        call.redacts = options.redact;
    }
    Redaction(const Redaction&) = delete;
    Redaction& operator=(const Redaction&) = delete;
    ~Redaction() { call_.redacts = false; }

private:
    Call& call_;
};

/// Runs `write` with the outputs that change its text on the way to the call's own.
template <class Write>
JSONPLUG_NOINLINE bool write_filtered(Call& call, const WriteOptions& options, Write write) {
    std::optional<FillingOutput> filling;
    std::optional<AsciiOutput> ascii;
    if (options.line_width != 0) {
        call.output =
            &filling.emplace(*call.output, call, static_cast<std::size_t>(options.line_width));
    }
    if (options.ascii) {
        call.output = &ascii.emplace(*call.output, call);
    }
    return write() && (!ascii || ascii->flush()) && (!filling || filling->finish());
}

} // namespace

Result<void> Engine::write(const Node& type, const void* object, std::string& out) const {
    const Backend& backend = *writer_;
    const auto is_direct = [&] { return backend.direct.write != nullptr && type.is_writable; };
    return into_string(
        backend, type, object, out,
        [&](BackendState& state) JSONPLUG_ALWAYS_INLINE {
            state.max_depth = limits_.max_depth;
            if (!is_direct()) [[unlikely]] {
                return false;
            }
            StringOutput output(out, state);
            state.output = &output;
            return backend.direct.write(state.handle, type, object, state);
        },
        [&](Session& session) { return write_otherwise(session, type, object, out, is_direct()); });
}

JSONPLUG_NOINLINE Result<void> Engine::write_otherwise(Session& session, const Node& type,
                                                       const void* object, std::string& out,
                                                       bool has_stopped) const {
    return session.run([&]() -> Result<void> {
        BackendState& state = *session;
        Result<void> status = has_stopped ? state.finish_writing() : check_write(type, {});
        if (status && writer_->has_writer) {
            ObjectEvents document(type, object, state);
            const bool is_done = writer_->write(state, document, out) == Outcome::done;
            status = state.finish_writing();
            if (status && is_done) {
                bytes_taken_over_ += has_stopped ? out.size() : 0;
                return document.is_complete
                           ? status
                           : throw BackendFailure(
                                 "it claims to have written a document that it did not take whole");
            }
            has_stopped = true;
        }
        if (!status || !state.is_json) {
            return !status ? status
                           : throw BackendFailure(
                                 "it stopped without a reason, or not at the document's end");
        }
        StringOutput output(out, state);
        state.output = &output;
        if (!write_json_text(type, object, state, TextLayout::compact)) {
            return state.error_of_writing();
        }
        declined_ += has_stopped ? 1 : 0;
        bytes_taken_over_ += has_stopped ? output.size() : 0;
        return {};
    });
}

/// This text is the same from every backend, so only a plugin that spells as core does writes it.
Result<void> Engine::write_with_layout(Session& session, const Node& type, const void* object,
                                       jsonplug_output& output, const WriteOptions& options) const {
    return session.run([&] {
        BackendState& state = *session;
        state.max_depth = limits_.max_depth;
        const Leniency leniency(state, options.non_finite, options.replace_invalid_text);
        const Redaction redaction(state, options);
        const Node* const twin =
            options.sort_keys && !options.canonical ? sorted_plan(type) : nullptr;
        const bool sorts = (options.sort_keys || options.canonical) && twin == nullptr;
        if (sorts && !put_sorted(type, object, state, options.canonical)) {
            return Result<void>(without_secrets(state.error_of_writing().error(), type));
        }
        const View sorted = sorts ? View(TapeNode(state.tape.words)) : View();
        const Node& root = sorts ? type_of<View>().descriptor() : twin != nullptr ? *twin : type;
        object = sorts ? &sorted : object;

        state.output = &output;
        state.indent = static_cast<std::uint8_t>(options.indent.value_or(2));
        const auto write_text = [&] {
            const jsonplug_direct& direct = writer_->direct;
            if (direct.write_pretty != nullptr && !options.canonical && !is_lenient(options)) {
                const auto write = options.breaks_lines() ? direct.write_pretty : direct.write;
                return write(state.handle, root, object, state);
            }
            return write_json_text(root, object, state,
                                   options.canonical        ? TextLayout::canonical
                                   : options.breaks_lines() ? TextLayout::pretty
                                                            : TextLayout::compact);
        };
        const bool is_written = options.line_width != 0 || options.ascii
                                    ? write_filtered(state, options, write_text)
                                    : write_text();
        session.used_for(state.tape.capacity * sizeof(Word) / 2);
        return is_written ? Result<void>() : state.error_of_writing();
    });
}

Result<void> Engine::write(const Node& type, const void* object, std::string& out,
                           const WriteOptions& options) const {
    if (options.is_plain()) {
        return write(type, object, out);
    }
    if (Result<void> status = check_write(type, options); !status) {
        return into_string(*writer_, type, object, out,
                           [&](Session& /*session*/) { return status; });
    }
    // Only core's sinks are lenient, but most values need none of that, and a plugin's is faster.
    if (is_lenient(options) && (!is_json() || writer_->direct.write_pretty != nullptr)) {
        WriteOptions strict = options;
        strict.non_finite = NonFinite::refuse;
        strict.replace_invalid_text = false;
        const Result<void> status = write_with_options(type, object, out, strict);
        if (status || (status.error().code != ErrorCode::not_finite &&
                       status.error().code != ErrorCode::syntax &&
                       status.error().code != ErrorCode::invalid_encoding)) {
            return status;
        }
    }
    return write_with_options(type, object, out, options);
}

Result<void> Engine::write_with_options(const Node& type, const void* object, std::string& out,
                                        const WriteOptions& options) const {
    if (!is_json() && !options.replace_invalid_text && !options.redact) {
        return write(type, object, out);
    }
    return into_string(*writer_, type, object, out, [&](Session& session) {
        if (is_json()) {
            StringOutput output(out, *session);
            return write_with_layout(session, type, object, output, options);
        }
        const Leniency leniency(*session, NonFinite::refuse, options.replace_invalid_text);
        const Redaction redaction(*session, options);
        session->max_depth = limits_.max_depth;
        return write_otherwise(session, type, object, out, false);
    });
}

Result<void> Engine::write(const Node& type, const void* object, std::ostream& stream,
                           const WriteOptions& options) const try {
    const bool is_plain = type.is_writable && options.is_plain();
    if (!is_plain || !is_json()) [[unlikely]] {
        if (Result<void> status = check_write(type, options); !status) {
            return status;
        }
        if (std::string bytes; !is_json()) {
            const Result<void> status = write(type, object, bytes, options);
            return status ? finish_stream(stream, bytes) : status;
        }
    }
    Session session(*writer_);
    return write_in_pieces(stream, *session, [&](jsonplug_output& output) {
        if (!is_plain || writer_->direct.write_pretty == nullptr) [[unlikely]] {
            return write_with_layout(session, type, object, output, options);
        }
        session->max_depth = limits_.max_depth;
        session->output = &output;
        return writer_->direct.write(session->handle, type, object, *session)
                   ? Result<void>()
                   : session.run([&] { return session->error_of_writing(); });
    });
} catch (const BackendFailure& failure) {
    return backend_failure(*writer_, failure);
}

JSONPLUG_NOINLINE Result<void> Engine::check_write(const Node& type,
                                                   const WriteOptions& options) const {
    if (!type.is_writable) {
        return one_way_error(type, Direction::write);
    }
    // A text format is always written for people to read.
    WriteOptions unmet = options;
    unmet.pretty = options.pretty && writer_->text_format == nullptr;
    if (!is_json() && unmet.has_layout()) {
        return only_for_json(is_text()
                                 ? "indent, line_width, sort_keys, ascii or canonical"
                                 : "pretty, indent, line_width, sort_keys, ascii or canonical",
                             writer_->name);
    }
    if (!is_json() && options.non_finite != NonFinite::refuse &&
        (writer_->format->forms >> JSONPLUG_FORM_NON_FINITE & 1U) == 0) {
        return only_for_json("non_finite", writer_->name);
    }
    if (options.line_width < 0) {
        return Error(ErrorCode::config, "line_width must not be negative, but is " +
                                            std::to_string(options.line_width));
    }
    if (options.canonical && options.non_finite == NonFinite::literal) {
        return Error(ErrorCode::config,
                     "canonical text is JSON, so it cannot have NonFinite::literal");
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

} // namespace detail

// Flattened, so that the way from the public call to the backend is one function.
JSONPLUG_FLATTEN Result<void> JsonObjectSerializer::write_plainly(Type type, const void* object,
                                                                  std::string& out) const {
    return engine_->write(type.descriptor(), object, out);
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
