// Every backend against `builtin`, reading and writing.
#include "fuzz/fuzzing.hpp"

#include <span>

void jsonplug::test::fuzz(std::string_view input) {
    for (const Type type : fuzzed_types()) {
        const std::string expected = outcome(core(), type, input);
        const auto object = core().try_deserialize(input, type);
        for (const auto& json : std::span(all_backends()).subspan(1)) {
            require_equal(json->name() + outcome(*json, type, input), json->name() + expected);
            if (object) {
                require_equal(json->name() +
                                  outcome(core(), type, json->serialize(type, object->get())),
                              json->name() + expected);
            }
        }
    }
}
