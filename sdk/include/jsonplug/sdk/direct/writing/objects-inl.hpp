// A part of writer-inl.hpp: maps, records and choices.
namespace plan_writing {

/// The step of a map's `visit`. It stops at a kept key that is also a field of the record.
template <class Writer>
bool visit_entry(void* context, jsonplug_chars name, const void* value) noexcept {
    auto& [writer, map, out, depth, scope, record] = *static_cast<Visit<Writer>*>(context);
    if (name.data == nullptr) {
        return false;
    }
    const std::string_view key(name.data, name.size);
    if (record != nullptr && direct::find_field(*record, direct::Key::of(key)) != nullptr) {
        return false;
    }
    out = writer.sink.map_key(out, scope, *map.type->as.map.key, key);
    if (out != nullptr) {
        out = end_value(writer, write_mostly_record(writer, *map.inner, out, value, depth), scope);
    }
    return out != nullptr;
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_map(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) noexcept {
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope, count_if_needed(writer, node, object), depth);
    Visit<Writer> visit{writer, node, out, depth + 1, scope};
    return out != nullptr && node.type->as.map.visit(object, visit_entry<Writer>, &visit)
               ? close(writer, visit.out, Container::object, scope)
               : nullptr;
}

/// What a record writes, from the least work to the most.
enum class Members : std::uint8_t { all_fields, some_fields, unknown_keys_too };

template <Members Which, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_members(Writer& writer, const Node& node,
                                                        Out<Writer> out, const void* object,
                                                        Depth depth) noexcept {
    Scope<Writer> scope{};
    std::size_t count = Which == Members::all_fields ? node.field_count : direct::unknown_count;
    if (Writer::Sink::needs_counts && count == direct::unknown_count) {
        count = direct::count_members(node, object);
    }
    out = open(writer, out, Container::object, scope, count, depth);
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    for (const Field& field : std::span(node.fields.data(), node.field_count)) {
        const void* member = field.in(object);
        const Node* value = field.node;
        Op op = field.write_op;
        if (Which != Members::all_fields && field.omission != direct::Omission::never) {
            if (field.omission == direct::Omission::if_null) {
                member = direct::target_of(*value, member);
                value = value->inner;
                op = value->write_op;
            } else if (direct::is_omitted(field, member)) {
                member = nullptr;
            }
            if (member == nullptr) {
                continue;
            }
        }
        out = writer.sink.field_key(out, scope, node, field);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        out = end_value(writer, write(writer, op, *value, out, member, depth + 1), scope);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
    }
    if constexpr (Which == Members::unknown_keys_too) {
        Visit<Writer> visit{writer, *node.inner, out, depth + 1, scope, &node};
        const void* kept = direct::unknown_keys_of(node, object);
        out =
            node.inner->type->as.map.visit(kept, visit_entry<Writer>, &visit) ? visit.out : nullptr;
    }
    return close(writer, out, Container::object, scope);
}

/// `write_members` as a call.
template <Members Which, class Writer>
[[gnu::noinline]] Out<Writer> write_record_with(Writer& writer, const Node& node, Out<Writer> out,
                                                const void* object, Depth depth) noexcept {
    return write_members<Which>(writer, node, out, object, depth);
}

/// For a record that keeps no unknown keys.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_record(Writer& writer, const Node& node,
                                                       Out<Writer> out, const void* object,
                                                       Depth depth) noexcept {
    return node.writes_all_fields
               ? write_record_with<Members::all_fields>(writer, node, out, object, depth)
               : write_record_with<Members::some_fields>(writer, node, out, object, depth);
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_mostly_record(Writer& writer, const Node& node,
                                                              Out<Writer> out, const void* object,
                                                              Depth depth) noexcept {
    return node.op == Op::record ? write_record(writer, node, out, object, depth)
                                 : write_any(writer, node, out, object, depth);
}

/// The tag of the active alternative, or the unknown tag that the fallback has kept.
template <class Writer>
Out<Writer> write_sibling_tag(Writer& writer, const Node& node, Out<Writer> out,
                              const void* object) noexcept {
    void* held = nullptr;
    const direct::Alternative* alternative = direct::active_alternative(node, object, held);
    if (alternative == nullptr || alternative != node.fallback) {
        return alternative != nullptr ? write_literal(writer, out, alternative->tag) : nullptr;
    }
    // A known tag here would read back as another alternative. Core checks an integer's digits.
    const Field& kept = alternative->node->fields[0];
    const std::string_view tag = text_of(writer, *kept.node, kept.in(held));
    return !node.has_integer_tags && node.tags.find(direct::Key::of(tag)) == nullptr
               ? write_string(writer, out, tag)
               : nullptr;
}

/// An inner tag needs no code here, as it is the first field of the alternative's record.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_choice(Writer& writer, const Node& node, Out<Writer> out,
                                           const void* object, Depth depth) noexcept {
    void* held = nullptr;
    const direct::Alternative* alternative = direct::active_alternative(node, object, held);
    if (alternative == nullptr || alternative->node == nullptr) {
        return alternative != nullptr ? hand_back(writer, node, out, object, depth) : nullptr;
    }
    if (node.op != Op::choice_by_key || alternative == node.if_null) {
        return write_mostly_record(writer, *alternative->node, out, held, depth);
    }
    static constexpr jsonplug_type text_key = [] {
        jsonplug_type type{};
        type.kind = JSONPLUG_KIND_TEXT;
        return type;
    }();
    Scope<Writer> scope{};
    out = open(writer, out, Container::object, scope, 1, depth);
    out =
        out != nullptr ? writer.sink.map_key(out, scope, text_key, alternative->tag.text) : nullptr;
    out = out != nullptr ? write_mostly_record(writer, *alternative->node, out, held, depth + 1)
                         : nullptr;
    return close(writer, end_value(writer, out, scope), Container::object, scope);
}

} // namespace plan_writing
