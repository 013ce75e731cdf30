#include "core/everywhere.hpp"

#include "core/in_formats.hpp"

#include <jsonplug/backends.hpp>

#include <sstream>

namespace jsonplug::test {
namespace {

std::string outcome(Type type, const Result<std::shared_ptr<void>>& result) {
    if (!result) {
        const Error& error = result.error();
        return summary(error) + " offset " + std::to_string(error.offset) + ": " + error.message();
    }
    return builtin().serialize(type, result->get());
}

/// Its writer takes everything but raw JSON, the one thing that a shipped writer may decline.
class WriterWithoutRaw final : public JsonObjectSerializer {
public:
    WriterWithoutRaw() : JsonObjectSerializer("builtin", builtin().limits(), {}, "without raw") {}

private:
    struct Receiver {
        static bool null() { return true; }
        static bool boolean(bool /*value*/) { return true; }
        static bool int64(std::int64_t /*value*/) { return true; }
        static bool uint64(std::uint64_t /*value*/) { return true; }
        static bool real(double /*value*/) { return true; }
        static bool string(std::string_view /*text*/) { return true; }
        static bool key(std::string_view /*text*/) { return true; }
        static bool begin_array() { return true; }
        static bool end_array() { return true; }
        static bool begin_object() { return true; }
        static bool end_object() { return true; }
    };

    Outcome parse_stream(std::istream& /*input*/, EventSink& /*sink*/) const override {
        return Outcome::declined;
    }

    Outcome write_text(EventSource& document, std::string& /*out*/) const override {
        Receiver receiver;
        return document.emit(EventSink(sink_of(receiver))) ? Outcome::done : Outcome::declined;
    }
};

bool holds_raw_json(Type type, const void* object) {
    const WriterWithoutRaw json;
    return json.try_serialize(type, object) && json.stats().declined == 1;
}

} // namespace

std::vector<Serializer> load_all(Config config) {
    std::vector<Serializer> serializers;
    for (const BackendInfo& backend : list_backends(config)) {
        // One without a file, but for builtin, is a plugin that some test has made up.
        if (serializers.empty() || !backend.file.empty()) {
            config.backend = backend.name;
            serializers.push_back(load(config));
        }
    }
    return serializers;
}

const std::vector<Serializer>& all_backends() {
    static const std::vector<Serializer> serializers = load_all();
    return serializers;
}

const JsonObjectSerializer& builtin() {
    static const Serializer serializer =
        load(Config{.backend = "builtin", .limits = {.max_depth = 1024}});
    return *serializer;
}

std::string summary(const Error& error) {
    std::string text(to_string(error.code));
    if (!error.path.empty()) {
        text += " " + error.path;
    }
    if (error.line != 0) {
        text += " " + std::to_string(error.line) + ":" + std::to_string(error.column);
    }
    return text;
}

Result<std::shared_ptr<void>> read_everywhere(Type type, std::string_view text,
                                              const Reading& how) {
    const auto& backends = how.backends != nullptr ? *how.backends : all_backends();
    auto reference = backends.front()->try_deserialize(text, type, how.options);
    const std::string expected = outcome(type, reference);
    // No NUL and no spare byte follows this copy, so a sanitizer sees any read past its end.
    const std::vector<char> exact(text.begin(), text.end());
    const std::string string(text);
    for (const Serializer& json : backends) {
        INFO(json->name() << " reading " << text.substr(0, 400));
        const std::uint64_t declined = json->stats().declined;
        std::istringstream stream(string);
        for (const Input& input : {Input(string), Input(std::span(exact)),
                                   Input(std::as_bytes(std::span(exact))), Input(stream)}) {
            REQUIRE(outcome(type, json->try_deserialize(input, type, how.options)) == expected);
        }
        if (!how.may_decline) {
            REQUIRE(json->stats().declined == declined);
        }
    }
    if (runs_in_formats) {
        read_in_formats(*backends.front(), type, text, how.options, reference);
    }
    return reference;
}

Result<std::string> write_everywhere(Type type, const void* object) {
    auto reference = all_backends().front()->try_serialize(type, object);
    for (const Serializer& json : all_backends()) {
        INFO(json->name() << " writing");
        const std::uint64_t declined = json->stats().declined;
        const auto text = json->try_serialize(type, object);
        REQUIRE((json->stats().declined == declined || holds_raw_json(type, object)));
        REQUIRE(text.has_value() == reference.has_value());
        if (text) {
            REQUIRE(outcome(type, read_everywhere(type, *text, {.may_decline = true})) ==
                    *reference);
        } else {
            REQUIRE(text.error().message() == reference.error().message());
        }
    }
    if (runs_in_formats) {
        write_in_formats(*all_backends().front(), type, object, reference);
    }
    return reference;
}

} // namespace jsonplug::test
