#include "dynamic/tape_builder.hpp"

#include <jsonplug/detail/bridge.hpp>

#include <new>

namespace jsonplug::detail {

Document document_of(const void* tree, bool (*send)(const void* tree, const EventSink&)) {
    TapeBuilder builder;
    builder.start(Limits::highest_max_depth);
    if (send(tree, EventSink(builder.sink()))) {
        return Document(View(builder.root()));
    }
    if (builder.state() != TapeBuilder::State::too_deep) {
        throw std::bad_alloc();
    }
    throw ConversionError("the value is nested deeper than " +
                              std::to_string(Limits::highest_max_depth) + " levels",
                          ErrorCode::too_deep);
}

double nearest_double(View number) {
    try {
        return number.as<double>();
    } catch (const Error& error) {
        throw ConversionError(error.reason, error.code);
    }
}

} // namespace jsonplug::detail
