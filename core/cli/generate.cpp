#include "commands.hpp"
#include "generate/header.hpp"
#include "generate/identifiers.hpp"
#include "generate/samples.hpp"
#include "generate/schema.hpp"
#include "generate/source_text.hpp"

#include <jsonplug/platform/paths.hpp>

#include <algorithm>
#include <stdexcept>

namespace jsonplug::cli {
namespace {

void check_name(const char* option, const std::string& name) {
    if (!generator::is_identifier(name)) {
        throw std::invalid_argument(std::string(option) + ": \"" + name +
                                    "\" is not a C++ name of ASCII letters, digits and _");
    }
    if (generator::is_reserved_in_namespace(name)) {
        throw std::invalid_argument(std::string(option) + ": \"" + name +
                                    "\" is a keyword, a macro, or a name that the header needs");
    }
}

void check_names(const GenerateRequest& request) {
    if (!request.name.empty()) {
        check_name("--name", request.name);
    }
    for (std::size_t start = 0;
         !request.name_space.empty() && start <= request.name_space.size();) {
        const std::size_t end =
            std::min(request.name_space.find("::", start), request.name_space.size());
        check_name("--namespace", request.name_space.substr(start, end - start));
        start = end + 2;
    }
}

generator::Steering steering_of(const GenerateRequest& request) {
    generator::Steering steering{.keeps_unknown_keys = request.unknown_keys.empty()
                                                           ? request.schema
                                                           : request.unknown_keys == "keep",
                                 .has_plain_strings = request.plain_strings};
    for (const std::string& path : request.maps) {
        if (path.empty()) {
            throw std::invalid_argument("--map: the path is empty; that of the root is /");
        }
        steering.maps.emplace_back(path);
    }
    for (const std::string& renaming : request.renamings) {
        const std::size_t sign = renaming.rfind('=');
        if (sign == 0 || sign == std::string::npos) {
            throw std::invalid_argument("--rename: expected TYPE=NAME or PATH=NAME, found \"" +
                                        renaming + "\"");
        }
        check_name("--rename", renaming.substr(sign + 1));
        steering.renamings.push_back({renaming.substr(0, sign), renaming.substr(sign + 1)});
    }
    return steering;
}

void print_notes(const generator::Notes& notes) {
    for (const std::string& note : notes.lines()) {
        complain("note: " + generator::on_one_line(note));
    }
}

std::string origin_of(const std::vector<std::string>& files) {
    // A pointer has slashes too.
    const std::size_t pointer = std::min(files[0].rfind("#/"), files[0].size());
    const std::string first =
        files[0] == "-" ? "standard input"
                        : detail::path_from_utf8(files[0].substr(0, pointer)).filename().string() +
                              files[0].substr(pointer);
    return first + (files.size() > 1 ? " and " + std::to_string(files.size() - 1) + " more" : "");
}

Status generate_from_schemas(const Config& config, const GenerateRequest& request) {
    generator::Model model;
    model.may_meet_any_number = true;
    const generator::Steering steering = steering_of(request);
    generator::SchemaFiles files(config, request.reading.from);
    generator::read_schemas(files, request.files, request.name, steering, model);
    print(generator::write_header(model, steering, origin_of(request.files), request.name_space));
    const bool has_name =
        std::ranges::count(model.shapes, request.name, &generator::Shape::name) > 0;
    if (!request.name.empty() && !has_name) {
        model.notes.add("", "the schema has only definitions, and none is called " + request.name);
    }
    print_notes(model.notes);
    return success;
}

Status generate_from_samples(const Config& config, const GenerateRequest& request) {
    generator::Samples samples(config, steering_of(request));
    Status status = success;
    for (const std::string& file : request.files) {
        Status content = success;
        bool is_empty = true;
        const Status reading =
            for_each_document(file, request.reading, config, [&](const Document& document) {
                is_empty = false;
                if (const auto added = samples.add(document); !added) {
                    content = report(added.error(), document);
                }
                return content == success;
            });
        if (reading == success && is_empty) {
            content = report(
                Error(ErrorCode::empty_input, "there are no samples").in_file(name_of_input(file)));
        }
        status = std::max({status, reading, content});
    }
    if (status == success) {
        print(samples.header(request.name.empty() ? "Root" : request.name, origin_of(request.files),
                             request.name_space));
        print_notes(samples.notes());
    }
    return status;
}

} // namespace

Status generate(const Config& config, const GenerateRequest& request) {
    check_names(request);
    return request.schema ? generate_from_schemas(config, request)
                          : generate_from_samples(config, request);
}

} // namespace jsonplug::cli
