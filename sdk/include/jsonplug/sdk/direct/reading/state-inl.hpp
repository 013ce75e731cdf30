// A part of reader-inl.hpp: what all of its steps share. A step takes the position of a value and
// answers the one after it, or null to stop.
namespace plan_reading {

using direct::Container;
using direct::Field;
using direct::Node;
using direct::Op;
using direct::Token;
using Depth = std::uint32_t;
template <class Reader> using At = typename Reader::Source::At;
template <class Reader> using Scope = typename Reader::Source::Scope;

/// A position for the fitter of choices by shape, which keeps no depth of its own.
template <class Source> struct Position {
    typename Source::At at = nullptr;
    Depth depth = 0;
};

/// Whether an alternative of a choice by shape may be read before it is sure to be the right one.
enum class Trial : std::uint8_t { allowed, running, forbidden };

/// The `Reader` of the steps.
template <class TheSource> struct State {
    using Source = TheSource;
    static constexpr bool hands_back = requires { &Source::bytes_between; };
    static constexpr bool reads_raw = requires { &Source::read_raw; };
    static constexpr bool reads_dynamic = requires { &Source::read_dynamic; };
    static constexpr bool knows_bytes_left = requires { &Source::bytes_left; };
    static constexpr bool reads_naturals =
        requires(Source source, typename Source::At at, typename Source::Scope scope,
                 bool (*take)(std::uint64_t)) { source.read_naturals(at, scope, take); };

    Source source;
    jsonplug::staging::Arena& arena;
    const jsonplug_direct_reading& call;
    /// Made when the first choice needs it.
    std::unique_ptr<jsonplug::detail::ShapeMemory<Position<Source>>> shapes{};
    direct::ListForecast::Misses forecast_misses = 0;
    Trial trial = Trial::allowed;
    bool has_skipped_key = false;
};

/// Reads a value by `op`, which for a field may differ from its node's.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read(Reader& reader, Op op, const Node& node,
                                              At<Reader> at, void* object, Depth depth) noexcept;

/// The same by the node's own operation, as a call.
template <class Reader>
[[gnu::noinline]] At<Reader> read_any(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth) noexcept;

/// For a value that is usually a record, where a call less counts.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_mostly_record(Reader& reader, const Node& node,
                                                            At<Reader> at, void* object,
                                                            Depth depth) noexcept;

/// For a text that the source has just given.
template <class Reader>
[[gnu::always_inline]] inline direct::Key key_of(const Reader&, std::string_view text) noexcept {
    return Reader::Source::pads_text ? direct::Key::of_padded(text) : direct::Key::of(text);
}

/// 0 for a source that cannot tell.
template <class Reader>
[[gnu::always_inline]] inline std::size_t bytes_left(const Reader& reader, At<Reader> at) noexcept {
    if constexpr (Reader::knows_bytes_left) {
        return reader.source.bytes_left(at);
    } else {
        return 0;
    }
}

/// The source's `skip` as a call, which keeps its code out of the caller.
template <class Reader>
[[gnu::noinline]] At<Reader> skip(Reader& reader, At<Reader> at, Depth depth) noexcept {
    return reader.source.skip(at, depth);
}

/// Has core read one value. It stops where the source cannot give the value's bytes.
template <class Reader>
[[gnu::noinline]] At<Reader> hand_back(Reader& reader, const Node& node, At<Reader> at,
                                       void* object, Depth depth) noexcept {
    if constexpr (Reader::hands_back) {
        if (const At<Reader> end = skip(reader, at, depth); end != nullptr) {
            const std::string_view bytes = reader.source.bytes_between(at, end);
            if (reader.call.read_value(&reader.call, node.type, object, bytes.data(), bytes.size(),
                                       depth)) {
                return end;
            }
        }
    }
    return nullptr;
}

} // namespace plan_reading
