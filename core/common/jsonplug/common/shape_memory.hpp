#pragma once

#include <jsonplug/abi/type.h>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace jsonplug::detail {

/// Where in a document a value stopped fitting. It orders alike for every source, whether or not
/// keys and closing brackets have offsets of their own.
struct Reach {
    std::size_t offset = 0;
    /// 0 for the value at the offset, -1 for its key, and less for the ends of containers that
    /// come before it, the deepest first.
    std::int64_t before = 0;

    friend auto operator<=>(const Reach&, const Reach&) = default;
};

/// How one value fares with one choice.
template <class Position> struct ShapeVerdict {
    /// The winner or, if none fits, the one that reached furthest.
    std::size_t alternative = 0;
    bool fits = false;
    /// Of one that fits: the unknown keys that it skips, and where the value ends.
    std::size_t skipped_keys = 0;
    Position end{};
    Reach reach{};
};

/// The verdicts on nested values, without which time would double with each level. Keep one
/// between documents, so that a warm read does not allocate, and `forget` before each.
template <class Position> class ShapeMemory {
public:
    using Verdict = ShapeVerdict<Position>;

    void forget() noexcept {
        ++generation_;
        size_ = 0;
        furthest_ = 0;
        seen_fields.clear();
    }

    /// Reading only moves on, so past the furthest verdict none is needed again.
    void arrive_at(std::size_t offset) noexcept {
        if (offset > furthest_) {
            forget();
        }
    }

    const Verdict* find(std::size_t offset, const jsonplug_type& choice) const noexcept {
        if (size_ == 0) {
            return nullptr;
        }
        const Entry& entry = entries_[place_of(offset, &choice)];
        return entry.generation == generation_ ? &entry.verdict : nullptr;
    }

    void add(std::size_t offset, const jsonplug_type& choice, const Verdict& verdict) {
        if (2 * size_ >= entries_.size()) {
            grow();
        }
        entries_[place_of(offset, &choice)] = {generation_, offset, &choice, verdict};
        ++size_;
        furthest_ = std::max(furthest_, offset);
    }

    /// A stack with a mark for each field of the records that are being fitted.
    std::vector<bool> seen_fields;

private:
    struct Entry {
        /// One of an earlier generation is free, so forgetting takes constant time.
        std::uint64_t generation = 0;
        std::size_t offset = 0;
        const jsonplug_type* choice = nullptr;
        Verdict verdict{};
    };

    std::size_t place_of(std::size_t offset, const jsonplug_type* choice) const noexcept {
        const std::uint64_t mixed =
            (offset + reinterpret_cast<std::uintptr_t>(choice)) * std::uint64_t{0x9E3779B97F4A7C15};
        for (auto place = static_cast<std::size_t>(mixed >> 32U);; ++place) {
            place &= entries_.size() - 1;
            const Entry& entry = entries_[place];
            if (entry.generation != generation_ ||
                (entry.offset == offset && entry.choice == choice)) {
                return place;
            }
        }
    }

    void grow() {
        std::vector<Entry> old(std::max<std::size_t>(16, 2 * entries_.size()));
        old.swap(entries_);
        for (const Entry& entry : old) {
            if (entry.generation == generation_) {
                entries_[place_of(entry.offset, entry.choice)] = entry;
            }
        }
    }

    std::vector<Entry> entries_;
    std::uint64_t generation_ = 1;
    std::size_t size_ = 0;
    std::size_t furthest_ = 0;
};

} // namespace jsonplug::detail
