#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

using Block = PortableBlock;
using SmallBlock = PortableBlock;
using WideBlock = PortableBlock;

#else

namespace hn = hwy::HWY_NAMESPACE;

/// A register of text. Its tests return one bit for each byte.
template <std::size_t Size> class BlockOf {
public:
    static constexpr std::size_t size = Size;
    using Bits = std::conditional_t<Size == 64, std::uint64_t, std::uint32_t>;

    HWY_INLINE static BlockOf zeros() noexcept { return BlockOf(hn::Zero(tag)); }
    HWY_INLINE static BlockOf load(const char* text) noexcept {
        return BlockOf(hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text)));
    }
    HWY_INLINE static BlockOf load_aligned(const char* text) noexcept {
        return BlockOf(hn::Load(tag, reinterpret_cast<const std::uint8_t*>(text)));
    }
#if HWY_TARGET == HWY_AVX3
    /// Reads only `count` bytes, which is at most the size, and takes spaces for the others.
    HWY_INLINE static BlockOf load_first(const char* text, std::size_t count) noexcept {
        const auto wanted = static_cast<Bits>(_bzhi_u64(every_bit, static_cast<unsigned>(count)));
        if constexpr (Size == 64) {
            return BlockOf(Vector{_mm512_mask_loadu_epi8(row(rows.space).raw, wanted, text)});
        } else {
            return BlockOf(Vector{_mm256_mask_loadu_epi8(row(rows.space).raw, wanted, text)});
        }
    }
#endif
    HWY_INLINE void store(char* out) const noexcept {
        hn::StoreU(bytes_, tag, reinterpret_cast<std::uint8_t*>(out));
    }

    HWY_INLINE Bits non_spaces() const noexcept {
        // The shuffle of x86 looks at the lower nibble by itself.
        const Vector indexes = HWY_ARCH_X86 ? bytes_ : lower_nibbles(bytes_);
        return bits(hn::Eq(look_up(rows.white_space, indexes), bytes_)) ^ every_bit;
    }

    HWY_INLINE Bits non_ascii() const noexcept {
        return bits(hn::MaskFromVec(
            hn::BitCast(tag, hn::BroadcastSignBit(hn::BitCast(signed_tag, bytes_)))));
    }

    /// Quotes, backslashes and control characters.
    HWY_INLINE Bits escapable() const noexcept {
        return bits(hn::Or(delimiters(), hn::Eq(hn::Min(bytes_, row(rows.last_control)), bytes_)));
    }

    /// What is escapable or not ASCII. One flipped bit swaps the quote with the space, and as
    /// signed bytes, those that are not ASCII lie below that too.
    HWY_INLINE Bits special() const noexcept {
        const auto low = hn::Lt(hn::BitCast(signed_tag, hn::Xor(bytes_, row(rows.two))),
                                hn::BitCast(signed_tag, row(rows.after_space)));
        return bits(hn::Or(hn::Eq(bytes_, row(rows.backslash)), hn::RebindMask(tag, low)));
    }

    HWY_INLINE Bits equal_to(const BlockOf& other) const noexcept {
        return bits(hn::Eq(bytes_, other.bytes_));
    }

    HWY_INLINE Bits non_digits() const noexcept {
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
    HWY_INLINE Bits utf8_faults(const BlockOf& previous) const noexcept {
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
    static constexpr auto every_bit = static_cast<Bits>(UINT64_MAX >> (64 - Size));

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

    HWY_INLINE static Bits bits(Mask mask) noexcept {
        std::uint8_t bytes[8];
        hn::StoreMaskBits(tag, mask, bytes);
        using Word = std::conditional_t<Size == 16, std::uint16_t, Bits>;
        return load_word<Word>(reinterpret_cast<const char*>(bytes));
    }

    HWY_INLINE Mask delimiters() const noexcept {
        return hn::Or(hn::Eq(bytes_, row(rows.quote)), hn::Eq(bytes_, row(rows.backslash)));
    }

    /// Byte shifts work within lanes of 16 bytes.
    HWY_INLINE Vector sixteen_bytes_back(const BlockOf& previous) const noexcept {
#if HWY_TARGET == HWY_AVX3
        if constexpr (Size == 64) {
            return Vector{_mm512_maskz_alignr_epi64(0xFF, bytes_.raw, previous.bytes_.raw, 6)};
        }
#endif
        if constexpr (Size == 32) {
            return hn::ConcatLowerUpper(tag, bytes_, previous.bytes_);
        } else {
            return previous.bytes_;
        }
    }

    Vector bytes_;
};

/// For long strings, the widest register is best. Tokens are too short to gain from it.
using WideBlock = BlockOf<HWY_TARGET == HWY_AVX3 ? 64 : HWY_TARGET == HWY_AVX2 ? 32 : 16>;
using Block = BlockOf<std::min<std::size_t>(WideBlock::size, 32)>;
using SmallBlock = BlockOf<16>;

#endif
