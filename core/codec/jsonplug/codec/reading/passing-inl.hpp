// A part of reader-inl.hpp: the values that nothing takes.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

template <class Reader>
JSONPLUG_NOINLINE At<Reader> walk(Reader& reader, At<Reader> at, Depth depth);

/// Passes the value at `at` and all further children of its container, and then the end.
template <class Reader>
At<Reader> walk_rest(Reader& reader, At<Reader> at, Container kind, Scope<Reader>& scope,
                     std::size_t index, Depth depth) {
    while (at != nullptr && (at = walk(reader, at, depth + 1)) != nullptr) {
        if (!reader.source.has_next(at, kind, scope, depth)) {
            return close(reader, at, kind, scope, depth);
        }
        if (std::string_view key; kind == Container::object) {
            at = read_key(reader, at, key, depth);
        } else {
            enter_element(reader, ++index, depth);
        }
    }
    return nullptr;
}

/// Passes a scalar, or what a foreign one wraps. There a key may be any value, and a fault has the
/// path of the whole, at `path_depth`.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> walk_item(Reader& reader, At<Reader> at, Depth depth,
                                       Depth path_depth) {
    Item item{};
    At<Reader> end = read_item(reader.source, at, item);
    if constexpr (Reader::has_more_than_json) {
        while (end != nullptr && item.wraps()) {
            end = read_item(reader.source, at = end, item);
        }
        const Container kind =
            item.kind == JSONPLUG_ITEM_BEGIN_ARRAY ? Container::array : Container::object;
        if (Scope<Reader> scope{}; end != nullptr && item.begins_container() &&
                                   (end = reader.source.open(at, kind, scope, depth)) != nullptr) {
            for (bool more = !reader.source.is_empty(end, kind, scope); more;
                 more = end != nullptr && reader.source.has_next(end, kind, scope, depth)) {
                end =
                    kind == Container::object ? walk_item(reader, end, depth + 1, path_depth) : end;
                end = end != nullptr ? walk_item(reader, end, depth + 1, path_depth) : end;
            }
            return end != nullptr ? close(reader, end, kind, scope, path_depth) : nullptr;
        }
    }
    return end != nullptr
               ? end
               : refuse(reader, item.begins_container() ? Flaw::too_deep : Flaw::bad_value, nullptr,
                        at, path_depth);
}

/// Passes a value token by token, and so knows the place of a fault in it.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> walk(Reader& reader, At<Reader> at, Depth depth) {
    if constexpr (Reader::explains) {
        reader.notes.latest = reader.source.offset_of(at);
    }
    const Token token = reader.source.peek(at);
    if (token != Token::array && token != Token::object) {
        return walk_item(reader, at, depth, depth);
    }
    const Container kind = token == Token::array ? Container::array : Container::object;
    Scope<Reader> scope{};
    At<Reader> first = reader.source.open(at, kind, scope, depth);
    if (first == nullptr) {
        return refuse(reader, Flaw::bad_value, nullptr, at, depth);
    }
    if (reader.source.is_empty(first, kind, scope)) {
        return close(reader, first, kind, scope, depth);
    }
    if (std::string_view key; kind == Container::object) {
        first = read_key(reader, first, key, depth);
    } else {
        enter_element(reader, 0, depth);
    }
    return walk_rest(reader, first, kind, scope, 0, depth);
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> pass(Reader& reader, At<Reader> at, Depth depth) {
    if constexpr (Reader::explains || !requires { &Reader::Source::skip; }) {
        return walk(reader, at, depth);
    } else if constexpr (Reader::has_more_than_json) {
        const At<Reader> end = reader.source.skip(at, depth);
        return end != nullptr ? end : walk(reader, at, depth);
    } else {
        return reader.source.skip(at, depth);
    }
}

/// `pass` as a call, which keeps its code out of the caller.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> pass_apart(Reader& reader, At<Reader> at, Depth depth) {
    return pass(reader, at, depth);
}

/// Passes a value on the way to something after it, and reports nothing.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> look_past(Reader& reader, At<Reader> at, Depth depth) {
    if constexpr (Reader::explains) {
        auto probe = probe_of(reader);
        return pass(probe, at, depth);
    } else {
        return pass(reader, at, depth);
    }
}

/// Refuses the open container at `depth` for its child number `index`, whose value is at `at`.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
refuse_rest(Reader& reader, Flaw flaw, const Node& node, At<Reader> at, Container kind,
            Scope<Reader>& scope, std::size_t index, Depth depth) {
    if constexpr (Reader::explains) {
        const bool goes_on =
            kind == Container::array
                ? report_value(reader, flaw, &node, at, depth + 1, depth, index + 1)
                : report_key(reader, flaw, &node, depth, depth, index + 1);
        return goes_on ? walk_rest(reader, at, kind, scope, index, depth) : nullptr;
    } else if constexpr (!Reader::stores) {
        reader.notes.reach = {reader.source.offset_of(at), kind == Container::array ? 0 : -1};
    }
    return nullptr;
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
