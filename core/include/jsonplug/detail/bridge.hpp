#pragma once

#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/document.hpp>

// What the bridges to other libraries' trees share. A tree is read and written as a Document.
namespace jsonplug::detail {

/// The document whose events `send` gives, which answers false once the sink has. Throws
/// ConversionError for a tree that is deeper than any limit allows.
JSONPLUG_API Document document_of(const void* tree,
                                  bool (*send)(const void* tree, const EventSink&));

/// For a tree that has no big integers. Throws ConversionError past the range of a double.
JSONPLUG_API double nearest_double(View big_integer);

/// Calls `take` with a value that is no array or object, as one of std::nullptr_t, bool,
/// std::int64_t, std::uint64_t, double and std::string_view.
template <class Take> auto visit_scalar(View scalar, Take take) {
    const TapeNode node = scalar.node();
    switch (node.kind()) {
    case JSONPLUG_NODE_NULL:
        return take(nullptr);
    case JSONPLUG_NODE_FALSE:
    case JSONPLUG_NODE_TRUE:
        return take(node.kind() == JSONPLUG_NODE_TRUE);
    case JSONPLUG_NODE_INT64:
        return take(node.int64());
    case JSONPLUG_NODE_UINT64:
        return take(node.uint64());
    case JSONPLUG_NODE_DOUBLE:
    case JSONPLUG_NODE_FLOAT:
        return take(node.real());
    case JSONPLUG_NODE_BIG_INTEGER:
        return take(nearest_double(scalar));
    default:
        return take(scalar.string());
    }
}

} // namespace jsonplug::detail
