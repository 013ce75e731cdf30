#pragma once

#include <jsonplug/sdk/entry.h>

#include <algorithm>
#include <new>

namespace jsonplug::native {

/// Reused bytes that grow without being filled and without throwing. Once there are any, there are
/// at least 4096.
class Buffer {
public:
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { delete[] data_; }

    /// Null until the first `reserve`, which may also move the bytes.
    char* data() const noexcept { return data_; }
    /// The number of bytes at `data`.
    std::size_t capacity() const noexcept { return capacity_; }

    /// Keeps the content. False means that there is no memory.
    bool reserve(std::size_t size) noexcept { return size <= capacity_ || grow(size); }

    /// Lets go of what one large document has needed.
    void trim() noexcept {
        if (capacity_ > JSONPLUG_RETAINED_BYTES / 4) [[unlikely]] {
            delete[] data_;
            data_ = nullptr;
            capacity_ = 0;
        }
    }

private:
    JSONPLUG_NOINLINE bool grow(std::size_t size) noexcept {
        const std::size_t capacity = std::max({size, 2 * capacity_, std::size_t{4096}});
        char* data = new (std::nothrow) char[capacity];
        if (data == nullptr) {
            return false;
        }
        std::copy_n(data_, capacity_, data);
        delete[] data_;
        data_ = data;
        capacity_ = capacity;
        return true;
    }

    char* data_ = nullptr;
    std::size_t capacity_ = 0;
};

} // namespace jsonplug::native
