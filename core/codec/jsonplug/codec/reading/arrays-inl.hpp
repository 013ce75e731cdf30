// A part of reader-inl.hpp: lists and positional records.
namespace plan_reading {

template <class Source>
concept ReadsNaturals =
    requires(Source source, typename Source::At at, typename Source::Scope scope,
             bool (*take)(std::uint64_t)) { source.read_naturals(at, scope, take); };

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_fixed_list(Reader& reader, const Node& node,
                                                         const At<Reader> start, void* object,
                                                         Depth depth) {
    const Node& element = *node.inner;
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::array, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return read_other_list(reader, node, start, object, depth);
    }
    const std::size_t length = node.bounds.max.natural;
    std::size_t left = length;
    bool more = !reader.source.is_empty(at, Container::array, scope);
    if constexpr (Reader::is_fast) {
        // It can stop at the first sign of a wrong length, and so keeps less in its registers.
        if (more != (left != 0)) [[unlikely]] {
            return nullptr;
        }
        for (char* place = static_cast<char*>(object); left != 0; place += element.size) {
            at = element.read_op == Op::real64
                     ? read_real<double>(reader, element, at, place, depth + 1)
                     : read_any(reader, element, at, place, depth + 1);
            if (at == nullptr || reader.source.has_next(at, Container::array, scope, depth) !=
                                     (--left != 0)) [[unlikely]] {
                return nullptr;
            }
        }
        return reader.source.close(at, Container::array, scope, depth);
    }
    for (; more; more = reader.source.has_next(at, Container::array, scope, depth)) {
        enter_element(reader, length - left, depth);
        if (left-- == 0) {
            return refuse_rest(reader, Flaw::wrong_size, node, at, Container::array, scope, length,
                               depth);
        }
        at = read_any(reader, element, at, object, depth + 1);
        if (at == nullptr) {
            return nullptr;
        }
        object = place_in(reader, object, element.size);
    }
    at = close(reader, at, Container::array, scope, depth);
    return at == nullptr || left == 0
               ? at
               : refuse_ended(reader, Flaw::wrong_size, node, at, depth, length - left);
}

/// Gives out the places for a list's elements, and guesses the size of a long one.
template <class Reader> class Places {
public:
    JSONPLUG_ALWAYS_INLINE Places(Reader& reader, const Node& node, void* list,
                                  At<Reader> first) noexcept
        : filler_(reader.call, node, list), forecast_(bytes_left(reader, first)) {}

    /// Null to stop.
    JSONPLUG_ALWAYS_INLINE void* next(Reader& reader, const Node& node, void* list,
                                      std::size_t index, At<Reader> at, Depth depth) noexcept {
        if (knows_bytes_left && forecast_.is_due(index) &&
            !forecast_.revise(filler_, node, list, bytes_left(reader, at),
                              reader.notes.forecast_misses, depth)) [[unlikely]] {
            return nullptr;
        }
        return filler_.next();
    }

    /// Placing elements may compare or hash them, so it is done only if they are all sound.
    JSONPLUG_ALWAYS_INLINE bool finish(Reader& reader, const Node& node, void* list,
                                       std::size_t count, bool are_sound, Depth depth) noexcept {
        const bool is_finished = !are_sound || filler_.finish();
        forecast_.settle(node, list, count, reader.notes.forecast_misses, depth);
        return is_finished;
    }

private:
    static constexpr bool knows_bytes_left = requires { &Reader::Source::bytes_left; };

    JSONPLUG_ALWAYS_INLINE static std::size_t bytes_left([[maybe_unused]] Reader& reader,
                                                         [[maybe_unused]] At<Reader> at) noexcept {
        if constexpr (knows_bytes_left) {
            return reader.source.bytes_left(at);
        } else {
            return 0;
        }
    }

    ListFiller filler_;
    ListForecast forecast_;
};

/// The same for a probe.
struct NoPlaces {
    explicit NoPlaces(auto&&... /*list*/) noexcept {}
    static void* next(auto&&... /*list*/) noexcept { return nullptr; }
    static bool finish(auto&&... /*list*/) noexcept { return true; }
};

/// For an open array that is not empty.
template <auto ReadElement, bool IsBounded = false, class Reader>
JSONPLUG_NOINLINE At<Reader> read_each(Reader& reader, const Node& node, At<Reader> at,
                                       void* object, Depth depth, Scope<Reader> scope) {
    const Node& element = *node.inner;
    const std::size_t faults = faults_of(reader);
    std::conditional_t<Reader::stores, Places<Reader>, NoPlaces> places(reader, node, object, at);
    std::size_t count = 0;
    do {
        enter_element(reader, count, depth);
        const bool is_full = IsBounded && count == node.bounds.max.natural;
        const bool is_too_large = !may_make(reader, element);
        void* const place =
            is_full || is_too_large ? nullptr : places.next(reader, node, object, count, at, depth);
        if (is_full || (Reader::stores && place == nullptr)) [[unlikely]] {
            places.finish(reader, node, object, count, false, depth);
            return refuse_rest(reader,
                               is_full        ? Flaw::wrong_size
                               : is_too_large ? Flaw::too_large
                                              : Flaw::thrown,
                               node, at, Container::array, scope, count, depth);
        }
        if constexpr (Reader::is_partial && Reader::stores) {
            // Only a whole value does without the constructor.
            if (element.is_plain && reader.source.starts_unfinished(at, depth + 1) &&
                element.construct != nullptr && !element.construct(place, reader.call)) {
                return nullptr;
            }
        }
        ++count;
        at = ReadElement(reader, element, at, place, depth + 1);
    } while (at != nullptr && reader.source.has_next(at, Container::array, scope, depth));
    at = at != nullptr ? close(reader, at, Container::array, scope, depth) : nullptr;
    const bool is_short =
        IsBounded && count < node.bounds.min.natural && !is_unfinished(reader, at);
    const bool is_placed =
        places.finish(reader, node, object, count,
                      at != nullptr && !is_short && faults == faults_of(reader), depth);
    return at == nullptr || (is_placed && !is_short)
               ? at
               : refuse_ended(reader, is_short ? Flaw::wrong_size : Flaw::thrown, node, at, depth,
                              count);
}

/// Lets the source read many integers at once, into the `room` bytes at `first`. Returns the next
/// element, and how many were read.
template <class Bits, class Reader>
JSONPLUG_NOINLINE std::pair<At<Reader>, std::size_t>
read_naturals_as(Reader& reader, const Node& element, At<Reader> at, Scope<Reader>& scope,
                 char* first, std::size_t room) {
    const std::uint64_t largest = element.largest[0];
    const char* const end = first + room / sizeof(Bits) * sizeof(Bits);
    char* place = first;
    at = reader.source.read_naturals(at, scope, [&](std::uint64_t value) {
        if (value > largest || place == end) [[unlikely]] {
            return false;
        }
        store(place, static_cast<Bits>(value));
        place += sizeof(Bits);
        return true;
    });
    return {at, static_cast<std::size_t>(place - first) / sizeof(Bits)};
}

/// `read_naturals_as` for the width of the element.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline auto read_naturals(Reader& reader, const Node& element, At<Reader> at,
                                                 Scope<Reader>& scope, char* first,
                                                 std::size_t room) {
    if (element.size >= 4) {
        return element.size == 4
                   ? read_naturals_as<std::uint32_t>(reader, element, at, scope, first, room)
                   : read_naturals_as<std::uint64_t>(reader, element, at, scope, first, room);
    }
    return element.size == 1
               ? read_naturals_as<std::uint8_t>(reader, element, at, scope, first, room)
               : read_naturals_as<std::uint16_t>(reader, element, at, scope, first, room);
}

/// As `read_each`, for numbers and fixed lists. Those that are plain go side by side, which keeps
/// the filler out of the loop.
template <auto ReadElement, bool MayBeNaturals = false, class Reader>
JSONPLUG_NOINLINE At<Reader> read_in_runs(Reader& reader, const Node& node, At<Reader> at,
                                          void* object, Depth depth, Scope<Reader> scope) {
    const Node& element = *node.inner;
    const std::size_t size = element.size;
    [[maybe_unused]] constexpr std::size_t long_list = 12;
    ListFiller filler(reader.call, node, object);
    for (bool more = true; more;) {
        char* const first = static_cast<char*>(filler.next());
        if (first == nullptr) [[unlikely]] {
            return nullptr;
        }
        const char* const last = first + filler.spare_bytes();
        std::size_t further = 0;
        for (char* place = first;; place += size, ++further) {
            if constexpr (MayBeNaturals && ReadsNaturals<typename Reader::Source>) {
                // Most lists are short, and for those the short cut would only be in the way.
                if (further == long_list) [[unlikely]] {
                    const auto [next, count] = read_naturals(
                        reader, element, at, scope, place, static_cast<std::size_t>(last - place));
                    at = next;
                    further += count;
                    place += count * size;
                }
            }
            at = ReadElement(reader, element, at, place, depth + 1);
            if (at == nullptr) [[unlikely]] {
                return nullptr;
            }
            more = reader.source.has_next(at, Container::array, scope, depth);
            if (!more || place + size > last) {
                break;
            }
        }
        filler.claim(further);
    }
    return filler.finish() ? reader.source.close(at, Container::array, scope, depth) : nullptr;
}

template <bool IsBounded, class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_list(Reader& reader, const Node& node, const At<Reader> start, void* object, Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::array, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return read_other_list(reader, node, start, object, depth);
    }
    if (reader.source.is_empty(at, Container::array, scope)) {
        if (Reader::stores &&
            (!node.is_open || load<OpenList>(object).first != load<OpenList>(object).end)) {
            node.list.truncate(object, 0);
        }
        at = close(reader, at, Container::array, scope, depth);
        return !IsBounded || at == nullptr || allows_size(node, 0)
                   ? at
                   : refuse_ended(reader, Flaw::wrong_size, node, at, depth);
    }
    if constexpr (!IsBounded) {
        // Common kinds of element get a loop of their own, which need not ask the kind again.
        switch (node.inner->read_op) {
        case Op::integer:
            return read_in_runs<read_integer<Reader>, true>(reader, node, at, object, depth, scope);
        case Op::real32:
            return read_in_runs<read_real<float, Reader>>(reader, node, at, object, depth, scope);
        case Op::real64:
            return read_in_runs<read_real<double, Reader>>(reader, node, at, object, depth, scope);
        case Op::open_text:
            return read_each<read_text<Op::open_text, Reader>>(reader, node, at, object, depth,
                                                               scope);
        case Op::fixed_list:
            return read_in_runs<read_fixed_list<Reader>>(reader, node, at, object, depth, scope);
        case Op::record:
            return read_each<read_plain_record<Reader>>(reader, node, at, object, depth, scope);
        default:
            break;
        }
    }
    return read_each<read_any<Reader>, true>(reader, node, at, object, depth, scope);
}

/// A record as an array. Fields past its end count as missing.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_positional(Reader& reader, const Node& node,
                                             const At<Reader> start, void* object, Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::array, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return refuse(reader, Flaw::mismatch, &node, start, depth);
    }
    std::size_t count = 0;
    for (bool more = !reader.source.is_empty(at, Container::array, scope); more;
         more = reader.source.has_next(at, Container::array, scope, depth)) {
        enter_element(reader, count, depth);
        if (count == node.fields.size) [[unlikely]] {
            return refuse_rest(reader, Flaw::wrong_size, node, at, Container::array, scope, count,
                               depth);
        }
        const Field& field = node.fields[count++];
        enter_field(reader, field, depth);
        at = field.read_op == Op::skip ? pass_apart(reader, at, depth + 1)
             : field.takes_null_as_absent && !field.is_required() && reader.source.is_null(at)
                 ? read_as_absent(reader, field, at, object, depth + 1)
                 : read_any(reader, *field.node, at, place_in(reader, object, field.offset),
                            depth + 1);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
    }
    at = close(reader, at, Container::array, scope, depth);
    if (at != nullptr && count < node.bounds.min.natural) {
        return refuse_ended(reader, Flaw::wrong_size, node, at, depth, count);
    }
    for (; at != nullptr && count < node.fields.size; ++count) {
        at = restore(reader, node, node.fields[count], at, object, depth) ? at : nullptr;
    }
    return at;
}

} // namespace plan_reading
