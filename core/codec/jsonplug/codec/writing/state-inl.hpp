// A part of writer-inl.hpp: what all of its steps share. A step takes the position for a value and
// returns the one after it, or null to stop.
namespace plan_writing {

using namespace ::jsonplug::codec;
using Depth = std::uint32_t;
template <class Writer> using Out = typename Writer::Sink::Out;
template <class Writer> using Scope = typename Writer::Sink::Scope;

/// The `Writer` of the steps.
template <class TheSink> struct State {
    using Sink = TheSink;
    static constexpr bool has_more_than_json = requires { &Sink::item; };
    static constexpr bool has_steps = requires(Sink& own, char* out) { own.step(out, Step{}); };
    static constexpr bool has_double_runs = requires { typename Sink::DoubleRun; };

    Sink sink;
    Call& call;
    Depth max_depth;
};

/// After a stop inside a child of a container, `step` is its key or index. So the path is gathered
/// on the way out, and a write that succeeds pays nothing for it.
template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer> stopped_in(Writer& writer, const Node& node,
                                                       const void* object, auto step) {
    writer.call.blame(node, object);
    writer.call.add_step(step);
    return nullptr;
}

template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer>
refuse(Writer& writer, Flaw flaw, const Node* node = nullptr, std::size_t count = 0) {
    writer.call.fail({flaw, node, {}, count});
    return nullptr;
}

/// After the sink stopped at a key. One that is not UTF-8 is no step of a path.
template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer> stopped_at_key(Writer& writer, Text key) {
    if (jsonplug_is_utf8(key.data, key.size)) {
        writer.call.add_step(key);
    } else {
        writer.call.blame(Item::string(key));
    }
    return nullptr;
}

/// Writes a value by `op`, which is the `write_op` of its node or field.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write(Writer& writer, Op op, const Node& node,
                                                Out<Writer> out, const void* object, Depth depth);

/// The same by the node's `write_op`, as a call.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_any(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth);

/// For a value that is usually a record, where a call less counts.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_mostly_record(Writer& writer, const Node& node,
                                                              Out<Writer> out, const void* object,
                                                              Depth depth);

// The steps of any container. The last two let a stop through.

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> open(Writer& writer, Out<Writer> out, Container kind,
                                               Scope<Writer>& scope, std::size_t count,
                                               Depth depth) {
    return depth < writer.max_depth ? writer.sink.open(out, kind, scope, count, depth)
                                    : refuse(writer, Flaw::too_deep);
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> end_value(Writer& writer, Out<Writer> out,
                                                    Scope<Writer>& scope) {
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    return writer.sink.end_value(out, scope);
}

template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> close(Writer& writer, Out<Writer> out, Container kind,
                                                Scope<Writer>& scope) {
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    return writer.sink.close(out, kind, scope);
}

/// The state of a loop that a list's or a map's `visit` runs.
template <class Writer> struct Visit {
    Writer& writer;
    const Node& container;
    Out<Writer> out;
    Depth depth;
    Scope<Writer>& scope;
    /// The record whose unknown keys these are.
    const Node* record = nullptr;
    const void* record_object = nullptr;
    std::size_t index = 0;
};

} // namespace plan_writing
