#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/staging.hpp>

#include <algorithm>
#include <cstdint>

namespace jsonplug::codec {

/// Moving staged structs into a long list, and again each time that it grows, is a quarter of the
/// work of reading them. So such a list is taken to fill the rest of the document, gets room for
/// that, and has its further elements read in their places. If it ends far sooner, it gives the
/// room back, and no other list at its depth is taken to be that long.
class ListForecast {
public:
    /// One bit for each depth, kept for a whole document.
    using Misses = std::uint32_t;

    /// `bytes_left` counts from the first element to the end of the document.
    explicit ListForecast(std::size_t bytes_left) noexcept : bytes_at_start_(bytes_left) {}

    /// Whether `revise` should be called once the list has this many elements, and will get more.
    bool is_due(std::size_t count) const noexcept { return count == due_; }

    /// False means stop.
    JSONPLUG_NOINLINE bool revise(ListFiller& filler, const Node& type, void* list,
                                  std::size_t bytes_left, Misses misses,
                                  std::uint32_t depth) noexcept {
        const std::size_t count = due_;
        if (type.list.reallocate == nullptr || (misses & bit_of(depth)) != 0) {
            return true;
        }
        if (reserved_ == 0 && !filler.is_staging()) {
            due_ *= 2;
            return true;
        }
        const auto reallocate = type.list.reallocate;
        // Room that the list came with is the application's: it is used first, and stays.
        due_ = reallocate(list, 0);
        if (due_ <= count) {
            const std::size_t each =
                std::max<std::size_t>((bytes_at_start_ - bytes_left) / count, 1);
            const std::size_t likely = bytes_left / each + bytes_left / each / 4;
            const std::size_t most = std::max(most_bytes / type.inner->size, 3 * count);
            due_ = reserved_ = reallocate(list, count + std::clamp(likely, count / 2, most));
        }
        return filler.continue_in_list();
    }

    /// After the list has been finished or given up. It has at most `count` elements.
    void settle(const Node& type, void* list, std::size_t count, Misses& misses,
                std::uint32_t depth) const noexcept {
        if (reserved_ > 2 * count) [[unlikely]] {
            type.list.reallocate(list, count);
            misses |= bit_of(depth);
        }
    }

private:
    /// What a guess may take for a list that is still short.
    static constexpr std::size_t most_bytes = std::size_t{16} << 20U;

    static Misses bit_of(std::uint32_t depth) noexcept { return Misses{1} << depth % 32U; }

    std::size_t bytes_at_start_;
    std::size_t due_ = 16;
    std::size_t reserved_ = 0;
};

} // namespace jsonplug::codec
