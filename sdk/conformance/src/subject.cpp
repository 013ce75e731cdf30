#include "subject.hpp"

#include "tight_output.hpp"

#include <algorithm>
#include <stdexcept>

namespace jsonplug::conformance {
namespace {

std::string text_of(const jsonplug_message& message) {
    return {std::begin(message.text), std::ranges::find(message.text, '\0')};
}

struct Document : jsonplug_writing {
    const Events& events;
    const WriteTrouble& trouble;

    bool send(const EventSink& sink) const {
        for (std::size_t i = 0; i < events.size(); ++i) {
            if (trouble.on_event) {
                trouble.on_event();
            }
            if (i == trouble.events || !send_to_writer(events[i], sink)) {
                return false;
            }
        }
        return true;
    }
};

struct Pieces {
    std::string_view rest;
    const Route& route;
    GuardedInput& input;

    // Each piece overwrites the one before, which a plugin may no longer use.
    static bool next(void* context, const char** data, std::size_t* size) {
        auto& self = *static_cast<Pieces*>(context);
        const std::string_view piece = self.rest.substr(0, self.route.piece_size);
        self.rest.remove_prefix(piece.size());
        if (piece.empty()) {
            return false;
        }
        *data = self.input.place(piece, self.route.side).data();
        *size = piece.size();
        return true;
    }
};

} // namespace

Subject::Subject(const jsonplug_plugin& plugin, std::map<std::string, std::string> options)
    : plugin_(plugin), options_(std::move(options)) {
    std::vector<jsonplug_option> list;
    list.reserve(options_.size());
    for (const auto& [key, value] : options_) {
        list.push_back({key.c_str(), value.c_str()});
    }
    jsonplug_message message{};
    if (plugin.open != nullptr &&
        plugin.open(list.data(), list.size(), &state_, &message) != JSONPLUG_OK) {
        throw std::runtime_error("the plugin cannot be opened: " + text_of(message));
    }
}

Subject::~Subject() {
    if (plugin_.open != nullptr && plugin_.close != nullptr) {
        plugin_.close(state_);
    }
}

std::vector<Route> Subject::routes() const {
    std::vector<Route> routes;
    if (plugin_.parse != nullptr) {
        routes.push_back({0});
    }
    if (plugin_.parse_stream != nullptr) {
        routes.insert(routes.end(), {{SIZE_MAX}, {1}, {7}});
    }
    return routes;
}

jsonplug_status Subject::parse(std::string_view text, const Route& route,
                               const jsonplug_reading& reading) {
    if (route.piece_size == 0) {
        return plugin_.parse(state_, input_.place(text, route.side).data(), text.size(), &reading);
    }
    // Some libraries scan an unfinished token again for each piece, so long texts get longer ones.
    const Route scaled{std::max(route.piece_size, text.size() / 500), route.side};
    Pieces pieces{text, scaled, input_};
    const jsonplug_stream stream{Pieces::next, &pieces};
    return plugin_.parse_stream(state_, &stream, &reading);
}

ReadResult Subject::read(std::string_view text, const Route& route, const Behaviour& behaviour) {
    ReadResult result;
    jsonplug_message message{};
    result.recording = record(behaviour, [&](const EventSink& sink) {
        result.status = parse(
            text, route,
            {sizeof(jsonplug_reading), behaviour.max_depth, sink.abi(), &message, nullptr, 0});
    });
    result.message = text_of(message);
    return result;
}

WriteResult Subject::write(const Events& events, const WriteTrouble& trouble) {
    TightOutput output(trouble.memory);
    jsonplug_message message{};
    const auto emit = [](const jsonplug_writing* self, const jsonplug_sink* sink) {
        return static_cast<const Document*>(self)->send(EventSink(*sink));
    };
    const Document document{{sizeof(jsonplug_writing), Behaviour().max_depth, emit, &output,
                             &message, nullptr, nullptr},
                            events,
                            trouble};
    const jsonplug_status status = plugin_.write(state_, &document);
    return {status, text_of(message), output.text(), output.was_left()};
}

} // namespace jsonplug::conformance
