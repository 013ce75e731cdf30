// A part of writer-inl.hpp: the values that hold no others.
namespace plan_writing {

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_integer(Writer& writer, const Node& node,
                                                        Out<Writer> out, const void* object,
                                                        Depth) noexcept {
    if constexpr (requires { &Writer::Sink::typed_integer; }) {
        return writer.sink.typed_integer(out, direct::load_integer(node, object), node);
    } else {
        return writer.sink.integer(out, direct::load_integer(node, object));
    }
}

template <class Real, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_real(Writer& writer, const Node&, Out<Writer> out,
                                                     const void* object, Depth) noexcept {
    return writer.sink.real(out, direct::load<Real>(object));
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_string(Writer& writer, Out<Writer> out,
                                           std::string_view text) noexcept {
    return writer.sink.string(out, text);
}

/// It has null data for a value that has no text.
template <class Writer>
std::string_view text_of(Writer& writer, const Node& node, const void* object) noexcept {
    const jsonplug_text_type& type = node.type->as.text;
    if (type.view != nullptr) {
        const jsonplug_chars text = type.view(object);
        return {text.data, text.data != nullptr ? text.size : 0};
    }
    for (std::size_t size = 1; size != SIZE_MAX && writer.scratch.reserve(size);) {
        size = type.format(object, writer.scratch.data(), writer.scratch.capacity());
        if (size <= writer.scratch.capacity()) {
            return {writer.scratch.data(), size};
        }
    }
    return {};
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_formatted(Writer& writer, const Node& node, Out<Writer> out,
                                              const void* object) noexcept {
    const std::string_view text = text_of(writer, node, object);
    return text.data() != nullptr ? write_string(writer, out, text) : nullptr;
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_text(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth) noexcept {
    const auto view = node.type->as.text.view;
    if (view == nullptr) [[unlikely]] {
        return write_formatted(writer, node, out, object);
    }
    const jsonplug_chars text = view(object);
    return text.data != nullptr ? writer.sink.string(out, {text.data, text.size}) : nullptr;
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
        return write_string(
            writer, out,
            {text, direct::format_integer(direct::load_integer(number, object), text)});
    }
    const bool is_float = number.op == Op::real32;
    const double exact = is_float ? direct::load<float>(object) : direct::load<double>(object);
    if (!std::isfinite(exact)) {
        return nullptr;
    }
    const double shown = is_float ? rules::widen(direct::load<float>(object)) : exact;
    return write_string(writer, out, {text, rules::format_real(shown, text)});
}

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
