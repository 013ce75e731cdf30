/// For pretty text, which is the same on every backend. Core's writer spells a real in another way
/// where an exponent makes it shorter.
class PrettySpelling : public Spelling {
public:
    class DoubleRun {
    public:
        HWY_INLINE DoubleRun(const void* first, std::size_t count) noexcept
            : run_(first, count), next_(static_cast<const double*>(first)) {}

        HWY_INLINE char* write_next(char* out) noexcept {
            return as_core_does(out, run_.write_next(out), direct::load<double>(next_++));
        }

    private:
        Spelling::DoubleRun run_;
        const double* next_;
    };

    HWY_INLINE PrettySpelling(Workspace& workspace, const jsonplug_direct_writing& writing) noexcept
        : Spelling(workspace, writing) {}

    template <class Real> HWY_NOINLINE static char* real(char* out, Real value) noexcept {
        return as_core_does(out, Spelling::real(out, value), value);
    }

private:
    /// The value has been written from `out` to `end`.
    template <class Real>
    HWY_INLINE static char* as_core_does(char* out, char* end, Real value) noexcept {
        const double size = std::abs(static_cast<double>(value));
        return size >= 1e-3 && size < 1e5 ? end : respell(out, end, value);
    }

    template <class Real>
    HWY_NOINLINE static char* respell(char* out, char* end, Real value) noexcept {
        constexpr bool is_float = std::is_same_v<Real, float>;
        // Up to these sizes, only five zeros at the end make an exponent pay.
        const double size = std::abs(static_cast<double>(value));
        if (end == nullptr || size == 0 ||
            (size >= 1e5 && size < (is_float ? 1e7 : 1e14) &&
             !std::string_view(out, end).ends_with("00000.0"))) {
            return end;
        }
        if constexpr (is_float) {
            return detail::format_real(detail::widen(value), out);
        } else {
            return size < 1e-3 ? respell_small(out + (value < 0 ? 1 : 0), end)
                               : detail::format_real(value, out);
        }
    }

    /// Core takes the shorter form, and gives an exponent at least two digits.
    static char* respell_small(char* first, char* end) noexcept {
        if (*first != '0') {
            if (end[-2] == '-') {
                *end = std::exchange(end[-1], '0');
                ++end;
            }
            return end;
        }
        const char* const digits = first + (first[5] == '0' ? 6 : 5);
        const auto count = static_cast<std::size_t>(end - digits);
        if (digits == first + 5 && count > 1) {
            return end;
        }
        first[0] = *digits;
        std::memmove(first + 2, digits + 1, count - 1);
        end = first + (count == 1 ? 1 : count + 1);
        store_word(end, load_word<std::uint32_t>(digits == first + 5 ? "e-04" : "e-05"));
        return end + 4;
    }
};
