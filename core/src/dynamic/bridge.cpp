#include "dynamic/tape_builder.hpp"

#include <jsonplug/detail/bridge.hpp>

#include <new>

namespace jsonplug::detail {

Document document_of(const void* tree, bool (*send)(const void* tree, const EventSink&)) {
    Document document;
    TapeBuilder builder;
    builder.start(*OnTape<Document>::access.open(&document, nullptr));
    if (send(tree, EventSink(sink_of(builder)))) {
        return document;
    }
    if (builder.failure() != TapeBuilder::Failure::too_deep) {
        throw std::bad_alloc();
    }
    throw ConversionError("the value is nested deeper than " +
                              std::to_string(Limits::highest_max_depth) + " levels",
                          ErrorCode::too_deep);
}

double nearest_double(View big_integer) {
    try {
        return big_integer.as<double>();
    } catch (const Error& error) {
        throw ConversionError(error.reason, error.code);
    }
}

} // namespace jsonplug::detail
