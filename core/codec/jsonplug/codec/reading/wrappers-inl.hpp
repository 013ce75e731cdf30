// A part of reader-inl.hpp: what stands around a value, such as an optional, a converter or a
// check.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_nullable(Reader& reader, const Node& node,
                                                       At<Reader> at, void* object, Depth depth) {
    if (reader.source.is_null(at)) {
        if (Reader::stores && (node.offset == 0 || target_of(node, object) != nullptr)) {
            node.nullable.reset(object);
        }
        const At<Reader> end = reader.source.read_null(at);
        return end != nullptr ? end : refuse(reader, Flaw::bad_value, nullptr, at, depth);
    }
    // An open optional of an integer needs only its flag, once the value is there.
    if (Reader::is_fast && node.offset != 0 && node.inner->read_op == Op::integer) {
        at = read_integer(reader, *node.inner, at, object, depth);
        if (at != nullptr) [[likely]] {
            store(static_cast<char*>(object) + node.offset, true);
        }
        return at;
    }
    if (node.offset == 0 && !may_make(reader, *node.inner)) [[unlikely]] {
        return refuse(reader, Flaw::too_large, nullptr, at, depth);
    }
    if (Reader::stores && (object = node.nullable.engage(object, reader.call)) == nullptr)
        [[unlikely]] {
        return refuse(reader, Flaw::thrown, nullptr, at, depth);
    }
    return Reader::is_fast && node.inner->read_op == Op::open_text
               ? read_text<Op::open_text>(reader, *node.inner, at, object, depth)
               : read_any(reader, *node.inner, at, object, depth);
}

/// Converts a stand-in that has been read up to `end`, unless it holds a bad value.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> load_proxy(Reader& reader, const Node& node,
                                                    At<Reader> end, void* object, void* stand_in,
                                                    std::size_t faults, Depth depth) {
    const auto load = [&] { return node.proxy.load(object, stand_in, reader.call, node); };
    return end == nullptr || faults != faults_of(reader) || convert(reader, load)
               ? end
               : refuse_ended(reader, Flaw::thrown, node, end, depth);
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_stand_in(Reader& reader, const Node& node, At<Reader> at,
                                           void* object, Depth depth) {
    const Temporary stand_in(reader.call, *node.inner);
    if (stand_in.get() == nullptr) {
        return refuse(reader, Flaw::thrown, nullptr, at, depth);
    }
    const std::size_t faults = faults_of(reader);
    at = read_mostly_record(reader, *node.inner, at, stand_in.get(), depth);
    return load_proxy(reader, node, at, object, stand_in.get(), faults, depth);
}

/// Reads the stand-in, and converts it. An integer, as for an enum, is read without a call.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_proxy(Reader& reader, const Node& node, At<Reader> at,
                                                    void* object, Depth depth) {
    if constexpr (!Reader::stores) {
        return node.is_selective ? read_by_core(reader, node, at, nullptr, depth)
                                 : read_any(reader, *node.inner, at, nullptr, depth);
    } else if (Reader::is_fast && node.inner->read_op == Op::integer) {
        alignas(std::uint64_t) char stand_in[sizeof(std::uint64_t)];
        return load_proxy(reader, node, read_integer(reader, *node.inner, at, stand_in, depth),
                          object, stand_in, 0, depth);
    } else {
        return read_stand_in(reader, node, at, object, depth);
    }
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_late_bound(Reader& reader, const Node& node, At<Reader> at,
                                             void* object, Depth depth) {
    if (const Node* proxy = reader.call.converter_of(node)) {
        return read_any(reader, *proxy, at, object, depth);
    }
    if constexpr (!Reader::stores) {
        reader.call.drop_refusal();
    }
    return refuse(reader, Flaw::thrown, nullptr, at, depth);
}

/// Reads a record, and then runs its `check`.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_checked(Reader& reader, const Node& node, At<Reader> at,
                                          void* object, Depth depth) {
    const std::size_t faults = faults_of(reader);
    at = node.unchecked_op == Op::record       ? read_record<false>(reader, node, at, object, depth)
         : node.unchecked_op == Op::positional ? read_positional(reader, node, at, object, depth)
                                               : read_record<true>(reader, node, at, object, depth);
    if constexpr (Reader::stores) {
        if (at != nullptr && faults == faults_of(reader) && !is_unfinished(reader, at) &&
            !convert(reader, [&] { return node.check(object, reader.call); })) {
            return refuse_ended(reader, Flaw::thrown, node, at, depth);
        }
    }
    return at;
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
