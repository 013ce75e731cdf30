// A part of reader-inl.hpp: choices with a tag. A tag may come after the content that it decides,
// and is then found by looking ahead. Where that finds no usable tag the content is passed, and
// the fault shows by itself, at its own place.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

/// A tag as it was read. An integer is held as its digits.
struct Tag {
    Key key;
    std::array<char, longest_number> digits;
};

/// Reports nothing. Null for a value of the wrong kind.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> look_at_tag(Reader& reader, const Node& choice,
                                                     At<Reader> at, Tag& tag) {
    if (!choice.has_integer_tags) {
        std::string_view text;
        at = reader.source.read_string(at, text);
        tag.key = at != nullptr ? key_of(reader, text) : Key{};
        return at;
    }
    Integer value;
    At<Reader> end = reader.source.read_integer(at, value);
    if (Item item{}; end == nullptr && (end = read_item(reader.source, at, item)) != nullptr) {
        end = reader.call.is_whole(item, value) ? end : nullptr;
    }
    tag.digits = {};
    tag.key = Key::of_padded({tag.digits.data(), format_integer(value, tag.digits.data())});
    return value.negative && value.magnitude > std::uint64_t{1} << 63U ? nullptr : end;
}

/// Reads the value of a tag's key, and gives the alternative that it names, if any.
template <class Reader>
At<Reader> read_tag(Reader& reader, const Node& choice, At<Reader> at, Tag& tag,
                    const Alternative*& named, Depth depth) {
    const At<Reader> end = look_at_tag(reader, choice, at, tag);
    named = end != nullptr ? find_alternative(choice, tag.key) : nullptr;
    return named != nullptr
               ? end
               : refuse(reader, end != nullptr ? Flaw::unknown_tag : Flaw::wrong_kind_of_tag,
                        &choice, at, depth);
}

/// The alternative that the first member whose key `is_tag` names, from the key at `at` on.
/// Without such a member, it is the one for a missing tag.
template <class Reader, class IsTag>
JSONPLUG_ALWAYS_INLINE inline const Alternative* find_tag(Reader& reader, const Node& choice,
                                                          At<Reader> at, Scope<Reader> scope,
                                                          Depth depth, Tag& tag, IsTag is_tag) {
    do {
        std::string_view key;
        at = look_at_key(reader, at, key);
        if (at != nullptr && is_tag(key_of(reader, key))) {
            return look_at_tag(reader, choice, at, tag) != nullptr
                       ? find_alternative(choice, tag.key)
                       : nullptr;
        }
        at = at != nullptr ? look_past(reader, at, depth + 1) : nullptr;
    } while (at != nullptr && reader.source.has_next(at, Container::object, scope, depth));
    return choice.if_untagged;
}

/// The same for the inner tag of an open object.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline const Alternative*
find_inner_tag(Reader& reader, const Node& choice, At<Reader> first, Scope<Reader> scope,
               Depth depth, Tag& tag) {
    return reader.source.is_empty(first, Container::object, scope)
               ? choice.if_untagged
               : find_tag(reader, choice, first, scope, depth, tag,
                          [&](const Key& key) { return key == choice.tag_key; });
}

/// Makes an alternative the active one, which keeps its content if it was so before. The one for
/// unknown tags is given the tag.
template <class Reader>
bool select(Reader& reader, const Node& choice, const Alternative& alternative, Text tag,
            void* object) {
    void* const held =
        Reader::stores ? choice.choice.select(object, alternative.index, reader.call) : nullptr;
    if (held == nullptr || &alternative != choice.fallback) {
        return held != nullptr || !Reader::stores;
    }
    const Field& kept = unknown_tag(choice);
    return kept.node->text.assign(kept.in(held), tag.data, tag.size, reader.call);
}

/// Reads the value by `content`, into an alternative that becomes the active one.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_alternative(Reader& reader, const Node& choice, const Alternative& alternative,
                 const Node& content, At<Reader> at, void* object, Depth depth) {
    // Only an alternative behind a pointer can be larger than its choice.
    if (content.size > choice.size && !may_make(reader, content)) [[unlikely]] {
        return refuse(reader, Flaw::too_large, nullptr, at, depth);
    }
    if (Reader::stores && (object = choice.choice.select(object, alternative.index, reader.call)) ==
                              nullptr) [[unlikely]] {
        return refuse(reader, Flaw::thrown, nullptr, at, depth);
    }
    return read_mostly_record(reader, content, at, object, depth);
}

/// Reads what a tag outside it has selected. The alternative for unknown tags keeps it as raw JSON.
template <class Reader>
At<Reader> read_content(Reader& reader, const Node& choice, const Alternative& alternative,
                        At<Reader> at, void* object, Depth depth) {
    if (&alternative != choice.fallback) {
        return read_alternative(reader, choice, alternative, *alternative.node, at, object, depth);
    }
    const Field& content = unknown_content(choice);
    void* const held =
        Reader::stores ? choice.choice.select(object, alternative.index, reader.call) : nullptr;
    return read_any(reader, *content.node, at, place_in(reader, held, content.offset), depth);
}

/// For an open object whose inner tag is missing, wrong or unknown: checks the tag, and passes the
/// rest.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> pass_around_tag(Reader& reader, const Node& choice, At<Reader> at,
                                             Scope<Reader> scope, Depth depth) {
    bool has_tag = false;
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view key;
        if ((at = read_key(reader, at, key, depth)) == nullptr) {
            return nullptr;
        }
        Tag tag;
        const Alternative* named = nullptr;
        at = key != choice.tag_key.text.view() || (has_tag && !Reader::stores)
                 ? pass_apart(reader, at, depth + 1)
             : std::exchange(has_tag, true)
                 ? refuse_key(reader, Flaw::repeated_key, nullptr, at, depth)
                 : read_tag(reader, choice, at, tag, named, depth + 1);
        if (at == nullptr) {
            return nullptr;
        }
    }
    at = close(reader, at, Container::object, scope, depth);
    return at == nullptr || has_tag ? at
                                    : refuse_ended(reader, Flaw::missing_field, choice, at, depth,
                                                   0, choice.tag_key.text);
}

/// Looks ahead for the tag, and then reads the object from its start.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_by_tag(Reader& reader, const Node& node, const At<Reader> at,
                                         void* object, Depth depth) {
    if (node.if_null != nullptr && reader.source.is_null(at)) {
        return read_alternative(reader, node, *node.if_null, *node.if_null->node, at, object,
                                depth);
    }
    Scope<Reader> scope{};
    const At<Reader> first = reader.source.open(at, Container::object, scope, depth);
    if (first == nullptr) [[unlikely]] {
        return refuse(reader, Flaw::mismatch, &node, at, depth);
    }
    Tag tag;
    const Alternative* named = find_inner_tag(reader, node, first, scope, depth, tag);
    if (named != nullptr && named != node.fallback) [[likely]] {
        return read_alternative(reader, node, *named, *named->tagged, at, object, depth);
    }
    if (named != nullptr && !select(reader, node, *named, tag.key.text, object)) {
        return refuse(reader, Flaw::thrown, nullptr, at, depth);
    }
    const At<Reader> end = pass_around_tag(reader, node, first, scope, depth);
    return end != nullptr && named != nullptr
               ? read_content(reader, node, *named, at, object, depth)
               : end;
}

/// Reads `{"tag": content}`.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_by_key(Reader& reader, const Node& node, const At<Reader> start,
                                         void* object, Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::object, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return refuse(reader, Flaw::mismatch, &node, start, depth);
    }
    std::size_t count = 0;
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view tag;
        if ((at = read_key(reader, at, tag, depth)) == nullptr) {
            return nullptr;
        }
        const Alternative* named = find_alternative(node, key_of(reader, tag));
        const Flaw flaw = ++count > 1        ? Flaw::second_tag_key
                          : named == nullptr ? Flaw::unknown_tag
                          : named == node.fallback && !select(reader, node, *named, tag, object)
                              ? Flaw::thrown
                              : Flaw::none;
        at = flaw == Flaw::none ? read_content(reader, node, *named, at, object, depth + 1)
                                : refuse_key(reader, flaw, &node, at, depth);
        if (at == nullptr) {
            return nullptr;
        }
    }
    at = close(reader, at, Container::object, scope, depth);
    return at == nullptr || count != 0
               ? at
               : refuse_ended(reader, Flaw::missing_tag_key, node, at, depth);
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
