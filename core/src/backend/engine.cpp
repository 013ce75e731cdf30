#include "backend/engine.hpp"

#include "backend/shadow.hpp"
#include "text/wording.hpp"

#include <cstdio>

namespace jsonplug::detail {

void warn(const WarningHandler& handler, const std::string& warning) {
    if (handler) {
        handler(warning);
    } else {
        std::fprintf(stderr, "jsonplug: warning: %s\n", warning.c_str());
    }
}

Engine::Engine(std::shared_ptr<const Backend> reader, std::shared_ptr<const Backend> writer,
               const Limits& limits, const ReadOptions& options, WarningHandler on_warning,
               std::shared_ptr<Shadow> shadow)
    : reader_(std::move(reader)), writer_(std::move(writer)), shadow_(std::move(shadow)),
      limits_(limits), options_(options), on_warning_(std::move(on_warning)) {
    if (limits.max_depth < 1 || limits.max_depth > Limits::highest_max_depth ||
        limits.max_bytes < 1) {
        throw Error(ErrorCode::config, "max_depth must be from 1 to " +
                                           std::to_string(Limits::highest_max_depth) +
                                           ", and max_bytes at least 1");
    }
}

std::shared_ptr<const JsonObjectSerializer> Engine::serializer(std::unique_ptr<Engine> engine) {
    struct LoadedSerializer final : JsonObjectSerializer {
        explicit LoadedSerializer(std::unique_ptr<Engine> complete)
            : JsonObjectSerializer(std::move(complete)) {}

        // Every subclass must have this hook, but these engines have their backends already.
        Outcome parse_stream(std::istream& /*input*/, EventSink& /*sink*/) const override {
            return Outcome::declined;
        }
    };
    return std::make_shared<LoadedSerializer>(std::move(engine));
}

Stats Engine::stats() const noexcept {
    return {declined_, bytes_taken_over_, shadow_ ? shadow_->stats() : ShadowStats{}};
}

Error backend_failure(const Backend& backend, const BackendFailure& failure) {
    return {ErrorCode::backend_failure,
            "the backend " + in_quotes(backend.name) + " failed: " + failure.what()};
}

Error only_for_json(std::string_view purpose, std::string_view format) {
    return {ErrorCode::config,
            std::string(purpose) + " needs JSON text, but the format is " + in_quotes(format)};
}

const JsonObjectSerializer& unlimited_builtin() {
    // Never destroyed, so that it serves other objects' destructors too.
    static const auto* const serializer = [] {
        const auto builtin = std::make_shared<Backend>();
        return new std::shared_ptr(Engine::serializer(std::make_unique<Engine>(
            builtin, builtin, Limits{Limits::highest_max_depth, SIZE_MAX}, ReadOptions{})));
    }();
    return **serializer;
}

} // namespace jsonplug::detail
