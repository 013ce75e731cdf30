#pragma once

#include <jsonplug/abi/io.h>

#include <streambuf>
#include <string_view>
#include <utility>

// The stream adapter, for backends that take no span. Neither form copies or allocates.
namespace jsonplug::detail {

/// For plugins. The stream consumes `rest`, which must outlive it.
inline jsonplug_stream stream_over(std::string_view& rest) noexcept {
    const auto next = [](void* context, const char** data, std::size_t* size) {
        const std::string_view piece = std::exchange(*static_cast<std::string_view*>(context), {});
        *data = piece.data();
        *size = piece.size();
        return !piece.empty();
    };
    return {next, &rest};
}

/// For in-process backends.
class SpanBuffer : public std::streambuf {
public:
    explicit SpanBuffer(std::string_view text) {
        // A get area is never written to: putting back another character fails instead.
        char* first = const_cast<char*>(text.data());
        setg(first, first, first + text.size());
    }

protected:
    pos_type seekoff(off_type offset, std::ios_base::seekdir from,
                     std::ios_base::openmode /*which*/) override {
        const off_type size = egptr() - eback();
        const off_type base = from == std::ios_base::beg   ? 0
                              : from == std::ios_base::end ? size
                                                           : gptr() - eback();
        if (offset < -base || offset > size - base) {
            return off_type{-1};
        }
        setg(eback(), eback() + base + offset, egptr());
        return base + offset;
    }

    pos_type seekpos(pos_type position, std::ios_base::openmode which) override {
        return seekoff(position, std::ios_base::beg, which);
    }
};

} // namespace jsonplug::detail
