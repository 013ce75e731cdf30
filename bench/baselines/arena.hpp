#pragma once

#include <cstddef>
#include <memory>

namespace jsonplug::bench {

/// The first block of a library's pool allocator. It grows to what the last tree needed, so that
/// a warm parser builds its tree without calling malloc.
class Arena {
public:
    std::byte* data() const noexcept { return block_.get(); }
    std::size_t size() const noexcept { return size_; }

    /// Call it only while no tree lives in the block.
    void make_room(std::size_t needed) {
        if (needed > size_) {
            block_.reset();
            size_ = needed;
            block_ = std::make_unique_for_overwrite<std::byte[]>(size_);
        }
    }

private:
    std::size_t size_ = 4096;
    std::unique_ptr<std::byte[]> block_ = std::make_unique_for_overwrite<std::byte[]>(size_);
};

} // namespace jsonplug::bench
