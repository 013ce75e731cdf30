#include "engine/engine.hpp"
#include "engine/event_backend.hpp"
#include "engine/stream_adapter.hpp"
#include "json/guarded_sink.hpp"
#include "json/text_writer.hpp"

#include <istream>

// An application's subclass as a backend, and the defaults of its hooks.
namespace jsonplug {
namespace detail {

std::shared_ptr<const Backend> Engine::hooks_of(const JsonObjectSerializer& serializer,
                                                std::string name) {
    class SubclassBackend final : public EventBackend {
    public:
        SubclassBackend(const JsonObjectSerializer& subclass, std::string backend_name)
            : EventBackend(std::move(backend_name)), subclass_(&subclass) {}

    private:
        Outcome parse(const Source& source, EventSink& sink,
                      std::uint32_t /*max_depth*/) const override {
            return source.kind == Input::Kind::bytes
                       ? subclass_->parse_bytes(std::as_bytes(std::span(source.bytes)), sink)
                       : subclass_->parse_chars(source.bytes, sink);
        }

        Outcome write_events(EventSource& document, std::string& out,
                             std::uint32_t /*max_depth*/) const override {
            return subclass_->write_text(document, out);
        }

        const JsonObjectSerializer* subclass_;
    };
    return std::make_shared<SubclassBackend>(serializer, std::move(name));
}

} // namespace detail

Outcome JsonObjectSerializer::parse_chars(std::span<const char> input, EventSink& sink) const {
    detail::SpanBuffer buffer({input.data(), input.size()});
    std::istream stream(&buffer);
    return parse_stream(stream, sink);
}

Outcome JsonObjectSerializer::parse_bytes(std::span<const std::byte> input, EventSink& sink) const {
    return parse_chars({reinterpret_cast<const char*>(input.data()), input.size()}, sink);
}

Outcome JsonObjectSerializer::write_text(EventSource& document, std::string& out) const {
    detail::StringOutput output(out);
    detail::TextWriter writer(output);
    const bool complete = document.emit(detail::GuardedSink(writer).events());
    detail::rethrow_held_exception();
    return complete ? Outcome::done : Outcome::rejected;
}

} // namespace jsonplug
