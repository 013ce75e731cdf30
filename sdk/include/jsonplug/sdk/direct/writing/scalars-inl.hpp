// A part of writer-inl.hpp: the values that hold no others.
namespace plan_writing {

template <class Writer>
[[gnu::always_inline]] inline Out<Writer>
put_integer(Writer& writer, const Node& node, Out<Writer> out, direct::Integer value) noexcept {
    if constexpr (requires { &Writer::Sink::typed_integer; }) {
        return writer.sink.typed_integer(out, value, node);
    } else {
        return writer.sink.integer(out, value);
    }
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_integer(Writer& writer, const Node& node,
                                                        Out<Writer> out, const void* object,
                                                        Depth) noexcept {
    return put_integer(writer, node, out, direct::load_integer(node, object));
}

/// For Op::int32 and Op::int64, whose width and sign need no look at the node.
template <class Signed, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_signed(Writer& writer, const Node& node,
                                                       Out<Writer> out, const void* object,
                                                       Depth) noexcept {
    return put_integer(writer, node, out, direct::Integer::of(direct::load<Signed>(object)));
}

/// The same for an element of a list.
template <class Signed, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_listed(Writer& writer, const Node& node,
                                                       Out<Writer> out, const void* object,
                                                       Depth depth) noexcept {
    if constexpr (requires { &Writer::Sink::listed_integer; }) {
        return writer.sink.listed_integer(out, direct::Integer::of(direct::load<Signed>(object)));
    } else {
        return write_signed<Signed>(writer, node, out, object, depth);
    }
}

/// For a text that can be read from the object itself. See JSONPLUG_HINT_OPEN_LAYOUT.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_open_text(Writer& writer, const Node&, Out<Writer> out, const void* object, Depth) noexcept {
    const auto text = direct::load<jsonplug_chars>(object);
    return writer.sink.string(out, {text.data, text.size});
}

template <class Real, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_real(Writer& writer, const Node&, Out<Writer> out,
                                                     const void* object, Depth) noexcept {
    return writer.sink.real(out, direct::load<Real>(object));
}

/// The sink's `string` as a call, which keeps its code out of rare callers.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_string(Writer& writer, Out<Writer> out,
                                           std::string_view text) noexcept {
    return writer.sink.string(out, text);
}

/// A text that is made on demand, in `scratch`. Null data if it has none, or without memory.
[[gnu::noinline]] inline std::string_view formatted(jsonplug::sdk::Buffer& scratch,
                                                    const jsonplug_text_type& type,
                                                    const void* object) noexcept {
    for (std::size_t size = 1; size != SIZE_MAX && scratch.reserve(size);) {
        size = type.format(object, scratch.data(), scratch.capacity());
        if (size <= scratch.capacity()) {
            return {scratch.data(), size};
        }
    }
    return {};
}

/// It has null data for a value that has no text.
template <class Writer>
[[gnu::always_inline]] inline std::string_view text_of(Writer& writer, const Node& node,
                                                       const void* object) noexcept {
    const jsonplug_text_type& type = node.type->as.text;
    if (type.view != nullptr) {
        const jsonplug_chars text = type.view(object);
        return {text.data, text.data != nullptr ? text.size : 0};
    }
    return formatted(writer.scratch, type, object);
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_text(Writer& writer, const Node& node, Out<Writer> out,
                                         const void* object, Depth) noexcept {
    const std::string_view text = text_of(writer, node, object);
    return text.data() != nullptr ? writer.sink.string(out, text) : nullptr;
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_literal(Writer& writer, Out<Writer> out,
                                            const direct::Literal& literal) noexcept {
    if (literal.token == direct::Token::string) {
        return writer.sink.string(out, literal.text);
    }
    return literal.token == direct::Token::number
               ? writer.sink.integer(out, literal.integer)
               : writer.sink.boolean(out, literal.integer.magnitude != 0);
}

template <class Writer>
Out<Writer> write_quoted(Writer& writer, const Node& number, Out<Writer> out,
                         const void* object) noexcept {
    namespace rules = jsonplug::detail;
    if (number.op == Op::bounded_number) {
        return rules::is_within_bounds(*number.type, object)
                   ? write_quoted(writer, *number.inner, out, object)
                   : nullptr;
    }
    char text[rules::longest_number];
    if (number.op == Op::integer) {
        const direct::Integer value = direct::load_integer(number, object);
        if constexpr (requires { &Writer::Sink::quoted_integer; }) {
            return writer.sink.quoted_integer(out, value);
        } else {
            return write_string(writer, out, {text, direct::format_integer(value, text)});
        }
    }
    const bool is_float = number.op == Op::real32;
    const double exact = is_float ? direct::load<float>(object) : direct::load<double>(object);
    if (!std::isfinite(exact)) {
        return nullptr;
    }
    const double shown = is_float ? rules::widen(direct::load<float>(object)) : exact;
    return write_string(writer, out, {text, rules::format_real(shown, text)});
}

/// Has core write one value. It stops where the sink has no way to ask for that.
template <class Writer>
Out<Writer> hand_back(Writer& writer, const Node& node, Out<Writer> out, const void* object,
                      Depth depth) noexcept {
    if constexpr (Writer::hands_back) {
        return writer.sink.hand_back(out, *node.type, object, depth);
    } else {
        return nullptr;
    }
}

/// The values that a sink need not know.
template <class Writer>
Out<Writer> write_if_offered(Writer& writer, const Node& node, Out<Writer> out, const void* object,
                             Depth depth) noexcept {
    if constexpr (Writer::writes_raw) {
        if (node.op == Op::raw) {
            const std::string_view json = text_of(writer, node, object);
            return json.data() != nullptr ? writer.sink.raw(out, json, depth) : nullptr;
        }
    }
    if constexpr (Writer::writes_dynamic) {
        if (node.op == Op::document || node.op == Op::dynamic) {
            return writer.sink.dynamic(out, node, object, depth);
        }
    }
    if constexpr (requires { &Writer::Sink::form; }) {
        if (node.op == Op::formed) {
            return writer.sink.form(out, *node.type, object);
        }
    }
    return hand_back(writer, node, out, object, depth);
}

} // namespace plan_writing
