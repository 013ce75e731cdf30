#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string_view>

namespace jsonplug::sdk {

/// Reused room for a copy of the input, for libraries that write into it or read past its end.
template <std::size_t Padding> class PaddedCopy {
public:
    /// The text followed by `Padding` NUL bytes, valid until the next call.
    char* assign(std::string_view text) {
        const std::size_t needed = text.size() + Padding;
        if (needed > capacity_) {
            // Some room to spare, so that documents of creeping size do not each allocate.
            const std::size_t capacity = needed + needed / 8;
            bytes_.reset(new char[capacity]);
            capacity_ = capacity;
        }
        std::fill_n(std::copy(text.begin(), text.end(), bytes_.get()), Padding, '\0');
        return bytes_.get();
    }

private:
    std::unique_ptr<char[]> bytes_;
    std::size_t capacity_ = 0;
};

} // namespace jsonplug::sdk
