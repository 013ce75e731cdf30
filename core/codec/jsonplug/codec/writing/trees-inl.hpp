// A part of writer-inl.hpp: copying a tape to the sink, for a Document, a Value or raw JSON.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_writing {

template <Container Kind, class Writer>
JSONPLUG_NOINLINE Out<Writer> put_children(Writer& writer, Out<Writer> out, TapeNode parent,
                                           Depth depth);

/// A container has told core by itself.
template <class Writer> JSONPLUG_COLD JSONPLUG_NOINLINE void blame(Writer& writer, TapeNode value) {
    if (!value.is_container()) {
        writer.call.blame(value.item());
    }
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> put_other(Writer& writer, Out<Writer> out, TapeNode value,
                                        Depth depth) {
    if constexpr (!Writer::has_more_than_json) {
        if (value.kind() == node::raw) {
            return writer.sink.raw(out, value.text(), depth);
        }
    } else if (value.kind() == node::foreign &&
               load<Word>(value.bytes().data()) == writer.call.format_id) {
        return writer.sink.item(out, Item::foreign(value.bytes().substr(sizeof(Word))));
    }
    return write_item(writer, out, value.item(), depth);
}

/// False to stop.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline bool put_mark([[maybe_unused]] Writer& writer,
                                            [[maybe_unused]] Out<Writer>& out,
                                            [[maybe_unused]] TapeNode value) {
    if constexpr (requires { writer.sink.mark(out, value.mark()); }) {
        if (value.mark() != 0) [[unlikely]] {
            return (out = writer.sink.mark(out, value.mark())) != nullptr;
        }
    }
    return true;
}

/// Moves `next` to its sibling. Where the size is known, the next node need not wait for it.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> put_node(Writer& writer, Out<Writer> out, TapeNode& next,
                                                   Depth depth) {
    const TapeNode value = next;
    const unsigned kind = value.kind();
    if (!put_mark(writer, out, value)) {
        return nullptr;
    }
    if (kind == node::string && !(Writer::has_more_than_json && value.has(node::local))) {
        next = value.next();
        if constexpr (requires { writer.sink.tape_string(out, value); }) {
            return writer.sink.tape_string(out, value);
        } else {
            return writer.sink.string(out, value.text());
        }
    }
    if (kind == node::int64) {
        next = TapeNode(value.words() + 2);
        return put_integer(writer, out, Integer::of(value.int64()), value.has(node::wide));
    }
    if (kind <= node::true_value) {
        next = TapeNode(value.words() + 1);
        return kind == node::null ? writer.sink.null(out)
                                  : writer.sink.boolean(out, kind == node::true_value);
    }
    if (kind == node::real) {
        next = TapeNode(value.words() + 2);
        if constexpr (requires { &Writer::Sink::tape_real; }) {
            return writer.sink.tape_real(out, value.real());
        } else {
            return writer.sink.real(out, value.real());
        }
    }
    next = value.next();
    if (kind == node::array) {
        if constexpr (requires { &Writer::Sink::empty_array; }) {
            if (value.count() == 0 && depth < writer.max_depth) {
                return writer.sink.empty_array(out);
            }
        }
        return put_children<Container::array>(writer, out, value, depth);
    }
    return kind == node::object ? put_children<Container::object>(writer, out, value, depth)
                                : put_other(writer, out, value, depth);
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> put_key(Writer& writer, Out<Writer> out,
                                                  Scope<Writer>& scope, TapeNode key) {
    if constexpr (requires { &Writer::Sink::tape_key; }) {
        return writer.sink.tape_key(out, key);
    } else {
        return put_mark(writer, out, key)
                   ? writer.sink.map_key(out, scope, key.text(), key.kind() == node::integer_key)
                   : nullptr;
    }
}

/// After a stop inside a container, which has `left` children after the one that stopped.
template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer> stopped_in_child(Writer& writer, TapeNode parent,
                                                             std::size_t left, bool is_at_key) {
    const bool has_keys = parent.kind() == node::object;
    const std::size_t index = parent.count() - left - 1;
    TapeNode child = parent.first();
    for (std::size_t passed = 0; passed < (has_keys ? 2 * index : index); ++passed) {
        child = child.next();
    }
    if (is_at_key) {
        return stopped_at_key(writer, child.text());
    }
    blame(writer, has_keys ? child.next() : child);
    has_keys ? writer.call.add_step(child.text()) : writer.call.add_step(index);
    return nullptr;
}

template <Container Kind, class Writer>
JSONPLUG_NOINLINE Out<Writer> put_children(Writer& writer, Out<Writer> out, TapeNode parent,
                                           Depth depth) {
    Scope<Writer> scope{};
    std::size_t left = parent.count();
    if ((out = open(writer, out, Kind, scope, left, depth)) == nullptr) [[unlikely]] {
        return nullptr;
    }
    for (TapeNode next = parent.first(); left-- != 0;) {
        if constexpr (Kind == Container::object) {
            out = put_key(writer, out, scope, std::exchange(next, next.next()));
        } else {
            out = writer.sink.begin_element(out, scope);
        }
        if (out == nullptr) [[unlikely]] {
            return stopped_in_child(writer, parent, left, Kind == Container::object);
        }
        if ((out = end_value(writer, put_node(writer, out, next, depth + 1), scope)) == nullptr)
            [[unlikely]] {
            return stopped_in_child(writer, parent, left, false);
        }
    }
    return writer.sink.close(out, Kind, scope);
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_tape(Writer& writer, Out<Writer> out, const Word* root,
                                         Depth depth) {
    TapeNode next(root);
    if (root != nullptr && (out = put_node(writer, out, next, depth)) == nullptr) {
        blame(writer, TapeNode(root));
    }
    return root != nullptr ? out : nullptr;
}

/// JSON takes the text as it is, and any other format the value that it spells.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_raw(Writer& writer, Out<Writer> out, Text json, Depth depth) {
    const Depth room = writer.max_depth - depth;
    if constexpr (Writer::has_more_than_json) {
        out = writer.call.put_on_tape(json, room)
                  ? write_tape(writer, out, writer.call.tape.words, depth)
                  : nullptr;
    } else {
        out = writer.sink.raw(out, json, depth);
    }
    if (out == nullptr && !writer.call.is_raw_json(json, room)) {
        writer.call.fail({Flaw::bad_value, nullptr, Item::string(json), room});
    }
    return out;
}

} // namespace plan_writing
// NOLINTEND(bugprone-assignment-in-if-condition)
