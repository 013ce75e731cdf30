#include "binding/binder.hpp"
#include "binding/expectations.hpp"
#include "types/registry.hpp"

#include <utility>

// The binder's way through what stands around a value: nullables, converters, raw JSON, documents.
namespace jsonplug::detail {

/// Goes through nullables, proxies and choices to the slot that takes the token itself.
bool Binder::unwrap(Slot& slot, Token token, const Number* number) {
    for (;;) {
        const jsonplug_type& type = *slot.type;
        bool unwrapped = true;
        if (type.kind == JSONPLUG_KIND_NULLABLE) {
            unwrapped = unwrap_nullable(slot, token);
        } else if (type.kind == JSONPLUG_KIND_PROXY) {
            unwrapped = unwrap_proxy(slot);
        } else if (type.kind == JSONPLUG_KIND_CHOICE) {
            unwrapped = select_by_value(slot, token, number);
        } else if (type.kind == JSONPLUG_KIND_DOCUMENT) {
            unwrapped = document_.type != nullptr || open_document(slot);
        } else if (has(type, JSONPLUG_FEATURE_RAW)) {
            unwrapped = capture_raw(slot);
        }
        if (!unwrapped || slot.type == &type) {
            return unwrapped;
        }
    }
}

bool Binder::unwrap_nullable(Slot& slot, Token token) {
    const jsonplug_nullable_type& nullable = slot.type->as.nullable;
    if (token == Token::null) {
        if (nullable.target != nullptr) {
            nullable.reset(slot.object);
        }
        slot = ignored;
    } else if (nullable.target != nullptr) {
        slot = {nullable.target, nullable.engage(slot.object)};
        return slot.object != nullptr || descriptor_failed();
    }
    return true;
}

bool Binder::unwrap_proxy(Slot& slot) {
    const RunTimeConverter* converter =
        has(*slot.type, JSONPLUG_FEATURE_LATE_BOUND) ? &converter_of(*slot.type) : nullptr;
    const jsonplug_type& stand_in =
        converter != nullptr ? *converter->stand_in_type : *slot.type->as.proxy.stand_in;
    void* object = scratch_.push(stand_in);
    if (object == nullptr) {
        return descriptor_failed();
    }
    pending_.push_back({slot, converter, 0, faults_});
    slot = {&stand_in, object};
    return true;
}

/// A value has ended: loads each proxy around it from its stand-in, the innermost first.
bool Binder::finish_pending() {
    while (pending_.size() > top_->first_pending) {
        const Pending pending = pending_.back();
        pending_.pop_back();
        const auto [type, object] = pending.destination;
        if (type->kind != JSONPLUG_KIND_PROXY) {
            continue;
        }
        const bool holds_bad_value = pending.faults_before != faults_;
        const bool done = holds_bad_value || (pending.converter != nullptr
                                                  ? pending.converter->load(object, scratch_.top())
                                                  : type->as.proxy.load(object, scratch_.top()));
        scratch_.pop();
        if (!done) {
            has_value_ended_ = true;
            return descriptor_failed();
        }
    }
    return true;
}

bool Binder::capture_raw(Slot& slot) {
    const std::string_view text = seek(*top_).raw_json();
    const Slot raw = std::exchange(slot, ignored);
    return raw.type->as.text.assign(raw.object, text.data(), text.size()) || descriptor_failed();
}

bool Binder::open_document(Slot& slot) {
    document_tape_ = jsonplug_extras(slot.type)->tape->open(slot.object, &spare_tape_);
    if (document_tape_ == nullptr) {
        rethrow_held_exception();
        return refuse({ErrorCode::config, "a View can only be written; read a Document"});
    }
    document_ = slot;
    document_builder_.start(*document_tape_, options_.refuse_repeated_keys
                                                 ? TapeBuilder::Keys::refuse
                                                 : TapeBuilder::Keys::resolve);
    return true;
}

/// The binder has checked the order of events, the depth and the numbers.
bool Binder::added_to_document(bool was_added, std::string_view key) {
    if (!was_added) {
        return document_builder_.failure() == TapeBuilder::Failure::repeated_key
                   ? refuse(repeated_key(key))
                   : descriptor_failed();
    }
    return !document_builder_.complete() || close_document(true) || descriptor_failed();
}

bool Binder::close_document(bool is_whole) noexcept {
    const Slot document = std::exchange(document_, {});
    return jsonplug_extras(document.type)->tape->close(document.object, document_tape_, is_whole);
}

/// The look-ahead, at the latest child of `innermost`.
LookAhead& Binder::seek(const Frame& innermost) {
    indexes_.clear();
    for (const Frame* frame = frames_.data() + 1; frame <= &innermost; ++frame) {
        indexes_.push_back(frame->count - 1);
    }
    look_ahead_->seek(indexes_);
    return *look_ahead_;
}

} // namespace jsonplug::detail
