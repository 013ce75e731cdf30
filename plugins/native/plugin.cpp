#include "kernels.hpp"

#include <jsonplug/sdk/direct/planner.hpp>
#include <jsonplug/sdk/plugin.hpp>

#include <array>
#include <stdexcept>
#include <string>

namespace jsonplug::native {
namespace {

struct TargetName {
    std::string_view name;
    Target target;
};

/// The fastest first.
constexpr std::array<TargetName, 5> targets{{
    {"avx512", Target::avx512},
    {"avx2", Target::avx2},
    {"sse", Target::sse},
    {"neon", Target::neon},
    {"portable", Target::portable},
}};

bool runs_here(Target target) noexcept {
    if (reading_kernel(target) == nullptr) {
        return false;
    }
#if defined(__x86_64__) || defined(__i386__)
    __builtin_cpu_init();
    if (target == Target::avx512) {
        // VBMI2 rules out the early processors, which slow down on registers of 64 bytes.
        return runs_here(Target::avx2) && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi2");
    }
    if (target == Target::avx2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    }
    return target != Target::sse || __builtin_cpu_supports("ssse3");
#elif defined(__ARM_NEON)
    return true;
#else
    return target == Target::portable;
#endif
}

const TargetName& find_target(std::string_view name) {
    std::string names = "auto";
    for (const TargetName& each : targets) {
        if (runs_here(each.target)) {
            if (name == "auto" || name == each.name) {
                return each;
            }
            names.append(", ").append(each.name);
        }
    }
    throw std::invalid_argument("option \"target\" is \"" + std::string(name) +
                                "\", but this machine runs only: " + names);
}

class Plugin {
public:
    static std::string library_version() {
        return JSONPLUG_NATIVE_VERSION " (" + std::string(find_target("auto").name) + ')';
    }

    explicit Plugin(sdk::Options& options)
        : Plugin(find_target(options.text("target").value_or("auto")).target) {}

    Outcome parse(std::string_view text, const sdk::Reading& reading) {
        return sdk::done_if(reader_.events(workspace_, text, reading));
    }

    Outcome write(const sdk::Writing& writing) const {
        return sdk::done_if(writer_.events(writing));
    }

    static const jsonplug_direct& direct() {
        static constexpr jsonplug_direct functions{prepare, read_direct, write_direct};
        return functions;
    }

    static const jsonplug_direct_pretty& direct_pretty() {
        static constexpr jsonplug_direct_pretty functions{write_pretty};
        return functions;
    }

private:
    using Node = sdk::direct::Node;

    explicit Plugin(Target target)
        : reader_(*reading_kernel(target)), writer_(*writing_kernel(target)) {}

    /// The writer takes what the reader does, and so do all targets.
    static const void* prepare(const jsonplug_type* type) noexcept {
        const sdk::direct::Plan* plan = sdk::direct::plan_for(*type, sdk::direct::json_dialect);
        return plan != nullptr && reading_kernel(Target::portable)->takes(*plan) ? &plan->root()
                                                                                 : nullptr;
    }

    static bool read_direct(void* state, const void* plan, const char* text, std::size_t size,
                            void* object, const jsonplug_direct_reading* reading) noexcept {
        Plugin& self = *static_cast<Plugin*>(state);
        return self.reader_.direct(self.workspace_, *static_cast<const Node*>(plan), {text, size},
                                   object, *reading);
    }

    static bool write_direct(void* state, const void* plan, const void* object,
                             const jsonplug_direct_writing* writing) noexcept {
        Plugin& self = *static_cast<Plugin*>(state);
        return self.writer_.direct(self.workspace_, *static_cast<const Node*>(plan), object,
                                   *writing);
    }

    static bool write_pretty(void* state, const void* plan, const void* object,
                             const jsonplug_direct_writing* writing,
                             std::uint32_t indent) noexcept {
        Plugin& self = *static_cast<Plugin*>(state);
        return self.writer_.pretty(self.workspace_, *static_cast<const Node*>(plan), object,
                                   *writing, indent);
    }

    Workspace workspace_;
    ReadingKernel reader_;
    WritingKernel writer_;
};

} // namespace
} // namespace jsonplug::native

JSONPLUG_EXPORT_PLUGIN("native", jsonplug::native::Plugin);
