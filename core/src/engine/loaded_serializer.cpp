#include "engine/loaded_serializer.hpp"

#include "engine/engine.hpp"

#include <jsonplug/files.hpp>

namespace jsonplug::detail {

LoadedSerializer::LoadedSerializer(const Config& config, NamedBackend reader, NamedBackend writer)
    : JsonObjectSerializer(std::move(reader.name), config.limits, config.read,
                           std::move(writer.name)),
      reader_(std::move(reader.plugin)), writer_(std::move(writer.plugin)) {
    Engine& engine = Engine::of(*this);
    engine.core_reads = !reader_;
    engine.core_writes = !writer_ || !writer_->writes_events();
    engine.direct_reader = reader_ && reader_->reads_directly() ? reader_.get() : nullptr;
    engine.direct_writer = writer_ && writer_->writes_directly() ? writer_.get() : nullptr;
}

Outcome LoadedSerializer::parse_stream(std::istream& input, EventSink& sink) const {
    return parse_chars(read_text(input, limits()), sink);
}

Outcome LoadedSerializer::parse_chars(std::span<const char> input, EventSink& sink) const {
    return reader_->parse({input.data(), input.size()}, sink, limits().max_depth);
}

Outcome LoadedSerializer::write_text(EventSource& document, std::string& out) const {
    return writer_->write(document, out, limits().max_depth);
}

const JsonObjectSerializer& unlimited_builtin() {
    // Never destroyed, so that it serves other objects' destructors too.
    static const auto* const serializer =
        new LoadedSerializer({.limits = {Limits::highest_max_depth, SIZE_MAX}}, {}, {});
    return *serializer;
}

} // namespace jsonplug::detail
