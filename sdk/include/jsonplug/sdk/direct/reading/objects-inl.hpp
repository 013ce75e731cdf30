// A part of reader-inl.hpp: maps, records and choices.
namespace plan_reading {

template <bool IsBounded, class Reader>
[[gnu::noinline]] At<Reader> read_map(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth) noexcept {
    // Whether a repeated key counts towards a bound is left to core.
    const bool may_repeat = !IsBounded && direct::allows_repeated_keys(reader.call);
    const jsonplug_map_type& map = node.type->as.map;
    map.clear(object);
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::object, scope, depth);
    std::size_t count = 0;
    for (bool more = at != nullptr && !reader.source.is_empty(at, Container::object, scope); more;
         more = at != nullptr && reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view key;
        at = reader.source.read_key(at, key);
        if (at == nullptr || (IsBounded && jsonplug::detail::exceeds_size(*node.type, ++count))) {
            return nullptr;
        }
        bool repeated = false;
        void* value = map.insert(object, key.data(), key.size(), &repeated);
        at = value != nullptr && (!repeated || may_repeat)
                 ? read_mostly_record(reader, *node.inner, at, value, depth + 1)
                 : nullptr;
    }
    return at != nullptr && (!IsBounded || jsonplug::detail::allows_size(*node.type, count))
               ? reader.source.close(at, Container::object, scope, depth)
               : nullptr;
}

/// Keeps, skips or refuses the value of a key that no field has.
template <bool MayKeep, class Reader>
[[gnu::always_inline]] inline At<Reader> read_unknown(Reader& reader, const Node& node,
                                                      std::string_view key, At<Reader> at,
                                                      void* record, Depth depth) noexcept {
    if (MayKeep && node.inner != nullptr) {
        void* value =
            direct::insert(*node.inner, direct::unknown_keys_of(node, record), key, reader.call);
        return value != nullptr ? read_any(reader, *node.inner->inner, at, value, depth) : nullptr;
    }
    reader.has_skipped_key = true;
    return direct::allows_unknown_keys(node, reader.call) ? reader.source.skip(at, depth) : nullptr;
}

/// Selects the alternative for a content that comes before its sibling tag.
template <class Reader>
bool select_ahead(Reader& reader, const Node& record, const Field& content, At<Reader> at,
                  void* object, Depth depth, Scope<Reader> scope) noexcept {
    Tag tag;
    return find_sibling_tag(reader, record, content, at, scope, depth, tag) &&
           direct::select_by_sibling(*content.node, content.in(object), tag.key);
}

/// A special record may be wide, have sibling tags and keep unknown keys.
template <bool IsSpecial, class Reader>
[[gnu::noinline]] At<Reader> read_record(Reader& reader, const Node& node, At<Reader> at,
                                         void* object, Depth depth) noexcept {
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::object, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return nullptr;
    }
    std::conditional_t<IsSpecial, direct::WidePresence, direct::NarrowPresence> presence;
    if (IsSpecial && node.inner != nullptr) {
        node.inner->type->as.map.clear(direct::unknown_keys_of(node, object));
    }
    // Keys mostly come in the order of the fields, so the next field's name is tried first.
    const Field* expected = node.fields.data();
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        const Field* field = expected;
        if (!reader.source.match_key(at, node, field)) [[unlikely]] {
            std::string_view key;
            at = reader.source.read_key(at, key);
            if (at == nullptr) [[unlikely]] {
                return nullptr;
            }
            field = direct::find_field(node, key_of(reader, key));
            if (field == nullptr) {
                at = read_unknown<IsSpecial>(reader, node, key, at, object, depth + 1);
                if (at == nullptr) [[unlikely]] {
                    return nullptr;
                }
                continue;
            }
        }
        if (IsSpecial && field->read_op == Op::sibling_content && !presence.has(field->index) &&
            !presence.has(field->partner) &&
            !select_ahead(reader, node, *field, at, object, depth, scope)) {
            return nullptr;
        }
        if (!presence.add(*field)) [[unlikely]] {
            if (!direct::allows_repeating(*field, reader.call)) {
                return nullptr;
            }
        }
        at = read(reader, field->read_op, *field->node, at, field->in(object), depth + 1);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        // After a step back the order is taken as lost, for a guess that is right only now and
        // then costs more than none.
        expected = field >= expected ? field + 1 : &node.fields.back();
    }
    return presence.restore_missing(node, object)
               ? reader.source.close(at, Container::object, scope, depth)
               : nullptr;
}

/// `read_record` with only the reader as its template argument.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_plain_record(Reader& reader, const Node& node,
                                                           At<Reader> at, void* object,
                                                           Depth depth) noexcept {
    return read_record<false>(reader, node, at, object, depth);
}

template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_mostly_record(Reader& reader, const Node& node,
                                                            At<Reader> at, void* object,
                                                            Depth depth) noexcept {
    return node.op == Op::record ? read_plain_record(reader, node, at, object, depth)
                                 : read_any(reader, node, at, object, depth);
}

/// Reads a record, and then runs its descriptor's `check`.
template <class Reader>
[[gnu::always_inline]] inline At<Reader>
read_checked(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth) noexcept {
    at = read_mostly_record(reader, *node.inner, at, object, depth);
    return at != nullptr && jsonplug_extras(node.type)->check(object) ? at : nullptr;
}

/// Makes the alternative the active one, and reads the value into it.
template <class Reader>
[[gnu::always_inline]] inline At<Reader>
read_alternative(Reader& reader, const Node& choice, const Alternative& alternative, At<Reader> at,
                 void* object, Depth depth) noexcept {
    void* held = choice.type->as.choice.select(object, alternative.index);
    return held != nullptr ? read_mostly_record(reader, *alternative.node, at, held, depth)
                           : nullptr;
}

/// For a choice whose tag is none that the plan can read.
template <class Reader>
At<Reader> read_other_tag(Reader& reader, const Node& node, At<Reader> at, void* object,
                          Depth depth) noexcept {
    const auto is_for_core = [](const Alternative& each) { return each.node == nullptr; };
    return std::ranges::any_of(node.alternatives, is_for_core)
               ? hand_back(reader, node, at, object, depth)
               : nullptr;
}

/// Looks ahead for the tag, and then reads the object from its start.
template <class Reader>
[[gnu::noinline]] At<Reader> read_by_inner_tag(Reader& reader, const Node& node, At<Reader> at,
                                               void* object, Depth depth) noexcept {
    const Alternative* alternative = by_inner_tag(reader, node, at, depth);
    return alternative != nullptr && alternative->node != nullptr
               ? read_alternative(reader, node, *alternative, at, object, depth)
               : read_other_tag(reader, node, at, object, depth);
}

/// Reads `{"tag": content}`.
template <class Reader>
[[gnu::noinline]] At<Reader> read_by_key(Reader& reader, const Node& node, const At<Reader> start,
                                         void* object, Depth depth) noexcept {
    if (node.if_null != nullptr && reader.source.is_null(start)) {
        return read_alternative(reader, node, *node.if_null, start, object, depth);
    }
    Scope<Reader> scope{};
    std::string_view tag;
    At<Reader> at = reader.source.open(start, Container::object, scope, depth);
    at = at != nullptr && !reader.source.is_empty(at, Container::object, scope)
             ? reader.source.read_key(at, tag)
             : nullptr;
    const Alternative* alternative = at != nullptr ? node.tags.find(key_of(reader, tag)) : nullptr;
    if (alternative == nullptr) {
        return read_other_tag(reader, node, start, object, depth);
    }
    at = read_alternative(reader, node, *alternative, at, object, depth + 1);
    return at != nullptr && !reader.source.has_next(at, Container::object, scope, depth)
               ? reader.source.close(at, Container::object, scope, depth)
               : nullptr;
}

template <class Reader>
[[gnu::noinline]] At<Reader> read_by_token(Reader& reader, const Node& node, At<Reader> at,
                                           void* object, Depth depth) noexcept {
    const Alternative* alternative = by_token(reader, node, at);
    return alternative != nullptr ? read_alternative(reader, node, *alternative, at, object, depth)
                                  : nullptr;
}

} // namespace plan_reading
