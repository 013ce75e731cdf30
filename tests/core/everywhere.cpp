#include "core/everywhere.hpp"

#include "core/in_formats.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/codec/plan.hpp>

#include <regex>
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

bool has_rare_number(std::string_view text) {
    static const std::regex rare(R"(-0(?![.\d])|(?:\d\.?){16}[.eE\d]|\.\d{15}|[eE]-\d{3})");
    return std::regex_search(text.begin(), text.end(), rare);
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
        const Stats before = json->stats();
        std::istringstream stream(string);
        for (const Input& input : {Input(string), Input(std::span(exact)),
                                   Input(std::as_bytes(std::span(exact))), Input(stream)}) {
            // Only a stream may be UTF-16.
            if (input.kind() == Input::Kind::stream &&
                (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))) {
                continue;
            }
            REQUIRE(outcome(type, json->try_deserialize(input, type, how.options)) == expected);
        }
        if (!how.may_decline) {
            REQUIRE(json->stats().declined == before.declined);
            if (json->stats().bytes_taken_over != before.bytes_taken_over) {
                // Only core compares repeated keys, and only `native` has the input's text at hand.
                const ReadOptions strict = how.options | ReadOptions{.refuse_repeated_keys = true};
                REQUIRE((!backends.front()->try_deserialize(text, type, strict) ||
                         (json->name() != "native" &&
                          (type.descriptor().holds_raw || has_rare_number(text)))));
            }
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
        const std::uint64_t taken_over = json->stats().bytes_taken_over;
        const auto text = json->try_serialize(type, object);
        REQUIRE((json->stats().bytes_taken_over == taken_over ||
                 (json->name() == "poco" && type.descriptor().holds_raw)));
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
