#include "binding/binder.hpp"

#include "types/registry.hpp"

#include <utility>

// The binder's way through what stands around a value: nullables, converters and raw JSON.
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
            unwrapped = select_by_token(slot, token, number);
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
    pending_.push_back({slot, converter});
    slot = {&stand_in, scratch_.push(stand_in)};
    return slot.object != nullptr || descriptor_failed();
}

bool Binder::capture_raw(Slot& slot) {
    const std::string_view text = seek(*top_).value();
    const Slot raw = std::exchange(slot, ignored);
    return raw.type->as.text.assign(raw.object, text.data(), text.size()) || descriptor_failed();
}

/// The cursor, at the latest child of `innermost`.
Cursor& Binder::seek(const Frame& innermost) {
    cursor_.seek(static_cast<std::size_t>(&innermost - frames_.data()),
                 [this](std::size_t level) { return frames_[level + 1].count - 1; });
    return cursor_;
}

bool Binder::finish_pending() {
    for (; pending_.size() > top_->first_pending; pending_.pop_back()) {
        const auto [destination, converter] = pending_.back();
        const bool done = converter != nullptr
                              ? converter->load(destination.object, scratch_.top())
                              : destination.type->as.proxy.load(destination.object, scratch_.top());
        scratch_.pop();
        if (!done) {
            return descriptor_failed();
        }
    }
    return true;
}

} // namespace jsonplug::detail
