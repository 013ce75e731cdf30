#include "fuzz/format_fuzzing.hpp"

namespace jsonplug::test {

void fuzz(std::string_view input) {
    fuzz_text_format("yaml", input);
}

} // namespace jsonplug::test
