#include "cli/outputs.hpp"

#include "report/files.hpp"

#include <jsonplug/files.hpp>

#include <algorithm>
#include <stdexcept>

namespace jsonplug::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* not_a_report =
    "holds something other than an earlier report, and is not replaced";

/// A device or a pipe loses nothing by being written to.
bool holds_other_data(const fs::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored) || is_empty(file, ignored)) {
        return false;
    }
    try {
        const std::string content = read_text(file);
        return !bench::is_html_report(content) && !bench::is_json_report(content);
    } catch (const Error&) {
        return true;
    }
}

void check_output(const std::string& option, const fs::path& output,
                  const std::vector<std::string>& inputs) {
    std::error_code ignored;
    if (output.has_parent_path() && !is_directory(output.parent_path(), ignored)) {
        throw Error(ErrorCode::io, "cannot be written: its folder does not exist")
            .in_file(output.string());
    }
    if (is_directory(output, ignored)) {
        throw Error(ErrorCode::io, "cannot be written: it is a directory").in_file(output.string());
    }
    if (std::ranges::any_of(
            inputs, [&](const auto& input) { return equivalent(output, input, ignored); })) {
        throw std::invalid_argument(output.string() +
                                    " is an input of this run, and would be overwritten");
    }
    if (holds_other_data(output)) {
        throw std::invalid_argument(output.string() + " " + not_a_report + ". " + option +
                                    " takes the file to write, as in: jsonplug-bench data.json " +
                                    option + " report." + option.substr(2));
    }
}

bool are_one_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    const fs::path first = weakly_canonical(absolute(a), error);
    return a == b || (!error && first == weakly_canonical(absolute(b), error));
}

} // namespace

void check_outputs(const Config& config, const BenchmarkRequest& request) {
    if (!request.json_file.empty() && !request.html_file.empty() &&
        are_one_file(request.json_file, request.html_file)) {
        throw std::invalid_argument("--json and --html name the same file");
    }
    std::vector<std::string> inputs = request.files;
    inputs.push_back(config.file.string());
    check_output("--json", request.json_file, inputs);
    check_output("--html", request.html_file, inputs);
}

void write_report(const fs::path& file, std::string_view report) {
    // It may have been made during the run.
    if (holds_other_data(file)) {
        throw Error(ErrorCode::io, not_a_report).in_file(file.string());
    }
    replace_file(file, report);
}

} // namespace jsonplug::cli
