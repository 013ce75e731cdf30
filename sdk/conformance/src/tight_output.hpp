#pragma once

#include <jsonplug/abi/io.h>

#include <cstdint>
#include <string>

namespace jsonplug::conformance {

/// Output that gives a writer as little as the ABI allows: each growth moves the buffer, and
/// marked bytes follow its end.
class TightOutput : public jsonplug_output {
public:
    explicit TightOutput(std::size_t memory) : jsonplug_output{}, memory_(memory) {
        grow = [](jsonplug_output* self, std::size_t size) {
            return static_cast<TightOutput*>(self)->make_room(size);
        };
        move_to_buffer_of(0, 0);
    }

    bool was_left() const {
        return was_left_ || cursor < buffer_.data() || cursor > buffer_.data() + capacity() ||
               buffer_.find_first_not_of(mark, capacity()) != std::string::npos;
    }

    std::string text() const { return was_left() ? "" : buffer_.substr(0, used()); }

private:
    static constexpr char mark = '\xA5';
    static constexpr std::size_t marked_size = 256;

    std::size_t capacity() const { return buffer_.size() - marked_size; }
    std::size_t used() const { return static_cast<std::size_t>(cursor - buffer_.data()); }

    bool make_room(std::size_t size) {
        was_left_ = was_left();
        if (was_left_ || size > memory_ || used() > memory_ - size) {
            return false;
        }
        // Large documents get room to spare, or writing them would take quadratic time.
        const std::size_t spare = used() > 512 && memory_ == SIZE_MAX ? used() : 0;
        move_to_buffer_of(used(), used() + size + spare);
        return true;
    }

    void move_to_buffer_of(std::size_t kept, std::size_t size) {
        std::string larger(size + marked_size, mark);
        buffer_.copy(larger.data(), kept);
        buffer_.swap(larger);
        cursor = buffer_.data() + kept;
        end = buffer_.data() + size;
    }

    std::string buffer_;
    std::size_t memory_;
    bool was_left_ = false;
};

} // namespace jsonplug::conformance
