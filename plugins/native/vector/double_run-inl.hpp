#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

class DoubleRun {
public:
    DoubleRun(const void* first, std::size_t /*count*/) noexcept
        : next_(static_cast<const double*>(first)) {}
    char* write_next(char* out) noexcept { return write_real(out, load<double>(next_++)); }

private:
    const double* next_;
};

#else

/// The decimals of several doubles. One double is a chain of steps too long for the processor to
/// overlap with the next, so each step is taken for all of them.
class DecimalBatch {
public:
    static constexpr std::size_t capacity = 32;

    HWY_NOINLINE void fill(const double* values, std::size_t count) noexcept {
        std::size_t done = 0;
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
        for (; done + lanes <= count; done += lanes) {
            find_in_lanes(values + done, done);
        }
        const hn::Rebind<std::uint32_t, WordTag> halves;
        for (std::size_t i = 0; i < 2 * done; i += lanes) {
            hn::StoreU(
                SixteenDigits::split(words, hn::PromoteTo(words, hn::LoadU(halves, &eights_[i]))),
                hn::ScalableTag<std::uint8_t>(), &backwards_[8 * i]);
        }
#endif
        std::array<std::uint64_t, capacity> leading;
        for (std::size_t i = done; i < count; ++i) {
            leading[i] = find_one(load<double>(values + i), i);
        }
        for (std::size_t i = done; i < count; ++i) {
            SixteenDigits(leading[i]).store(&backwards_[16 * i]);
        }
    }

    HWY_INLINE char* write(char* out, double value, std::size_t i) const noexcept {
        if (points_[i] == not_plain) [[unlikely]] {
            return write_real(out, value);
        }
        const SplitDecimal decimal{0, static_cast<unsigned>(lasts_[i]),
                                   static_cast<unsigned>(are_short_[i]), points_[i]};
        return not_null(
            write_plain_decimal(out, value, decimal, SixteenDigits(&backwards_[16 * i])));
    }

private:
    static constexpr int not_plain = 100;

    HWY_INLINE std::uint64_t find_one(double value, std::size_t i) noexcept {
        SplitDecimal decimal{0, 0, 0, not_plain};
        find_plain_decimal(value, decimal);
        lasts_[i] = static_cast<int>(decimal.last);
        are_short_[i] = static_cast<int>(decimal.is_short);
        points_[i] = decimal.point;
        return decimal.leading;
    }

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
    static constexpr std::size_t lanes = WideBlock::size / sizeof(double);
    using WordTag = hn::ScalableTag<std::uint64_t>;
    using RealTag = hn::ScalableTag<double>;
    static constexpr WordTag words{};
    static constexpr RealTag reals{};
    using Reals = hn::Vec<RealTag>;

    HWY_INLINE static Reals all(double value) noexcept { return hn::Set(reals, value); }
    HWY_INLINE static Reals one_if(hn::Mask<RealTag> mask) noexcept {
        return hn::IfThenElseZero(mask, all(1));
    }
    HWY_INLINE static void store(Reals wholes, std::int32_t* first) noexcept {
        const hn::Rebind<std::int32_t, RealTag> integers;
        hn::StoreU(hn::DemoteTo(integers, wholes), integers, first);
    }

    /// `find_plain_decimal` with doubles. Its powers of ten are exact, and a fused multiplication
    /// gives what a rounded product has lost, so every step is exact here too.
    HWY_INLINE void find_in_lanes(const double* values, std::size_t first) noexcept {
        // A tenth of each power, so that the product counts the tens.
        static constexpr auto scales = [] {
            std::array<double, 22> table{0, 1};
            for (std::size_t i = 2; i < table.size(); ++i) {
                table[i] = 10 * table[i - 1];
            }
            return table;
        }();
        const Reals given = hn::Abs(hn::LoadU(reals, values));
        const auto is_plain =
            hn::And(hn::And(hn::Ge(given, all(least_plain)), hn::Lt(given, all(beyond_plain))),
                    hn::Gt(given, hn::And(given, all(HUGE_VAL))));
        const Reals value = hn::IfThenElse(is_plain, given, all(1));
        const hn::Rebind<std::int64_t, RealTag> indexes;
        const hn::Repartition<std::uint32_t, RealTag> halves;
        const auto halvings = hn::Set(words, 1075) - hn::ShiftRight<52>(hn::BitCast(words, value));
        const auto decimals = hn::ShiftRight<20>(
            hn::MulEven(hn::BitCast(halves, halvings), hn::Set(halves, log_of_two)) +
            hn::Set(words, 0xFFFFF));
        const Reals scale = hn::GatherIndex(reals, scales.data(), hn::BitCast(indexes, decimals));

        Reals tens = hn::Floor(value * scale);
        Reals rest = hn::MulSub(value, scale, tens);
        const Reals excess = one_if(hn::Lt(rest, all(0)));
        rest += excess;
        const Reals half_step = hn::And(value, all(HUGE_VAL)) * scale * all(0x1p-53);
        const auto rounds_up = hn::Gt(rest + half_step, all(1));
        const auto needs_last = hn::AndNot(rounds_up, hn::Gt(rest, half_step));
        tens += one_if(rounds_up) - excess;
        const Reals unrounded = hn::MulAdd(rest, all(10), all(0.5));
        const Reals last = hn::Floor(unrounded);

        const Reals is_short = one_if(hn::Lt(tens, all(1e15)));
        const Reals point = all(17) - to_reals(decimals) - is_short;
        store(hn::IfThenElseZero(needs_last, last), &lasts_[first]);
        store(is_short, &are_short_[first]);
        store(hn::IfThenElse(hn::And(is_plain, hn::Lt(last, unrounded)), point, all(not_plain)),
              &points_[first]);
        store_eights(tens, first);
    }

    HWY_INLINE void store_eights(Reals leading, std::size_t first) noexcept {
        // As a double, 1e-8 is a little too large, so the quotient is never too small.
        Reals upper = hn::Floor(leading * all(1e-8));
        upper -= one_if(hn::Lt(hn::NegMulAdd(upper, all(1e8), leading), all(0)));
        const Reals lower = hn::NegMulAdd(upper, all(1e8), leading);
        const hn::Repartition<std::uint32_t, RealTag> halves;
        hn::StoreU(hn::BitCast(halves, to_words(lower) | hn::ShiftLeft<32>(to_words(upper))),
                   halves, &eights_[2 * first]);
    }

    /// From 2^52 on, the lower bits of a double count in ones.
    HWY_INLINE static hn::Vec<WordTag> to_words(Reals wholes) noexcept {
        return hn::BitCast(words, hn::Xor(wholes + all(0x1p52), all(0x1p52)));
    }
    HWY_INLINE static Reals to_reals(hn::Vec<WordTag> small) noexcept {
        return hn::Or(hn::BitCast(reals, small), all(0x1p52)) - all(0x1p52);
    }

    /// Each `leading` in two halves, the lower first.
    std::array<std::uint32_t, 2 * capacity> eights_;
#endif

    std::array<std::uint8_t, 16 * capacity> backwards_;
    std::array<std::int32_t, capacity> lasts_;
    std::array<std::int32_t, capacity> are_short_;
    std::array<std::int32_t, capacity> points_;
};

/// Writes doubles that lie side by side.
class DoubleRun {
public:
    HWY_INLINE DoubleRun(const void* first, std::size_t count) noexcept
        : next_(static_cast<const double*>(first)), end_(next_ + count) {}

    HWY_INLINE char* write_next(char* out) noexcept {
        if (taken_ == DecimalBatch::capacity) [[unlikely]] {
            batch_.fill(next_,
                        std::min(DecimalBatch::capacity, static_cast<std::size_t>(end_ - next_)));
            taken_ = 0;
        }
        return batch_.write(out, load<double>(next_++), taken_++);
    }

private:
    const double* next_;
    const double* end_;
    std::size_t taken_ = DecimalBatch::capacity;
    DecimalBatch batch_;
};

#endif
