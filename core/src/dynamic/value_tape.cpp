#include "dynamic/value_tape.hpp"

#include "dynamic/tape.hpp"

#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/document.hpp>

#include <algorithm>

namespace jsonplug::detail {
namespace {

/// Lets `emplace_back` construct what a function returns in place, without a move.
template <class Make> struct InPlace {
    Make make;
    operator std::invoke_result_t<const Make&>() const { return make(); }
};
template <class Make> InPlace(Make) -> InPlace<Make>;

/// Lays a Value out for a writer, which needs no index. Its functions return the new end of the
/// tape, or null to stop.
class Flattener {
public:
    explicit Flattener(Tape& tape) noexcept : tape_(tape) {}

    const Word* flatten(const Value& value) noexcept {
        Word* const out = grow(tape_.words, 0);
        return out != nullptr && put(out, value, 0) != nullptr ? tape_.words : nullptr;
    }

private:
    static constexpr std::size_t piece = 16;
    static constexpr std::size_t short_text = 2 * piece;
    /// Room for a short key and a short value.
    static constexpr std::size_t step = 2 * (1 + words_for(short_text));

    JSONPLUG_ALWAYS_INLINE Word* put(Word* out, const Value& value, std::uint32_t depth) noexcept {
        const Value::Storage* const held = &value.storage();
        if (const auto* text = std::get_if<std::string>(held)) {
            return put_text(out, node::string, *text);
        }
        if (const auto* integer = std::get_if<std::int64_t>(held)) {
            return put_word(out, node::int64, static_cast<Word>(*integer));
        }
        if (const auto* real = std::get_if<double>(held)) {
            return put_word(out, node::real, std::bit_cast<Word>(*real));
        }
        if (const auto* members = std::get_if<Object>(held)) {
            return put_container(out, node::object, ValueTape::members_of(*members), depth);
        }
        if (const auto* elements = std::get_if<Array>(held)) {
            return put_container(out, node::array, *elements, depth);
        }
        if (const auto* natural = std::get_if<std::uint64_t>(held)) {
            return put_word(out, node::uint64, *natural);
        }
        if (const auto* big = std::get_if<BigInteger>(held)) {
            return put_text(out, node::big_integer, big->digits);
        }
        if (const auto* decimal = std::get_if<Decimal>(held)) {
            return put_text(out, unsigned{node::number} | node::wide, decimal->digits);
        }
        const bool* const truth = std::get_if<bool>(held);
        *out = truth == nullptr ? node::null : *truth ? node::true_value : node::false_value;
        return out + 1;
    }

    JSONPLUG_ALWAYS_INLINE Word* put(Word* out, const Member& member,
                                     std::uint32_t depth) noexcept {
        out = put_text(out, node::string, member.key);
        return out != nullptr ? put(out, member.value, depth) : nullptr;
    }

    template <class Children>
    JSONPLUG_ALWAYS_INLINE Word* put_container(Word* out, unsigned kind, const Children& children,
                                               std::uint32_t depth) noexcept {
        return children.empty() ? put_word(out, kind, 0) : put_children(out, kind, children, depth);
    }

    template <class Children>
    JSONPLUG_NOINLINE Word* put_children(Word* out, unsigned kind, const Children& children,
                                         std::uint32_t depth) noexcept {
        // No reader or writer opens a container this deep.
        if (depth >= Limits::highest_max_depth) [[unlikely]] {
            return put_word(out, kind, 0);
        }
        const std::size_t place = place_of(out);
        out = put_word(out, kind, children.size());
        for (const auto& child : children) {
            out = reserve(out, 0) ? put(out, child, depth + 1) : nullptr;
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
        }
        tape_.words[place] = node_head(kind, (place_of(out) - place - 1) * sizeof *out);
        return out;
    }

    static Word* put_word(Word* out, unsigned kind, Word word) noexcept {
        out[0] = node_head(kind, sizeof word);
        out[1] = word;
        return out + 2;
    }

    /// It leaves room for a short value.
    JSONPLUG_ALWAYS_INLINE Word* put_text(Word* out, unsigned kind,
                                          const std::string& text) noexcept {
        const std::size_t size = text.size();
        // Two copies of a fixed size, which may overlap, have no branch on the length. A string's
        // capacity leaves out its closing NUL.
        if (size <= short_text && text.capacity() + 1 >= piece) [[likely]] {
            const char* const bytes = text.data();
            const std::size_t last = std::max(size, piece) - piece;
            std::memcpy(out + 1, bytes, piece);
            std::memcpy(reinterpret_cast<char*>(out + 1) + last, bytes + last, piece);
        } else if (reserve(out, words_for(size))) {
            std::memcpy(out + 1, text.data(), size);
        } else {
            return nullptr;
        }
        *out = node_head(kind, size);
        return out + 1 + words_for(size);
    }

    std::size_t place_of(const Word* out) const noexcept {
        return static_cast<std::size_t>(out - tape_.words);
    }

    /// Makes room for `step` words, and `more`.
    JSONPLUG_ALWAYS_INLINE bool reserve(Word*& out, std::size_t more) noexcept {
        if (limit_ - out >= static_cast<std::ptrdiff_t>(more)) [[likely]] {
            return true;
        }
        out = grow(out, more);
        return out != nullptr;
    }

    JSONPLUG_NOINLINE Word* grow(Word* out, std::size_t more) noexcept {
        const std::size_t place = place_of(out);
        if (!reserve_tape(tape_, place + step + more)) {
            return nullptr;
        }
        limit_ = tape_.words + (tape_.capacity - step);
        return tape_.words + place;
    }

    Tape& tape_;
    /// Up to here, `step` words are left.
    Word* limit_ = nullptr;
};

bool has_keys_of(const Object& object, TapeNode from) noexcept {
    return object.size() == from.count() &&
           std::ranges::equal(object, from.members(), [](const Member& own, TapeMember other) {
               return own.key == other.key.text();
           });
}

} // namespace

JSONPLUG_ALWAYS_INLINE inline Value ValueTape::make_inline(TapeNode from) {
    using std::in_place_type;
    switch (from.kind()) {
    case node::null:
        return Value(in_place_type<std::nullptr_t>);
    case node::false_value:
    case node::true_value:
        return Value(in_place_type<bool>, from.kind() == node::true_value);
    case node::int64:
        return Value(in_place_type<std::int64_t>, from.int64());
    case node::uint64:
        return Value(in_place_type<std::uint64_t>, from.uint64());
    case node::real:
        return Value(in_place_type<double>, from.real());
    case node::array:
        return make_array(from);
    case node::object:
        return make_object(from);
    case node::string:
        return Value(in_place_type<std::string>, from.text());
    case node::big_integer:
        return BigInteger{std::string(from.text())};
    case node::number:
        return Decimal{std::string(from.text())};
    default:
        return View(from).string();
    }
}

Value ValueTape::make(TapeNode from) {
    return make_inline(from);
}

JSONPLUG_NOINLINE Value ValueTape::make_array(TapeNode from) {
    Value value(std::in_place_type<Array>);
    Array& elements = std::get<Array>(value.storage_);
    elements.reserve(from.count());
    for (const TapeNode element : from.elements()) {
        elements.emplace_back(InPlace{[=] { return make_inline(element); }});
    }
    return value;
}

JSONPLUG_NOINLINE Value ValueTape::make_object(TapeNode from) {
    Value value(std::in_place_type<Object>);
    Object& object = std::get<Object>(value.storage_);
    object.members_.reserve(from.count());
    for (const TapeMember member : from.members()) {
        object.members_.emplace_back(InPlace{
            [=] { return Member{std::string(member.key.text()), make_inline(member.value)}; }});
    }
    // Only the keys of a small object without the flag are known to differ.
    if (from.count() > Object::largest_unindexed || from.has(node::repeats)) {
        object = Object::of(std::move(object.members_));
    }
    return value;
}

void ValueTape::assign(Value& value, TapeNode from) {
    const unsigned kind = from.kind();
    Value::Storage* const held = &value.storage_;
    if (auto* text = std::get_if<std::string>(held); text && kind == node::string) {
        text->assign(from.text());
    } else if (auto* elements = std::get_if<Array>(held); elements && kind == node::array) {
        elements->resize(from.count());
        auto element = elements->begin();
        for (const TapeNode child : from.elements()) {
            assign(*element++, child);
        }
    } else if (auto* object = std::get_if<Object>(held);
               object && kind == node::object && has_keys_of(*object, from)) {
        auto member = object->members_.begin();
        for (const TapeMember child : from.members()) {
            assign((member++)->value, child.value);
        }
    } else if (kind == node::int64) {
        *held = from.int64();
    } else if (kind == node::real) {
        *held = from.real();
    } else {
        value = make(from);
    }
}

constinit const TreeFunctions ValueTape::access{
    .open = [](void* /*object*/, Call& call) noexcept { return &call.tape; },
    .close =
        [](void* object, Tape& tape, bool is_whole, Context& context) noexcept {
            return is_whole &&
                   guarded(context, [&] { assign(as<Value>(object), TapeNode(tape.words)); });
        },
    .view = [](const void* object,
               Call& call) noexcept { return Flattener(call.tape).flatten(as<Value>(object)); },
};

} // namespace jsonplug::detail
