// The writer: the only code that applies a rule of writing. Most callers include writer.hpp. This
// file has no guard, for code that is compiled once for each instruction set: include
// writer_support.hpp first, and this in each namespace, which must use jsonplug::codec.

// Each part uses those before it.
// clang-format off
#include <jsonplug/codec/writing/state-inl.hpp>
#include <jsonplug/codec/writing/scalars-inl.hpp>
#include <jsonplug/codec/writing/trees-inl.hpp>
#include <jsonplug/codec/writing/objects-inl.hpp>
#include <jsonplug/codec/writing/arrays-inl.hpp>
// clang-format on

namespace plan_writing {

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_proxy(Writer& writer, const Node& node, Out<Writer> out,
                                          const void* object, Depth depth) {
    const Node& inner = *node.inner;
    if (inner.kind == Kind::integer && !inner.is_bounded && !inner.is_quoted) {
        alignas(std::uint64_t) char number[sizeof(std::uint64_t)];
        return node.proxy.store(object, number, writer.call, node)
                   ? write_integer(writer, inner, out, number, depth)
                   : nullptr;
    }
    const Temporary stand_in(writer.call, inner);
    if (stand_in.get() == nullptr || !node.proxy.store(object, stand_in.get(), writer.call, node)) {
        return refuse(writer, Flaw::thrown);
    }
    out = write_mostly_record(writer, inner, out, stand_in.get(), depth);
    if (out == nullptr) {
        writer.call.blame(inner, stand_in.get());
    }
    return out;
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_secret(Writer& writer, const Node& node, Out<Writer> out,
                                           const void* object, Depth depth) {
    out = writer.call.redacts ? write_string(writer, out, std::string_view("***"))
                              : write_any(writer, *node.written_as, out, object, depth);
    if (out == nullptr) {
        writer.call.blame(node, object);
        writer.call.conceal();
    }
    return out;
}

/// The operations that `write` does not inline.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_rare(Writer& writer, Op op, const Node& node, Out<Writer> out,
                                         const void* object, Depth depth) {
    switch (op) {
    case Op::real32:
        return write_real<float>(writer, node, out, object, depth);
    case Op::list:
        return write_list(writer, node, out, object, depth);
    case Op::fixed_list:
        return write_elements(writer, *node.inner, out,
                              {const_cast<void*>(object), node.bounds.max.natural}, depth);
    case Op::map:
        return write_map(writer, node, out, object, depth);
    case Op::special_record:
        return write_record_with<Members::any>(writer, node, out, object, depth);
    case Op::positional:
        return write_positional(writer, node, out, object, depth);
    case Op::sibling_content:
        return write_content(writer, node, out, object, depth);
    case Op::choice_by_key:
        return write_by_key(writer, node, out, object, depth);
    case Op::sibling_tag:
        return write_sibling_tag(writer, node, out, object, depth);
    case Op::bounded_number:
    case Op::quoted:
        return write_ruled_number(writer, node, out, object, depth);
    case Op::formed:
        return write_formed(writer, node, out, object, depth);
    case Op::decimal:
        return write_decimal(writer, node, out, object, depth);
    case Op::raw:
        return write_raw(writer, out, node.text.view(object), depth);
    case Op::tree:
        return write_tape(writer, out, node.tree.view(object, writer.call), depth);
    case Op::delegated:
        return write_any(writer, *node.written_as, out, object, depth);
    case Op::secret:
        return write_secret(writer, node, out, object, depth);
    case Op::guarded:
        if (!node.guard(object, writer.call, node)) {
            return refuse(writer, Flaw::thrown);
        }
        return node.kind == Kind::choice ? write_content(writer, node, out, object, depth)
               : node.unguarded_op == Op::record
                   ? write_record(writer, node, out, object, depth)
                   : write_rare(writer, node.unguarded_op, node, out, object, depth);
    case Op::late_bound: {
        const Node* proxy = writer.call.converter_of(node);
        return proxy != nullptr ? write_proxy(writer, *proxy, out, object, depth) : nullptr;
    }
    case Op::skip:
        return out;
    default:
        return writer.sink.null(out);
    }
}

/// Common values are written in the loop of their container, without a call.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write(Writer& writer, Op op, const Node& node,
                                                Out<Writer> out, const void* object, Depth depth) {
    // The commonest kinds go first, as a branch costs less than a jump through a table.
    if (op == Op::open_text) {
        return write_open_text(writer, node, out, object, depth);
    }
    if (op == Op::int32) {
        return write_signed<std::int32_t>(writer, node, out, object, depth);
    }
    if (op == Op::int64) {
        return write_signed<std::int64_t>(writer, node, out, object, depth);
    }
    if (op == Op::open_list) {
        return write_open_list(writer, node, out, object, depth);
    }
    switch (op) {
    case Op::integer:
        return write_integer(writer, node, out, object, depth);
    case Op::text:
        return write_text(writer, node, out, object, depth);
    case Op::bounded_text:
        return write_bounded_text(writer, node, out, object);
    case Op::bounded_integer:
        return write_bounded_integer(writer, node, out, object);
    case Op::nullable: {
        const void* target = target_of(node, object);
        return target != nullptr ? write_any(writer, *node.inner, out, target, depth)
                                 : writer.sink.null(out);
    }
    case Op::boolean:
        return writer.sink.boolean(out, *static_cast<const bool*>(object));
    case Op::proxy:
        return write_proxy(writer, node, out, object, depth);
    case Op::real64:
        return write_real<double>(writer, node, out, object, depth);
    case Op::record:
        return write_record(writer, node, out, object, depth);
    case Op::constant:
        return write_constant(writer, node, out, depth);
    case Op::choice_by_tag:
    case Op::choice_by_shape:
        return write_content(writer, node, out, object, depth);
    default:
        return write_rare(writer, op, node, out, object, depth);
    }
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_any(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) {
    return write(writer, node.write_op, node, out, object, depth);
}

} // namespace plan_writing

/// Writes an object in one pass, led by its plan. If it stops, the call knows why and where.
template <TokenSink Sink> class PlanWriter {
public:
    using Out = typename Sink::Out;

    /// The arguments are the sink's.
    template <class... Arguments>
    JSONPLUG_ALWAYS_INLINE explicit PlanWriter(Call& call, Arguments&&... arguments) noexcept
        : state_{Sink(std::forward<Arguments>(arguments)...), call, call.max_depth} {}

    /// For starting the output before `write_root`, and finishing it afterwards.
    JSONPLUG_ALWAYS_INLINE Sink& sink() noexcept { return state_.sink; }

    /// Returns the position after the document, or null.
    JSONPLUG_ALWAYS_INLINE Out write_root(const Node& root, Out out, const void* object) {
        try {
            out = plan_writing::write_mostly_record(state_, root, out, object, 0);
        } catch (...) {
            note_exception(state_.call);
            return nullptr;
        }
        if (out == nullptr) [[unlikely]] {
            state_.call.blame(root, object);
        }
        return out;
    }

private:
    plan_writing::State<Sink> state_;
};
