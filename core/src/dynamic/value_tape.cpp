#include "dynamic/value_tape.hpp"

#include "dynamic/tape.hpp"
#include "text/numbers.hpp"

#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/document.hpp>

#include <algorithm>

namespace jsonplug::detail {
namespace {

/// Lets `emplace_back` construct what a function answers in place, without a move.
template <class Make> struct InPlace {
    Make make;
    operator std::invoke_result_t<const Make&>() const { return make(); }
};
template <class Make> InPlace(Make) -> InPlace<Make>;

/// Lays a Value out for a writer, which needs no index. Its functions answer the new end of the
/// tape, or null to stop.
class Flattener {
public:
    explicit Flattener(jsonplug_tape& tape) noexcept : tape_(tape) {}

    const jsonplug_word* flatten(const Value& value) noexcept {
        jsonplug_word* const out = grow(tape_.words, 0);
        return out != nullptr && put(out, value, 0) != nullptr ? tape_.words : nullptr;
    }

private:
    static constexpr std::size_t piece = 16;
    static constexpr std::size_t short_text = 2 * piece;
    /// Room for a short key and a short value.
    static constexpr std::size_t step = 2 * (1 + words_for(short_text));

    [[gnu::always_inline]] jsonplug_word* put(jsonplug_word* out, const Value& value,
                                              std::uint32_t depth) noexcept {
        const Value::Storage* const held = &value.storage();
        if (const auto* text = std::get_if<std::string>(held)) {
            return put_text(out, JSONPLUG_NODE_STRING, *text);
        }
        if (const auto* integer = std::get_if<std::int64_t>(held)) {
            return put_word(out, JSONPLUG_NODE_INT64, static_cast<jsonplug_word>(*integer));
        }
        if (const auto* real = std::get_if<double>(held)) {
            return put_word(out, JSONPLUG_NODE_DOUBLE, std::bit_cast<jsonplug_word>(*real));
        }
        if (const auto* members = std::get_if<Object>(held)) {
            return put_container(out, JSONPLUG_NODE_OBJECT, ValueTape::members_of(*members), depth);
        }
        if (const auto* elements = std::get_if<Array>(held)) {
            return put_container(out, JSONPLUG_NODE_ARRAY, *elements, depth);
        }
        if (const auto* natural = std::get_if<std::uint64_t>(held)) {
            return put_word(out, JSONPLUG_NODE_UINT64, *natural);
        }
        if (const auto* big = std::get_if<BigInteger>(held)) {
            return put_big(out, big->digits);
        }
        const bool* const truth = std::get_if<bool>(held);
        *out = truth == nullptr ? JSONPLUG_NODE_NULL
               : *truth         ? JSONPLUG_NODE_TRUE
                                : JSONPLUG_NODE_FALSE;
        return out + 1;
    }

    [[gnu::always_inline]] jsonplug_word* put(jsonplug_word* out, const Member& member,
                                              std::uint32_t depth) noexcept {
        out = put_text(out, JSONPLUG_NODE_STRING, member.key);
        return out != nullptr ? put(out, member.value, depth) : nullptr;
    }

    template <class Children>
    [[gnu::always_inline]] jsonplug_word* put_container(jsonplug_word* out, unsigned kind,
                                                        const Children& children,
                                                        std::uint32_t depth) noexcept {
        return children.empty() ? put_word(out, kind, 0) : put_children(out, kind, children, depth);
    }

    template <class Children>
    [[gnu::noinline]] jsonplug_word* put_children(jsonplug_word* out, unsigned kind,
                                                  const Children& children,
                                                  std::uint32_t depth) noexcept {
        if (depth >= Limits::highest_max_depth) [[unlikely]] {
            return nullptr;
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

    static jsonplug_word* put_word(jsonplug_word* out, unsigned kind, jsonplug_word word) noexcept {
        out[0] = node_head(kind, sizeof word);
        out[1] = word;
        return out + 2;
    }

    /// It leaves room for a short value.
    [[gnu::always_inline]] jsonplug_word* put_text(jsonplug_word* out, unsigned kind,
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

    [[gnu::noinline]] jsonplug_word* put_big(jsonplug_word* out,
                                             const std::string& digits) noexcept {
        return is_integer_text(digits) ? put_text(out, JSONPLUG_NODE_BIG_INTEGER, digits) : nullptr;
    }

    std::size_t place_of(const jsonplug_word* out) const noexcept {
        return static_cast<std::size_t>(out - tape_.words);
    }

    /// Makes room for `step` words, and `more`.
    [[gnu::always_inline]] bool reserve(jsonplug_word*& out, std::size_t more) noexcept {
        if (limit_ - out >= static_cast<std::ptrdiff_t>(more)) [[likely]] {
            return true;
        }
        out = grow(out, more);
        return out != nullptr;
    }

    [[gnu::noinline]] jsonplug_word* grow(jsonplug_word* out, std::size_t more) noexcept {
        const std::size_t place = place_of(out);
        if (!reserve_tape(&tape_, place + step + more)) {
            return nullptr;
        }
        limit_ = tape_.words + (tape_.capacity - step);
        return tape_.words + place;
    }

    jsonplug_tape& tape_;
    /// Up to here, `step` words are left.
    jsonplug_word* limit_ = nullptr;
};

bool has_keys_of(const Object& object, TapeNode node) noexcept {
    return object.size() == node.count() &&
           std::ranges::equal(object, node.members(), [](const Member& own, TapeMember other) {
               return own.key == other.key.text();
           });
}

} // namespace

[[gnu::always_inline]] inline Value ValueTape::make_inline(TapeNode node) {
    using std::in_place_type;
    switch (node.kind()) {
    case JSONPLUG_NODE_NULL:
        return Value(in_place_type<std::nullptr_t>);
    case JSONPLUG_NODE_FALSE:
    case JSONPLUG_NODE_TRUE:
        return Value(in_place_type<bool>, node.kind() == JSONPLUG_NODE_TRUE);
    case JSONPLUG_NODE_INT64:
        return Value(in_place_type<std::int64_t>, node.int64());
    case JSONPLUG_NODE_UINT64:
        return Value(in_place_type<std::uint64_t>, node.uint64());
    case JSONPLUG_NODE_DOUBLE:
    case JSONPLUG_NODE_FLOAT:
        return Value(in_place_type<double>, node.real());
    case JSONPLUG_NODE_ARRAY:
        return make_array(node);
    case JSONPLUG_NODE_OBJECT:
        return make_object(node);
    case JSONPLUG_NODE_STRING:
        return Value(in_place_type<std::string>, node.text());
    case JSONPLUG_NODE_BIG_INTEGER:
        return BigInteger{std::string(node.text())};
    default:
        return View(node).string();
    }
}

Value ValueTape::make(TapeNode node) {
    return make_inline(node);
}

[[gnu::noinline]] Value ValueTape::make_array(TapeNode node) {
    Value value(std::in_place_type<Array>);
    Array& elements = std::get<Array>(value.storage_);
    elements.reserve(node.count());
    for (const TapeNode element : node.elements()) {
        elements.emplace_back(InPlace{[=] { return make_inline(element); }});
    }
    return value;
}

[[gnu::noinline]] Value ValueTape::make_object(TapeNode node) {
    Value value(std::in_place_type<Object>);
    Object& object = std::get<Object>(value.storage_);
    object.members_.reserve(node.count());
    for (const TapeMember member : node.members()) {
        object.members_.emplace_back(InPlace{
            [=] { return Member{std::string(member.key.text()), make_inline(member.value)}; }});
    }
    // Only the keys of a small object without the flag are known to differ.
    if (node.count() > Object::largest_unindexed || node.has(JSONPLUG_NODE_REPEATS)) {
        object = Object::of(std::move(object.members_));
    }
    return value;
}

void ValueTape::assign(Value& value, TapeNode node) {
    const unsigned kind = node.kind();
    Value::Storage* const held = &value.storage_;
    if (auto* text = std::get_if<std::string>(held); text && kind == JSONPLUG_NODE_STRING) {
        text->assign(node.text());
    } else if (auto* elements = std::get_if<Array>(held); elements && kind == JSONPLUG_NODE_ARRAY) {
        elements->resize(node.count());
        auto element = elements->begin();
        for (const TapeNode child : node.elements()) {
            assign(*element++, child);
        }
    } else if (auto* object = std::get_if<Object>(held);
               object && kind == JSONPLUG_NODE_OBJECT && has_keys_of(*object, node)) {
        auto member = object->members_.begin();
        for (const TapeMember child : node.members()) {
            assign((member++)->value, child.value);
        }
    } else if (kind == JSONPLUG_NODE_INT64) {
        *held = node.int64();
    } else if (kind == JSONPLUG_NODE_DOUBLE) {
        *held = node.real();
    } else {
        value = make(node);
    }
}

constinit const jsonplug_tape_access ValueTape::access{
    .open = [](void* /*object*/, jsonplug_tape* scratch) { return scratch; },
    .close =
        [](void* object, jsonplug_tape* tape, bool is_whole) {
            return is_whole && guarded([&] { assign(as<Value>(object), TapeNode(tape->words)); });
        },
    .view = [](const void* object,
               jsonplug_tape* scratch) { return Flattener(*scratch).flatten(as<Value>(object)); },
    .reserve = reserve_tape,
    // An Object resolves repeated keys and makes an index itself.
    .seal =
        [](jsonplug_tape* tape, std::size_t node, bool unique) {
            return unique ? seal_node(tape, node, true)
                          : node + TapeNode(tape->words + node).word_count();
        },
    .release = release_tape,
};

} // namespace jsonplug::detail
