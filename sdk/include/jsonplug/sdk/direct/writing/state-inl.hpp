// A part of writer-inl.hpp: what all of its steps share. A step takes the position for a value and
// answers the one after it, or null to stop.
namespace plan_writing {

using direct::Container;
using direct::Field;
using direct::Node;
using direct::Op;
using Depth = std::uint32_t;
template <class Writer> using Out = typename Writer::Sink::Out;
template <class Writer> using Scope = typename Writer::Sink::Scope;

/// The `Writer` of the steps.
template <class TheSink> struct State {
    using Sink = TheSink;
    static constexpr bool hands_back = requires { &Sink::hand_back; };
    static constexpr bool writes_raw = requires { &Sink::raw; };
    static constexpr bool writes_dynamic = requires { &Sink::dynamic; };
    static constexpr bool has_double_runs = requires { typename Sink::DoubleRun; };

    Sink sink;
    jsonplug::staging::Arena& arena;
    jsonplug::sdk::Buffer& scratch;
    Depth max_depth;
};

/// Writes a value by `op`, which is the `write_op` of its node or field.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write(Writer& writer, Op op, const Node& node,
                                                Out<Writer> out, const void* object,
                                                Depth depth) noexcept;

/// The same by the node's `write_op`, as a call.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_any(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) noexcept;

/// For a value that is usually a record, where a call less counts.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_mostly_record(Writer& writer, const Node& node,
                                                              Out<Writer> out, const void* object,
                                                              Depth depth) noexcept;

// The steps of any container. The last two let a stop through.

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> open(Writer& writer, Out<Writer> out, Container kind,
                                               Scope<Writer>& scope, std::size_t count,
                                               Depth depth) noexcept {
    return depth < writer.max_depth ? writer.sink.open(out, kind, scope, count, depth) : nullptr;
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> end_value(Writer& writer, Out<Writer> out,
                                                    Scope<Writer>& scope) noexcept {
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    return writer.sink.end_value(out, scope);
}

template <class Writer>
[[gnu::always_inline]] inline Out<Writer> close(Writer& writer, Out<Writer> out, Container kind,
                                                Scope<Writer>& scope) noexcept {
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    return writer.sink.close(out, kind, scope);
}

/// The state of a loop that core's `visit` runs.
template <class Writer> struct Visit {
    Writer& writer;
    const Node& container;
    Out<Writer> out;
    Depth depth;
    Scope<Writer>& scope;
    /// The record whose unknown keys these are.
    const Node* record = nullptr;
};

/// Counting a list or a map may take a pass, so it is done only for a sink that needs it.
template <class Writer>
std::size_t count_if_needed(const Writer&, const Node& node, const void* object) noexcept {
    return Writer::Sink::needs_counts ? direct::count_items(*node.type, object)
                                      : direct::unknown_count;
}

} // namespace plan_writing
