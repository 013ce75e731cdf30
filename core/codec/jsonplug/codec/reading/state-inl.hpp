// A part of reader-inl.hpp: what all of its steps share. A step takes the position of a value and
// returns the one after it, or null to stop.
namespace plan_reading {

using namespace ::jsonplug::codec;
using Depth = std::uint32_t;

template <class Reader> using At = typename Reader::Source::At;
template <class Reader> using Scope = typename Reader::Source::Scope;

/// The same steps serve three ends.
enum class Policy : std::uint8_t {
    /// Fills the object, and just stops at a fault.
    fast,
    /// Tells how well a value fits. It stores nothing, and runs none of the application's code.
    probe,
    /// Fills the object, reports each fault with its place, and goes on if core says so.
    explain,
};

/// What reading a value as some type would lose, from the worst loss to the mildest.
struct Cost {
    std::size_t other_forms = 0;
    std::size_t skipped_keys = 0;
    std::size_t roundings = 0;
    bool is_other_kind = false;

    auto operator<=>(const Cost&) const = default;

    void add(Loss loss) noexcept {
        other_forms += loss == Loss::other_form ? 1 : 0;
        roundings += loss == Loss::rounded_to_float ? 2 : loss == Loss::rounded_to_double ? 1 : 0;
        roundings += loss == Loss::retyped ? 3 : 0;
        is_other_kind = loss == Loss::other_kind;
    }
};

/// Where a value stopped fitting. It orders alike whether or not keys and closing brackets have
/// offsets of their own.
struct Reach {
    std::size_t offset = 0;
    /// 0 for the value at the offset, -1 for its key, and less for the ends of containers that
    /// come before it, the deepest first.
    std::int64_t before = 0;

    auto operator<=>(const Reach&) const = default;
};

/// How one value fares with one choice.
template <class Position> struct Verdict {
    /// The winner or, if `end` is null, the one that reached furthest.
    const Alternative* alternative = nullptr;
    Position end = nullptr;
    Cost cost{};
    Reach reach{};
};

/// Made when the first verdict is worth keeping.
template <class Position>
using Verdicts = std::unique_ptr<std::map<std::pair<std::size_t, const Node*>, Verdict<Position>>>;

/// Whether an alternative may be read before it is sure to be the right one.
enum class Trial : std::uint8_t { allowed, running, forbidden };

/// What a policy keeps besides the source.
template <class Position, Policy> struct Notes {
    Verdicts<Position> verdicts{};
    ListForecast::Misses forecast_misses = 0;
    Trial trial = Trial::allowed;
    bool has_skipped_key = false;
};

template <class Position> struct Notes<Position, Policy::probe> {
    Verdicts<Position>& verdicts;
    Cost cost{};
    Reach reach{};
    /// The values that have been looked at.
    std::size_t steps = 0;
};

template <class Position> struct Notes<Position, Policy::explain> {
    /// An element, if `key` is null, or else a member.
    struct Step {
        Position key;
        std::size_t index;
        bool is_secret = false;
    };

    /// By depth, the way to the value that is being read.
    Step* path = nullptr;
    Verdicts<Position> verdicts{};
    ListForecast::Misses forecast_misses = 0;
    std::size_t faults = 0;
    /// The offset of the latest value's start or container's end.
    std::size_t latest = 0;
    // As in a Fault.
    const Node* declared = nullptr;
    std::size_t declared_at = SIZE_MAX;
    const Node* unfit = nullptr;
    const Alternative* closest = nullptr;
};

/// The `Reader` of the steps.
template <class TheSource, Policy ThePolicy> struct State {
    using Source = TheSource;
    static constexpr bool is_fast = ThePolicy == Policy::fast;
    static constexpr bool stores = ThePolicy != Policy::probe;
    static constexpr bool explains = ThePolicy == Policy::explain;
    static constexpr bool has_more_than_json = requires { &Source::read_key_item; };
    /// Whether the input is only a document's start. That source brings `read_unfinished` with it.
    static constexpr bool is_partial = requires { &Source::starts_unfinished; };
    static constexpr bool has_text = requires { &Source::json_between; };

    std::conditional_t<stores, Source, Source&> source;
    Call& call;
    Notes<typename Source::At, ThePolicy> notes{};
};

template <class Reader> using Probe = State<typename Reader::Source, Policy::probe>;

template <class Reader> Probe<Reader> probe_of(Reader& reader) noexcept {
    return {reader.source, reader.call, {reader.notes.verdicts}};
}

/// Reads a value by `op`, which for a field may differ from its node's.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read(Reader& reader, Op op, const Node& node,
                                              At<Reader> at, void* object, Depth depth);

/// The same by the node's own operation, as a call.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_any(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth);

/// For a value that is usually a record, where a call less counts.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_mostly_record(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth);

/// Passes a value that nothing takes, and checks its syntax.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> pass(Reader& reader, At<Reader> at, Depth depth);

/// The faults so far. None of the application's code runs on a value during which they grew.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline std::size_t faults_of(const Reader& reader) noexcept {
    if constexpr (Reader::explains) {
        return reader.notes.faults;
    } else {
        return 0;
    }
}

/// Whether more of the value that was read up to `end` is still to come.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline bool is_unfinished([[maybe_unused]] const Reader& reader,
                                                 [[maybe_unused]] At<Reader> end) noexcept {
    if constexpr (Reader::is_partial) {
        return reader.source.ends_unfinished(end);
    } else {
        return false;
    }
}

/// A probe has no object.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline void* place_in(const Reader&, void* object,
                                             std::size_t offset) noexcept {
    return Reader::stores ? static_cast<char*>(object) + offset : nullptr;
}

/// For a text that the source has just given.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline Key key_of(const Reader&, std::string_view text) noexcept {
    return Reader::Source::pads_text ? Key::of_padded(text) : Key::of(text);
}

/// Counts an element or a pointee against the limit max_growth.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline bool may_make(Reader& reader, const Node& node) noexcept {
    if constexpr (Reader::stores) {
        reader.call.growth_left -= static_cast<std::int64_t>(node.size);
    }
    return !Reader::stores || reader.call.growth_left >= 0;
}

/// Runs a converter or a check of the application's. See Call::conversions.
template <class Reader, class Run>
JSONPLUG_ALWAYS_INLINE inline bool convert(Reader& reader, Run run) {
    Call& call = reader.call;
    ++call.conversions;
    if (Reader::explains && call.conversions == call.failed_conversion) {
        call.fail_again();
        return false;
    }
    if (run()) [[likely]] {
        return true;
    }
    call.failed_conversion = call.conversions;
    return false;
}

/// The source's `read_item`, or else the same from its tokens.
template <class Source>
JSONPLUG_ALWAYS_INLINE inline typename Source::At read_item(Source& source, typename Source::At at,
                                                            Item& item) {
    if constexpr (requires { &Source::read_item; }) {
        return source.read_item(at, item);
    } else {
        typename Source::At end = at;
        if (const Token token = source.peek(at); token == Token::array || token == Token::object) {
            item = token == Token::array ? Item::array(Item::uncounted)
                                         : Item::object(Item::uncounted);
        } else if (token == Token::null) {
            item = Item::null();
            end = source.read_null(at);
        } else if (bool truth = false; token == Token::boolean) {
            end = source.read_boolean(at, truth);
            item = Item::boolean(truth);
        } else if (std::string_view text; token == Token::string) {
            end = source.read_string(at, text);
            item = Item::string(text);
        } else if constexpr (requires {
                                 &Source::json_between;
                                 &Source::skip;
                             }) {
            end = source.skip(at, 0);
            item = Item::spelt_number(end != nullptr ? source.json_between(at, end) : "");
        } else {
            Integer integer{};
            end = source.read_integer(at, integer);
            item =
                Item::integer(integer.magnitude, integer.negative ? JSONPLUG_ITEM_IS_NEGATIVE : 0);
            if (end == nullptr) {
                item = Item::double_real(0);
                end = source.read_real(at, item.real);
            }
        }
        return end;
    }
}

/// A time, a UUID or a big integer is the key that JSON has for it.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> look_at_other_key(Reader& reader, At<Reader> at,
                                               std::string_view& key) {
    Item item{};
    at = reader.source.read_key_item(at, item);
    const bool has_text =
        at != nullptr && item.kind != JSONPLUG_ITEM_BYTES && item.kind != JSONPLUG_ITEM_OBJECT_ID;
    key = has_text ? reader.call.spell(item) : Text();
    return key.data() != nullptr ? at : nullptr;
}

/// Reads a key, and reports nothing. It returns the member's value.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> look_at_key(Reader& reader, At<Reader> at,
                                                     std::string_view& key) {
    const At<Reader> value = reader.source.read_key(at, key);
    if constexpr (Reader::has_more_than_json) {
        if (value == nullptr) [[unlikely]] {
            return look_at_other_key(reader, at, key);
        }
    }
    return value;
}

} // namespace plan_reading
