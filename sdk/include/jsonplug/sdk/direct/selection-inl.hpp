// A part of reader-inl.hpp: looking ahead for the alternative of a choice. Nothing here changes an
// object or runs the application's code.
namespace selection {

using direct::Alternative;
using direct::Candidates;
using direct::Container;
using direct::Node;
using direct::Token;
using scalar_reading::key_of;

/// A tag as it was read. An integer is held as its digits.
struct Tag {
    direct::Key key;
    std::array<char, jsonplug::detail::longest_number> digits;
};

/// An integer that is no known tag stops the read: core decides what it is.
template <class Source, class At>
[[gnu::always_inline]] inline At read_tag(Source& source, const Node& choice, At at,
                                          Tag& tag) noexcept {
    if (choice.has_integer_tags) {
        direct::Integer value;
        at = source.read_integer(at, value);
        tag.digits = {};
        const char* const end = direct::format_integer(value, tag.digits.data());
        tag.key = direct::Key::of_padded({tag.digits.data(), end});
        return choice.tags.find(tag.key) != nullptr ? at : nullptr;
    }
    std::string_view text;
    at = source.read_string(at, text);
    if (at != nullptr) {
        tag.key = key_of<Source>(text);
    }
    return at;
}

/// Answers the value of the first member whose key `is_wanted`, from the key at `at` on. Null if
/// the object has none, or a fault before it.
template <class Source, class At, class IsWanted>
[[gnu::always_inline]] inline At find_member(Source& source, At at, typename Source::Scope scope,
                                             std::uint32_t depth, IsWanted is_wanted) noexcept {
    do {
        std::string_view key;
        at = source.read_key(at, key);
        if (at == nullptr || is_wanted(key_of<Source>(key))) {
            return at;
        }
        at = source.skip(at, depth + 1);
    } while (at != nullptr && source.has_next(at, Container::object, scope, depth));
    return nullptr;
}

/// Null where no known tag is found.
template <class Source, class At>
[[gnu::always_inline]] inline const Alternative* by_inner_tag(Source& source, const Node& choice,
                                                              At at, std::uint32_t depth) noexcept {
    if (choice.if_null != nullptr && source.is_null(at)) {
        return choice.if_null;
    }
    typename Source::Scope scope{};
    at = source.open(at, Container::object, scope, depth);
    if (at == nullptr || source.is_empty(at, Container::object, scope)) {
        return nullptr;
    }
    at = find_member(source, at, scope, depth,
                     [&](const direct::Key& key) { return key == choice.tag_key; });
    Tag tag;
    return at != nullptr && read_tag(source, choice, at, tag) != nullptr ? choice.tags.find(tag.key)
                                                                         : nullptr;
}

/// For a content, at `at`, that comes before its sibling tag.
template <class Source, class At>
[[gnu::noinline]] bool
find_sibling_tag(Source& source, const Node& record, const direct::Field& content, At at,
                 typename Source::Scope scope, std::uint32_t depth, Tag& tag) noexcept {
    at = source.skip(at, depth + 1);
    if (at == nullptr || !source.has_next(at, Container::object, scope, depth)) {
        return false;
    }
    at = find_member(source, at, scope, depth, [&](const direct::Key& key) {
        return direct::find_field(record, key) == &record.fields[content.partner];
    });
    return at != nullptr && read_tag(source, *content.node, at, tag) != nullptr;
}

inline const Alternative* first_of(const Node& choice, Candidates candidates) noexcept {
    return candidates != 0
               ? &choice.alternatives[static_cast<std::size_t>(std::countr_zero(candidates))]
               : nullptr;
}

inline bool has_several(Candidates candidates) noexcept {
    return (candidates & (candidates - 1)) != 0;
}

/// Only an integer and a real can start alike. The integer gets the plain digits that fit it.
template <class Source, class At>
const Alternative* by_token(Source& source, const Node& choice, At at) noexcept {
    Candidates candidates = choice.candidates[source.peek(at)];
    if (has_several(candidates)) {
        direct::Integer value;
        if (source.read_integer(at, value) != nullptr &&
            direct::is_in_range(*choice.inner, value)) {
            return choice.if_integer;
        }
        candidates &= ~(Candidates{1} << choice.if_integer->index);
    }
    return first_of(choice, candidates);
}

/// The alternatives that may have this member.
template <class Source, class At>
Candidates admitting(Source& source, const direct::ShapeKey& key, At value) noexcept {
    direct::Literal found{source.peek(value)};
    Candidates admitted = key.admitted[found.token];
    if (!key.constants.empty() && scalar_reading::read_literal(source, value, found) != nullptr) {
        for (const auto& [alternative, constant] : key.constants) {
            admitted &= found == constant ? ~Candidates{0} : ~alternative;
        }
    }
    return admitted;
}

/// Passes over an object's members until one candidate is left. None is left after a fault.
template <class Source, class At>
Candidates filter_by_keys(Source& source, const direct::ShapeFilter& filter, Candidates candidates,
                          At at, std::uint32_t depth) noexcept {
    typename Source::Scope scope{};
    at = source.open(at, Container::object, scope, depth);
    if (at == nullptr) {
        return 0;
    }
    std::uint64_t seen = 0;
    for (bool more = !source.is_empty(at, Container::object, scope); more;
         more = source.has_next(at, Container::object, scope, depth)) {
        std::string_view name;
        at = source.read_key(at, name);
        if (at == nullptr) {
            return 0;
        }
        const direct::ShapeKey* key = filter.keys.find(key_of<Source>(name));
        candidates &= key != nullptr ? admitting(source, *key, at) : filter.open;
        seen |= key != nullptr ? key->bit : 0;
        if (!has_several(candidates)) {
            return candidates;
        }
        at = source.skip(at, depth + 1);
        if (at == nullptr) {
            return 0;
        }
    }
    for (Candidates left = candidates; left != 0; left &= left - 1) {
        const int index = std::countr_zero(left);
        if ((filter.required[static_cast<std::size_t>(index)] & ~seen) != 0) {
            candidates &= ~(Candidates{1} << index);
        }
    }
    return candidates;
}

/// The alternatives that a quick look cannot rule out. If one is left it can simply be read: where
/// it does not fit, none does.
template <class Source, class At>
Candidates candidates_by_shape(Source& source, const Node& choice, At at,
                               std::uint32_t depth) noexcept {
    const Token token = source.peek(at);
    const Candidates candidates = choice.candidates[token];
    return token == Token::object && has_several(candidates)
               ? filter_by_keys(source, choice.filter, candidates, at, depth)
               : candidates;
}

} // namespace selection
