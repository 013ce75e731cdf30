// A part of reader-inl.hpp: the values that hold no others. Each function answers the position
// after the value, or null to stop.
namespace scalar_reading {

using direct::Node;
using direct::Op;
using direct::Token;

template <class Source>
[[gnu::always_inline]] inline direct::Key key_of(std::string_view text) noexcept {
    return Source::pads_text ? direct::Key::of_padded(text) : direct::Key::of(text);
}

template <class Source>
[[gnu::always_inline]] inline bool assign(const Node& node, void* object,
                                          std::string_view text) noexcept {
    const jsonplug_text_type& type = node.type->as.text;
    return (Source::pads_text ? type.assign_padded : type.assign)(object, text.data(), text.size());
}

template <class Source, class At>
[[gnu::always_inline]] inline At read_text(Source& source, const Node& node, At at,
                                           void* object) noexcept {
    std::string_view text;
    at = source.read_string(at, text);
    return at != nullptr && assign<Source>(node, object, text) ? at : nullptr;
}

template <class Source, class At>
At read_bounded_text(Source& source, const Node& node, At at, void* object) noexcept {
    std::string_view text;
    at = source.read_string(at, text);
    return at != nullptr && jsonplug::detail::allows_text_size(*node.type, text) &&
                   assign<Source>(node, object, text)
               ? at
               : nullptr;
}

/// An integer that is written with a fraction or an exponent.
template <class Source, class At>
[[gnu::noinline]] At read_whole(Source& source, const Node& node, At at, void* object) noexcept {
    double value = 0;
    at = source.read_real(at, value);
    return at != nullptr && direct::store_whole(node, object, value) ? at : nullptr;
}

template <class Source, class At>
[[gnu::always_inline]] inline At read_integer(Source& source, const Node& node, At at,
                                              void* object) noexcept {
    direct::Integer value;
    const At end = source.read_integer(at, value);
    if (end == nullptr) [[unlikely]] {
        return read_whole(source, node, at, object);
    }
    return direct::store_integer(node, object, value) ? end : nullptr;
}

/// What is out of range is left to core, which tells overflow from underflow.
template <class Real> bool parse_real(std::string_view text, Real& value) noexcept {
    const bool is_read =
        std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
    // As an integer, it has no sign.
    value = text == "-0" ? 0 : value;
    return is_read;
}

/// For the text of a quoted number.
inline bool store_number_text(const Node& node, void* object, std::string_view text) noexcept {
    switch (node.op) {
    case Op::bounded_number:
        return store_number_text(*node.inner, object, text) &&
               jsonplug::detail::is_within_bounds(*node.type, object);
    case Op::real32:
        return parse_real(text, *static_cast<float*>(object));
    case Op::real64:
        return parse_real(text, *static_cast<double*>(object));
    default:
        if (direct::Integer integer; direct::parse_integer(text, integer)) {
            return direct::store_integer(node, object, integer);
        }
        double real = 0;
        return parse_real(text, real) && direct::store_whole(node, object, real);
    }
}

template <class Source, class At>
At read_quoted(Source& source, const Node& number, At at, void* object) noexcept {
    std::string_view text;
    at = source.read_string(at, text);
    return at != nullptr && jsonplug::detail::is_number(text) &&
                   store_number_text(number, object, text)
               ? at
               : nullptr;
}

/// Reads a string, a boolean or an integer, as `literal.token` says.
template <class Source, class At>
At read_literal(Source& source, At at, direct::Literal& literal) noexcept {
    if (literal.token == Token::string) {
        return source.read_string(at, literal.text);
    }
    if (literal.token == Token::number) {
        return source.read_integer(at, literal.integer);
    }
    bool truth = false;
    at = source.read_boolean(at, truth);
    literal.integer.magnitude = truth ? 1 : 0;
    return at;
}

template <class Source, class At>
At read_constant(Source& source, const Node& node, At at) noexcept {
    direct::Literal found{node.value.token};
    at = read_literal(source, at, found);
    return at != nullptr && found == node.value ? at : nullptr;
}

} // namespace scalar_reading
