#include "dynamic/tape_look_ahead.hpp"

#include "binding/expectations.hpp"
#include "dynamic/tape_replay.hpp"
#include "text/numbers.hpp"
#include "json/text_writer.hpp"

#include <utility>

namespace jsonplug::detail {
namespace {

struct RawJsonWriter : TextWriter {
    using TextWriter::TextWriter;

    bool number(std::string_view digits) { return raw(digits); }

    static void visit(TapeNode node) {
        if (const auto fault = unreadable_fault(node); fault && !node.has(cut_flag)) {
            throw ConversionError(fault->reason, fault->code);
        }
    }
};

} // namespace

ValueKind TapeTokens::peek(TapeNode at) noexcept {
    switch (at.kind()) {
    case JSONPLUG_NODE_NULL:
        return ValueKind::null;
    case JSONPLUG_NODE_FALSE:
    case JSONPLUG_NODE_TRUE:
        return ValueKind::boolean;
    case JSONPLUG_NODE_ARRAY:
        return ValueKind::array;
    case JSONPLUG_NODE_OBJECT:
        return ValueKind::object;
    case JSONPLUG_NODE_STRING:
        return ValueKind::string;
    case unreadable_node:
        return ValueKind::other;
    default:
        return at.has_form() ? ValueKind::string : ValueKind::number;
    }
}

bool TapeTokens::read(TapeNode& at, Scalar& scalar) noexcept {
    switch (at.kind()) {
    case JSONPLUG_NODE_INT64:
    case JSONPLUG_NODE_UINT64:
        scalar =
            Scalar::of_integer(at.kind() == JSONPLUG_NODE_INT64 && at.int64() < 0, at.uint64());
        break;
    case JSONPLUG_NODE_DOUBLE:
    case JSONPLUG_NODE_FLOAT:
        scalar = Scalar::of_real(at.real());
        break;
    case JSONPLUG_NODE_BIG_INTEGER:
        scalar = classify_number(at.text()).scalar();
        break;
    default:
        scalar.kind = peek(at);
        scalar.truth = at.kind() == JSONPLUG_NODE_TRUE;
        scalar.is_bytes = at.kind() == JSONPLUG_NODE_BYTES;
        scalar.text = at.has_form() ? at.form_text() : at.text();
    }
    return skip(at);
}

bool TapeTokens::skip(TapeNode& at) noexcept {
    return !std::exchange(at, at.next()).has(cut_flag);
}

bool TapeTokens::open(TapeNode& at, Container& container) noexcept {
    container = {at, at.count()};
    at = at.first();
    return true;
}

NextChild TapeTokens::next(TapeNode& at, Container& container, std::string_view& key) noexcept {
    if (container.left == 0) {
        at = container.node;
        return skip(at) ? NextChild::none : NextChild::invalid;
    }
    --container.left;
    if (container.node.kind() == JSONPLUG_NODE_OBJECT) {
        key = at.text();
        at = at.next();
    }
    return NextChild::found;
}

std::string_view TapeLookAhead::raw_json() {
    {
        StringOutput output(text_);
        RawJsonWriter writer(output);
        replay(sought(), writer);
    }
    return text_;
}

std::string_view TapeLookAhead::digits() {
    text_.resize(longest_number);
    return {text_.data(), format_real(sought().real(), text_.data())};
}

} // namespace jsonplug::detail
