#include "call/expectations.hpp"
#include "call/workspace.hpp"
#include "text/position.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "types/exceptions.hpp"
#include "json/reading.hpp"
#include "json/syntax_errors.hpp"

#include <jsonplug/detail/guarded.hpp>

#include <ranges>
#include <utility>

// From the faults that the reader and the writer report to the errors of a call.
namespace jsonplug::detail {
namespace {

bool is_malformed(Flaw flaw) noexcept {
    return flaw >= Flaw::bad_value && flaw <= Flaw::bad_document_end;
}

ErrorCode code_of_fault(const Item& found) noexcept {
    switch (found.kind == JSONPLUG_ITEM_FAULT ? found.number : 0) {
    case JSONPLUG_REFUSAL_TYPE_MISMATCH:
        return ErrorCode::type_mismatch;
    case JSONPLUG_REFUSAL_OUT_OF_RANGE:
        return ErrorCode::out_of_range;
    case JSONPLUG_REFUSAL_INVALID_VALUE:
        return ErrorCode::invalid_value;
    case JSONPLUG_REFUSAL_REPEATED_KEY:
        return ErrorCode::repeated_key;
    case JSONPLUG_REFUSAL_TOO_DEEP:
        return ErrorCode::too_deep;
    case JSONPLUG_REFUSAL_TOO_LARGE:
        return ErrorCode::too_large;
    case JSONPLUG_REFUSAL_EMPTY_INPUT:
        return ErrorCode::empty_input;
    default:
        return ErrorCode::syntax;
    }
}

Mistake malformed_item(const Fault& fault, const Subject& subject, std::size_t offset) {
    const Item& found = fault.found;
    if ((found.kind == JSONPLUG_ITEM_TEXT || found.kind == JSONPLUG_ITEM_TIME_TEXT) &&
        !jsonplug_is_utf8(found.text.data, found.text.size)) {
        return {ErrorCode::invalid_encoding, "invalid UTF-8 in a text", offset};
    }
    if (fault.flaw == Flaw::bad_key && found.kind != JSONPLUG_ITEM_FAULT) {
        return {ErrorCode::type_mismatch,
                "expected a text or an integer as a key, found " +
                    (found.is_real()                         ? "a real number"
                     : found.meaning() == JSONPLUG_FORM_TIME ? "a time"
                     : found.meaning() != 0                  ? "bytes"
                                                             : description_of(found)),
                offset};
    }
    const std::string_view reason =
        found.kind == JSONPLUG_ITEM_FAULT && found.text.size != 0 ? found.view()
        : fault.flaw == Flaw::bad_document_end                    ? "more bytes follow the document"
                                                                  : Item::cut_off().view();
    if (const ErrorCode code = code_of_fault(found); code != ErrorCode::syntax) {
        return {code, visible(reason), offset};
    }
    const std::string place = subject.is_text() ? "" : " at byte " + std::to_string(offset);
    return {ErrorCode::syntax,
            "invalid " + std::string(subject.format) + place + ": " + visible(reason), offset};
}

} // namespace

void Workspace::start_explaining(const Subject& subject) {
    first_failure_ = std::exchange(exception, nullptr);
    try {
        if (first_failure_) {
            std::rethrow_exception(first_failure_);
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const BackendFailure&) {
        throw;
    } catch (...) { // NOLINT(bugprone-empty-catch)
        // A parser may pass on the start of a bad token, such as the 0 of 01. So what a converter
        // has thrown counts only if this pass finds no fault before it.
    }
    subject_ = &subject;
    growth_left = most_growth_;
    conversions = 0;
}

std::vector<Error> Workspace::finish_explaining(bool is_read) {
    const Subject& subject = *std::exchange(subject_, nullptr);
    const std::exception_ptr first = std::exchange(first_failure_, nullptr);
    if (!exception && findings_.empty() && first && !refusal_in(first)) {
        exception = first;
    }
    std::vector<Error> errors = take_errors(subject);
    if (!is_read && errors.empty()) {
        throw std::bad_alloc();
    }
    return errors;
}

Result<void> Workspace::finish_writing() {
    has_stopped();
    std::vector<Error> errors = take_errors({});
    return errors.empty() ? Result<void>() : std::move(errors.front());
}

Result<void> Workspace::error_of_writing() {
    Result<void> status = finish_writing();
    return !status ? std::move(status) : throw std::bad_alloc();
}

std::vector<Error> Workspace::take_errors(const Subject& subject) {
    if (exception) {
        rethrow_failure(*this);
    }
    if (!findings_.empty()) {
        findings_.back().steps.swap(steps_);
    }
    steps_.clear();
    const Position start{subject.json.data() != nullptr
                             ? subject.original.size() - subject.json.size()
                             : subject.original.size() - without_mark(subject.original).size(),
                         1, 1};
    Position position = start;
    std::vector<Error> errors;
    for (auto& [mistake, steps] : std::exchange(findings_, {})) {
        std::string path;
        for (const std::string& step :
             steps | std::views::drop(mistake.of_container ? 1 : 0) | std::views::reverse) {
            append_to_pointer(path, step);
        }
        if (subject.is_text()) {
            const std::size_t offset =
                std::min(start.offset + mistake.offset, subject.original.size());
            position = offset >= position.offset ? position : start;
            position = advance(position,
                               subject.original.substr(position.offset, offset - position.offset));
        } else {
            position = {mistake.offset};
        }
        errors.emplace_back(mistake.code, std::move(mistake.reason), std::move(path), position);
    }
    return errors;
}

/// Any other exception stays.
std::optional<Mistake> Workspace::take_refusal() {
    std::optional<Mistake> refusal = exception ? refusal_in(exception) : std::nullopt;
    exception = refusal ? nullptr : exception;
    return refusal;
}

Mistake Workspace::word_for_reading(const Fault& fault, const Subject& subject) {
    const std::size_t offset = subject.origins != nullptr ? subject.origins->offset_of(fault.offset)
                               : subject.json.data() != nullptr || !subject.format.empty()
                                   ? fault.offset
                                   : 0;
    std::optional<Mistake> refusal = take_refusal();
    if (exception) {
        rethrow_failure(*this);
    }
    if (is_malformed(fault.flaw)) {
        return subject.json.data() != nullptr ? syntax_error(subject.json, offset, fault.flaw)
                                              : malformed_item(fault, subject, offset);
    }
    if (fault.flaw == Flaw::too_large) {
        // The rest of the input is taken to grow as its start has.
        const auto factor = static_cast<std::size_t>(most_growth_ - growth_left) /
                            std::max<std::size_t>(fault.offset, 1);
        return {ErrorCode::too_large,
                "the value would take far more memory than its input; this one needs a "
                "limits.max_growth of about " +
                    std::to_string(factor + 1),
                offset};
    }
    Mistake mistake = fault.flaw == Flaw::too_deep ? too_deep(max_depth)
                      : refusal                    ? *std::move(refusal)
                                                   : unexpected_value(fault);
    if (fault.unfit != nullptr && fault.flaw != Flaw::too_deep) {
        mistake.reason += other_alternatives(*fault.unfit, *fault.closest);
    }
    mistake.offset = offset;
    return mistake;
}

bool Workspace::fail(const Fault& fault) noexcept {
    return guarded(*this, [&] {
        if (subject_ == nullptr) {
            if (!has_stopped()) {
                refuse(word_for_writing(fault));
            }
            return false;
        }
        if (!findings_.empty()) {
            findings_.back().steps = std::exchange(steps_, {});
        }
        Mistake mistake = word_for_reading(fault, *subject_);
        findings_.push_back({fault.is_secret ? concealed(mistake, fault) : std::move(mistake), {}});
        return findings_.size() < subject_->most_errors && fault.flaw > Flaw::too_large;
    });
}

bool Workspace::has_stopped() {
    if (std::optional<Mistake> refusal = take_refusal()) {
        refuse(*std::move(refusal));
    }
    return exception || !findings_.empty();
}

void Workspace::refuse(Mistake mistake) {
    if (findings_.empty()) {
        findings_.push_back({std::move(mistake), {}});
    }
}

void Workspace::conceal() noexcept {
    guarded(*this, [&] {
        steps_.clear();
        for (Finding& finding : findings_) {
            finding.mistake = concealed(std::move(finding.mistake), {});
        }
    });
}

void Workspace::add_step(Text key) noexcept {
    guarded(*this, [&] { steps_.emplace_back(key.view()); });
}

void Workspace::add_step(std::size_t index) noexcept {
    guarded(*this, [&] { steps_.push_back(std::to_string(index)); });
}

void Workspace::fail_in_backend(const char* reason) noexcept {
    guarded(*this, [&] {
        exception = reason == nullptr ? std::make_exception_ptr(std::bad_alloc())
                                      : std::make_exception_ptr(BackendFailure(visible(reason)));
    });
}

void Workspace::fail_again() noexcept {
    exception = first_failure_;
}

Result<void> check_json(std::string_view text, std::uint32_t max_depth) {
    struct : Workspace {
    } call;
    const Subject subject{.json = text.empty() ? "" : text, .original = text};
    call.start_reading({max_depth}, {}, text.size());
    call.start_explaining(subject);
    std::vector<Error> errors =
        call.finish_explaining(explain_json(nullptr, subject.json, nullptr, call, call.unescaped));
    return errors.empty() ? Result<void>() : std::move(errors.front());
}

} // namespace jsonplug::detail
