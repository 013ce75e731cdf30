/// The scanner's tokens, as the plan reader asks for them.
class TextSource : public Scanner {
public:
    using At = const char*;
    struct Scope {};
    static constexpr bool pads_text = true;

    using Scanner::close;
    using Scanner::open;
    using Scanner::read_string;

    HWY_INLINE TextSource(Workspace& workspace, std::uint32_t max_depth) noexcept
        : Scanner(workspace, max_depth) {}

    HWY_INLINE static Token peek(At at) noexcept {
        static constexpr auto tokens = [] {
            std::array<Token, 256> table{};
            table.fill(Token::number);
            table['n'] = Token::null;
            table['t'] = table['f'] = Token::boolean;
            table['"'] = Token::string;
            table['['] = Token::array;
            table['{'] = Token::object;
            return table;
        }();
        return tokens[static_cast<unsigned char>(*at)];
    }

    HWY_INLINE static bool is_null(At at) noexcept { return *at == 'n'; }
    HWY_INLINE At read_null(At at) const noexcept { return pass_null(at); }
    HWY_INLINE At read_boolean(At at, bool& value) const noexcept {
        return pass_boolean(at, value);
    }

    HWY_INLINE At read_integer(At at, Integer& value) const noexcept {
        if (const At end = read_short_integer(source(), at, value); end != nullptr) [[likely]] {
            return end;
        }
        const auto [magnitude, end] = read_long_integer(source(), at);
        value.magnitude = magnitude;
        return end;
    }

    HWY_INLINE At read_quoted_integer(At at, Integer& value) const noexcept {
        const At end = read_short_integer(source(), at + 1, value);
        return end != nullptr && *end == '"' ? end + 1 : nullptr;
    }

    template <class Take> HWY_INLINE At read_naturals(At at, Scope&, Take take) const noexcept {
        return skip_space(read_short_naturals(source(), at, take));
    }

    template <class Real> HWY_INLINE At read_real(At at, Real& value) const noexcept {
        return read_number<Real>(source(), at, &value);
    }

    HWY_INLINE At skip(At at, std::uint32_t depth) noexcept { return skip_value(at, depth); }

    HWY_INLINE At open(At at, Container kind, Scope&, std::uint32_t depth) noexcept {
        return enter(at, static_cast<char>(kind), depth);
    }

    HWY_INLINE static bool is_empty(At at, Container kind, Scope&) noexcept {
        return *at == closing_bracket(kind);
    }

    HWY_INLINE bool has_next(At& at, Container, Scope&, std::uint32_t depth) noexcept {
        return pass_comma(at, depth);
    }

    HWY_INLINE At close(At at, Container kind, Scope&, std::uint32_t depth) const noexcept {
        return leave(at, closing_bracket(kind), depth);
    }

    HWY_INLINE At read_key(At at, std::string_view& key) noexcept {
        at = read_string(at, key);
        return at != nullptr ? pass_colon(at) : nullptr;
    }

    /// The expected name takes one comparison, and where its value starts is known before that is
    /// through. Next comes a guess from the first bytes.
    HWY_INLINE bool match_key(At& at, const Node& record, const Field*& field) const noexcept {
        const char* const text = source().window(at);
        if (field->prefix_size == 0 && field->node != nullptr) [[unlikely]] {
            if (const At value = pass_long_key(at, field->json_key); value != nullptr) {
                at = value;
                return true;
            }
        }
        return pass_key(at, text, *field) ||
               pass_key(at, text, *(field = guess_field(record, text)));
    }

    HWY_INLINE std::string_view text_in_input(At first, At end,
                                              std::string_view text) const noexcept {
        // Each escape is longer than what it stands for.
        const bool has_no_escape = static_cast<std::size_t>(end - first) == text.size() + 2;
        return {has_no_escape ? source().in_input(first + 1) : text.data(), text.size()};
    }

    std::size_t offset_of(At at) const noexcept {
        return static_cast<std::size_t>(at - source().begin());
    }

    HWY_INLINE std::size_t bytes_left(At at) const noexcept {
        return static_cast<std::size_t>(source().end() - at);
    }

    static std::string_view json_between(At first, At end) noexcept { return {first, end}; }

    HWY_NOINLINE At copy(At at, const TapeFiller& tape, std::uint32_t depth) const noexcept {
        return TapeReader(*this, tape).read(at, depth);
    }

private:
    /// Moves to the value if the field's quoted name starts the window of `at`.
    HWY_INLINE bool pass_key(At& at, const char* window, const Field& field) const noexcept {
        std::uint64_t equal = 0;
        for (std::size_t i = 0; i < Field::prefix_capacity; i += Block::size) {
            const Block text = Block::load(window + i);
            equal |= std::uint64_t{text.equal_to(Block::load_aligned(&field.prefix[i]))} << i;
        }
        // It wraps around for a field without a prefix.
        const unsigned name_size = field.prefix_size - 1U;
        if (lowest_bit(~equal) < name_size) [[unlikely]] {
            return false;
        }
        const At colon = at + name_size;
        if (*colon == ':') [[likely]] {
            at = skip_space(colon + 1);
            return true;
        }
        // Some writers put a space on either side of the colon.
        if (*colon == ' ' && colon[1] == ':') {
            at = skip_space(colon + 2);
            return true;
        }
        return false;
    }

    HWY_NOINLINE At pass_long_key(At at, std::string_view prefix) const noexcept {
        const std::string_view name = prefix.substr(0, prefix.size() - 1);
        return std::string_view(source().window(at), Source::reach).starts_with(name)
                   ? pass_colon(at + name.size())
                   : nullptr;
    }

    HWY_INLINE static const Field* guess_field(const Node& record, const char* text) noexcept {
        return &record.fields[record.guesses[guess_slot(text)]];
    }
};
