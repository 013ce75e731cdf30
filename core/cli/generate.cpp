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

std::string origin_of(const std::vector<std::string>& files) {
    const std::string first =
        files[0] == "-" ? "standard input" : detail::path_from_utf8(files[0]).filename().string();
    return first + (files.size() > 1 ? " and " + std::to_string(files.size() - 1) + " more" : "");
}

Status generate_from_schemas(const Config& config, const GenerateRequest& request) {
    generator::Model model;
    const bool needs_default = request.name.empty() && request.files.size() == 1;
    generator::read_schemas(*load_builtin(config), request.files,
                            needs_default ? "Root" : request.name, model);
    print(generator::write_header(model, origin_of(request.files), request.name_space));
    const bool has_name =
        std::ranges::count(model.shapes, request.name, &generator::Shape::name) > 0;
    if (!request.name.empty() && !has_name) {
        model.notes.push_back("the schema has only definitions, and none is called " +
                              request.name);
    }
    for (const std::string& note : model.notes) {
        complain("note: " + generator::on_one_line(note));
    }
    return success;
}

Status generate_from_samples(const Config& config, const GenerateRequest& request) {
    generator::Samples samples(config);
    Status status = success;
    for (const std::string& file : request.files) {
        Status content = success;
        bool is_empty = true;
        const Status reading =
            for_each_document(file, request.lines ? Split::lines : Split::by_content_or_elements,
                              config, [&](const Document& document) {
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
