// The reader: the only code that applies a rule of reading. Most callers include reader.hpp. This
// file has no guard, for code that is compiled once for each instruction set: include
// reader_support.hpp first, and this in each namespace, which must use jsonplug::codec.

// Each part uses those before it.
// clang-format off
#include <jsonplug/codec/reading/state-inl.hpp>
#include <jsonplug/codec/reading/faults-inl.hpp>
#include <jsonplug/codec/reading/passing-inl.hpp>
#include <jsonplug/codec/reading/repeats-inl.hpp>
#include <jsonplug/codec/reading/bytes-inl.hpp>
#include <jsonplug/codec/reading/scalars-inl.hpp>
#include <jsonplug/codec/reading/trees-inl.hpp>
#include <jsonplug/codec/reading/tags-inl.hpp>
#include <jsonplug/codec/reading/objects-inl.hpp>
#include <jsonplug/codec/reading/shapes-inl.hpp>
#include <jsonplug/codec/reading/arrays-inl.hpp>
#include <jsonplug/codec/reading/wrappers-inl.hpp>
#include <jsonplug/codec/reading/picking-inl.hpp>
// clang-format on

namespace plan_reading {

/// Makes a function that is otherwise inlined a call of its own.
template <auto Read, class Reader>
JSONPLUG_NOINLINE At<Reader> apart(Reader& reader, const Node& node, At<Reader> at, void* object,
                                   Depth depth) {
    return Read(reader, node, at, object, depth);
}

/// Every case is a jump to another function, so that this one needs no frame.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_rare(Reader& reader, Op op, const Node& node, At<Reader> at,
                                       void* object, Depth depth) {
    switch (op) {
    case Op::real32:
        return apart<read_real<float, Reader>>(reader, node, at, object, depth);
    case Op::fixed_list:
        return apart<read_fixed_list<Reader>>(reader, node, at, object, depth);
    case Op::bounded_list:
        return apart<read_list<true, Reader>>(reader, node, at, object, depth);
    case Op::map:
        return read_map(reader, node, at, object, depth);
    case Op::special_record:
        return read_record<true>(reader, node, at, object, depth);
    case Op::positional:
        return read_positional(reader, node, at, object, depth);
    case Op::choice_by_tag:
        return read_by_tag(reader, node, at, object, depth);
    case Op::choice_by_key:
        return read_by_key(reader, node, at, object, depth);
    case Op::choice_by_shape:
        if constexpr (Reader::is_fast) {
            return read_by_shape(reader, node, at, object, depth);
        } else if constexpr (Reader::explains) {
            return explain_choice(reader, node, at, object, depth);
        } else {
            return probe_choice(reader, node, at, depth);
        }
    case Op::checked:
        return read_checked(reader, node, at, object, depth);
    case Op::pick:
        return read_picked(reader, node, node.constant.view(), at, object, depth);
    case Op::quoted:
        return read_quoted(reader, node, at, object, depth);
    case Op::constant:
        return read_constant(reader, node, at, depth);
    case Op::null:
    case Op::decimal:
        return read_by_core(reader, node, at, object, depth);
    case Op::late_bound:
        return read_late_bound(reader, node, at, object, depth);
    case Op::raw:
    case Op::tree:
        if constexpr (Reader::stores) {
            return op == Op::raw ? read_raw(reader, node, at, object, depth)
                                 : read_tree(reader, node, at, object, depth);
        }
        [[fallthrough]];
    default:
        return pass_apart(reader, at, depth);
    }
}

/// Common values are read in the loop of their container, without a call.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> dispatch(Reader& reader, Op op, const Node& node,
                                                  At<Reader> at, void* object, Depth depth) {
    // The commonest kinds go first, as a branch costs less than a jump through a table.
    if (op == Op::integer) {
        return read_integer(reader, node, at, object, depth);
    }
    if (op == Op::open_text) {
        return read_text<Op::open_text>(reader, node, at, object, depth);
    }
    switch (op) {
    case Op::boolean:
        return read_boolean(reader, node, at, object, depth);
    case Op::real64:
        return read_real<double>(reader, node, at, object, depth);
    case Op::nullable:
        return read_nullable(reader, node, at, object, depth);
    case Op::list:
        return read_list<!Reader::is_fast>(reader, node, at, object, depth);
    case Op::record:
        return read_plain_record(reader, node, at, object, depth);
    case Op::proxy:
        return read_proxy(reader, node, at, object, depth);
    case Op::text:
        return apart<read_text<Op::text, Reader>>(reader, node, at, object, depth);
    case Op::view:
        return read_view(reader, node, at, object, depth);
    case Op::bounded_number:
        return read_bounded_number(reader, node, at, object, depth);
    case Op::bounded_text:
        return apart<read_text<Op::bounded_text, Reader>>(reader, node, at, object, depth);
    default:
        return read_rare(reader, op, node, at, object, depth);
    }
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read(Reader& reader, Op op, const Node& node,
                                              At<Reader> at, void* object, Depth depth) {
    if constexpr (Reader::is_fast) {
        return dispatch(reader, op, node, at, object, depth);
    } else {
        return op == Op::skip ? pass(reader, at, depth) : read_any(reader, node, at, object, depth);
    }
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_any(Reader& reader, const Node& node, At<Reader> at, void* object,
                                      Depth depth) {
    if constexpr (Reader::explains) {
        if (const std::size_t offset = reader.source.offset_of(at);
            offset != reader.notes.declared_at) {
            reader.notes.declared = &node;
            reader.notes.declared_at = reader.notes.latest = offset;
        }
    } else if constexpr (!Reader::stores) {
        ++reader.notes.steps;
    }
    if constexpr (Reader::is_partial) {
        if (reader.source.starts_unfinished(at, depth)) {
            return read_unfinished(reader, node, at, object, depth);
        }
    }
    return dispatch(reader, node.read_op, node, at, object, depth);
}

} // namespace plan_reading

/// Reads a document into an object in one pass, led by the object's plan. It just stops at a fault,
/// and then core reads again and words the error.
template <TokenSource Source> class PlanReader {
public:
    using At = typename Source::At;

    /// The arguments are the source's.
    template <class... Arguments>
    JSONPLUG_ALWAYS_INLINE explicit PlanReader(Call& call, Arguments&&... arguments) noexcept
        : state_{Source(std::forward<Arguments>(arguments)...), call} {}

    /// For opening the document before `read_root`, and checking its end afterwards.
    JSONPLUG_ALWAYS_INLINE Source& source() noexcept { return state_.source; }

    /// Returns the position after the document's value, or null.
    JSONPLUG_ALWAYS_INLINE At read_root(const Node& root, At at, void* object) {
        try {
            return plan_reading::read_mostly_record(state_, root, at, object, 0);
        } catch (...) {
            note_exception(state_.call);
            return nullptr;
        }
    }

private:
    plan_reading::State<Source, plan_reading::Policy::fast> state_;
};

/// Reads as a PlanReader does, and tells the call of each fault and its place.
template <TokenSource Source> class PlanExplainer {
public:
    using At = typename Source::At;

    template <class... Arguments>
    explicit PlanExplainer(Call& call, Arguments&&... arguments) noexcept
        : state_{Source(std::forward<Arguments>(arguments)...), call} {}

    Source& source() noexcept { return state_.source; }

    /// Without a `root` it only checks the syntax.
    At read_root(const Node* root, At at, void* object) {
        using Step = typename decltype(state_.notes)::Step;
        Call& call = state_.call;
        const Scratch path(call.arena, call.max_depth * sizeof(Step), alignof(Step));
        state_.notes.path = static_cast<Step*>(path.get());
        return path.get() == nullptr ? nullptr : shielded(call, [&] {
            return root != nullptr ? plan_reading::read_any(state_, *root, at, object, 0)
                                   : plan_reading::walk(state_, at, 0);
        });
    }

private:
    plan_reading::State<Source, plan_reading::Policy::explain> state_;
};
