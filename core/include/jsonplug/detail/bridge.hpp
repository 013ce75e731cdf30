#pragma once

#include <jsonplug/codec/event_sink.hpp>
#include <jsonplug/document.hpp>

// What the bridges to other libraries' trees share. A tree is read and written as a Document.
namespace jsonplug::detail {

/// The document whose events `send` gives, which returns false once the sink has. Throws
/// ConversionError for a tree that is deeper than any limit allows.
JSONPLUG_API Document document_of(const void* tree,
                                  bool (*send)(const void* tree, const EventSink&));

/// For a tree that has no big integers or long reals. Throws ConversionError past the range of a
/// double.
JSONPLUG_API double nearest_double(View number);

/// Calls `take` with a value that is no array or object, as one of std::nullptr_t, bool,
/// std::int64_t, std::uint64_t, double and std::string_view.
template <class Take> auto visit_scalar(View scalar, Take take) {
    namespace node = codec::node;
    const codec::TapeNode value = scalar.node();
    switch (value.kind()) {
    case node::null:
        return take(nullptr);
    case node::false_value:
    case node::true_value:
        return take(value.kind() == node::true_value);
    case node::int64:
        return take(value.int64());
    case node::uint64:
        return take(value.uint64());
    case node::real:
        return take(value.real());
    case node::big_integer:
    case node::number:
        return take(nearest_double(scalar));
    default:
        return take(scalar.string());
    }
}

} // namespace jsonplug::detail
