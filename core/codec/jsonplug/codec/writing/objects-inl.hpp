// A part of writer-inl.hpp: maps, records and choices.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_writing {

template <class Writer> Out<Writer> write_entry(Visit<Writer>& visit, Text key, const void* value) {
    auto& [writer, map, out, depth, scope, record, count] = visit;
    ++count;
    if (!key.exists()) {
        return refuse(writer, Flaw::textless_key, map.key);
    }
    if (record != nullptr && find_field(*record, Key::of(key)) != nullptr) {
        refuse(writer, Flaw::known_key);
        return stopped_at_key(writer, key);
    }
    if ((out = writer.sink.map_key(out, scope, key, map.has_integer_keys)) == nullptr) {
        return stopped_at_key(writer, key);
    }
    out = end_value(writer, write_mostly_record(writer, *map.inner, out, value, depth), scope);
    return out != nullptr ? out : stopped_in(writer, *map.inner, value, key);
}

/// Writes a map's members into an open object. `record` is that of a map which keeps unknown keys.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_entries(Writer& writer, const Node& map, Out<Writer> out,
                                            const void* object, Depth depth, Scope<Writer>& scope,
                                            const Node* record) {
    Visit<Writer> visit{writer, map, out, depth + 1, scope, record};
    const auto each = [](void* state, Text key, const void* value) {
        auto& self = *static_cast<Visit<Writer>*>(state);
        return shielded(self.writer.call, [&] { return write_entry(self, key, value) != nullptr; });
    };
    if (!map.map.visit(object, each, &visit, writer.call)) {
        return nullptr;
    }
    return allows_size(map, visit.index) ? visit.out
                                         : refuse(writer, Flaw::wrong_size, &map, visit.index);
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_map(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) {
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope, unknown_count, depth);
    out =
        out != nullptr ? write_entries(writer, node, out, object, depth, scope, nullptr) : nullptr;
    return close(writer, out, Container::object, scope);
}

/// What a record writes, from the least work to the most.
enum class Members : std::uint8_t { all_fields, some_fields, any };

template <Members Which, class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_members(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth) {
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope,
               Which == Members::all_fields ? node.fields.size : unknown_count, depth);
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    for (const Field& field : node.fields) {
        const void* member = field.in(object);
        const Node* value = field.written;
        Op op = field.write_op;
        if (Which != Members::all_fields && field.omission != Field::Omission::never) {
            if (field.omission == Field::Omission::if_null) {
                member = target_of(*value, member);
                value = value->inner;
                op = value->write_op;
            } else if (field.omit(member)) {
                member = nullptr;
            }
            if (member == nullptr) {
                continue;
            }
        }
        if constexpr (Which != Members::any && requires { &Writer::Sink::plain_key; }) {
            out = writer.sink.plain_key(out, scope, field);
        } else {
            out = writer.sink.field_key(out, scope, field);
        }
        if (out == nullptr ||
            (out = end_value(writer, write(writer, op, *value, out, member, depth + 1), scope)) ==
                nullptr) [[unlikely]] {
            return stopped_in(writer, *field.written, field.in(object), field.name.text);
        }
    }
    if (Which == Members::any && node.inner != nullptr) {
        out = write_entries(writer, for_writing(*node.inner), out, unknown_keys_of(node, object),
                            depth, scope, &node);
    }
    return close(writer, out, Container::object, scope);
}

/// `write_members` as a call.
template <Members Which, class Writer>
[[gnu::noinline]] Out<Writer> write_record_with(Writer& writer, const Node& node, Out<Writer> out,
                                                const void* object, Depth depth) {
    return write_members<Which>(writer, node, out, object, depth);
}

/// For an Op::record.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_record(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth) {
    return node.writes_all_fields
               ? write_record_with<Members::all_fields>(writer, node, out, object, depth)
               : write_record_with<Members::some_fields>(writer, node, out, object, depth);
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_mostly_record(Writer& writer, const Node& node,
                                                              Out<Writer> out, const void* object,
                                                              Depth depth) {
    return node.write_op == Op::record ? write_record(writer, node, out, object, depth)
                                       : write_any(writer, node, out, object, depth);
}

/// The alternative that a choice holds, and its object. That is null if it holds none.
struct Held {
    const Alternative* alternative;
    const void* object;
};

template <class Writer> Held held_by(Writer& writer, const Node& choice, const void* object) {
    std::size_t index = 0;
    const void* const held = choice.choice.active(object, &index, writer.call);
    return {held != nullptr ? &choice.alternatives[index] : nullptr, held};
}

/// A fault for an unknown tag that cannot be written.
template <class Writer> Item tag_of(Writer& writer, const Node& choice, Held held) {
    return held.alternative == choice.fallback ? writer.call.tag_of_unknown(choice, held.object)
                                               : held.alternative->constant->constant;
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_sibling_tag(Writer& writer, const Node& node, Out<Writer> out,
                                                const void* object, Depth depth) {
    const Held held = held_by(writer, node, object);
    const Item tag = held.object != nullptr ? tag_of(writer, node, held) : Item::fault({});
    if (tag.kind == JSONPLUG_ITEM_FAULT || (out = write_item(writer, out, tag, depth)) == nullptr) {
        writer.call.blame(tag);
        return nullptr;
    }
    return out;
}

/// An inner tag needs no code here, as it is the first field of the alternative's record.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_content(Writer& writer, const Node& node, Out<Writer> out,
                                            const void* object, Depth depth) {
    const auto [alternative, held] = held_by(writer, node, object);
    if (held == nullptr) {
        return nullptr;
    }
    if (alternative != node.fallback) {
        return write_mostly_record(
            writer, alternative->tagged != nullptr ? *alternative->tagged : *alternative->node, out,
            held, depth);
    }
    const Field& content = unknown_content(node);
    const bool is_sound = node.tagging != Tagging::inner ||
                          writer.call.tag_of_unknown(node, held).kind != JSONPLUG_ITEM_FAULT;
    return is_sound ? write_raw(writer, out, content.node->text.view(content.in(held)), depth)
                    : nullptr;
}

/// Writes `{"tag": content}`.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_by_key(Writer& writer, const Node& node, Out<Writer> out,
                                           const void* object, Depth depth) {
    const Held held = held_by(writer, node, object);
    const Text tag = held.object != nullptr ? Text(tag_of(writer, node, held).view()) : Text();
    Scope<Writer> scope{};
    if (!tag.exists() || (out = open(writer, out, Container::object, scope, 1, depth)) == nullptr) {
        return nullptr;
    }
    if ((out = writer.sink.map_key(out, scope, tag, false)) == nullptr) {
        return stopped_at_key(writer, tag);
    }
    out = end_value(writer, write_content(writer, node, out, object, depth + 1), scope);
    return out != nullptr ? writer.sink.close(out, Container::object, scope)
                          : stopped_in(writer, node, object, tag);
}

} // namespace plan_writing
// NOLINTEND(bugprone-assignment-in-if-condition)
