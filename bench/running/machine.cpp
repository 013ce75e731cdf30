#include "running/machine.hpp"

#include <jsonplug/backends.hpp>

#include <sys/utsname.h>

#include <fstream>
#include <thread>

namespace jsonplug::bench {
namespace {

std::string processor() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    utsname system{};
    return ::uname(&system) == 0 ? system.machine : "unknown";
}

} // namespace

Machine describe_machine() {
    Machine machine;
    machine.cpu = processor();
    machine.cores = std::thread::hardware_concurrency();
#ifdef __clang__
    machine.compiler = __VERSION__;
#else
    machine.compiler = "GCC " __VERSION__;
#endif
#ifdef __OPTIMIZE__
    machine.optimised = true;
#endif
    machine.jsonplug_version = version();
    return machine;
}

} // namespace jsonplug::bench
