#pragma once

#include "wire.hpp"

namespace jsonplug::cbor {

/// For the sequences of RFC 8742. It reads only the items' heads. `count` is how many items are
/// due, and each item of indefinite length puts the count around it on the stack.
inline jsonplug_ending find_end_of_document(std::string_view bytes,
                                            jsonplug_search& search) noexcept {
    const auto broken = [&](const char* problem) {
        search.problem = problem;
        return JSONPLUG_ENDING_BROKEN;
    };
    // More than any input has, and little enough for no sum to overflow.
    constexpr std::uint64_t endless = std::uint64_t{1} << 60U;
    while (search.offset == 0 || search.count != 0 || search.depth != 0) {
        if (search.offset >= bytes.size()) {
            return JSONPLUG_ENDING_NOT_YET;
        }
        const std::string_view rest = bytes.substr(search.offset);
        const auto lead = static_cast<unsigned char>(rest[0]);
        const unsigned major = lead & 0xE0U;
        const unsigned information = lead & 0x1FU;
        const std::uint64_t others = search.count - (search.count != 0 ? 1 : 0);
        if (lead == stop_code) {
            if (search.count != 0 || search.depth == 0) {
                return broken("expected a value, found the \"break\" code");
            }
            search.count = search.stack[--search.depth];
        } else if (information == indefinite && major >= byte_string && major <= map) {
            if (search.depth == search.max_depth) {
                return broken("more items are nested than the limit max_depth allows");
            }
            search.stack[search.depth++] = others;
            search.count = 0;
        } else if (information > eight_bytes_follow) {
            return broken("no item starts with this byte");
        } else {
            const std::size_t size =
                information < one_byte_follows ? 0 : 1U << (information - one_byte_follows);
            if (size >= rest.size()) {
                return JSONPLUG_ENDING_NOT_YET;
            }
            const std::uint64_t argument =
                size == 0 ? information : std::min(sdk::format::load(&rest[1], size, 0), endless);
            const std::uint64_t inner = major == array ? argument
                                        : major == map ? 2 * argument
                                        : major == tag ? 1
                                                       : 0;
            search.count = std::min(others + inner, endless);
            search.offset += size + (major == byte_string || major == text_string ? argument : 0);
        }
        ++search.offset;
    }
    return search.offset <= bytes.size() ? JSONPLUG_ENDING_FOUND : JSONPLUG_ENDING_NOT_YET;
}

} // namespace jsonplug::cbor
