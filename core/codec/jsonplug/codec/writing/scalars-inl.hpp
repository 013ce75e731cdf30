// A part of writer-inl.hpp: the values that hold no others. One that cannot be written just stops
// the write. What holds it then asks core why.
namespace plan_writing {

/// A format may give an integer the width of its type.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
put_integer(Writer& writer, Out<Writer> out, Integer value, [[maybe_unused]] bool is_wide) {
    if constexpr (Writer::has_more_than_json) {
        return writer.sink.item(
            out, Item::integer(value.magnitude, (value.negative ? JSONPLUG_ITEM_IS_NEGATIVE : 0) |
                                                    (is_wide ? JSONPLUG_ITEM_IS_WIDE : 0)));
    } else {
        return writer.sink.integer(out, value);
    }
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
write_integer(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth) {
    return put_integer(writer, out, load_integer(node, object), is_wide(node));
}

/// For Op::int32 and Op::int64, whose width and sign need no look at the node.
template <class Signed, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_signed(Writer& writer, const Node&, Out<Writer> out,
                                                       const void* object, Depth) {
    return put_integer(writer, out, Integer::of(load<Signed>(object)), sizeof(Signed) > 4);
}

/// The same for an element of a list.
template <class Signed, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
write_listed(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth) {
    if constexpr (requires { &Writer::Sink::listed_integer; }) {
        return writer.sink.listed_integer(out, Integer::of(load<Signed>(object)));
    } else {
        return write_signed<Signed>(writer, node, out, object, depth);
    }
}

template <class Real, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_real(Writer& writer, const Node&, Out<Writer> out,
                                                     const void* object, Depth) {
    return writer.sink.real(out, load<Real>(object));
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
write_open_text(Writer& writer, const Node&, Out<Writer> out, const void* object, Depth) {
    return writer.sink.string(out, load<Text>(object));
}

/// The sink's `string` as a call, which keeps its code out of rare callers.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_string(Writer& writer, Out<Writer> out, Text text) {
    return text.exists() ? writer.sink.string(out, text) : nullptr;
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Text text_of(Writer& writer, const Node& node, const void* object) {
    return node.text.view != nullptr ? node.text.view(object) : writer.call.format(node, object);
}

/// For a date or a time without a zone.
template <class Writer> Out<Writer> write_local(Writer& writer, Out<Writer> out, Text text) {
    if constexpr (Writer::has_more_than_json) {
        if (text.exists() && (writer.call.forms >> JSONPLUG_FORM_DATE & 1U) != 0) {
            return writer.sink.item(out, Item::string(text).with(JSONPLUG_ITEM_IS_LOCAL));
        }
    }
    return write_string(writer, out, text);
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_text(Writer& writer, const Node& node, Out<Writer> out,
                                         const void* object, Depth) {
    const Text text = text_of(writer, node, object);
    if (Writer::has_more_than_json && node.text.form != nullptr &&
        node.text.form->meaning >= JSONPLUG_FORM_LOCAL_TIME && !node.is_bounded) {
        return write_local(writer, out, text);
    }
    return write_string(writer, out,
                        node.is_bounded && text.exists() && !allows_text_size(node, text) ? Text()
                                                                                          : text);
}

/// Writes any scalar of the data model, in the format's own form if it has one.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_item(Writer& writer, Out<Writer> out, const Item& item,
                                         Depth depth) {
    switch (item.kind) {
    case JSONPLUG_ITEM_BOOLEAN:
        return writer.sink.boolean(out, item.number != 0);
    case JSONPLUG_ITEM_INTEGER:
        return put_integer(writer, out, {item.number, item.is_negative()}, item.is_wide());
    case JSONPLUG_ITEM_TEXT:
        return item.is_local() ? write_local(writer, out, item.view())
                               : write_string(writer, out, item.view());
    case JSONPLUG_ITEM_BIG_INTEGER:
    case JSONPLUG_ITEM_NUMBER:
        if (!writer.call.spell(item).exists()) {
            return nullptr;
        }
        if constexpr (Writer::has_more_than_json) {
            const Item number = writer.call.number_for_format(item);
            return number.kind != JSONPLUG_ITEM_FAULT ? writer.sink.item(out, number) : nullptr;
        } else {
            return writer.sink.raw(out, item.view(), depth);
        }
    default:
        if constexpr (Writer::has_more_than_json) {
            if ((writer.call.forms >> item.meaning() & 1U) != 0) {
                return writer.sink.item(out, item);
            }
        } else if constexpr (requires { &Writer::Sink::base64; }) {
            if (item.kind == JSONPLUG_ITEM_BYTES) {
                return writer.sink.base64(out, item.view());
            }
        }
        return write_string(writer, out, writer.call.spell(item));
    }
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_constant(Writer& writer, const Node& node,
                                                         Out<Writer> out, Depth depth) {
    return node.kind == Kind::text ? write_string(writer, out, node.constant.view())
                                   : write_item(writer, out, node.constant, depth);
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_long_integer(Writer& writer, const Node& node, Out<Writer> out,
                                                 const void* object, Depth depth) {
    char buffer[2 * longest_number];
    const std::string_view digits(buffer, node.text.format(object, buffer, sizeof buffer));
    const auto fits = [&](auto number) {
        return std::from_chars(buffer, buffer + digits.size(), number).ec == std::errc{};
    };
    return write_item(writer, out,
                      node.is_quoted ? Item::string(digits)
                      : fits(std::int64_t{}) || fits(std::uint64_t{})
                          ? Item::integer_of(digits)
                          : Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, digits),
                      depth);
}

/// A format without exact numbers gets the digits as a text.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_decimal(Writer& writer, const Node& node, Out<Writer> out,
                                            const void* object, Depth depth) {
    if (is_long_integer(node)) {
        return write_long_integer(writer, node, out, object, depth);
    }
    const Call& call = writer.call;
    const Text digits = node.text.view(object);
    const bool has_decimals = call.is_json || (call.forms >> JSONPLUG_FORM_DECIMAL & 1U) != 0;
    return node.is_quoted || !has_decimals
               ? write_string(writer, out, is_number(digits) ? digits : Text())
               : write_item(writer, out, Item::decimal(digits), depth);
}

/// For a text that stands for bytes, an identifier or a time.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_formed(Writer& writer, const Node& node, Out<Writer> out,
                                           const void* object, Depth depth) {
    const Form& form = *node.text.form;
    if (form.view_bytes != nullptr) {
        return write_item(writer, out, Item::of_form(form.meaning, form.view_bytes(object)), depth);
    }
    Item time = Item::time({});
    if (!form.view_instant(object, &time.instant)) {
        return nullptr;
    }
    time.flags = form.may_be_cut ? JSONPLUG_ITEM_MAY_BE_CUT : 0;
    // A format may need the text where its own form would round a fraction.
    if (Writer::has_more_than_json && time.instant.nanoseconds != 0) {
        const Text text = writer.call.spell(time);
        time.text = {text.data, text.size};
    }
    return write_item(writer, out, time, depth);
}

/// For a real with `decimals`, in JSON.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_rounded(Writer& writer, const Node& node, Out<Writer> out,
                                            const void* object) {
    const double value = load_rounded(node, object);
    if (!allows_rounded(node, value)) {
        return nullptr;
    }
    const bool is_whole = node.decimals == 0 && std::abs(value) < 0x1p63;
    const Integer whole = Integer::of(is_whole ? static_cast<std::int64_t>(value) : 0);
    if (!node.is_quoted) {
        return is_whole ? put_integer(writer, out, whole, true) : writer.sink.real(out, value);
    }
    char text[longest_number];
    return !std::isfinite(value)
               ? nullptr
               : write_string(writer, out,
                              std::string_view(text, is_whole ? format_integer(whole, text)
                                                              : format_real(value, text)));
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_bounded_integer(Writer& writer, const Node& node,
                                                    Out<Writer> out, const void* object) {
    const Integer value = load_integer(node, object);
    return allows_integer(node, value) ? put_integer(writer, out, value, is_wide(node)) : nullptr;
}

/// For a std::string with bounds.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_bounded_text(Writer& writer, const Node& node, Out<Writer> out,
                                                 const void* object) {
    const auto text = load<Text>(object);
    return allows_text_size(node, text) ? writer.sink.string(out, text) : nullptr;
}

/// For a number that is quoted, rounded, or has bounds.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_ruled_number(Writer& writer, const Node& node, Out<Writer> out,
                                                 const void* object, Depth depth) {
    if (node.decimals >= 0 && writer.call.is_json && !writer.call.skips_checks) {
        return write_rounded(writer, node, out, object);
    }
    if (node.is_bounded && !is_within_bounds(node, object)) {
        return nullptr;
    }
    const bool is_float = node.size == sizeof(float);
    // NaN and infinity have no digits to quote.
    if (!node.is_quoted || (node.kind == Kind::real && !std::isfinite(load_real(node, object)))) {
        return node.kind == Kind::integer ? write_integer(writer, node, out, object, depth)
               : is_float                 ? write_real<float>(writer, node, out, object, depth)
                                          : write_real<double>(writer, node, out, object, depth);
    }
    char text[longest_number];
    char* end = nullptr;
    if (node.kind == Kind::integer) {
        if constexpr (requires { &Writer::Sink::quoted_integer; }) {
            return writer.sink.quoted_integer(out, load_integer(node, object));
        }
        end = format_integer(load_integer(node, object), text);
    } else {
        end = is_float ? format_real(load<float>(object), text)
                       : format_real(load<double>(object), text);
    }
    return write_string(writer, out, std::string_view(text, end));
}

} // namespace plan_writing
