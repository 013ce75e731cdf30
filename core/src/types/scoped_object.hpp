#pragma once

#include "types/exceptions.hpp"
#include "types/type_plan.hpp"

namespace jsonplug::detail {

/// An object for the length of a scope. A small one needs no allocation.
class ScopedObject {
public:
    explicit ScopedObject(const Node& type) : type_(type) {
        if (type.size > sizeof room_ || type.alignment > alignof(std::max_align_t)) {
            large_ = make_object(type);
        } else if (Context context; !type.construct(room_, context)) {
            rethrow_failure(context);
        }
    }
    ScopedObject(const ScopedObject&) = delete;
    ScopedObject& operator=(const ScopedObject&) = delete;
    ~ScopedObject() {
        if (large_ == nullptr) {
            type_.destroy(room_);
        }
    }

    void* get() noexcept { return large_ != nullptr ? large_.get() : room_; }

private:
    const Node& type_;
    alignas(std::max_align_t) std::byte room_[64];
    std::shared_ptr<void> large_;
};

} // namespace jsonplug::detail
