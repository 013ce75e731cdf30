#pragma once

#include <jsonplug/codec/call.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>

// Room for values that are not yet in their place: new elements of lists, and stand-ins.
namespace jsonplug::codec {

/// Storage for the length of a scope: on the arena, or else on the heap.
class Scratch {
public:
    Scratch(Arena& arena, std::size_t size, std::size_t alignment) noexcept
        : arena_(arena), old_top_(arena.top), alignment_(alignment) {
        if (const std::size_t padding = arena.padding_for(alignment);
            padding + size <= arena.room()) {
            storage_ = arena.top + padding;
            arena.top += padding + size;
        } else {
            storage_ = heap_ = Arena::allocate(size, alignment);
        }
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        Arena::release(heap_, alignment_);
        arena_.top = old_top_;
    }

    /// Null without memory.
    void* get() const noexcept { return storage_; }

private:
    Arena& arena_;
    char* old_top_;
    std::size_t alignment_;
    void* heap_ = nullptr;
    void* storage_;
};

/// A constructed object for the length of a scope.
class Temporary {
public:
    Temporary(Call& call, const Node& type) noexcept
        : storage_(call.arena, type.size, type.alignment), type_(type),
          object_(storage_.get() != nullptr && type.construct(storage_.get(), call) ? storage_.get()
                                                                                    : nullptr) {}
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary() {
        if (object_ != nullptr) {
            type_.destroy(object_);
        }
    }

    /// Null if it could not be made.
    void* get() const noexcept { return object_; }

private:
    Scratch storage_;
    const Node& type_;
    void* object_;
};

/// Gives out the places for a list's elements. Those that the list already has are read in place,
/// which keeps their capacity. New ones are staged and appended together, so that a fresh list
/// allocates once. For a list with no elements, call its `truncate` instead.
class ListFiller {
public:
    ListFiller(Call& call, const Node& type, void* list) noexcept
        : call_(call), functions_(type.list), element_(*type.inner), list_(list),
          old_top_(call.arena.top), size_(element_.size), is_plain_(element_.is_plain) {
        const bool is_fresh = type.needs_fresh_elements;
        if (is_fresh) {
            functions_.truncate(list_, 0);
        }
        // Plain elements have no capacity to keep, so they are simply replaced.
        if (functions_.append == nullptr || (!is_plain_ && !is_fresh)) {
            begin_with_old_elements();
        } else {
            begin_staging();
        }
    }
    ListFiller(const ListFiller&) = delete;
    ListFiller& operator=(const ListFiller&) = delete;
    ~ListFiller() {
        if (staged_ != 0 && !is_plain_) [[unlikely]] {
            for (; staged_ != 0; --staged_) {
                element_.destroy(stage_ + (staged_ - 1) * size_);
            }
        }
        Arena::release(heap_, element_.alignment);
        call_.arena.top = old_top_;
    }

    /// The place for one more element, or null to stop.
    void* next() noexcept {
        if (size_ > room_) {
            return phase_ == Phase::one_by_one && functions_.slot != nullptr
                       ? functions_.slot(list_, placed_++, call_)
                       : next_without_room();
        }
        return take();
    }

    /// How many bytes after the latest place may take further elements without a call of `next`.
    /// It is for elements whose reading does not use the arena, and `claim` must follow.
    std::size_t spare_bytes() const noexcept {
        return is_plain_ && phase_ == Phase::staging ? room_ : 0;
    }

    void claim(std::size_t count) noexcept {
        staged_ += count;
        cursor_ += count * size_;
        room_ -= count * size_;
    }

    /// Whether the latest element waits on the arena, and so will have to be moved.
    bool is_staging() const noexcept { return phase_ == Phase::staging; }

    /// For a list that has been given room for the elements to come. It appends those that wait,
    /// and has the next ones made in their places if they can be. False means stop.
    bool continue_in_list() noexcept {
        if (staged_ != 0 && !append_staged()) {
            return false;
        }
        call_.arena.top = old_top_;
        if (functions_.slot != nullptr) {
            phase_ = Phase::one_by_one;
            room_ = 0;
        } else {
            // A stage that stays in the nearest cache.
            share_limit_ = std::max<std::size_t>(8 * size_, 4096);
            begin_staging();
        }
        return true;
    }

    bool finish() noexcept {
        if (staged_ != 0) {
            return append_staged();
        }
        functions_.truncate(list_, placed_);
        return true;
    }

private:
    enum class Phase : std::uint8_t { in_place, staging, one_by_one };

    void begin_with_old_elements() noexcept {
        if (functions_.view == nullptr && functions_.slot != nullptr) {
            phase_ = Phase::one_by_one;
            return;
        }
        const Elements old = functions_.view != nullptr ? functions_.view(list_) : Elements{};
        cursor_ = static_cast<char*>(old.data);
        room_ = old.count * size_;
        if (room_ == 0) {
            begin_staging();
        }
    }

    /// It takes half of the arena's room at most, which leaves some for the lists inside.
    void begin_staging() noexcept {
        const std::size_t padding = call_.arena.padding_for(element_.alignment);
        const std::size_t share = std::min(call_.arena.room() / 2, share_limit_);
        if (functions_.append == nullptr || padding + size_ > share) [[unlikely]] {
            phase_ = Phase::one_by_one;
            room_ = 0;
            return;
        }
        phase_ = Phase::staging;
        cursor_ = stage_ = call_.arena.top + padding;
        room_ = share - padding;
    }

    void* take() noexcept {
        char* element = cursor_;
        cursor_ += size_;
        room_ -= size_;
        if (phase_ == Phase::in_place) {
            ++placed_;
            return element;
        }
        if (!is_plain_ && !element_.construct(element, call_)) {
            return nullptr;
        }
        call_.arena.top = cursor_;
        ++staged_;
        return element;
    }

    void* next_without_room() noexcept {
        if (staged_ != 0 && !append_staged()) {
            return nullptr;
        }
        if (phase_ != Phase::one_by_one) {
            call_.arena.top = old_top_;
            begin_staging();
        }
        if (phase_ == Phase::staging) {
            return take();
        }
        return functions_.slot != nullptr ? functions_.slot(list_, placed_++, call_)
                                          : stage_on_heap();
    }

    void* stage_on_heap() noexcept {
        if (heap_ == nullptr) {
            heap_ = stage_ = static_cast<char*>(Arena::allocate(size_, element_.alignment));
        }
        staged_ = heap_ != nullptr && element_.construct(heap_, call_) ? 1 : 0;
        return staged_ != 0 ? heap_ : nullptr;
    }

    bool append_staged() noexcept {
        const std::size_t keep = placed_;
        const std::size_t count = staged_;
        placed_ += count;
        staged_ = 0;
        return functions_.append(list_, keep, stage_, count, call_);
    }

    Call& call_;
    const ListFunctions& functions_;
    const Node& element_;
    void* list_;
    char* old_top_;
    std::size_t size_;
    bool is_plain_;
    Phase phase_ = Phase::in_place;
    char* stage_ = nullptr;
    char* heap_ = nullptr;
    char* cursor_ = nullptr;
    std::size_t room_ = 0;
    std::size_t share_limit_ = SIZE_MAX;
    /// Elements of this read that are in the list, and those that wait on the arena.
    std::size_t placed_ = 0;
    std::size_t staged_ = 0;
};

} // namespace jsonplug::codec
