// The plan writer. Most plugins include writer.hpp. This file has no guard, for code that is
// compiled once for each instruction set: include writer_support.hpp first, and this in each
// namespace, where `direct` must name jsonplug::sdk::direct.

// Each part uses those before it.
// clang-format off
#include <jsonplug/sdk/direct/writing/state-inl.hpp>
#include <jsonplug/sdk/direct/writing/scalars-inl.hpp>
#include <jsonplug/sdk/direct/writing/objects-inl.hpp>
#include <jsonplug/sdk/direct/writing/arrays-inl.hpp>
// clang-format on

namespace plan_writing {

template <class Writer>
[[gnu::noinline]] Out<Writer> write_proxy(Writer& writer, const Node& node, Out<Writer> out,
                                          const void* object, Depth depth) noexcept {
    const jsonplug_proxy_type& proxy = node.type->as.proxy;
    if (node.inner->op == Op::integer) {
        alignas(std::uint64_t) char number[sizeof(std::uint64_t)];
        return proxy.store(object, number) ? write_integer(writer, *node.inner, out, number, depth)
                                           : nullptr;
    }
    const jsonplug::staging::Temporary stand_in(writer.arena, *proxy.stand_in);
    return stand_in.get() != nullptr && proxy.store(object, stand_in.get())
               ? write_mostly_record(writer, *node.inner, out, stand_in.get(), depth)
               : nullptr;
}

/// The operations that are too rare even for `write_rare`.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_special(Writer& writer, const Node& node, Out<Writer> out,
                                            const void* object, Depth depth) noexcept {
    switch (node.op) {
    case Op::null:
        return writer.sink.null(out);
    case Op::quoted:
        return write_quoted(writer, *node.inner, out, object);
    case Op::bounded_text: {
        const std::string_view text = text_of(writer, node, object);
        return text.data() != nullptr && jsonplug::detail::allows_text_size(*node.type, text)
                   ? write_string(writer, out, text)
                   : nullptr;
    }
    case Op::bounded_list:
    case Op::bounded_map:
        if (!jsonplug::detail::allows_size(*node.type, direct::count_items(*node.type, object))) {
            return nullptr;
        }
        return node.op == Op::bounded_list ? write_list(writer, node, out, object, depth)
                                           : write_map(writer, node, out, object, depth);
    case Op::sibling_tag:
        return write_sibling_tag(writer, node, out, object);
    case Op::sibling_content: {
        const auto [content, place] = direct::content_of(node, object);
        return content != nullptr ? write_any(writer, *content, out, place, depth) : nullptr;
    }
    default:
        return write_if_offered(writer, node, out, object, depth);
    }
}

/// The operations that `write` does not inline.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_rare(Writer& writer, const Node& node, Out<Writer> out,
                                         const void* object, Depth depth) noexcept {
    switch (node.op) {
    case Op::real32:
        return write_real<float>(writer, node, out, object, depth);
    case Op::list:
        return write_list(writer, node, out, object, depth);
    case Op::fixed_list:
        return write_elements(writer, *node.inner, out,
                              {const_cast<void*>(object), node.type->as.list.length}, depth);
    case Op::map:
        return write_map(writer, node, out, object, depth);
    case Op::wide_record:
    case Op::special_record:
        return node.inner != nullptr
                   ? write_record_with<Members::unknown_keys_too>(writer, node, out, object, depth)
                   : write_record(writer, node, out, object, depth);
    case Op::positional:
        return write_positional(writer, node, out, object, depth);
    case Op::choice:
    case Op::choice_by_key:
    case Op::choice_by_token:
    case Op::choice_by_shape:
        return write_choice(writer, node, out, object, depth);
    case Op::checked:
    case Op::null_as_absent:
        return write_mostly_record(writer, *node.inner, out, object, depth);
    case Op::bounded_number:
        return jsonplug::detail::is_within_bounds(*node.type, object)
                   ? write_any(writer, *node.inner, out, object, depth)
                   : nullptr;
    case Op::tag:
    case Op::constant:
        return write_literal(writer, out, node.value);
    default:
        return write_special(writer, node, out, object, depth);
    }
}

/// Common values are written in the loop of their container, without a call.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write(Writer& writer, Op op, const Node& node,
                                                Out<Writer> out, const void* object,
                                                Depth depth) noexcept {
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
    case Op::nullable: {
        const void* target = direct::target_of(node, object);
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
    default:
        return write_rare(writer, node, out, object, depth);
    }
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_any(Writer& writer, const Node& node, Out<Writer> out,
                                        const void* object, Depth depth) noexcept {
    return write(writer, node.write_op, node, out, object, depth);
}

} // namespace plan_writing

/// Writes an object in one pass, led by its plan. It gives up on anything wrong, and then core
/// writes again and words the error.
template <direct::TokenSink Sink> class PlanWriter {
    using State = plan_writing::State<Sink>;

public:
    using Out = typename Sink::Out;

    /// `scratch` takes the texts that must be formatted. The arguments are the sink's.
    template <class... Arguments>
    [[gnu::always_inline]] PlanWriter(jsonplug::staging::Arena& arena,
                                      jsonplug::sdk::Buffer& scratch, std::uint32_t max_depth,
                                      Arguments&&... arguments) noexcept
        : state_{Sink(std::forward<Arguments>(arguments)...), arena, scratch, max_depth} {}

    /// Whether `prepare` should answer this plan, or leave its type to events.
    static bool takes(const direct::Plan& plan) noexcept {
        return plan.suits({State::hands_back, State::writes_raw, State::writes_dynamic});
    }

    /// For starting the output before `write_root`, and finishing it afterwards.
    [[gnu::always_inline]] Sink& sink() noexcept { return state_.sink; }

    /// Answers the position after the document, or null.
    [[gnu::always_inline]] Out write_root(const direct::Node& root, Out out,
                                          const void* object) noexcept {
        return plan_writing::write_mostly_record(state_, root, out, object, 0);
    }

private:
    State state_;
};
