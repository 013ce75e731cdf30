#include "kernels.hpp"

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
#ifdef JSONPLUG_ASKS_PROCESSOR
    JSONPLUG_EXAMINE_PROCESSOR();
    if (target == Target::avx512) {
        // VBMI2 rules out the early processors, which slow down on registers of 64 bytes.
        return runs_here(Target::avx2) && JSONPLUG_PROCESSOR_HAS("avx512bw") &&
               JSONPLUG_PROCESSOR_HAS("avx512dq") && JSONPLUG_PROCESSOR_HAS("avx512vl") &&
               JSONPLUG_PROCESSOR_HAS("avx512vbmi2");
    }
    if (target == Target::avx2) {
        return JSONPLUG_PROCESSOR_HAS("avx2") && JSONPLUG_PROCESSOR_HAS("bmi") &&
               JSONPLUG_PROCESSOR_HAS("bmi2") && JSONPLUG_PROCESSOR_HAS("fma");
    }
    return target != Target::sse || JSONPLUG_PROCESSOR_HAS("ssse3");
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

    static const jsonplug_direct& direct() {
        static constexpr jsonplug_direct functions{.read = read_by_plan,
                                                   .write = write_by_plan<&WritingKernel::compact>,
                                                   .write_pretty =
                                                       write_by_plan<&WritingKernel::pretty>,
                                                   .keeps_json = true};
        return functions;
    }

private:
    explicit Plugin(Target target)
        : reader_(*reading_kernel(target)), writer_(*writing_kernel(target)) {}

    static bool read_by_plan(void* state, const Node& plan, const char* text, std::size_t size,
                             void* object, Call& call) {
        Plugin& self = *static_cast<Plugin*>(state);
        return self.reader_.direct(self.workspace_, plan, text, size, object, call);
    }

    template <auto Write>
    static bool write_by_plan(void* state, const Node& plan, const void* object, Call& call) {
        Plugin& self = *static_cast<Plugin*>(state);
        return (self.writer_.*Write)(self.workspace_, plan, object, call);
    }

    Workspace workspace_;
    ReadingKernel reader_;
    WritingKernel writer_;
};

} // namespace
} // namespace jsonplug::native

JSONPLUG_EXPORT_PLUGIN("native", jsonplug::native::Plugin);
