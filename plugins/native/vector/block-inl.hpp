#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

using Block = PortableBlock;
using SmallBlock = PortableBlock;

#else

namespace hn = hwy::HWY_NAMESPACE;

/// A register of text. Its questions are answered with one bit for each byte.
template <std::size_t Size> class BlockOf {
public:
    static constexpr std::size_t size = Size;

    HWY_INLINE static BlockOf zeros() noexcept { return BlockOf(hn::Zero(tag)); }
    HWY_INLINE static BlockOf load(const char* text) noexcept {
        return BlockOf(hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text)));
    }
    HWY_INLINE void store(char* out) const noexcept {
        hn::StoreU(bytes_, tag, reinterpret_cast<std::uint8_t*>(out));
    }

    HWY_INLINE std::uint32_t non_spaces() const noexcept {
        return bits(hn::Eq(look_up(rows.white_space, lower_nibbles(bytes_)), bytes_)) ^ every_bit;
    }

    HWY_INLINE std::uint32_t non_ascii() const noexcept {
        return bits(hn::MaskFromVec(
            hn::BitCast(tag, hn::BroadcastSignBit(hn::BitCast(signed_tag, bytes_)))));
    }

    /// Quotes, backslashes and control characters.
    HWY_INLINE std::uint32_t escapable() const noexcept {
        return bits(hn::Or(delimiters(), hn::Eq(hn::Min(bytes_, row(rows.last_control)), bytes_)));
    }

    /// What is escapable or not ASCII. As signed bytes, the latter are below a space too.
    HWY_INLINE std::uint32_t special() const noexcept {
        const auto low =
            hn::Lt(hn::BitCast(signed_tag, bytes_), hn::BitCast(signed_tag, row(rows.space)));
        return bits(hn::Or(delimiters(), hn::RebindMask(tag, low)));
    }

    HWY_INLINE std::uint32_t equal_to(const BlockOf& other) const noexcept {
        return bits(hn::Eq(bytes_, other.bytes_));
    }

    HWY_INLINE std::uint32_t non_digits() const noexcept {
        const Vector values = hn::Sub(bytes_, row(rows.zero_digit));
        return bits(hn::Eq(hn::Min(values, row(rows.nine)), values)) ^ every_bit;
    }

    /// Joins digits in pairs, fours and eights. For blocks of 16 bytes.
    HWY_INLINE DigitRun leading_digits() const noexcept {
        const hn::Repartition<std::uint16_t, Tag> twos_tag;
        const hn::Repartition<std::int32_t, Tag> fours_tag;
        const Vector values = hn::Sub(bytes_, row(rows.zero_digit));
        const std::size_t count = lowest_bit(non_digits() ^ ~every_bit);
        const Vector ones =
            hn::TableLookupBytesOr0(values, hn::LoadU(tag, &rows.right_alignment.bytes[count]));
        const auto twos = hn::ShiftRight<8>(
            hn::Mul(hn::BitCast(twos_tag, ones), hn::BitCast(twos_tag, row(rows.join_ones))));
        const auto fours = join(fours_tag, twos, rows.join_twos);
        const auto eights = join(hn::Full64<std::int32_t>(),
                                 hn::DemoteTo(hn::Full64<std::int16_t>(), fours), rows.join_fours);
        const std::uint64_t both = hn::GetLane(hn::BitCast(hn::Full64<std::uint64_t>(), eights));
        return {(both & 0xFFFFFFFFU) * powers_of_ten[8] + (both >> 32U), count};
    }

    /// The bytes that cannot follow those before them.
    HWY_INLINE std::uint32_t utf8_faults(const BlockOf& previous) const noexcept {
        const Vector before = sixteen_bytes_back(previous);
        const Vector back1 = hn::CombineShiftRightBytes<15>(tag, bytes_, before);
        const Vector back2 = hn::CombineShiftRightBytes<14>(tag, bytes_, before);
        const Vector back3 = hn::CombineShiftRightBytes<13>(tag, bytes_, before);
        const Vector found = hn::And(hn::And(look_up(rows.upper_of_previous, upper_nibbles(back1)),
                                             look_up(rows.lower_of_previous, lower_nibbles(back1))),
                                     look_up(rows.upper_of_current, upper_nibbles(bytes_)));
        // The top bit stays where a lead of three or four bytes lies two or three bytes back.
        const Vector continues = hn::Or(hn::SaturatedSub(back2, row(rows.three_byte_lead)),
                                        hn::SaturatedSub(back3, row(rows.four_byte_lead)));
        return bits(hn::Eq(found, hn::And(continues, row(rows.top_bit)))) ^ every_bit;
    }

private:
    using Tag = hn::FixedTag<std::uint8_t, Size>;
    using Vector = hn::Vec<Tag>;
    using Mask = hn::Mask<Tag>;
    static constexpr Tag tag{};
    static constexpr hn::RebindToSigned<Tag> signed_tag{};
    static constexpr auto every_bit = static_cast<std::uint32_t>((std::uint64_t{1} << Size) - 1);

    HWY_INLINE explicit BlockOf(Vector bytes) noexcept : bytes_(bytes) {}

    HWY_INLINE static Vector row(const Row& constant) noexcept {
        return hn::Load(tag, constant.bytes.data());
    }

    HWY_INLINE static Vector lower_nibbles(Vector bytes) noexcept {
        return hn::And(bytes, row(rows.lower_nibble));
    }

    HWY_INLINE static Vector upper_nibbles(Vector bytes) noexcept {
        const hn::Repartition<std::uint16_t, Tag> pairs;
        return lower_nibbles(hn::BitCast(tag, hn::ShiftRight<4>(hn::BitCast(pairs, bytes))));
    }

    HWY_INLINE static Vector look_up(const Row& table, Vector nibbles) noexcept {
        return hn::TableLookupBytes(row(table), nibbles);
    }

    /// The weighted sum of each two 16-bit lanes.
    template <class SumTag, class Groups>
    HWY_INLINE static hn::Vec<SumTag> join(SumTag sum_tag, Groups groups,
                                           const Row& weights) noexcept {
        const hn::Repartition<std::int16_t, SumTag> group_tag;
        const hn::Repartition<std::uint8_t, SumTag> byte_tag;
        auto other = hn::Zero(sum_tag);
        const auto sums = hn::ReorderWidenMulAccumulate(
            sum_tag, hn::BitCast(group_tag, groups),
            hn::BitCast(group_tag, hn::Load(byte_tag, weights.bytes.data())), hn::Zero(sum_tag),
            other);
        return hn::RearrangeToOddPlusEven(sums, other);
    }

    HWY_INLINE static std::uint32_t bits(Mask mask) noexcept {
        std::uint8_t bytes[8];
        hn::StoreMaskBits(tag, mask, bytes);
        using Word = std::conditional_t<Size == 32, std::uint32_t, std::uint16_t>;
        return load_word<Word>(reinterpret_cast<const char*>(bytes));
    }

    HWY_INLINE Mask delimiters() const noexcept {
        return hn::Or(hn::Eq(bytes_, row(rows.quote)), hn::Eq(bytes_, row(rows.backslash)));
    }

    /// Byte shifts work within lanes of 16 bytes.
    HWY_INLINE Vector sixteen_bytes_back(const BlockOf& previous) const noexcept {
        if constexpr (Size == 32) {
            return hn::ConcatLowerUpper(tag, bytes_, previous.bytes_);
        } else {
            return previous.bytes_;
        }
    }

    Vector bytes_;
};

using Block = BlockOf<HWY_TARGET == HWY_AVX2 ? 32 : 16>;
using SmallBlock = BlockOf<16>;

#endif
