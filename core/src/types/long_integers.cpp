#include "types/long_integers.hpp"

#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/exceptions.hpp"
#include "types/planner.hpp"

// Integers of 128 bits, which are read and written as their digits.
#ifdef JSONPLUG_HAS_INT128
namespace jsonplug::detail {
namespace {

bool is_at_most(std::string_view digits, std::string_view most) {
    return std::pair(digits.size(), digits) <= std::pair(most.size(), most);
}

bool refuse_number(std::string_view number, bool is_signed, Context& context) {
    const double value = classify_number(number).to_double();
    const bool has_fraction = !is_integer_text(number) && std::abs(value) < 0x1p53 &&
                              !classify_number(number).as_integer();
    return refuse_as(
        has_fraction ? ErrorCode::not_an_integer : ErrorCode::out_of_range, context, [&] {
            return (has_fraction ? "not an integer: expected a whole number"
                                 : "out of range: expected an integer from " +
                                       std::string(lowest_long(is_signed)) + " to " +
                                       std::string(highest_long(is_signed)) + " in plain digits") +
                   ", found " + described_number(number);
        });
}

template <bool IsSigned>
bool assign_long(void* object, const char* text, std::size_t size, Context& context) noexcept {
    const std::string_view number(text, size);
    std::string_view digits = number;
    char whole[longest_number];
    if (!is_integer_text(number)) {
        const std::optional<Integer> integer = classify_number(number).as_integer();
        if (!integer) {
            return refuse_number(number, IsSigned, context);
        }
        digits = {whole, format_integer(*integer, whole)};
    }
    const bool is_negative = digits.starts_with('-') && digits != "-0";
    if (!is_at_most(digits == "-0" ? "0" : digits,
                    (is_negative ? lowest_long : highest_long)(IsSigned))) {
        return refuse_number(number, IsSigned, context);
    }
    Uint128 magnitude = 0;
    for (const char digit : digits.substr(digits.starts_with('-') ? 1 : 0)) {
        magnitude = 10 * magnitude + static_cast<unsigned>(digit - '0');
    }
    store(object, is_negative ? 0 - magnitude : magnitude);
    return true;
}

template <bool IsSigned>
std::size_t format_long(const void* object, char* buffer, std::size_t capacity) noexcept {
    const bool is_negative = IsSigned && load<Int128>(object) < 0;
    Uint128 rest = is_negative ? 0 - load<Uint128>(object) : load<Uint128>(object);
    std::array<char, lowest_long(true).size()> text{};
    std::size_t first = text.size();
    do {
        text[--first] = static_cast<char>('0' + static_cast<int>(rest % 10));
        rest /= 10;
    } while (rest != 0);
    if (is_negative) {
        text[--first] = '-';
    }
    const std::size_t size = text.size() - first;
    std::copy_n(text.data() + first, size <= capacity ? size : 0, buffer);
    return size;
}

} // namespace

void TypeBuilder::long_integer(bool is_signed, bool is_quoted) {
    decimal({is_signed ? &assign_long<true> : &assign_long<false>, nullptr,
             is_signed ? &format_long<true> : &format_long<false>, nullptr},
            is_quoted);
    plan_->is_signed = is_signed;
}

} // namespace jsonplug::detail
#endif
