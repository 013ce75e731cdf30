#include "io/splitter.hpp"

#include "text/byte_block.hpp"

#include <bit>
#include <utility>

namespace jsonplug::detail {
namespace {

/// One bit for each of so many bytes.
using Bits = std::uint64_t;
constexpr std::size_t block_size = 64;

template <class Test> Bits bits_of(const char* bytes, Test test) noexcept {
    const auto part = [&](std::size_t at) { return Bits{test(ByteBlock(bytes + at))} << at; };
    return part(0) | part(16) | part(32) | part(48);
}

Bits bits_equal_to(const char* bytes, char c) noexcept {
    return bits_of(bytes, [c](ByteBlock block) { return block.equal_to(c); });
}

/// The bytes that a backslash escapes. `carry` is about the first byte, and then about the first of
/// the next block.
Bits escaped_bytes(Bits backslashes, bool& carry) noexcept {
    Bits escaped = std::exchange(carry, false) ? 1 : 0;
    for (backslashes &= ~escaped; backslashes != 0;) {
        const Bits first = backslashes & (~backslashes + 1);
        escaped |= first << 1U;
        backslashes &= ~(first | first << 1U);
        carry = first << 1U == 0;
    }
    return escaped;
}

/// The bytes that have an odd number of quotes at or before them.
Bits between_quotes(Bits quotes) noexcept {
    quotes ^= quotes << 1U;
    quotes ^= quotes << 2U;
    quotes ^= quotes << 4U;
    quotes ^= quotes << 8U;
    quotes ^= quotes << 16U;
    return quotes ^ quotes << 32U;
}

bool opens(char bracket) noexcept {
    return bracket == '[' || bracket == '{';
}

bool may_start_value(std::string_view text, std::size_t at) noexcept {
    const char before = text[text.find_last_not_of(" \t\r\n", at - 1)];
    return before == ',' || before == ':' || before == '[';
}

} // namespace

std::size_t Splitter::leave(std::string_view text, std::size_t at) noexcept {
    if (depth_ > 0 && !options_.knows_comments) {
        at = options_.stops_at_damage ? skip_blocks<true>(text, at) : skip_blocks<false>(text, at);
    }
    while (at < text.size() && !is_outside() && !is_damaged()) {
        at = step(text, at);
    }
    return at;
}

// The same as `step`, for whole blocks without comments: it visits only the brackets.
template <bool StopsAtDamage>
std::size_t Splitter::skip_blocks(std::string_view text, std::size_t at) noexcept {
    std::size_t depth = depth_;
    bool is_escaped = is_escaped_;
    Bits in_string = in_ == In::string ? ~Bits{0} : 0;
    const auto stop = [&](In in, std::size_t end) {
        in_ = in;
        depth_ = depth;
        is_escaped_ = false;
        return end;
    };
    for (; text.size() - at >= block_size; at += block_size) {
        const char* const block = text.data() + at;
        const Bits plain = ~escaped_bytes(bits_equal_to(block, '\\'), is_escaped);
        in_string ^= between_quotes(bits_equal_to(block, '"') & plain);
        Bits marks = bits_of(block, [](ByteBlock bytes) { return bytes.brackets(); }) & ~in_string;
        if constexpr (StopsAtDamage) {
            marks |= bits_equal_to(block, '\n') & in_string;
        }
        for (marks &= plain; marks != 0; marks &= marks - 1) {
            const std::size_t mark = at + static_cast<std::size_t>(std::countr_zero(marks));
            const char c = text[mark];
            if (StopsAtDamage && (c == '\n' || (opens(c) && !may_start_value(text, mark)))) {
                return stop(In::damage, mark + 1);
            }
            depth = opens(c) ? depth + 1 : depth - 1;
            if (depth == 0) {
                return stop(In::structure, mark + 1);
            }
        }
        in_string = (in_string >> 63U) != 0 ? ~Bits{0} : 0;
    }
    stop(in_string != 0 ? In::string : In::structure, at);
    is_escaped_ = is_escaped;
    return at;
}

std::size_t Splitter::step(std::string_view text, std::size_t at) noexcept {
    const char c = text[at];
    if (std::exchange(is_escaped_, false)) {
        return at + 1;
    }
    switch (in_) {
    case In::string:
        is_escaped_ = c == '\\';
        in_ = c == '"' ? In::structure : c == '\n' && options_.stops_at_damage ? In::damage : in_;
        break;
    case In::slash:
        in_ = c == '/' ? In::line_comment : c == '*' ? In::block_comment : In::structure;
        return in_ == In::structure ? at : at + 1;
    case In::line_comment:
        in_ = c == '\n' || c == '\r' ? In::structure : in_;
        break;
    case In::block_comment:
        in_ = c == '*' ? In::star : in_;
        break;
    case In::star:
        in_ = c == '/' ? In::structure : c == '*' ? in_ : In::block_comment;
        break;
    default:
        is_escaped_ = c == '\\';
        depth_ -= c == ']' || c == '}' ? 1 : 0;
        enter(c);
        if (options_.stops_at_damage && !options_.knows_comments && opens(c) &&
            !may_start_value(text, at)) {
            in_ = In::damage;
        }
    }
    return at + 1;
}

} // namespace jsonplug::detail
