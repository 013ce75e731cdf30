#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

HWY_INLINE char* write_double(char* out, double value) noexcept {
    return write_real(out, value);
}

class DoubleRun {
public:
    DoubleRun(const void* first, std::size_t /*count*/) noexcept
        : next_(static_cast<const double*>(first)) {}
    char* write_next(char* out) noexcept { return write_real(out, direct::load<double>(next_++)); }

private:
    const double* next_;
};

#else

/// The text of a number below 10^16, with leading zeros. All lanes are divided at once, by
/// multiplying: eights into fours, fours into twos, twos into ones.
class SixteenDigits {
public:
    HWY_INLINE SixteenDigits() noexcept = default;
    HWY_INLINE explicit SixteenDigits(std::uint64_t value) noexcept {
        const hn::Full128<std::uint64_t> d64;
        const hn::Full128<std::uint32_t> d32;
        const hn::Full128<std::uint16_t> d16;
        const std::uint64_t upper = value / powers_of_ten[8];
        const auto eights = hn::InterleaveLower(d64, hn::Set(d64, value - upper * powers_of_ten[8]),
                                                hn::Set(d64, upper));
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
        backwards_ = hn::BitCast(tag, hn::Add(twos, hn::Mul(by_10, row(d16, rows.lift_10))));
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
        return hn::BitCast(lanes, hn::Load(tag, constant.bytes.data()));
    }

    hn::Vec128<std::uint8_t> backwards_;
};

/// False for close calls and for what needs an exponent, which are left to `write_real`.
HWY_INLINE bool find_plain_decimal(double value, SplitDecimal& decimal) noexcept {
    return find_clear_decimal(value, decimal) && decimal.point > -5 && decimal.point <= 14;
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

/// Writes doubles that lie side by side. One double is a chain of steps too long for the processor
/// to overlap with the next, so each step is taken for a batch of them.
class DoubleRun {
public:
    HWY_INLINE DoubleRun(const void* first, std::size_t count) noexcept
        : next_(static_cast<const double*>(first)), end_(next_ + count) {}

    HWY_INLINE char* write_next(char* out) noexcept {
        if (taken_ == batch_size) [[unlikely]] {
            prepare(
                decimals_, digits_,
                {next_, std::min<std::size_t>(batch_size, static_cast<std::size_t>(end_ - next_))});
            taken_ = 0;
        }
        const std::size_t i = taken_++;
        const auto value = direct::load<double>(next_++);
        if (decimals_[i].leading == 0) [[unlikely]] {
            return write_real(out, value);
        }
        return not_null(write_plain_decimal(out, value, decimals_[i], digits_[i]));
    }

private:
    static constexpr std::size_t batch_size = 32;
    template <class T> using Batch = std::array<T, batch_size>;

    HWY_NOINLINE static void prepare(Batch<SplitDecimal>& decimals, Batch<SixteenDigits>& digits,
                                     std::span<const double> values) noexcept {
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!find_plain_decimal(direct::load<double>(&values[i]), decimals[i])) [[unlikely]] {
                decimals[i].leading = 0;
            }
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            digits[i] = SixteenDigits(decimals[i].leading);
        }
    }

    const double* next_;
    const double* end_;
    std::size_t taken_ = batch_size;
    Batch<SplitDecimal> decimals_;
    Batch<SixteenDigits> digits_;
};

#endif
