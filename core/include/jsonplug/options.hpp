#pragma once

#include <cstddef>
#include <cstdint>

namespace jsonplug {

struct Limits {
    static constexpr std::uint32_t highest_max_depth = 1024;

    /// Open arrays and objects, on reading and on writing.
    std::uint32_t max_depth = 512;
    /// The size of one document or record that is read.
    std::size_t max_bytes = std::size_t{1} << 30U;
};

/// An option holds if the call or the serializer sets it.
struct ReadOptions {
    bool allow_comments = false;
    bool allow_trailing_commas = false;
    bool refuse_unknown_keys = false;
    bool refuse_repeated_keys = false;

    friend constexpr ReadOptions operator|(ReadOptions a, ReadOptions b) noexcept {
        a.allow_comments |= b.allow_comments;
        a.allow_trailing_commas |= b.allow_trailing_commas;
        a.refuse_unknown_keys |= b.refuse_unknown_keys;
        a.refuse_repeated_keys |= b.refuse_repeated_keys;
        return a;
    }
};

struct WriteOptions {
    /// One member or element a line, indented by two spaces. Always done by core's writer.
    bool pretty = false;
};

} // namespace jsonplug
