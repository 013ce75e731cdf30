#include "json/reading.hpp"
#include "backend/engine.hpp"
#include "backend/mended_text.hpp"
#include "backend/shadow.hpp"
#include "dynamic/pointer.hpp"
#include "dynamic/tape_reading.hpp"
#include "streams/text_source.hpp"
#include "text/position.hpp"
#include "text/utf8.hpp"
#include "types/registry.hpp"
#include "types/type_plan.hpp"
#include "json/doubts.hpp"

#include <jsonplug/backends.hpp>

// A read from top to bottom. The first pass is fast, and may stop for any reason: it is the
// plugin's own reader, or else core's over a tape of the parser's events. The second one gives the
// value or words the error, and for JSON it is the same on every backend.
namespace jsonplug {
namespace detail {
namespace {

bool takes_empty_object(const Node& type) {
    const bool wraps = type.kind == Kind::proxy && type.inner != nullptr;
    return wraps ? takes_empty_object(*type.inner)
                 : type.kind == Kind::map || has_named_fields(type);
}

bool can_do(const ReadJob& job) noexcept {
    return job.type->is_readable ||
           (job.lender != nullptr && plan_of(*job.type).unreadable_part.empty());
}

/// The parser of a text format is spared this.
Result<void> check_encoding(const Source& source) {
    const std::size_t valid = find_invalid_utf8(source.bytes);
    if (valid == std::string_view::npos) {
        return {};
    }
    const bool is_utf16 =
        source.bytes.starts_with("\xFF\xFE") || source.bytes.starts_with("\xFE\xFF");
    return Error(ErrorCode::invalid_encoding,
                 is_utf16 ? "expected UTF-8, found UTF-16; read it as a file or a stream"
                          : "invalid UTF-8; save the text as UTF-8",
                 {},
                 advance({source.original.size() - source.bytes.size(), 1, 1},
                         source.bytes.substr(0, valid)));
}

} // namespace

bool parse_to_tape(const Backend& backend, BackendState& state, const Source& source,
                   const Node& type, const ReadOptions& options) {
    using enum TapeBuilder::State;
    TapeBuilder& builder = state.builder;
    builder.start(state.max_depth, !state.is_json);
    builder.refuses_raw = true;
    builder.replaces_invalid_text = options.replace_invalid_text;
    EventSink sink(builder.sink());
    const bool is_done = backend.parse(state, source, sink) == Outcome::done;
    if (is_done && backend.text_format != nullptr && builder.is_blank()) {
        if (takes_empty_object(type)) {
            builder.start(state.max_depth);
            builder.begin_object();
            builder.end_object();
        } else if (!builder.is_complete()) {
            builder.item(Item::fault("the input has no value", JSONPLUG_REFUSAL_EMPTY_INPUT));
        }
    }
    if (builder.state() == no_memory) {
        throw std::bad_alloc();
    }
    if (is_done && builder.is_complete()) {
        return true;
    }
    if (builder.state() == out_of_order ||
        (builder.state() == building && (is_done || !state.is_json))) {
        throw BackendFailure(state.is_json
                                 ? "its events are not those of one whole JSON document"
                                 : "it stopped without a reason, or not at the document's end");
    }
    return false;
}

namespace {

/// After a first pass that has reached the end.
JSONPLUG_ALWAYS_INLINE inline bool is_settled(BackendState& state, const Source& source) {
    if (state.doubts != 0 && state.is_json) [[unlikely]] {
        state.needs_second_pass = confirms_doubts(source.bytes, state.doubts);
        return !state.exception && !state.needs_second_pass;
    }
    return !state.exception;
}

/// What comes before a format's fault is read all the same, since the first error wins.
void explain_events(BackendState& state, const ReadJob& job) {
    TapeBuilder& builder = state.builder;
    builder.cut();
    if (explain_tape(*job.type, builder.root(), job.object, state) &&
        builder.has_more_after_root()) {
        state.fail({.flaw = Flaw::bad_document_end,
                    .found = builder.root().next().item(),
                    .offset = builder.root().word_count()});
    }
}

/// The second pass. The target needs no reset: a read gives every mapped member its value.
std::vector<Error> explain(const Backend& backend, BackendState& state, const Source& source,
                           const ReadJob& job, bool is_on_tape) {
    Subject subject{.most_errors = job.all_errors != nullptr ? most_errors : 1};
    bool is_read = true;
    if (state.is_json) {
        subject.json = source.bytes;
        subject.original = source.original;
    } else {
        subject.format = backend.name;
        if (backend.text_format != nullptr) {
            subject.original = source.original.empty() ? "" : source.original;
        }
        subject.origins =
            is_on_tape || backend.direct.explain == nullptr || job.options.replace_invalid_text
                ? &state.builder
                : nullptr;
    }
    const Leniency leniency(state, job.options.non_finite, false);
    state.start_explaining(subject);
    if (state.is_json) {
        is_read = explain_json(job.type, source.bytes, job.object, state, state.unescaped);
    } else if (subject.origins == nullptr) {
        is_read = backend.direct.explain(state.handle, *job.type, source.bytes.data(),
                                         source.bytes.size(), job.object, state);
    } else {
        if (!is_on_tape) {
            parse_to_tape(backend, state, source, *job.type, job.options);
        }
        explain_events(state, job);
    }
    return state.finish_explaining(is_read);
}

} // namespace

/// A stream has no text.
bool Engine::is_ready(const Input& input, const ReadJob& job) const noexcept {
    const std::string_view text = input.text();
    return text.size() - 1 < limits_.max_bytes && text[0] != byte_order_mark[0] && can_do(job) &&
           is_plain_;
}

JSONPLUG_NOINLINE Result<void> Engine::read(const Input& input, ReadJob job) const {
    if (has_options_) [[unlikely]] {
        job.options = job.options | options_;
    }
    return is_ready(input, job) ? read_source({input.text(), input.text(), input.kind()}, job)
                                : prepare_and_read(input, job);
}

// For a short document each instruction here counts.
Result<void> Engine::read_quickly(const Input& input, const Node& type, void* object,
                                  const ReadOptions& options, Lender* lender) const {
    constexpr ReadOptions none;
    if (std::memcmp(&options, &none, sizeof none) != 0 ||
        !is_ready(input, {&type, object, none, nullptr, lender})) {
        return read(input, {&type, object, options, nullptr, lender});
    }
    return read_source({input.text(), input.text(), input.kind()},
                       {&type, object, options_, nullptr, lender}, start_);
}

JSONPLUG_NOINLINE Result<void> Engine::prepare_and_read(const Input& input,
                                                        const ReadJob& job) const {
    if (!can_do(job)) {
        return one_way_error(*job.type, Direction::read);
    }
    Lease<Buffers> buffered(0);
    Source source{{}, input.text(), input.kind()};
    if (input.kind() == Input::Kind::stream) {
        try {
            TextSource(input.stream(), utf16()).read_all(buffered->text, limits_.max_bytes);
        } catch (const Error& error) {
            buffered.discard();
            return error;
        }
        source = {{}, buffered->text, Input::Kind::chars};
    }
    if (source.original.size() > limits_.max_bytes) {
        return too_large(limits_.max_bytes);
    }
    if (source.original.empty() && !is_text()) {
        return Error(ErrorCode::empty_input, "the input is empty");
    }
    buffered.used_for(source.original.size());

    source.bytes = source.original.empty() ? "" : source.original;
    source.bytes = is_text() ? without_mark(source.bytes) : source.bytes;
    if (reader_->text_format != nullptr) {
        if (Result<void> encoding = check_encoding(source); !encoding) {
            return job.options.replace_invalid_text ? read_repaired(source.original, job)
                                                    : encoding;
        }
    }
    return shadow_ && job.all_errors == nullptr && job.type->read_op != Op::pick
               ? shadow_->read(*this, source, job)
               : read_source(source, job);
}

Result<void> Engine::read_source(const Source& source, const ReadJob& job,
                                 const ReadStart& start) const try {
    const Backend& backend = *reader_;
    Session session(backend);
    session.used_for(source.bytes.size());
    session->start_reading_from(start, limits_, source.bytes.size());
    session->lender = job.lender;
    const bool is_direct = backend.direct.read != nullptr && job.has_first_pass() &&
                           (backend.direct.keeps_json || !is_json() || !may_hold_raw(*job.type));
    if (is_direct &&
        backend.direct.read(session->handle, *job.type, source.bytes.data(), source.bytes.size(),
                            job.object, *session) &&
        is_settled(*session, source)) [[likely]] {
        return {};
    }
    return read_otherwise(session, source, job, is_direct);
} catch (const BackendFailure& failure) {
    return backend_failure(*reader_, failure);
}

JSONPLUG_NOINLINE Result<void> Engine::read_otherwise(Session& session, const Source& source,
                                                      const ReadJob& job, bool has_stopped) const {
    return session.run([&]() -> Result<void> {
        BackendState& state = *session;
        const bool has_first_pass = reader_->has_parser && job.has_first_pass();
        // Events cannot give a RawJson the bytes of the input.
        const bool by_events =
            has_first_pass && !has_stopped && !(state.is_json && may_hold_raw(*job.type));
        if (by_events && parse_to_tape(*reader_, state, source, *job.type, job.options) &&
            read_tape(*job.type, state.builder.root(), job.object, state) &&
            is_settled(state, source)) {
            return {};
        }
        if (MendedText::is_wanted(job.options) && state.is_json) [[unlikely]] {
            if (auto status = read_mended(state, source, job)) {
                return *std::move(status);
            }
        }
        std::vector<Error> errors = explain(*reader_, state, source, job, by_events);
        if (errors.empty()) {
            declined_ += (has_stopped || by_events) && !state.needs_second_pass ? 1 : 0;
            bytes_taken_over_ += has_first_pass ? source.original.size() : 0;
            return {};
        }
        return job.all_errors != nullptr ? (*job.all_errors = std::move(errors)).front()
                                         : std::move(errors.front());
    });
}

/// Reads a copy of the text without what only an option allows. Nothing if the text has none of
/// that. Most has not, which is why the first pass comes before this.
JSONPLUG_NOINLINE std::optional<Result<void>>
Engine::read_mended(BackendState& state, const Source& source, ReadJob job) const {
    const MendedText mended(source, job.options);
    if (mended.source().bytes == source.bytes) {
        return std::nullopt;
    }
    // If that counts, it comes again.
    state.exception = nullptr;
    job.options.allow_comments = job.options.allow_trailing_commas = false;
    job.options.replace_invalid_text = false;
    const Result<void> status = read_source(mended.source(), job);
    return mended.is_longer() ? before_repair(source.original, status, job) : status;
}

/// For a text format. Its escapes are its own, so only invalid UTF-8 is replaced.
Result<void> Engine::read_repaired(std::string_view text, const ReadJob& job) const {
    std::string repaired;
    append_repaired(repaired, text);
    return before_repair(text, read(repaired, job), job);
}

} // namespace detail

// Flattened, so that the way from the public call to the backend is one function.
JSONPLUG_FLATTEN Result<void>
JsonObjectSerializer::try_deserialize_into(const Input& input, Type type, void* object,
                                           const ReadOptions& options) const {
    return engine_->read_quickly(input, type.descriptor(), object, options);
}

JSONPLUG_FLATTEN void JsonObjectSerializer::deserialize_into(const Input& input, Type type,
                                                             void* object,
                                                             const ReadOptions& options) const {
    try_deserialize_into(input, type, object, options).value();
}

JSONPLUG_FLATTEN Result<void>
JsonObjectSerializer::read_borrowing(const Input& input, bool input_lasts, Type type, void* object,
                                     detail::TextStore& texts, const ReadOptions& options) const {
    const std::string_view lent = input_lasts ? input.text() : std::string_view();
    // A source counts its offsets from after the mark.
    texts.start(engine_->is_json() ? detail::without_mark(lent) : lent);
    return engine_->read_quickly(input, type.descriptor(), object, options, &texts);
}

JSONPLUG_FLATTEN Result<void> JsonObjectSerializer::read_at(const Input& input,
                                                            std::string_view pointer, Type type,
                                                            void* object,
                                                            const ReadOptions& options) const {
    if (!pointer.starts_with('/') || pointer.find('~') != std::string_view::npos) {
        try {
            const detail::Pointer checks_its_syntax(pointer);
        } catch (const Error& error) {
            return error;
        }
    }
    const codec::Node& target = type.descriptor();
    if (!target.is_readable) {
        return detail::one_way_error(target, detail::Direction::read);
    }
    // The thread keeps it, since making a node takes as long as skipping a short document.
    detail::Lease<detail::TypePlan> root(0);
    root->kind = codec::Kind::map;
    root->read_op = codec::Op::pick;
    root->inner = &target;
    root->constant.text = {pointer.data(), pointer.size()};
    root->holds_raw = detail::may_hold_raw(target);
    return engine_->read_quickly(input, *root, object, options);
}

Result<void> reference_parse(std::string_view text, const EventSink& sink, const Limits& limits) {
    if (text.size() > limits.max_bytes) {
        return detail::too_large(limits.max_bytes);
    }
    const std::uint32_t max_depth = std::min(limits.max_depth, Limits::highest_max_depth);
    if (std::string unescaped; detail::scan_json(text, max_depth, &sink, unescaped)) {
        return {};
    }
    const Result<void> syntax = detail::check_json(text, max_depth);
    return syntax ? Error(ErrorCode::backend_failure, "the sink stopped the parser") : syntax;
}

} // namespace jsonplug
