#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

HWY_INLINE char* write_double(char* out, double value) noexcept {
    return write_real(out, value);
}

HWY_INLINE char* write_any_length(char* out, std::uint64_t value) noexcept {
    return write_unsigned(out, value);
}

#else

/// The text of a number below 10^16, with leading zeros. All lanes are divided at once, by
/// multiplying: eights into fours, fours into twos, twos into ones.
class SixteenDigits {
public:
    HWY_INLINE explicit SixteenDigits(std::uint64_t value) noexcept {
        const hn::Full128<std::uint64_t> d64;
        const std::uint64_t upper = value / powers_of_ten[8];
        backwards_ =
            split(d64, hn::InterleaveLower(d64, hn::Set(d64, value - upper * powers_of_ten[8]),
                                           hn::Set(d64, upper)));
    }

    /// From 16 bytes that `split` has made.
    HWY_INLINE explicit SixteenDigits(const std::uint8_t* backwards) noexcept
        : backwards_(hn::LoadU(tag, backwards)) {}

    /// Turns each lane, which is below 10^8, into its digits from the last to the first.
    template <class Tag>
    HWY_INLINE static hn::Vec<hn::Repartition<std::uint8_t, Tag>>
    split(Tag, hn::Vec<Tag> eights) noexcept {
        const hn::Repartition<std::uint32_t, Tag> d32;
        const hn::Repartition<std::uint16_t, Tag> d16;
        const hn::Repartition<std::uint8_t, Tag> d8;
        // Each step adds quotient * (2^width - divisor). That leaves the remainder in the lower
        // half of the lane and the quotient in the upper, so the last digit comes first.
        const auto by_10000 =
            hn::ShiftRight<40>(hn::MulEven(hn::BitCast(d32, eights), row(d32, rows.over_10000)));
        const auto fours =
            hn::Add(eights, hn::MulEven(hn::BitCast(d32, by_10000), row(d32, rows.lift_10000)));
        const auto by_100 =
            hn::ShiftRight<3>(hn::MulHigh(hn::BitCast(d16, fours), row(d16, rows.over_100)));
        const auto twos =
            hn::BitCast(d16, hn::Add(hn::BitCast(d32, fours),
                                     hn::Mul(hn::BitCast(d32, by_100), row(d32, rows.lift_100))));
        const auto by_10 = hn::MulHigh(twos, row(d16, rows.over_10));
        return hn::BitCast(d8, hn::Add(twos, hn::Mul(by_10, row(d16, rows.lift_10))));
    }

    HWY_INLINE void store(std::uint8_t* backwards) const noexcept {
        hn::StoreU(backwards_, tag, backwards);
    }

    HWY_INLINE unsigned zeros_at_end() const noexcept {
        return static_cast<unsigned>(
            hn::FindKnownFirstTrue(tag, hn::Ne(backwards_, hn::Zero(tag))));
    }

    /// Stores 16 bytes: the digits from `first` on, and then zeros.
    HWY_INLINE void write_from(unsigned first, char* out) const noexcept {
        const auto digits =
            hn::TableLookupBytesOr0(backwards_, hn::LoadU(tag, &rows.reversal.bytes[first]));
        hn::StoreU(hn::Or(digits, row(tag, rows.zero_digit)), tag,
                   reinterpret_cast<std::uint8_t*>(out));
    }

private:
    static constexpr hn::Full128<std::uint8_t> tag{};

    template <class Tag>
    HWY_INLINE static hn::Vec<Tag> row(Tag lanes, const Row& constant) noexcept {
        return hn::BitCast(lanes,
                           hn::Load(hn::Repartition<std::uint8_t, Tag>(), constant.bytes.data()));
    }

    hn::Vec128<std::uint8_t> backwards_;
};

/// As `write_unsigned`, but with no branch on a length from 5 to 16 digits.
HWY_INLINE char* write_any_length(char* out, std::uint64_t value) noexcept {
    if (value < four_digits.size()) {
        return write_leading_digits(out, value);
    }
    if (value >= powers_of_ten[16]) [[unlikely]] {
        return write_unsigned(out, value);
    }
    const unsigned count = count_digits(value);
    SixteenDigits(value).write_from(16 - count, out);
    return out + count;
}

HWY_INLINE char* write_plain_decimal(char* out, double value, const SplitDecimal decimal,
                                     const SixteenDigits digits) noexcept {
    *out = '-';
    out += std::bit_cast<std::uint64_t>(value) >> 63U;
    const unsigned leading_count = 16 - decimal.is_short;
    const unsigned has_last = decimal.last != 0 ? 1 : 0;
    unsigned count = leading_count + has_last - (digits.zeros_at_end() & (has_last - 1));
    if (decimal.point > 0) {
        const auto whole = static_cast<unsigned>(decimal.point);
        digits.write_from(decimal.is_short, out);
        out[whole] = '.';
        digits.write_from(decimal.is_short + whole, ++out + whole);
        count = std::max(count, whole + 1);
    } else {
        store_word(out, load_word("0.000000"));
        out += 2 - decimal.point;
        digits.write_from(decimal.is_short, out);
    }
    out[leading_count] = static_cast<char>('0' + decimal.last);
    return out + count;
}

HWY_INLINE char* write_double(char* out, double value) noexcept {
    SplitDecimal decimal;
    if (!find_plain_decimal(value, decimal)) [[unlikely]] {
        return write_real(out, value);
    }
    return write_plain_decimal(out, value, decimal, SixteenDigits(decimal.leading));
}

#endif
