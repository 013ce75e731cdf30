// Unions, classes and checks: every way to read or write one document must agree.
#include "core/application_types.hpp"
#include "fuzz/fuzzing.hpp"

namespace jsonplug::test {
namespace {

using application::Drawing;
using Serializers = std::vector<std::shared_ptr<const JsonObjectSerializer>>;

const Serializers& binary_formats() {
    static const Serializers formats{load_format("cbor", {}), load_format("msgpack", {})};
    return formats;
}

void check_error_list(std::string_view input, const std::string& expected) {
    const std::vector<Error> errors = core().find_errors<Drawing>(input);
    require(errors.empty() != expected.starts_with("error: "), "find_errors agrees with a read");
    if (!errors.empty()) {
        require_equal("error: " + errors[0].message(), expected);
    }
}

void check_writing(const Drawing& drawing, const std::string& text) {
    // A variant may read back as another alternative, so the second reading is the one to match.
    const std::string reread = outcome(core(), type_of<Drawing>(), text);
    for (const auto& format : binary_formats()) {
        if (const auto bytes = format->try_serialize(drawing)) {
            require_equal(outcome(*format, type_of<Drawing>(), *bytes), reread);
        }
    }
    require_equal(core().serialize(Value::from(drawing).as<Drawing>()), reread);
    for (const auto& json : all_backends()) {
        for (const WriteOptions options : {WriteOptions{.pretty = true}, {.ascii = true}}) {
            require_equal(json->serialize(drawing, options), core().serialize(drawing, options));
        }
    }
}

void check_merging(std::string_view input) {
    const char* const start = R"({"figure":{"op":1,"r":1},"captions":{"a":{}},"edits":[1]})";
    auto drawing = core().deserialize<Drawing>(start);
    const std::string before = core().serialize(drawing);
    if (!core().try_merge_into(input, drawing)) {
        require_equal(core().serialize(drawing), before);
    }
}

} // namespace

void fuzz(std::string_view input) {
    binary_formats();
    const std::string expected = outcome(core(), type_of<Drawing>(), input);
    for (const auto& json : all_backends()) {
        require_equal(json->name() + outcome(*json, type_of<Drawing>(), input),
                      json->name() + expected);
    }
    check_error_list(input, expected);
    check_merging(input);
    if (const auto drawing = core().try_deserialize<Drawing>(input)) {
        check_writing(*drawing, expected);
    }
}

} // namespace jsonplug::test
