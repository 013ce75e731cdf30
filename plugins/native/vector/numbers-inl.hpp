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
    const bool negative = *text == '-';
    const char* first = text;
    // Floats are mostly samples or weights, whose signs no processor can predict.
    if (std::is_same_v<Real, float>) {
        // A comparison would set one byte of a register, and so wait for the number before.
        first += (std::uint64_t{static_cast<unsigned char>(*text ^ '-')} - 1) >> 63U;
    } else if (negative) {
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
    if (count == 0 || has_leading_zero(static_cast<unsigned char>(*first), count)) [[unlikely]] {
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
        if (count <= 19) [[likely]] {
            digits = digits * powers_of_ten[decimals] + fraction;
        } else if (*first == '0' && is_short_without_zeros(end - decimals, decimals)) {
            digits = fraction;
        } else {
            return read_any_real<Real>(source, at, object);
        }
    } else if (count > 19) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    }
    if (is_exponent_mark(*end)) [[unlikely]] {
        const std::size_t size = add_short_exponent(end, exponent);
        if (size == 0) {
            return read_any_real<Real>(source, at, object);
        }
        end += size;
    }
    const bool is_clear = std::is_same_v<Real, double>
                              ? round_clear_case(digits, exponent, negative, object)
                              : round_clear_float(digits, exponent, negative, object);
    if (!is_clear && !round_digits<Real>(digits, exponent, negative, object)) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    }
    return at + (end - text);
}

/// An integer of up to 19 digits. Null for anything else, valid or not.
HWY_INLINE const char* read_short_integer(const Source& source, const char* at,
                                          Integer& value) noexcept {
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

/// Gives `take` each short integer without a sign that a comma follows, until that returns false.
/// Returns the first one that was not taken, or white space before it.
///
/// One at a time, each number must wait for the end of the one before. Here the ends of all that
/// lie in a stretch are found at once.
template <class Take>
HWY_INLINE const char* read_short_naturals(const Source& source, const char* at,
                                           Take take) noexcept {
    constexpr std::size_t stretch = Source::reach - sizeof(std::uint64_t);
    for (std::size_t start = 0;; at += start) {
        const char* const text = source.window(at);
        std::uint64_t stops = 0;
        for (std::size_t i = 0; i < Source::reach; i += Block::size) {
            stops |= std::uint64_t{Block::load(text + i).non_digits()} << i;
        }
        start = 0;
        for (stops %= std::uint64_t{1} << stretch; stops != 0; stops &= stops - 1) {
            const std::size_t end = lowest_bit(stops);
            const std::size_t count = end - start;
            const std::uint64_t word = load_word(text + start);
            if (count - 1 < sizeof word && text[end] == ',') [[likely]] {
                if (has_leading_zero(word & 0xFFU, count) ||
                    !take(value_of_digits(word << (64 - 8 * count)))) [[unlikely]] {
                    return at + start;
                }
            } else if (count != 0 || text[end] != ' ') {
                return at + start;
            }
            start = end + 1;
        }
        if (start == 0) [[unlikely]] {
            return at;
        }
    }
}
