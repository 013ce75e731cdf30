// A part of reader-inl.hpp: looking ahead for the alternative of a choice. Nothing here changes an
// object or runs the application's code.
namespace plan_reading {

using direct::Alternative;
using direct::Candidates;

/// A tag as it was read. An integer is held as its digits.
struct Tag {
    direct::Key key;
    std::array<char, jsonplug::detail::longest_number> digits;
};

/// An integer that is no known tag stops the read: core decides what it is.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_tag(Reader& reader, const Node& choice, At<Reader> at,
                                                  Tag& tag) noexcept {
    if (choice.has_integer_tags) {
        direct::Integer value;
        at = reader.source.read_integer(at, value);
        tag.digits = {};
        const char* const end = direct::format_integer(value, tag.digits.data());
        tag.key = direct::Key::of_padded({tag.digits.data(), end});
        return choice.tags.find(tag.key) != nullptr ? at : nullptr;
    }
    std::string_view text;
    at = reader.source.read_string(at, text);
    if (at != nullptr) {
        tag.key = key_of(reader, text);
    }
    return at;
}

/// Answers the value of the first member whose key `is_wanted`, from the key at `at` on. Null if
/// the object has none, or a fault before it.
template <class Reader, class IsWanted>
[[gnu::always_inline]] inline At<Reader> find_member(Reader& reader, At<Reader> at,
                                                     Scope<Reader> scope, Depth depth,
                                                     IsWanted is_wanted) noexcept {
    do {
        std::string_view key;
        at = reader.source.read_key(at, key);
        if (at == nullptr || is_wanted(key_of(reader, key))) {
            return at;
        }
        at = reader.source.skip(at, depth + 1);
    } while (at != nullptr && reader.source.has_next(at, Container::object, scope, depth));
    return nullptr;
}

/// Null where no known tag is found.
template <class Reader>
[[gnu::always_inline]] inline const Alternative* by_inner_tag(Reader& reader, const Node& choice,
                                                              At<Reader> at, Depth depth) noexcept {
    if (choice.if_null != nullptr && reader.source.is_null(at)) {
        return choice.if_null;
    }
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::object, scope, depth);
    if (at == nullptr || reader.source.is_empty(at, Container::object, scope)) {
        return nullptr;
    }
    at = find_member(reader, at, scope, depth,
                     [&](const direct::Key& key) { return key == choice.tag_key; });
    Tag tag;
    return at != nullptr && read_tag(reader, choice, at, tag) != nullptr ? choice.tags.find(tag.key)
                                                                         : nullptr;
}

/// For a content, at `at`, that comes before its sibling tag.
template <class Reader>
[[gnu::noinline]] bool find_sibling_tag(Reader& reader, const Node& record, const Field& content,
                                        At<Reader> at, Scope<Reader> scope, Depth depth,
                                        Tag& tag) noexcept {
    at = reader.source.skip(at, depth + 1);
    if (at == nullptr || !reader.source.has_next(at, Container::object, scope, depth)) {
        return false;
    }
    at = find_member(reader, at, scope, depth, [&](const direct::Key& key) {
        return direct::find_field(record, key) == &record.fields[content.partner];
    });
    return at != nullptr && read_tag(reader, *content.node, at, tag) != nullptr;
}

/// Null for the empty set.
inline const Alternative* first_of(const Node& choice, Candidates candidates) noexcept {
    return candidates != 0
               ? &choice.alternatives[static_cast<std::size_t>(std::countr_zero(candidates))]
               : nullptr;
}

inline bool has_several(Candidates candidates) noexcept {
    return (candidates & (candidates - 1)) != 0;
}

/// Only an integer and a real can start alike. The integer gets the plain digits that fit it.
template <class Reader>
const Alternative* by_token(Reader& reader, const Node& choice, At<Reader> at) noexcept {
    Candidates candidates = choice.candidates[reader.source.peek(at)];
    if (has_several(candidates)) {
        direct::Integer value;
        if (reader.source.read_integer(at, value) != nullptr &&
            direct::is_in_range(*choice.inner, value)) {
            return choice.if_integer;
        }
        candidates &= ~(Candidates{1} << choice.if_integer->index);
    }
    return first_of(choice, candidates);
}

} // namespace plan_reading
