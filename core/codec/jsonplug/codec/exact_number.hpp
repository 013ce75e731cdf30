#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

namespace jsonplug::codec {

/// The exact value of a valid JSON number. It points into the text.
class ExactNumber {
public:
    /// A double keeps any number of this many digits, and so many tell any two doubles apart.
    static constexpr std::size_t kept_by_double = 15;
    static constexpr std::size_t most_of_double = 17;
    /// A larger exponent counts as this one.
    static constexpr std::int64_t largest_exponent = 100'000'000'000'000'000;

    explicit ExactNumber(std::string_view text) noexcept : is_negative_(text.starts_with('-')) {
        const auto take_digits = [&](bool has_sign) {
            text.remove_prefix(has_sign ? 1 : 0);
            const auto stop = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
            const std::string_view digits(text.begin(), stop);
            text.remove_prefix(digits.size());
            return digits;
        };
        whole_ = take_digits(is_negative_);
        fraction_ = take_digits(text.starts_with('.'));
        text.remove_prefix(text.empty() ? 0 : 1);
        const bool is_small = text.starts_with('-');
        for (const char digit : take_digits(is_small || text.starts_with('+'))) {
            exponent_ = std::min(10 * exponent_ + (digit - '0'), largest_exponent);
        }
        exponent_ = is_small ? -exponent_ : exponent_;
        for (end_ = whole_.size() + fraction_.size(); end_ != 0 && written(end_ - 1) == '0';) {
            --end_;
        }
        while (first_ < end_ && written(first_) == '0') {
            ++first_;
        }
    }

    /// Zero is not, whatever its sign.
    bool is_negative() const noexcept { return is_negative_ && count() != 0; }

    /// The digits between any zeros at the two ends. The number's size is 0.DIGITS * 10^point.
    std::size_t count() const noexcept { return end_ - first_; }
    char operator[](std::size_t index) const noexcept {
        return index < count() ? written(first_ + index) : '0';
    }
    std::int64_t point() const noexcept {
        return count() == 0 ? 0 : exponent_ + static_cast<std::int64_t>(whole_.size() - first_);
    }

    /// Its size is these digits, with all zeros that were written, times 10^scale.
    std::array<std::string_view, 2> coefficient() const noexcept { return {whole_, fraction_}; }
    std::int64_t scale() const noexcept {
        return exponent_ - static_cast<std::int64_t>(fraction_.size());
    }

    bool is_whole() const noexcept { return point() >= static_cast<std::int64_t>(count()); }

    /// Whether it has more than `most` digits, or is not zero while its nearest double is.
    bool exceeds_double(std::size_t most = most_of_double) const noexcept {
        return count() > most ||
               (point() < -322 &&
                std::is_lteq(compare_size(ExactNumber("2.4703282292062327e-324"))));
    }

    friend std::strong_ordering operator<=>(const ExactNumber& a, const ExactNumber& b) noexcept {
        if (a.is_negative() != b.is_negative()) {
            return b.is_negative() <=> a.is_negative();
        }
        return a.is_negative() ? b.compare_size(a) : a.compare_size(b);
    }
    friend bool operator==(const ExactNumber& a, const ExactNumber& b) noexcept {
        return std::is_eq(a <=> b);
    }

private:
    char written(std::size_t index) const noexcept {
        return index < whole_.size() ? whole_[index] : fraction_[index - whole_.size()];
    }

    std::strong_ordering compare_size(const ExactNumber& other) const noexcept {
        std::strong_ordering order = count() == 0 || other.count() == 0 ? count() <=> other.count()
                                                                        : point() <=> other.point();
        for (std::size_t i = 0; std::is_eq(order) && i < std::max(count(), other.count()); ++i) {
            order = (*this)[i] <=> other[i];
        }
        return order;
    }

    bool is_negative_;
    std::string_view whole_;
    std::string_view fraction_;
    std::int64_t exponent_ = 0;
    std::size_t first_ = 0;
    std::size_t end_ = 0;
};

/// Whether a real keeps its digits in a Value or a Document. `nearest` is its double.
inline bool keeps_digits(std::string_view text, double nearest) noexcept {
    return (text.size() > ExactNumber::most_of_double + 1 || nearest == 0) &&
           ExactNumber(text).exceeds_double();
}

} // namespace jsonplug::codec
