// Any text must give the same events, values and errors on `native` as on core's reference.
#include "native/differential.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>

namespace {

using jsonplug::test::Differential;

struct Contender {
    std::string name;
    Differential differential;
};

const std::vector<Contender>& contenders() {
    static const auto all = [] {
        std::vector<Contender> made;
        for (const std::string& backend : jsonplug::test::direct_backends()) {
            for (const std::uint32_t depth : {4U, 64U}) {
                made.push_back({backend + " with max_depth " + std::to_string(depth),
                                Differential(backend, {.max_depth = depth})});
            }
        }
        return made;
    }();
    return all;
}

} // namespace

// libFuzzer sees the coverage only of plugins that are loaded before it starts.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    contenders();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A hash picks the circumstances, so that an input is plain JSON and still repeats exactly.
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    const std::size_t choice = std::hash<std::string_view>{}(input);
    const Contender& contender = contenders()[(choice >> 8U) % contenders().size()];
    const jsonplug::ReadOptions options{.refuse_unknown_keys = (choice & 0x0EU) == 0,
                                        .refuse_repeated_keys = (choice & 0x30U) == 0};
    const std::string text =
        (choice & 1U) != 0 ? jsonplug::test::read_in_place(input) : std::string(input);
    // Unlike a string, this has no byte after its end that could be read unnoticed.
    const std::vector<char> exact(text.begin(), text.end());

    const std::string difference =
        contender.differential.check_all({exact.data(), exact.size()}, options);
    if (!difference.empty()) {
        std::fprintf(stderr, "%s: %s\n", contender.name.c_str(), difference.c_str());
        std::abort();
    }
    return 0;
}
