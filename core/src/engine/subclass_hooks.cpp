#include "engine/engine.hpp"
#include "engine/event_backend.hpp"
#include "engine/stream_adapter.hpp"
#include "json/text_writer.hpp"

#include <istream>

// An application's subclass as a backend, and the defaults of its hooks.
namespace jsonplug {
namespace detail {
namespace {

/// Core's writer behind the event table, where nothing may throw.
struct GuardedWriter {
    TextWriter writer;

    bool null() noexcept {
        return guarded([&] { return writer.null(); });
    }
    bool boolean(bool value) noexcept {
        return guarded([&] { return writer.boolean(value); });
    }
    bool int64(std::int64_t value) noexcept {
        return guarded([&] { return writer.int64(value); });
    }
    bool uint64(std::uint64_t value) noexcept {
        return guarded([&] { return writer.uint64(value); });
    }
    bool real(double value) noexcept {
        return guarded([&] { return writer.real(value); });
    }
    bool string(std::string_view text) noexcept {
        return guarded([&] { return writer.string(text); });
    }
    bool key(std::string_view text) noexcept {
        return guarded([&] { return writer.key(text); });
    }
    bool raw(std::string_view text) noexcept {
        return guarded([&] { return writer.raw(text); });
    }
    bool begin_array() noexcept {
        return guarded([&] { return writer.begin_array(); });
    }
    bool end_array() noexcept {
        return guarded([&] { return writer.end_array(); });
    }
    bool begin_object() noexcept {
        return guarded([&] { return writer.begin_object(); });
    }
    bool end_object() noexcept {
        return guarded([&] { return writer.end_object(); });
    }
};

} // namespace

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
    detail::GuardedWriter writer{detail::TextWriter(output)};
    const bool complete = document.emit(EventSink(sink_of(writer)));
    detail::rethrow_held_exception();
    return complete ? Outcome::done : Outcome::rejected;
}

} // namespace jsonplug
