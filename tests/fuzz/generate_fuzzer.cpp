// `jsonplug generate`: any input, as a sample and as a schema, gives a header or an Error.
#include "fuzz/fuzzing.hpp"
#include "generate/header.hpp"
#include "generate/samples.hpp"
#include "generate/schema.hpp"

#include <jsonplug/jsonplug.hpp>

#include <iostream>
#include <sstream>

namespace jsonplug::test {
namespace {

void check_header(const std::string& header) {
    require(header.find("#pragma once") != std::string::npos, "there is a header");
    require(core().try_serialize(header).has_value(), "the header is UTF-8");
    require(header.find('\0') == std::string::npos, "the header has no NUL");
}

/// A reference to another file would make the result depend on the working folder.
bool refers_to_files(const Value& value) {
    if (value.is_object() && value.contains("$ref") && value["$ref"].is_string() &&
        !value["$ref"].string().starts_with('#')) {
        return true;
    }
    return (value.is_object() || value.is_array()) &&
           std::any_of(value.begin(), value.end(), refers_to_files);
}

void check_as_schema(std::string_view input) {
    std::istringstream text{std::string(input)};
    std::streambuf* const standard_input = std::cin.rdbuf(text.rdbuf());
    try {
        generator::Model model;
        const Config config;
        const generator::Steering steering{.keeps_unknown_keys = true};
        generator::SchemaFiles files(config, "");
        generator::read_schemas(files, {"-"}, "Root", steering, model);
        check_header(generator::write_header(model, steering, "a schema", ""));
    } catch (const Error& error) {
        require(!error.reason.empty(), "an error has a reason");
    }
    std::cin.rdbuf(standard_input);
}

} // namespace

void fuzz(std::string_view input) {
    const auto value = core().try_deserialize<Value>(input);
    generator::Samples samples({});
    const std::string file = "sample";
    const bool is_added = samples.add({input, file, {}, false}).has_value();
    require(is_added || !value, "what can be read is a sample");
    if (is_added) {
        check_header(samples.header("Root", file, ""));
    }
    if (value && !refers_to_files(*value)) {
        check_as_schema(input);
    }
}

} // namespace jsonplug::test
