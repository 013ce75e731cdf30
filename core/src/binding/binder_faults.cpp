#include "binding/binder.hpp"
#include "binding/expectations.hpp"

#include <algorithm>
#include <utility>

// How the binder stops, and how it goes on after a bad value.
namespace jsonplug::detail {

bool Binder::refuse(Fault fault) {
    const auto unfit = std::find_if(pending_.rbegin(), pending_.rend(), [](const Pending& pending) {
        return pending.destination.type->kind == JSONPLUG_KIND_CHOICE;
    });
    if (unfit != pending_.rend() && fault.code != ErrorCode::too_deep) {
        fault.reason += other_alternatives(*unfit->destination.type, unfit->closest);
    }
    fault_ = std::move(fault);
    state_ = State::refused;
    return false;
}

bool Binder::refuse_token(Token token, std::string_view text) {
    return refuse(declared_ == &tag_type ? wrong_kind_of_tag(choice_of_due_tag(), token)
                                         : mismatch(*declared_, token, text));
}

bool Binder::out_of_order() noexcept {
    state_ = state_ == State::reading ? State::out_of_order : state_;
    return false;
}

/// Throws the cause of a descriptor function's failure, for `catch_exception` to sort out.
bool Binder::descriptor_failed() {
    rethrow_held_exception();
    throw std::bad_alloc();
}

/// A list that is full fails when it takes its staged elements, which is no one element's fault.
bool Binder::list_failed() {
    try {
        return descriptor_failed();
    } catch (...) {
        std::optional<Fault> refusal = current_refusal();
        if (!refusal) {
            throw;
        }
        refusal->of_container = true;
        return refuse(std::move(*refusal));
    }
}

void Binder::catch_exception() noexcept {
    try {
        std::optional<Fault> refusal = current_refusal();
        if (!refusal) {
            throw;
        }
        refuse(std::move(*refusal));
    } catch (...) {
        exception_ = std::current_exception();
        state_ = State::threw;
    }
}

void Binder::rethrow_caught() {
    if (exception_) {
        std::rethrow_exception(std::exchange(exception_, nullptr));
    }
}

bool Binder::resume(Event event) {
    state_ = State::reading;
    ++faults_;
    if (top_->mode == Mode::document_array || top_->mode == Mode::document_object) {
        document_builder_.pass_over();
    } else if (document_.type != nullptr) {
        close_document(false);
    }
    if (std::exchange(has_value_ended_, false)) {
        finish_pending();
        return false;
    }
    if (event == Event::end) {
        // A record tells of each missing field in turn.
        if (top_->mode != Mode::record || fault_.code != ErrorCode::missing_field ||
            (top_->choice != nullptr && !top_->has_inner_tag)) {
            ignore_rest(*top_);
        }
        return true;
    }
    if (fault_.of_container) {
        ignore_rest(*top_);
    }
    if (event == Event::key) {
        top_->due = ignored;
        return false;
    }
    // The value has been counted, but has no frame yet.
    finish_pending();
    top_->due = ignored;
    return true;
}

void Binder::ignore_rest(Frame& frame) noexcept {
    if (frame.filler != nullptr) {
        frame.filler->reset();
    }
    std::erase_if(settled_,
                  [&](const Settled& settled) { return &frames_[settled.depth] == &frame; });
    frame.mode = frame.is_object() ? Mode::ignored_object : Mode::ignored_array;
    frame.type = &ignored_type;
    frame.choice = nullptr;
    frame.field = nullptr;
    seen_.resize(frame.first_word);
}

} // namespace jsonplug::detail
