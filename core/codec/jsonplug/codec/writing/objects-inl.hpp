// A part of writer-inl.hpp: maps, records and choices.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_writing {

/// Whether reading would give this key to a field. In a group that depends on the alternative.
inline bool is_known_key(Call& call, const Node& record, const void* object, Text key) {
    const Field* const field = find_field(record, Key::of(key));
    if (field == nullptr || field->role != Field::Role::grouped) {
        return field != nullptr;
    }
    const Field& group = record.fields[field->partner];
    std::size_t index = 0;
    return group.written->kind != Kind::choice ||
           group.written->choice.active(group.in(object), &index, call) == nullptr ||
           field->is_owned_by(index);
}

template <class Writer> Out<Writer> write_entry(Visit<Writer>& visit, Text key, const void* value) {
    auto& [writer, map, out, depth, scope, record, record_object, count] = visit;
    ++count;
    if (!key.exists()) {
        return refuse(writer, Flaw::textless_key, map.key);
    }
    if (record != nullptr && is_known_key(writer.call, *record, record_object, key)) {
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
JSONPLUG_NOINLINE Out<Writer> write_entries(Writer& writer, const Node& map, Out<Writer> out,
                                            const void* object, Depth depth, Scope<Writer>& scope,
                                            const Node* record, const void* record_object) {
    Visit<Writer> visit{writer, map, out, depth + 1, scope, record, record_object};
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
JSONPLUG_NOINLINE Out<Writer> write_map(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) {
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope, unknown_count, depth);
    out = out != nullptr ? write_entries(writer, node, out, object, depth, scope, nullptr, nullptr)
                         : nullptr;
    return close(writer, out, Container::object, scope);
}

/// For a field with an Omission.
JSONPLUG_ALWAYS_INLINE inline bool is_left_out(Call& call, const Field& field, const void* member) {
    return field.omit != nullptr ? field.omit(member)
                                 : call.are_equal(*field.written, member, field.initial);
}

/// The opposite, where the target of a nullable also takes its place.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline bool is_written(Writer& writer, const Field& field,
                                              const void*& member, const Node*& value, Op& op) {
    if (field.omission != Field::Omission::if_null) {
        return !is_left_out(writer.call, field, member);
    }
    member = target_of(*value, member);
    value = value->inner;
    op = value->write_op;
    return member != nullptr;
}

/// What a record writes, from the least work to the most.
enum class Members : std::uint8_t { all_fields, some_fields, any };

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_group(Writer& writer, const Node& group, Out<Writer> out,
                                          const void* object, Depth depth, Scope<Writer>& scope);

/// Writes a record's fields into an open object.
template <Members Which, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_fields(Writer& writer, const Node& node,
                                                       Out<Writer> out, const void* object,
                                                       Depth depth, Scope<Writer>& scope) {
    for (const Field& field : node.fields) {
        const void* member = field.in(object);
        const Node* value = field.written;
        Op op = field.write_op;
        if (Which == Members::any && field.is_of_group()) {
            if (field.role == Field::Role::group &&
                (out = write_group(writer, *value, out, member, depth, scope)) == nullptr) {
                return nullptr;
            }
            continue;
        }
        if (Which != Members::all_fields && field.omission != Field::Omission::never &&
            !is_written(writer, field, member, value, op)) {
            continue;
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
    return out;
}

template <Members Which, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
write_members(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth) {
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope,
               Which == Members::all_fields ? node.fields.size : unknown_count, depth);
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    out = write_fields<Which>(writer, node, out, object, depth, scope);
    if (Which == Members::any && node.inner != nullptr && out != nullptr) {
        out = write_entries(writer, for_writing(*node.inner), out, unknown_keys_of(node, object),
                            depth, scope, &node, object);
    }
    return close(writer, out, Container::object, scope);
}

/// `write_members` as a call.
template <Members Which, class Writer>
JSONPLUG_NOINLINE Out<Writer> write_record_with(Writer& writer, const Node& node, Out<Writer> out,
                                                const void* object, Depth depth) {
    return write_members<Which>(writer, node, out, object, depth);
}

template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer> stopped_in_step(Writer& writer, const Node& record,
                                                            const Step& step, const char* object) {
    writer.call.blame(*step.node, object + step.offset);
    for (const Field* field : record.step_paths[&step - record.steps]) {
        writer.call.add_step(field->name.text);
    }
    return nullptr;
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_step_value(Writer& writer, const Node& record,
                                                           const Step& step, Out<Writer> out,
                                                           const char* object, Depth depth) {
    const void* member = object + step.offset;
    // These need nothing else of the step, so they go before it is loaded.
    if (step.op == Op::open_text) {
        return write_open_text(writer, *step.node, out, member, depth);
    }
    if (step.op == Op::int32) {
        return write_signed<std::int32_t>(writer, *step.node, out, member, depth);
    }
    if (step.op == Op::int64) {
        return write_signed<std::int64_t>(writer, *step.node, out, member, depth);
    }
    const Node* value = step.node;
    Op op = step.op;
    if (op == Op::omissible) {
        const Field& field = *record.step_paths[&step - record.steps][0];
        op = field.write_op;
        if (!is_written(writer, field, member, value, op)) {
            return not_null(out - step.key_size);
        }
    }
    return write(writer, op, *value, out, member, depth + step.depth);
}

/// Writes a record by its steps, or else `count` of them that lie side by side, if they have a
/// joint. The caller has checked the depth.
template <bool IsList, class Writer>
JSONPLUG_NOINLINE Out<Writer> write_steps(Writer& writer, const Node& record, Out<Writer> out,
                                          const void* first, Depth depth, std::size_t count = 1) {
    const char* object = static_cast<const char*>(first);
    const char* const end = object + count * record.size;
    const Step* const last = record.last_step;
    const Step* step = record.steps;
    out = writer.sink.step(out, *step);
    if (step == last) [[unlikely]] {
        return out;
    }
    while (out != nullptr) {
        if ((out = write_step_value(writer, record, *step, out, object, depth)) == nullptr)
            [[unlikely]] {
            stopped_in_step(writer, record, *step, object);
            if constexpr (IsList) {
                writer.call.add_step(count - static_cast<std::size_t>(end - object) / record.size);
            }
            return nullptr;
        }
        if (++step != last) [[likely]] {
            out = writer.sink.step(out, *step);
        } else if (IsList && (object += record.size) != end) {
            out = writer.sink.step(out, last[1]);
            step = record.steps;
        } else {
            return writer.sink.step(out, *last);
        }
    }
    return nullptr;
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline bool may_take_steps(const Writer& writer, const Node& record,
                                                  Depth depth) {
    return record.step_depth - 1 < writer.max_depth - depth;
}

/// For an Op::record.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer>
write_record(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth) {
    if constexpr (Writer::has_steps) {
        return may_take_steps(writer, node, depth)
                   ? write_steps<false>(writer, node, out, object, depth)
                   : write_record_with<Members::some_fields>(writer, node, out, object, depth);
    } else {
        return node.writes_all_fields
                   ? write_record_with<Members::all_fields>(writer, node, out, object, depth)
                   : write_record_with<Members::some_fields>(writer, node, out, object, depth);
    }
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_mostly_record(Writer& writer, const Node& node,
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

inline bool writes_a_key(Call& call, const Node& record, const void* object) {
    return std::ranges::any_of(record.fields, [&](const Field& field) {
        return field.role != Field::Role::grouped && (field.omission == Field::Omission::never ||
                                                      !is_left_out(call, field, field.in(object)));
    });
}

/// Writes the keys of a flattened optional or choice into the object that is open.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_group(Writer& writer, const Node& group, Out<Writer> out,
                                          const void* object, Depth depth, Scope<Writer>& scope) {
    const bool is_choice = group.kind == Kind::choice;
    const Held held =
        is_choice ? held_by(writer, group, object) : Held{nullptr, target_of(group, object)};
    if (held.object == nullptr) {
        return is_choice ? (writer.call.blame(group, object), nullptr) : out;
    }
    const Node& record = for_writing(is_choice ? *held.alternative->tagged : *group.inner);
    if (record.guard != nullptr && !record.guard(held.object, writer.call, record)) {
        return refuse(writer, Flaw::thrown);
    }
    return writes_a_key(writer.call, record, held.object)
               ? write_fields<Members::any>(writer, record, out, held.object, depth, scope)
               : refuse(writer, Flaw::keyless_group, &record);
}

/// A fault for an unknown tag that cannot be written.
template <class Writer> Item tag_of(Writer& writer, const Node& choice, Held held) {
    return held.alternative == choice.fallback ? writer.call.tag_of_unknown(choice, held.object)
                                               : held.alternative->constant->constant;
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_sibling_tag(Writer& writer, const Node& node, Out<Writer> out,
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
JSONPLUG_NOINLINE Out<Writer> write_content(Writer& writer, const Node& node, Out<Writer> out,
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
JSONPLUG_NOINLINE Out<Writer> write_by_key(Writer& writer, const Node& node, Out<Writer> out,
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
