#include "json/doubts.hpp"

#include "text/byte_block.hpp"
#include "text/numbers.hpp"

#include <jsonplug/codec/call.hpp>

#include <array>

namespace jsonplug::detail {
namespace {

/// Finds the numbers around some places of a text, which come in order.
class NumberFinder {
public:
    explicit NumberFinder(std::string_view json) noexcept : json_(json) {}

    /// Empty if none is there, or if it has been given before.
    std::string_view around(std::size_t place) noexcept {
        if (place < end_) {
            return {};
        }
        constexpr std::string_view inside = "0123456789.eE+-";
        const std::size_t start = json_.find_last_not_of(inside, place) + 1;
        end_ = std::min(json_.find_first_not_of(inside, place), json_.size());
        const std::string_view text = json_.substr(start, end_ - start);
        const bool stands_alone =
            start == 0 || std::string_view("[:, \t\r\n").find(json_[start - 1]) != text.npos;
        return stands_alone && is_number(text) ? text : std::string_view();
    }

private:
    std::string_view json_;
    std::size_t end_ = 0;
};

bool has_minus_zero(std::string_view json) noexcept {
    NumberFinder numbers(json);
    for (std::size_t at = json.find("-0"); at != json.npos; at = json.find("-0", at + 2)) {
        if (json.substr(at + 2, 1) != "." && numbers.around(at) == "-0") {
            return true;
        }
    }
    return false;
}

/// Only a long run of digits or a negative exponent needs a closer look.
bool has_long_real(std::string_view json, std::size_t most_digits) noexcept {
    NumberFinder numbers(json);
    const auto is_long = [&](std::size_t place) {
        const std::string_view text = numbers.around(place);
        return text.find_first_of(".eE") != text.npos &&
               ExactNumber(text).exceeds_double(most_digits);
    };
    const auto is_exponent = [&](std::size_t at) {
        return at < json.size() && (json[at] | 0x20) == 'e';
    };
    std::size_t run = 0;
    for (std::size_t at = 0; at <= json.size(); at += ByteBlock::size) {
        const char* bytes = json.data() + at;
        std::array<char, ByteBlock::size> last{};
        if (json.size() - at < last.size()) [[unlikely]] {
            json.copy(last.data(), last.size(), at);
            bytes = last.data();
        }
        const ByteBlock block(bytes);
        const auto places = static_cast<std::uint16_t>(block.digits() | block.equal_to('.'));
        const auto first = static_cast<std::size_t>(std::countr_one(places));
        run += first;
        if (first != ByteBlock::size) {
            // A real has a point or an exponent besides its digits.
            if (run > most_digits && (run > most_digits + 1 || is_exponent(at + first)) &&
                is_long(at + first - 1)) {
                return true;
            }
            run = static_cast<std::size_t>(std::countl_one(places));
        }
        for (std::uint32_t signs = block.equal_to('-'); signs != 0; signs &= signs - 1) {
            const std::size_t sign = at + static_cast<std::size_t>(std::countr_zero(signs));
            if (is_exponent(sign - 1) && is_long(sign)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

bool confirms_doubts(std::string_view json, unsigned doubts) noexcept {
    const std::size_t most_digits =
        (doubts & doubt::fraction) != 0 ? ExactNumber::kept_by_double : ExactNumber::most_of_double;
    return ((doubts & doubt::sign_of_zero) != 0 && has_minus_zero(json)) ||
           ((doubts & (doubt::fraction | doubt::digits)) != 0 && has_long_real(json, most_digits));
}

} // namespace jsonplug::detail
