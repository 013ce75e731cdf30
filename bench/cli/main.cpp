#include "arguments.hpp"
#include "cli/benchmark.hpp"

#include <cstdlib>

int main(int argc, char** argv) {
    namespace cli = jsonplug::cli;
    CLI::App app("Checks that jsonplug's backends agree, and times them side by side.",
                 "jsonplug-bench");
    app.require_subcommand(0, 1);
    cli::CommonArguments common;
    cli::BenchmarkRequest request;
    const auto add_list = [&](const char* name, std::vector<std::string>& names, const char* help) {
        return app.add_option(name, names, help)
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("NAME,...");
    };

    auto* files = app.add_option("FILE", request.files,
                                 "Your data in any format, in place of the built-in workloads");
    cli::add_as_option(app, request.read_as)->needs(files);
    app.add_flag("--quick", request.quick, "Fewer and shorter rounds");
    app.add_option("--json", request.json_file, "Also write the report as JSON")->type_name("OUT");
    app.add_option("--html", request.html_file, "Also write the report as one web page")
        ->type_name("OUT");
    auto* select = app.add_flag(
        "--select", request.select,
        "Write the fastest reader and writer into the named config, or else ./plugins.toml");
    auto* summary = app.add_flag("--summary", request.summary,
                                 "Print only the tables across workloads and the answer");
    app.add_flag("--details", request.details, "For files too, time and print everything")
        ->excludes(summary);
    add_list("--workload", request.workloads, "Only these built-in workloads")->excludes(files);
    add_list("--only", request.contenders, "Only these backends or baselines")->excludes(select);
    add_list("--operation", request.operations, "Only these operations")
        ->check(CLI::IsMember({"read", "into", "write", "input"}))
        ->excludes(select);
    cli::add_reading_options(app, request.reading)->needs(files);
    app.get_option("--from")->needs(files);
    common.add_read_options(app);
    common.add_config_option(app);

    CLI::App& search = *app.add_subcommand("search", "Time the way from search results to JSON");
    search.add_flag("--quick", request.quick, "Fewer and shorter rounds");
    common.add_config_option(search);

    return cli::parse_and_run(app, argc, argv, [&] {
        if (search) {
            for (const CLI::Option* given : app.parse_order()) {
                if (!given->check_name("--quick") && !given->check_name("--config")) {
                    throw std::invalid_argument("search takes only --quick and --config");
                }
            }
            return cli::benchmark_search(common.config(), request.quick);
        }
        // The choice that a tie keeps is the file's.
        if (request.select) {
            ::unsetenv("JSONPLUG_BACKEND");
        }
        const char* variable = std::getenv("JSONPLUG_CONFIG");
        request.names_config = common.config_file || (variable != nullptr && *variable != '\0');
        return cli::benchmark(common.config(), request);
    });
}
