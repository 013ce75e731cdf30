// The plan reader. Most plugins include reader.hpp. This file has no guard, for code that is
// compiled once for each instruction set: include reader_support.hpp first, and this in each
// namespace, where `direct` must name jsonplug::sdk::direct.

// Each part uses those before it.
// clang-format off
#include <jsonplug/sdk/direct/reading/state-inl.hpp>
#include <jsonplug/sdk/direct/reading/scalars-inl.hpp>
#include <jsonplug/sdk/direct/reading/selection-inl.hpp>
#include <jsonplug/sdk/direct/reading/fitting-inl.hpp>
#include <jsonplug/sdk/direct/reading/objects-inl.hpp>
#include <jsonplug/sdk/direct/reading/shapes-inl.hpp>
#include <jsonplug/sdk/direct/reading/arrays-inl.hpp>
// clang-format on

namespace plan_reading {

template <class Reader>
[[gnu::noinline]] At<Reader> read_bounded_number(Reader& reader, const Node& node, At<Reader> at,
                                                 void* object, Depth depth) noexcept {
    at = node.inner->op == Op::integer ? read_integer(reader, *node.inner, at, object, depth)
                                       : read_any(reader, *node.inner, at, object, depth);
    return at != nullptr && jsonplug::detail::is_within_bounds(*node.type, object) ? at : nullptr;
}

template <class Reader>
[[gnu::always_inline]] inline At<Reader>
read_nullable(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth) noexcept {
    const jsonplug_nullable_type& nullable = node.type->as.nullable;
    if (reader.source.is_null(at)) {
        if (node.flag_offset == 0 || direct::target_of(node, object) != nullptr) {
            nullable.reset(object);
        }
        return reader.source.read_null(at);
    }
    void* target = nullable.engage(object);
    if (target == nullptr) [[unlikely]] {
        return nullptr;
    }
    return node.inner->op == Op::text ? read_text(reader, *node.inner, at, target, depth)
                                      : read_any(reader, *node.inner, at, target, depth);
}

/// For a stand-in that does not fit the room of `read_small_proxy`.
template <class Reader>
[[gnu::noinline]] At<Reader> read_large_proxy(Reader& reader, const Node& node, At<Reader> at,
                                              void* object, Depth depth) noexcept {
    const jsonplug::staging::Temporary stand_in(reader.arena, *node.inner->type);
    if (stand_in.get() == nullptr) {
        return nullptr;
    }
    at = read_mostly_record(reader, *node.inner, at, stand_in.get(), depth);
    return at != nullptr && node.type->as.proxy.load(object, stand_in.get()) ? at : nullptr;
}

/// Most stand-ins are small, and need no place on the arena.
template <class Reader>
[[gnu::noinline]] At<Reader> read_small_proxy(Reader& reader, const Node& node, At<Reader> at,
                                              void* object, Depth depth) noexcept {
    const jsonplug_type& type = *node.inner->type;
    alignas(std::uint64_t) char stand_in[32];
    if (node.type->as.proxy.load == nullptr) [[unlikely]] {
        return nullptr;
    }
    if (type.size > sizeof stand_in || type.alignment > alignof(std::uint64_t)) {
        return read_large_proxy(reader, node, at, object, depth);
    }
    const bool is_plain = (type.hints & JSONPLUG_HINT_PLAIN) != 0;
    if (!is_plain && !type.construct(stand_in)) [[unlikely]] {
        return nullptr;
    }
    at = node.inner->op == Op::text ? read_text(reader, *node.inner, at, stand_in, depth)
                                    : read_mostly_record(reader, *node.inner, at, stand_in, depth);
    at = at != nullptr && node.type->as.proxy.load(object, stand_in) ? at : nullptr;
    if (!is_plain) {
        type.destroy(stand_in);
    }
    return at;
}

/// Reads the stand-in, and converts it. An integer, as for an enum, is read without a call.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_proxy(Reader& reader, const Node& node, At<Reader> at,
                                                    void* object, Depth depth) noexcept {
    const auto load = node.type->as.proxy.load;
    if (node.inner->op != Op::integer || load == nullptr) {
        return read_small_proxy(reader, node, at, object, depth);
    }
    alignas(std::uint64_t) char stand_in[sizeof(std::uint64_t)];
    at = read_integer(reader, *node.inner, at, stand_in, depth);
    return at != nullptr && load(object, stand_in) ? at : nullptr;
}

/// The values that a source need not know.
template <class Reader>
At<Reader> read_if_offered(Reader& reader, const Node& node, At<Reader> at, void* object,
                           Depth depth) noexcept {
    if constexpr (Reader::reads_raw) {
        if (std::string_view json; node.op == Op::raw) {
            at = reader.source.read_raw(at, json, depth);
            return at != nullptr && node.type->as.text.assign(object, json.data(), json.size())
                       ? at
                       : nullptr;
        }
    }
    if constexpr (Reader::reads_dynamic) {
        if (node.op == Op::document || node.op == Op::dynamic) {
            return reader.source.read_dynamic(at, node, object, depth);
        }
    }
    if constexpr (requires { &Reader::Source::read_form; }) {
        if (node.op == Op::formed) {
            return reader.source.peek(at) == Token::other
                       ? reader.source.read_form(at, *node.type, object)
                       : read_text(reader, node, at, object, depth);
        }
    }
    return hand_back(reader, node, at, object, depth);
}

/// The rarest operations. They are kept out of `read_rare`, which would otherwise need a frame.
template <class Reader>
[[gnu::noinline]] At<Reader> read_special(Reader& reader, const Node& node, At<Reader> at,
                                          void* object, Depth depth) noexcept {
    switch (node.op) {
    case Op::null:
        return reader.source.is_null(at) ? reader.source.read_null(at) : nullptr;
    case Op::null_as_absent:
        if (!reader.source.is_null(at)) {
            return read_any(reader, *node.inner, at, object, depth);
        }
        return jsonplug::detail::restore_absent(*node.field, object) ? reader.source.read_null(at)
                                                                     : nullptr;
    case Op::sibling_tag: {
        Tag tag;
        at = read_tag(reader, node, at, tag);
        return at != nullptr && direct::select_by_sibling(node, object, tag.key) ? at : nullptr;
    }
    case Op::sibling_content: {
        const auto [content, place] = direct::content_of(node, object);
        return content != nullptr ? read_any(reader, *content, at, place, depth) : nullptr;
    }
    default:
        return read_if_offered(reader, node, at, object, depth);
    }
}

/// Makes a function that is otherwise inlined a call of its own.
template <auto Read, class Reader>
[[gnu::noinline]] At<Reader> apart(Reader& reader, const Node& node, At<Reader> at, void* object,
                                   Depth depth) noexcept {
    return Read(reader, node, at, object, depth);
}

/// Every case is a jump to another function, so that this one needs no frame.
template <class Reader>
[[gnu::noinline]] At<Reader> read_rare(Reader& reader, Op op, const Node& node, At<Reader> at,
                                       void* object, Depth depth) noexcept {
    switch (op) {
    case Op::real32:
        return apart<read_real<float, Reader>>(reader, node, at, object, depth);
    case Op::fixed_list:
        return apart<read_fixed_list<Reader>>(reader, node, at, object, depth);
    case Op::bounded_list:
        return read_bounded_list(reader, node, at, object, depth);
    case Op::map:
        return read_map<false>(reader, node, at, object, depth);
    case Op::bounded_map:
        return read_map<true>(reader, node, at, object, depth);
    case Op::wide_record:
    case Op::special_record:
        return read_record<true>(reader, node, at, object, depth);
    case Op::positional:
        return read_positional(reader, node, at, object, depth);
    case Op::choice:
        return read_by_inner_tag(reader, node, at, object, depth);
    case Op::choice_by_key:
        return read_by_key(reader, node, at, object, depth);
    case Op::choice_by_token:
        return read_by_token(reader, node, at, object, depth);
    case Op::choice_by_shape:
        return read_by_shape(reader, node, at, object, depth);
    case Op::checked:
        return apart<read_checked<Reader>>(reader, node, at, object, depth);
    case Op::quoted:
        return read_quoted(reader, node, at, object, depth);
    case Op::constant:
        return read_constant(reader, node, at);
    case Op::tag:
    case Op::skip:
        return skip(reader, at, depth);
    default:
        return read_special(reader, node, at, object, depth);
    }
}

/// Common values are read in the loop of their container, without a call.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read(Reader& reader, Op op, const Node& node,
                                              At<Reader> at, void* object, Depth depth) noexcept {
    // The commonest kinds go first, as a branch costs less than a jump through a table.
    if (op == Op::integer) {
        return read_integer(reader, node, at, object, depth);
    }
    if (op == Op::text) {
        return read_text(reader, node, at, object, depth);
    }
    switch (op) {
    case Op::boolean:
        return reader.source.read_boolean(at, *static_cast<bool*>(object));
    case Op::real64:
        return read_real<double>(reader, node, at, object, depth);
    case Op::nullable:
        return read_nullable(reader, node, at, object, depth);
    case Op::list:
        return read_list(reader, node, at, object, depth);
    case Op::record:
        return read_plain_record(reader, node, at, object, depth);
    case Op::proxy:
        return read_proxy(reader, node, at, object, depth);
    case Op::bounded_number:
        return read_bounded_number(reader, node, at, object, depth);
    case Op::bounded_text:
        return read_bounded_text(reader, node, at, object);
    default:
        return read_rare(reader, op, node, at, object, depth);
    }
}

template <class Reader>
[[gnu::noinline]] At<Reader> read_any(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth) noexcept {
    return read(reader, node.op, node, at, object, depth);
}

} // namespace plan_reading

/// Reads a document into an object in one pass, led by the object's plan. It gives up on anything
/// wrong or unusual, and then core reads again and words the error.
template <direct::TokenSource Source> class PlanReader {
    using State = plan_reading::State<Source>;

public:
    using At = typename Source::At;

    /// The arguments are the source's.
    template <class... Arguments>
    [[gnu::always_inline]] PlanReader(jsonplug::staging::Arena& arena,
                                      const jsonplug_direct_reading& reading,
                                      Arguments&&... arguments) noexcept
        : state_{Source(std::forward<Arguments>(arguments)...), arena, reading} {}

    /// Whether `prepare` should answer this plan, or leave its type to events.
    static bool takes(const direct::Plan& plan) noexcept {
        return plan.suits({State::hands_back, State::reads_raw, State::reads_dynamic});
    }

    /// For opening the document before `read_root`, and checking its end afterwards.
    [[gnu::always_inline]] Source& source() noexcept { return state_.source; }

    /// Answers the position after the document's value, or null.
    [[gnu::always_inline]] At read_root(const direct::Node& root, At at, void* object) noexcept {
        return plan_reading::read_mostly_record(state_, root, at, object, 0);
    }

private:
    State state_;
};
