#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

// The kit behind `jsonplug-sdk check`. Link jsonplug::conformance to call it from a test:
//
//     const auto report = jsonplug::conformance::check("build/libjsonplug_mine.so");
//     INFO(report);
//     REQUIRE(report.passed());
namespace jsonplug::conformance {

/// The options of `check`.
struct Settings {
    /// The same seed gives the same generated cases on every machine.
    std::uint64_t seed = 1;
    /// How many cases each generator adds to the kit's own.
    std::size_t generated = 400;
    /// A plugin that takes longer over one input counts as hung.
    std::chrono::milliseconds timeout{20'000};
    /// As `options` in plugins.toml.
    std::map<std::string, std::string> options{};
};

/// The kinds of mistake that the kit tells apart.
enum class Fault : std::uint8_t {
    none,
    crash,
    hang,
    outside_input,
    own_failure,
    accepts_trailing_text,
    accepts_bad_text,
    accepts_bad_syntax,
    accepts_too_deep,
    rejects_valid,
    unfair_decline,
    wrong_number,
    wrong_text,
    wrong_events,
    ignores_stop,
    shared_state,
    wrong_output,
    outside_output,
    wrong_typed_result,
    idle_direct,
};

/// The first input that showed a fault, made as small as still shows it.
struct Failure {
    std::string check;
    Fault fault = Fault::none;
    std::string input;
    std::string problem;
    std::string advice;
};

/// Valid inputs that the plugin left to core for one fair reason.
struct Decline {
    std::string reason;
    std::size_t count = 0;
    std::string smallest_input;
};

/// How one check went.
struct CheckResult {
    std::string name;
    std::size_t cases = 0;
    std::size_t failed = 0;
    /// Why the check did not run, or empty.
    std::string left_out;
};

/// All results for one plugin.
struct Report {
    /// The plugin's name and its library's version.
    std::string plugin;
    std::vector<CheckResult> checks;
    /// One for each kind of fault.
    std::vector<Failure> failures;
    std::vector<Decline> declines;

    /// Whether no check failed. Fair declines do not count as failures.
    bool passed() const noexcept { return failures.empty(); }
};

/// Compares a plugin with core's reference parser, with no second read by core. A format's plugin
/// must instead read back what it writes, and refuse it once it is cut. The plugin runs only in
/// forked child processes, so no other thread should be running. On Windows it runs on a thread,
/// and its first crash or hang ends the checks. Throws std::runtime_error if the plugin cannot be
/// loaded or opened.
Report check(const std::filesystem::path& plugin_file, const Settings& settings = {});

/// The report as `jsonplug-sdk check` prints it.
std::ostream& operator<<(std::ostream& out, const Report& report);

} // namespace jsonplug::conformance
