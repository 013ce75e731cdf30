// A part of reader-inl.hpp: the way to the fitter that core uses too, for a choice by shape that a
// quick look does not settle.
namespace plan_reading {

/// A TokenSource as the fitter asks for it.
template <class Source> class FittedSource {
    using NextChild = jsonplug::detail::NextChild;
    using Scalar = jsonplug::detail::Scalar;

public:
    using Position = plan_reading::Position<Source>;

    struct Container {
        typename Source::Scope scope{};
        direct::Container kind{};
        bool is_started = false;
    };

    explicit FittedSource(Source& source) noexcept : source_(source) {}

    /// Whether the verdict may rest on a token that only core can judge.
    bool has_met_other() const noexcept { return has_met_other_; }

    std::size_t offset(Position place) noexcept { return source_.offset_of(place.at); }
    Token peek(Position place) noexcept { return source_.peek(place.at); }
    bool skip(Position& place) noexcept { return move(place, source_.skip(place.at, place.depth)); }

    bool read(Position& place, Scalar& scalar) noexcept {
        switch (scalar.kind = peek(place)) {
        case Token::null:
            return move(place, source_.read_null(place.at));
        case Token::boolean:
            return move(place, source_.read_boolean(place.at, scalar.truth));
        case Token::string:
            return move(place, source_.read_string(place.at, scalar.text));
        case Token::number:
            return read_integer(place, scalar) ||
                   move(place, source_.read_real(place.at, scalar.real));
        default:
            has_met_other_ = true;
            return false;
        }
    }

    bool open(Position& place, Container& container) noexcept {
        container = {.kind = peek(place) == Token::array ? direct::Container::array
                                                         : direct::Container::object};
        return move(place, source_.open(place.at, container.kind, container.scope, place.depth++));
    }

    NextChild next(Position& place, Container& container, std::string_view& key) noexcept {
        auto& [scope, kind, is_started] = container;
        const bool has_more = std::exchange(is_started, true)
                                  ? source_.has_next(place.at, kind, scope, place.depth - 1)
                                  : !source_.is_empty(place.at, kind, scope);
        if (!has_more) {
            return move(place, source_.close(place.at, kind, scope, --place.depth))
                       ? NextChild::none
                       : NextChild::invalid;
        }
        return kind == direct::Container::array || move(place, source_.read_key(place.at, key))
                   ? NextChild::found
                   : NextChild::invalid;
    }

private:
    /// The fitter never holds a null position.
    static bool move(Position& place, typename Source::At end) noexcept {
        place.at = end != nullptr ? end : place.at;
        return end != nullptr;
    }

    bool read_integer(Position& place, Scalar& scalar) noexcept {
        direct::Integer value;
        const auto end = source_.read_integer(place.at, value);
        if (end == nullptr || (value.negative && value.magnitude > std::uint64_t{1} << 63U)) {
            return false;
        }
        scalar = Scalar::of_integer(value.negative && value.magnitude != 0,
                                    value.negative ? 0 - value.magnitude : value.magnitude);
        return move(place, end);
    }

    Source& source_;
    bool has_met_other_ = false;
};

/// The alternative to read, or null if none fits or only core can tell.
struct Winner {
    const Alternative* alternative = nullptr;
    bool is_left_to_core = false;
};

/// Judges the whole value against each alternative, without reading it into anything.
template <class Reader>
[[gnu::noinline]] Winner by_fitting(Reader& reader, const Node& choice, At<Reader> at,
                                    Depth depth) noexcept {
    using Source = typename Reader::Source;
    if constexpr (requires { &Source::offset_of; }) {
        try {
            if (reader.shapes == nullptr) {
                reader.shapes = std::make_unique<jsonplug::detail::ShapeMemory<Position<Source>>>();
            }
            FittedSource<Source> source(reader.source);
            jsonplug::detail::ShapeFitter fitter(
                source, *reader.shapes, (reader.call.flags & JSONPLUG_REFUSE_UNKNOWN_KEYS) != 0);
            const auto verdict =
                fitter.choose(*choice.type, {at, depth}, reader.call.max_depth - depth);
            if (verdict.fits && !source.has_met_other()) {
                return {&choice.alternatives[verdict.alternative]};
            }
        } catch (const std::bad_alloc&) {
            return {};
        }
    }
    // The fitter also finds none where it meets a converter that only core knows.
    return {nullptr, true};
}

} // namespace plan_reading
