#pragma once

#include "engine/backend.hpp"

#include <jsonplug/serializer.hpp>

namespace jsonplug::detail {

/// A backend that makes its first attempt with a JSON parser and a writer of events. What these
/// two throw is the backend's failure, but for a lack of memory.
class EventBackend : public Backend {
public:
    using Backend::Backend;

    Attempt try_read(const Source& source, const ReadJob& job) const override;
    Attempt try_write(const WriteJob& job, std::string& out) const override;

private:
    virtual Outcome parse(const Source& source, EventSink& sink, std::uint32_t max_depth) const = 0;
    virtual Outcome write_events(EventSource& document, std::string& out,
                                 std::uint32_t max_depth) const = 0;
};

} // namespace jsonplug::detail
