#include "console.hpp"

#include "progress.hpp"

#include <cerrno>
#include <cstdio>
#include <ios>
#include <stdexcept>
#include <system_error>

namespace jsonplug::cli {
namespace {

/// The errno of the first failed write to standard output.
int output_error = 0;

bool output_is_open() {
    if (output_error != 0 && !means_closed_pipe(output_error)) {
        throw Error(ErrorCode::io, "cannot write to standard output: " +
                                       std::generic_category().message(output_error));
    }
    return output_error == 0;
}

} // namespace

void flush_output() {
    if (output_error == 0 && std::fflush(stdout) != 0) {
        output_error = errno;
    }
}

bool print(std::string_view text) {
    if (static const bool is_seen = is_terminal(stdout); is_seen) {
        Progress::make_way(true);
    }
    if (output_error == 0 && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        output_error = errno;
    }
    return output_is_open();
}

void complain(std::string_view line) {
    flush_output();
    Progress::make_way(false);
    // In one piece, so that no progress comes in between.
    const std::string whole = std::string(line) + (line.ends_with('\n') ? "" : "\n");
    std::fwrite(whole.data(), 1, whole.size(), stderr);
}

Status report(const Error& error) {
    complain(error.message());
    const bool is_setup = error.code == ErrorCode::config || error.code == ErrorCode::plugin ||
                          error.code == ErrorCode::backend_failure;
    return is_setup ? misuse : failure;
}

Status run_tool(const std::function<Status()>& work) {
    prepare_standard_streams();
    // Otherwise std::cin reads byte by byte, and takes a failure for the end.
    std::ios::sync_with_stdio(false);
    try {
        const Status status = work();
        flush_output();
        output_is_open();
        return status;
    } catch (const Error& error) {
        return report(error);
    } catch (const std::invalid_argument& error) {
        complain(error.what());
        return misuse;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return failure;
}

} // namespace jsonplug::cli
