#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"

namespace jsonplug::test {

/// A folder with a plugins.toml that selects `builtin`, in which the tools are run.
class Workplace {
public:
    Workplace() { configure(""); }

    void configure(const std::string& more) const {
        write("plugins.toml", "version = 1\nbackend = \"builtin\" # mine\n" + more);
    }
    void add_wrong_plugin(const std::string& more = "") const {
        configure("[plugins.wrong]\npath = '" JSONPLUG_WRONG_PLUGIN "'\n" + more);
    }

    std::filesystem::path write(const std::string& name, std::string_view content) const {
        return folder_.write(name, content);
    }
    std::string read(const std::string& name) const { return file_content(folder_.path() / name); }

    CommandResult jsonplug(const std::string& arguments, std::string_view input = {}) const {
        return run(shell_word(JSONPLUG_TOOL) + " " + arguments, input);
    }
    CommandResult bench(const std::string& arguments) const {
        return run(shell_word(JSONPLUG_BENCH_TOOL) + " --quick " + arguments);
    }
    CommandResult run(const std::string& command, std::string_view input = {}) const {
        return run_command("cd " + shell_word(folder_.path()) +
                               " && export JSONPLUG_CONFIG=plugins.toml && " + command,
                           input);
    }

private:
    TemporaryFolder folder_;
};

} // namespace jsonplug::test
