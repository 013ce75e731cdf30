// A part of reader-inl.hpp: the values that hold no others.
namespace plan_reading {

/// Stores a text, by the quicker function where the source pads its texts.
template <class Reader>
[[gnu::always_inline]] inline bool assign(const Reader&, const Node& node, void* object,
                                          std::string_view text) noexcept {
    const jsonplug_text_type& type = node.type->as.text;
    return (Reader::Source::pads_text ? type.assign_padded : type.assign)(object, text.data(),
                                                                          text.size());
}

template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_text(Reader& reader, const Node& node, At<Reader> at,
                                                   void* object, Depth) noexcept {
    std::string_view text;
    at = reader.source.read_string(at, text);
    return at != nullptr && assign(reader, node, object, text) ? at : nullptr;
}

template <class Reader>
[[gnu::noinline]] At<Reader> read_bounded_text(Reader& reader, const Node& node, At<Reader> at,
                                               void* object) noexcept {
    std::string_view text;
    at = reader.source.read_string(at, text);
    return at != nullptr && jsonplug::detail::allows_text_size(*node.type, text) &&
                   assign(reader, node, object, text)
               ? at
               : nullptr;
}

template <class Real, class Reader>
[[gnu::always_inline]] inline At<Reader> read_real(Reader& reader, const Node&, At<Reader> at,
                                                   void* object, Depth) noexcept {
    return reader.source.read_real(at, *static_cast<Real*>(object));
}

/// An integer that is written with a fraction or an exponent.
template <class Reader>
[[gnu::noinline]] At<Reader> read_whole(Reader& reader, const Node& node, At<Reader> at,
                                        void* object) noexcept {
    double value = 0;
    at = reader.source.read_real(at, value);
    return at != nullptr && direct::store_whole(node, object, value) ? at : nullptr;
}

template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_integer(Reader& reader, const Node& node,
                                                      At<Reader> at, void* object, Depth) noexcept {
    direct::Integer value;
    const At<Reader> end = reader.source.read_integer(at, value);
    if (end == nullptr) [[unlikely]] {
        return read_whole(reader, node, at, object);
    }
    return direct::store_integer(node, object, value) ? end : nullptr;
}

/// A number in quotes, or a bare one.
template <class Reader>
[[gnu::noinline]] At<Reader> read_quoted(Reader& reader, const Node& node, At<Reader> at,
                                         void* object, Depth depth) noexcept {
    if (reader.source.peek(at) != Token::string) {
        return read_any(reader, *node.inner, at, object, depth);
    }
    if constexpr (requires { &Reader::Source::read_quoted_integer; }) {
        if (direct::Integer value; node.inner->op == Op::integer) {
            if (const At<Reader> end = reader.source.read_quoted_integer(at, value);
                end != nullptr) {
                return direct::store_integer(*node.inner, object, value) ? end : nullptr;
            }
        }
    }
    std::string_view text;
    at = reader.source.read_string(at, text);
    return at != nullptr && direct::store_quoted(*node.inner, object, text) ? at : nullptr;
}

/// Reads a string, a boolean or an integer, as `literal.token` says.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_literal(Reader& reader, At<Reader> at,
                                                      direct::Literal& literal) noexcept {
    if (literal.token == Token::string) {
        return reader.source.read_string(at, literal.text);
    }
    if (literal.token == Token::number) {
        return reader.source.read_integer(at, literal.integer);
    }
    bool truth = false;
    at = reader.source.read_boolean(at, truth);
    literal.integer.magnitude = truth ? 1 : 0;
    return at;
}

/// Checks the value of a constant key, which has no member to go to.
template <class Reader>
[[gnu::noinline]] At<Reader> read_constant(Reader& reader, const Node& node,
                                           At<Reader> at) noexcept {
    direct::Literal found{node.value.token};
    at = read_literal(reader, at, found);
    return at != nullptr && found == node.value ? at : nullptr;
}

} // namespace plan_reading
