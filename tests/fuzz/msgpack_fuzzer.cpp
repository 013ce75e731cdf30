#include "fuzz/format_fuzzing.hpp"

namespace jsonplug::test {

void fuzz(std::string_view input) {
    fuzz_format("msgpack", input);
}

} // namespace jsonplug::test
