// A part of reader-inl.hpp: copying any value to a tape, for a Document, a Value or raw JSON.
namespace plan_reading {

template <class Reader> class Copier {
public:
    Copier(Reader& reader, const TapeFiller& tape) noexcept : reader_(reader), tape_(tape) {}

    At<Reader> copy(At<Reader> at, Depth depth) {
        std::size_t expected = 0;
        if constexpr (requires { &Reader::Source::bytes_left; }) {
            // Few tapes are twice as long as their input, and untouched pages cost nothing.
            expected = depth == 0 ? words_for(2 * reader_.source.bytes_left(at)) : 0;
        }
        Word* out = tape_.start(expected);
        if (out == nullptr) {
            return refuse(reader_, Flaw::thrown, nullptr, at, depth);
        }
        return put_value(at, out, depth) ? at : nullptr;
    }

private:
    // An inlined function moves both cursors, and returns false to stop. Any other takes them by
    // value and returns them in registers, with a null `at` to stop.
    struct Cursors {
        At<Reader> at = nullptr;
        Word* out = nullptr;
    };

    JSONPLUG_ALWAYS_INLINE static bool adopt(Cursors moved, At<Reader>& at, Word*& out) noexcept {
        at = moved.at;
        out = moved.out;
        return at != nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static void put(Word*& out, unsigned kind, Word word) noexcept {
        out[0] = node_head(kind, sizeof word);
        out[1] = word;
        out += 2;
    }

    /// False if the source's short cut does not take what stands there.
    JSONPLUG_ALWAYS_INLINE bool put_short_text([[maybe_unused]] At<Reader>& at,
                                               [[maybe_unused]] Word*& out) noexcept {
        if constexpr (std::string_view text;
                      Reader::is_fast && requires { reader_.source.read_short_text(at, text); }) {
            if (const At<Reader> end = reader_.source.read_short_text(at, text); end != nullptr) {
                at = end;
                return put_text(out, node::string, text);
            }
        }
        return false;
    }

    template <bool SeesMarks = Reader::has_more_than_json>
    JSONPLUG_ALWAYS_INLINE bool put_value(At<Reader>& at, Word*& out, Depth depth) {
        if (put_short_text(at, out)) {
            return true;
        }
        Item item{};
        const At<Reader> end = read_item(reader_.source, at, item);
        if (end == nullptr) [[unlikely]] {
            return adopt(put_other(at, out, depth), at, out);
        }
        if (SeesMarks && item.mark() != 0) [[unlikely]] {
            return adopt(put_marked(at, out, depth, item.mark()), at, out);
        }
        if (item.kind == JSONPLUG_ITEM_TEXT) {
            at = end;
            const unsigned flag = Reader::has_more_than_json && item.is_local() ? node::local : 0U;
            return put_text(out, node::string | flag, item.view());
        }
        if (item.kind == JSONPLUG_ITEM_INTEGER && item.number <= INT64_MAX) {
            put(out, item.is_wide() ? unsigned{node::int64} | node::wide : unsigned{node::int64},
                item.bits());
        } else if (item.begins_container()) {
            return adopt(item.kind == JSONPLUG_ITEM_BEGIN_ARRAY
                             ? put_children<Container::array>(at, out, depth)
                             : put_children<Container::object>(at, out, depth),
                         at, out);
        } else if (item.is_real() && std::isfinite(item.real)) {
            put(out, node::real, std::bit_cast<Word>(item.real));
        } else if (item.kind == JSONPLUG_ITEM_NULL || item.kind == JSONPLUG_ITEM_BOOLEAN) {
            *out++ = item.kind == JSONPLUG_ITEM_NULL ? Word{node::null}
                                                     : node::false_value + item.number;
        } else {
            return adopt(put_other(at, out, depth), at, out);
        }
        at = end;
        return true;
    }

    /// It leaves room for a short value.
    JSONPLUG_ALWAYS_INLINE bool put_text(Word*& out, unsigned kind,
                                         std::string_view text) noexcept {
        static_assert(2 * (1 + words_for(text_padding)) <= TapeFiller::step);
        const std::size_t words = words_for(text.size());
        if (Reader::Source::pads_text && text.size() <= text_padding) [[likely]] {
            std::memcpy(out + 1, text.data(), text_padding);
        } else if (tape_.reserve(out, words + 1)) {
            text.copy(reinterpret_cast<char*>(out + 1), text.size());
        } else {
            return false;
        }
        *out = node_head(kind, text.size());
        out += 1 + words;
        return true;
    }

    JSONPLUG_NOINLINE Cursors put_marked(At<Reader> at, Word* out, Depth depth, std::uint8_t mark) {
        const std::size_t place = tape_.place_of(out);
        if (!put_value<false>(at, out, depth)) {
            return {};
        }
        *tape_.at(place) |= node_mark(mark);
        return {at, out};
    }

    JSONPLUG_NOINLINE Cursors put_other(At<Reader> at, Word* out, Depth depth) {
        Item item{};
        At<Reader> end = read_item(reader_.source, at, item);
        if constexpr (requires { reader_.source.bytes_between(at, end); }) {
            if (end != nullptr && item.kind == JSONPLUG_ITEM_FOREIGN && tape_.is_for_document()) {
                const std::string name(item.view());
                end = walk_item(reader_, at, depth, depth);
                return end != nullptr &&
                               tape_.append(out, Item::foreign(name),
                                            reader_.source.bytes_between(at, end)) == Flaw::none
                           ? Cursors{end, out}
                           : Cursors{};
            }
        }
        const Flaw flaw = end != nullptr ? tape_.append(out, item) : Flaw::bad_value;
        return flaw == Flaw::none ? Cursors{end, out}
                                  : put_null(refuse(reader_, flaw, nullptr, at, depth), out);
    }

    /// In place of a bad value.
    static Cursors put_null(At<Reader> end, Word* out) noexcept {
        if (end == nullptr || out == nullptr) {
            return {};
        }
        *out = node::null;
        return {end, out + 1};
    }

    JSONPLUG_ALWAYS_INLINE bool put_key(At<Reader>& at, Word*& out, Depth depth) {
        if (put_short_text(at, out)) [[likely]] {
            return true;
        }
        unsigned kind = node::string;
        if constexpr (Reader::has_more_than_json) {
            kind = reader_.source.kind_of_key(at);
        }
        std::string_view key;
        at = read_key(reader_, at, key, depth);
        return at != nullptr && put_text(out, kind, key);
    }

    template <Container Kind>
    JSONPLUG_NOINLINE Cursors put_children(const At<Reader> start, Word* out, Depth depth) {
        Scope<Reader> scope{};
        At<Reader> at = reader_.source.open(start, Kind, scope, depth);
        if (at == nullptr) [[unlikely]] {
            return put_null(refuse(reader_, Flaw::too_deep, nullptr, start, depth), out);
        }
        const std::size_t place = tape_.place_of(out);
        unsigned kind = Kind == Container::array ? node::array : node::object;
        std::size_t count = 0;
        [[maybe_unused]] KeyFilter filter;
        [[maybe_unused]] Repeats<Reader> repeats(start, nullptr, depth);
        out += 2;
        for (bool more = !reader_.source.is_empty(at, Kind, scope); more;
             more = reader_.source.has_next(at, Kind, scope, depth)) {
            if (!tape_.reserve(out)) [[unlikely]] {
                return {};
            }
            if constexpr (Kind == Container::array) {
                enter_element(reader_, count, depth);
            } else {
                const std::size_t key_place = tape_.place_of(out);
                if (!put_key(at, out, depth)) [[unlikely]] {
                    return {};
                }
                const std::string_view key = TapeNode(tape_.at(key_place)).text();
                const unsigned flag = tape_.check_key(filter, place, count, key);
                if constexpr (Reader::explains) {
                    // A large object's repeats would show only at its end, and an error needs their
                    // place.
                    if (tape_.keys() == TapeFiller::Keys::unique &&
                        (flag != 0 || (count > TapeNode::largest_unindexed &&
                                       repeats.has_earlier(reader_, key, at)))) {
                        out = tape_.at(key_place);
                        at = repeats.pass_or_refuse(reader_, key, at);
                        if (at == nullptr) {
                            return {};
                        }
                        continue;
                    }
                }
                kind |= flag;
            }
            ++count;
            if (!put_value(at, out, depth + 1)) [[unlikely]] {
                return {};
            }
        }
        at = close(reader_, at, Kind, scope, depth);
        return at != nullptr && tape_.close(out, place, kind, count) ? Cursors{at, out} : Cursors{};
    }

    Reader& reader_;
    TapeFiller tape_;
};

template <class Reader>
At<Reader> copy(Reader& reader, At<Reader> at, const TapeFiller& tape, Depth depth) {
    if constexpr (Reader::is_fast && requires { &Reader::Source::copy; }) {
        return reader.source.copy(at, tape, depth);
    } else {
        return Copier<Reader>(reader, tape).copy(at, depth);
    }
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_tree(Reader& reader, const Node& node, At<Reader> at,
                                       void* object, Depth depth) {
    Call& call = reader.call;
    Tape& tape = *node.tree.open(object, call);
    // A Value resolves repeated keys and makes its indexes by itself.
    const bool is_value = &tape == &call.tape;
    const auto keys = call.is_verbatim && !is_value ? TapeFiller::Keys::verbatim
                      : call.refuses_repeated_keys  ? TapeFiller::Keys::unique
                      : is_value                    ? TapeFiller::Keys::verbatim
                                                    : TapeFiller::Keys::indexed;
    if constexpr (!Reader::has_text) {
        call.doubts |= doubt::digits;
    }
    at = shielded(call, [&] { return copy(reader, at, {call, tape, keys}, depth); });
    return node.tree.close(object, tape, at != nullptr, call) ? at : nullptr;
}

/// JSON text is kept as it is, and any other input is spelt as JSON.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_raw(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth) {
    Call& call = reader.call;
    Text json;
    At<Reader> end = nullptr;
    if constexpr (Reader::has_text) {
        end = pass_apart(reader, at, depth);
        json = end != nullptr ? Text(reader.source.json_between(at, end)) : Text();
    } else if (!call.is_json) {
        call.makes_raw_json = true;
        end = shielded(call, [&] {
            return copy(reader, at, {call, call.tape, TapeFiller::Keys::verbatim}, depth);
        });
        call.makes_raw_json = false;
        json = end != nullptr ? call.json_of_tape() : Text();
    }
    return json.exists() && node.text.assign(object, json.data, json.size, call) ? end : nullptr;
}

} // namespace plan_reading
