// A part of reader-inl.hpp: lists and positional records.
namespace plan_reading {

template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_fixed_list(Reader& reader, const Node& node,
                                                         At<Reader> at, void* object,
                                                         Depth depth) noexcept {
    const Node& element = *node.inner;
    std::size_t left = node.type->as.list.length;
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::array, scope, depth);
    if (at == nullptr || (left != 0 && reader.source.is_empty(at, Container::array, scope)))
        [[unlikely]] {
        return nullptr;
    }
    for (char* place = static_cast<char*>(object); left != 0; place += element.size) {
        at = element.op == Op::real64 ? read_real<double>(reader, element, at, place, depth + 1)
                                      : read_any(reader, element, at, place, depth + 1);
        if (at == nullptr || reader.source.has_next(at, Container::array, scope, depth) !=
                                 (--left != 0)) [[unlikely]] {
            return nullptr;
        }
    }
    const bool has_more =
        node.type->as.list.length == 0 && !reader.source.is_empty(at, Container::array, scope);
    return has_more ? nullptr : reader.source.close(at, Container::array, scope, depth);
}

/// For an open array that is not empty.
template <auto ReadElement, bool IsBounded = false, class Reader>
[[gnu::noinline]] At<Reader> read_each(Reader& reader, const Node& node, At<Reader> at,
                                       void* object, Depth depth, Scope<Reader> scope) noexcept {
    const Node& element = *node.inner;
    jsonplug::staging::ListFiller filler(reader.arena, *node.type, object);
    direct::ListForecast forecast(bytes_left(reader, at));
    std::size_t count = 0;
    do {
        if (Reader::knows_bytes_left && forecast.is_due(count) &&
            !forecast.revise(filler, *node.type, object, bytes_left(reader, at),
                             reader.forecast_misses, depth)) [[unlikely]] {
            return nullptr;
        }
        ++count;
        if (IsBounded && jsonplug::detail::exceeds_size(*node.type, count)) {
            return nullptr;
        }
        void* place = filler.next();
        at = place != nullptr ? ReadElement(reader, element, at, place, depth + 1) : nullptr;
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
    } while (reader.source.has_next(at, Container::array, scope, depth));
    if ((IsBounded && !jsonplug::detail::allows_size(*node.type, count)) || !filler.finish()) {
        return nullptr;
    }
    forecast.settle(*node.type, object, count, reader.forecast_misses, depth);
    return reader.source.close(at, Container::array, scope, depth);
}

/// Lets the source read many integers at once, into the `room` bytes at `first`. Answers the next
/// element, and how many were read.
template <class Bits, class Reader>
[[gnu::noinline]] std::pair<At<Reader>, std::size_t>
read_naturals_as(Reader& reader, const Node& element, At<Reader> at, Scope<Reader>& scope,
                 char* first, std::size_t room) noexcept {
    const std::uint64_t largest = element.largest[0];
    const char* const end = first + room / sizeof(Bits) * sizeof(Bits);
    char* place = first;
    at = reader.source.read_naturals(at, scope, [&](std::uint64_t value) {
        if (value > largest || place == end) [[unlikely]] {
            return false;
        }
        direct::store(place, static_cast<Bits>(value));
        place += sizeof(Bits);
        return true;
    });
    return {at, static_cast<std::size_t>(place - first) / sizeof(Bits)};
}

/// `read_naturals_as` for the width of the element.
template <class Reader>
[[gnu::always_inline]] inline auto read_naturals(Reader& reader, const Node& element, At<Reader> at,
                                                 Scope<Reader>& scope, char* first,
                                                 std::size_t room) noexcept {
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
[[gnu::noinline]] At<Reader> read_in_runs(Reader& reader, const Node& node, At<Reader> at,
                                          void* object, Depth depth, Scope<Reader> scope) noexcept {
    const Node& element = *node.inner;
    const std::size_t size = element.size;
    [[maybe_unused]] constexpr std::size_t long_list = 12;
    jsonplug::staging::ListFiller filler(reader.arena, *node.type, object);
    for (bool more = true; more;) {
        char* const first = static_cast<char*>(filler.next());
        if (first == nullptr) [[unlikely]] {
            return nullptr;
        }
        const char* const last = first + filler.spare_bytes();
        std::size_t further = 0;
        for (char* place = first;; place += size, ++further) {
            if constexpr (MayBeNaturals && Reader::reads_naturals) {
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

template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_list(Reader& reader, const Node& node, At<Reader> at,
                                                   void* object, Depth depth) noexcept {
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::array, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return nullptr;
    }
    if (reader.source.is_empty(at, Container::array, scope)) {
        if (!direct::is_known_empty(node, object)) {
            node.type->as.list.truncate(object, 0);
        }
        return reader.source.close(at, Container::array, scope, depth);
    }
    // Common kinds of element get a loop of their own, which need not ask the kind again.
    switch (node.inner->op) {
    case Op::integer:
        return read_in_runs<read_integer<Reader>, true>(reader, node, at, object, depth, scope);
    case Op::real32:
        return read_in_runs<read_real<float, Reader>>(reader, node, at, object, depth, scope);
    case Op::real64:
        return read_in_runs<read_real<double, Reader>>(reader, node, at, object, depth, scope);
    case Op::text:
        return read_each<read_text<Reader>>(reader, node, at, object, depth, scope);
    case Op::fixed_list:
        return read_in_runs<read_fixed_list<Reader>>(reader, node, at, object, depth, scope);
    case Op::record:
        return read_each<read_plain_record<Reader>>(reader, node, at, object, depth, scope);
    case Op::checked:
        return read_each<read_checked<Reader>>(reader, node, at, object, depth, scope);
    default:
        return read_each<read_any<Reader>>(reader, node, at, object, depth, scope);
    }
}

template <class Reader>
[[gnu::noinline]] At<Reader> read_bounded_list(Reader& reader, const Node& node, At<Reader> at,
                                               void* object, Depth depth) noexcept {
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::array, scope, depth);
    if (at == nullptr) {
        return nullptr;
    }
    if (!reader.source.is_empty(at, Container::array, scope)) {
        return read_each<read_any<Reader>, true>(reader, node, at, object, depth, scope);
    }
    node.type->as.list.truncate(object, 0);
    return jsonplug::detail::allows_size(*node.type, 0)
               ? reader.source.close(at, Container::array, scope, depth)
               : nullptr;
}

/// A record as an array. Fields past its end count as missing.
template <class Reader>
[[gnu::noinline]] At<Reader> read_positional(Reader& reader, const Node& node, At<Reader> at,
                                             void* object, Depth depth) noexcept {
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::array, scope, depth);
    std::size_t count = 0;
    for (bool more = at != nullptr && !reader.source.is_empty(at, Container::array, scope); more;
         more = at != nullptr && reader.source.has_next(at, Container::array, scope, depth)) {
        if (count == node.field_count) {
            return nullptr;
        }
        const Field& field = node.fields[count++];
        at = field.read_op == Op::skip
                 ? skip(reader, at, depth + 1)
                 : read_any(reader, *field.node, at, field.in(object), depth + 1);
    }
    at = at != nullptr ? reader.source.close(at, Container::array, scope, depth) : nullptr;
    return at != nullptr && direct::restore_from(count, node, object) ? at : nullptr;
}

} // namespace plan_reading
