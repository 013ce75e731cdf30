#include "backend/engine.hpp"
#include "streams/stream_adapter.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

#include <istream>

// An application's subclass as a backend, and the defaults of its hooks.
namespace jsonplug {
namespace detail {
namespace {

/// What a hook throws is the backend's failure, but for a lack of memory.
template <class Hook> Outcome call_hook(Hook hook) {
    try {
        return hook();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        throw BackendFailure(failure.what());
    } catch (...) {
        if (!std::current_exception()) {
            throw;
        }
        throw BackendFailure("it threw an unknown exception");
    }
}

} // namespace

std::shared_ptr<const Backend> Engine::hooks_of(const JsonObjectSerializer& serializer,
                                                std::string name) {
    struct Hooks final : Backend {
        Outcome parse(BackendState& /*state*/, const Source& source,
                      EventSink& sink) const override {
            return call_hook([&] {
                return source.kind == Input::Kind::bytes
                           ? subclass->parse_bytes(std::as_bytes(std::span(source.bytes)), sink)
                           : subclass->parse_chars(source.bytes, sink);
            });
        }

        Outcome write(BackendState& state, ObjectEvents& document,
                      std::string& out) const override {
            try {
                return call_hook([&] { return subclass->write_text(document, out); });
            } catch (const BackendFailure&) {
                // What stopped the hook comes before what it made of that.
                return state.has_stopped() ? Outcome::rejected : throw;
            }
        }

        const JsonObjectSerializer* subclass = nullptr;
    };
    const auto hooks = std::make_shared<Hooks>();
    hooks->subclass = &serializer;
    hooks->name = std::move(name);
    hooks->has_parser = hooks->has_writer = true;
    return hooks;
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
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    detail::Session session(detail::Engine::of(core).writer());
    detail::TapeBuilder& builder = session->builder;
    builder.start(Limits::highest_max_depth);
    const bool is_whole = document.emit(EventSink(builder.sink())) && builder.is_complete();
    session.used_for(builder.tape.capacity * sizeof(codec::Word) / 2);
    return is_whole && core.try_serialize(View(builder.root()), out) ? Outcome::done
                                                                     : Outcome::rejected;
}

} // namespace jsonplug
