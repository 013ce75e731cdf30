#include "typed.hpp"

#include "generate/samples.hpp"
#include "platform/posix/programs.hpp"
#include "progress.hpp"

#include <jsonplug/files.hpp>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

namespace jsonplug::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& reason) {
    throw Error(ErrorCode::config, "--as typed " + reason);
}

/// CXX is a program, or a program with arguments such as "ccache g++".
std::vector<std::string> compiler_command() {
    const char* variable = std::getenv("CXX");
    const std::string setting = variable != nullptr ? variable : "";
    std::error_code ignored;
    if (setting.find('/') != std::string::npos && fs::is_regular_file(setting, ignored)) {
        return {setting};
    }
    std::istringstream words(setting);
    std::vector<std::string> command(std::istream_iterator<std::string>(words), {});
    return command.empty() ? std::vector<std::string>{"c++"} : command;
}

/// An installation has its headers at a fixed place from its programs. A build tree lists the
/// folders of the sources instead.
std::vector<std::string> header_folders() {
    const fs::path programs = executable_folder();
    std::vector<std::string> folders;
    std::ifstream listed(programs / JSONPLUG_HEADER_LIST);
    for (std::string folder; std::getline(listed, folder);) {
        folders.push_back(folder);
    }
    if (folders.empty()) {
        folders.push_back((programs / JSONPLUG_INSTALLED_HEADERS).lexically_normal().string());
    }
    if (!exists(fs::path(folders.front()) / "jsonplug/jsonplug.hpp")) {
        refuse("needs jsonplug's headers, which are not in " + folders.front());
    }
    if (const std::string boost = JSONPLUG_BOOST_HEADERS; !boost.empty()) {
        folders.push_back(boost);
    }
    return folders;
}

void compile(const fs::path& source, const fs::path& module, bool optimises) {
    std::vector<std::string> command = compiler_command();
    // The module takes core's functions from the running tool.
    command.insert(command.end(), {"-std=c++20", optimises ? "-O2" : "-O0", "-DNDEBUG", "-shared",
                                   "-fPIC", "-fvisibility=hidden", source, "-o", module});
#ifdef __APPLE__
    command.insert(command.end(), {"-undefined", "dynamic_lookup"});
#endif
    for (const std::string& folder : header_folders()) {
        command.push_back("-I" + folder);
    }
    const Progress progress("compiling the structs", file_size(source));
    try {
        if (!run_program(command) || !exists(module)) {
            refuse("could not compile the generated structs with " + command.front() +
                   ". It needs a C++20 compiler, which CXX may name, and Boost's headers");
        }
    } catch (const std::system_error& error) {
        refuse("needs a C++20 compiler, but \"" + command.front() + "\" cannot be run: " +
               error.code().message() + ". Install g++ or clang++, or name one in CXX");
    }
}

std::string header_for(const KeptFile& file, const Config& config, const std::string& name_space) {
    generator::Samples samples(config);
    for (std::size_t i = 0; i < file.texts.size(); ++i) {
        static_cast<void>(samples.add(file[i]));
    }
    return samples.header("Root", "samples", name_space);
}

} // namespace

std::vector<const void*> call_with_types_of(std::span<const KeptFile> files, const Config& config,
                                            const TypedCall& call) {
    const ScratchFolder folder;
    std::ostringstream source;
    source << "#include <" << call.header << ">\n";
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string name = "file_" + std::to_string(i);
        replace_file(folder.path() / (name + ".hpp"), header_for(files[i], config, name));
        source << "#include \"" << name << ".hpp\"\n"
               << "extern \"C\" JSONPLUG_VISIBLE const void* call_" << i << "() {\n"
               << "    static const auto result = " << call.function << "<" << name << "::Root>("
               << call.arguments << ");\n    return &result;\n}\n";
    }
    replace_file(folder.path() / "types.cpp", source.view());
    compile(folder.path() / "types.cpp", folder.path() / "types.so", call.optimises);

    const Module module(folder.path() / "types.so");
    std::vector<const void*> results;
    results.reserve(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        results.push_back(module.function<const void*()>("call_" + std::to_string(i))());
    }
    return results;
}

} // namespace jsonplug::cli
