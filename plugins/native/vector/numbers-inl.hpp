// The common forms of numbers. number_reading.hpp has the others.

/// Up to 24 digits. Their count comes from arithmetic, for a loop would mispredict its end.
HWY_INLINE DigitRun read_digits(const char* text) noexcept {
    const DigitRun run = SmallBlock::load(text).leading_digits();
    return run.count < SmallBlock::size ? run : extend(run, text);
}

/// Up to 19 digits are gathered here, and only rounded elsewhere.
template <class Real>
HWY_INLINE const char* read_number(const Source& source, const char* at, void* object) noexcept {
    const char* const text = source.window(at);
    bool negative = *text == '-';
    const char* first = text;
    if (negative) {
        keep_branch();
        ++first;
    }
    std::uint64_t digits = 0;
    const char* end = first;
    // Whole parts are mostly short and alike, so here a loop is predicted and beats arithmetic.
    for (; end < first + 20 && is_digit(*end); ++end) {
        digits = 10 * digits + static_cast<unsigned>(*end - '0');
    }
    auto count = static_cast<std::size_t>(end - first);
    if (count == 0 || (*first == '0' && count > 1)) [[unlikely]] {
        return nullptr;
    }
    std::int64_t exponent = 0;
    if (*end == '.') {
        const auto [fraction, decimals] = read_digits(end + 1);
        if (decimals == 0) [[unlikely]] {
            return nullptr;
        }
        end += 1 + decimals;
        count += decimals;
        exponent = -static_cast<std::int64_t>(decimals);
        if (count > 19) [[unlikely]] {
            return read_any_real<Real>(source, at, object);
        }
        digits = digits * powers_of_ten[decimals] + fraction;
    } else if (count > 19) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    } else if (*first == '0' && !is_exponent_mark(*end)) {
        negative = false;
    }
    if (is_exponent_mark(*end)) [[unlikely]] {
        const std::size_t size = add_short_exponent(end, exponent);
        if (size == 0) {
            return read_any_real<Real>(source, at, object);
        }
        end += size;
    }
    if (!(std::is_same_v<Real, double> && round_clear_case(digits, exponent, negative, object)) &&
        !round_digits<Real>(digits, exponent, negative, object)) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    }
    return at + (end - text);
}

/// An integer of up to 19 digits. Null for anything else, valid or not.
HWY_INLINE const char* read_short_integer(const Source& source, const char* at,
                                          direct::Integer& value) noexcept {
    if (*at == '-') [[unlikely]] {
        value.negative = true;
        ++at;
    }
    const char* const text = source.window(at);
    const auto [magnitude, count] = read_digits(text);
    value.magnitude = magnitude;
    if (count - 1 >= 19 || (*text == '0' && count > 1) || text[count] == '.' ||
        is_exponent_mark(text[count])) [[unlikely]] {
        return nullptr;
    }
    return at + count;
}
