// A part of reader-inl.hpp: the values that hold no others. Each step does its commonest token by
// itself, and gives any other to core, which has all rules for scalars.
namespace plan_reading {

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_by_core(Reader& reader, const Node& node, At<Reader> at,
                                          void* object, Depth depth) {
    Item item{};
    const At<Reader> end = read_item(reader.source, at, item);
    const auto [flaw, loss] =
        end != nullptr ? reader.call.store(node, item, object) : Judgement{Flaw::bad_value};
    if (flaw != Flaw::none) {
        return item.kind == JSONPLUG_ITEM_BEGIN_ARRAY && is_byte_string(node)
                   ? read_list_as_bytes(reader, node, at, object, depth)
                   : refuse(reader, flaw, &node, at, depth);
    }
    if constexpr (!Reader::stores) {
        reader.notes.cost.add(loss);
    }
    return end;
}

/// For a step that takes all that JSON has for its type.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_unless_json(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth) {
    if constexpr (Reader::is_fast && !Reader::has_more_than_json) {
        return nullptr;
    } else {
        return read_by_core(reader, node, at, object, depth);
    }
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_boolean(Reader& reader, const Node& node,
                                                      At<Reader> at, void* object, Depth depth) {
    bool unused = false;
    const At<Reader> end =
        reader.source.read_boolean(at, Reader::stores ? *static_cast<bool*>(object) : unused);
    return end != nullptr ? end : read_unless_json(reader, node, at, object, depth);
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_integer(Reader& reader, const Node& node,
                                                      At<Reader> at, void* object, Depth depth) {
    Integer value;
    const At<Reader> end = reader.source.read_integer(at, value);
    if (end == nullptr || !is_in_range(node, value)) [[unlikely]] {
        return read_by_core(reader, node, at, object, depth);
    }
    if constexpr (Reader::stores) {
        store_bits(node.size, object, value.bits());
    }
    return end;
}

template <class Real, class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_real(Reader& reader, const Node& node, At<Reader> at,
                                                   void* object, Depth depth) {
    const At<Reader> end =
        Reader::stores ? reader.source.read_real(at, *static_cast<Real*>(object)) : nullptr;
    if (!Reader::has_text && end != nullptr && load<Real>(object) == 0) [[unlikely]] {
        reader.call.doubts |= doubt::sign_of_zero;
    }
    return end != nullptr ? end : read_unless_json(reader, node, at, object, depth);
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_bounded_number(Reader& reader, const Node& node, At<Reader> at,
                                                 void* object, Depth depth) {
    if constexpr (Reader::is_fast) {
        const At<Reader> end =
            node.kind == Kind::integer    ? read_integer(reader, node, at, object, depth)
            : node.size == sizeof(double) ? read_real<double>(reader, node, at, object, depth)
                                          : read_by_core(reader, node, at, object, depth);
        return end != nullptr && is_within_bounds(node, object) ? end : nullptr;
    } else {
        return read_by_core(reader, node, at, object, depth);
    }
}

/// A number in quotes, or a bare one.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_quoted(Reader& reader, const Node& node, At<Reader> at,
                                         void* object, Depth depth) {
    if constexpr (Reader::is_fast && requires { &Reader::Source::read_quoted_integer; }) {
        if (node.kind == Kind::integer && !node.is_bounded &&
            reader.source.peek(at) == Token::string) {
            Integer value;
            if (const At<Reader> end = reader.source.read_quoted_integer(at, value);
                end != nullptr && is_in_range(node, value)) {
                store_bits(node.size, object, value.bits());
                return end;
            }
        }
    }
    return read_by_core(reader, node, at, object, depth);
}

/// A short text goes into a short std::string without a call, or a branch on its length.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline bool assign_short(const Reader&, void* object,
                                                std::string_view text) noexcept {
    char* const bytes = static_cast<char*>(object) + offsetof(OpenString, bytes);
    if (!Reader::Source::pads_text || text.size() >= sizeof(OpenString::bytes) ||
        load<char*>(object) != bytes) {
        return false;
    }
    std::memcpy(bytes, text.data(), sizeof(OpenString::bytes));
    bytes[text.size()] = '\0';
    store(static_cast<char*>(object) + offsetof(OpenString, size), text.size());
    return true;
}

/// `TextOp` is Op::text, Op::open_text or Op::bounded_text.
template <Op TextOp, class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_text(Reader& reader, const Node& node, At<Reader> at,
                                                   void* object, Depth depth) {
    std::string_view text;
    const At<Reader> end = reader.source.read_string(at, text);
    if (end == nullptr || (TextOp == Op::bounded_text && !allows_text_size(node, text)) ||
        (!Reader::stores && (node.is_selective || reader.source.peek(at) == Token::untyped)))
        [[unlikely]] {
        return read_unless_json(reader, node, at, object, depth);
    }
    if constexpr (Reader::stores) {
        if (!(TextOp == Op::open_text && assign_short(reader, object, text)) &&
            !node.text.assign(object, text.data(), text.size(), reader.call)) [[unlikely]] {
            return refuse(reader, Flaw::thrown, &node, at, depth);
        }
    }
    return end;
}

/// A source may give a text from a copy of its own. Without escapes it also stands in the input,
/// where it ends with its token, or before the quote or NUL that closes that.
JSONPLUG_NOINLINE inline std::string_view find_in_input(std::string_view input, std::size_t end,
                                                        std::string_view text) noexcept {
    for (const std::size_t size : {text.size() + 1, text.size()}) {
        if (size <= end && end <= input.size() && input.substr(end - size).starts_with(text)) {
            return input.substr(end - size, text.size());
        }
    }
    return text;
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_view(Reader& reader, const Node& node, At<Reader> at,
                                       void* object, Depth depth) {
    std::string_view text;
    const At<Reader> end = reader.source.read_string(at, text);
    if (end == nullptr || (node.is_bounded && !allows_text_size(node, text)) ||
        (!Reader::stores && reader.source.peek(at) == Token::untyped)) [[unlikely]] {
        return read_unless_json(reader, node, at, object, depth);
    }
    if constexpr (Reader::stores) {
        if constexpr (requires { &Reader::Source::text_in_input; }) {
            text = reader.source.text_in_input(at, end, text);
        }
        if (const Lender* lender = reader.call.lender;
            lender != nullptr && !lender->has(text.data())) {
            text = find_in_input(lender->input, reader.source.offset_of(end), text);
        }
        if (!node.text.assign(object, text.data(), text.size(), reader.call)) [[unlikely]] {
            return refuse(reader, Flaw::thrown, &node, at, depth);
        }
    }
    return end;
}

/// Checks the value of a constant key, which has no member to go to.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_constant(Reader& reader, const Node& node, At<Reader> at,
                                           Depth depth) {
    std::string_view text;
    const At<Reader> end = node.kind == Kind::text ? reader.source.read_string(at, text) : nullptr;
    return end != nullptr && text == node.constant.view()
               ? end
               : read_by_core(reader, node, at, nullptr, depth);
}

} // namespace plan_reading
