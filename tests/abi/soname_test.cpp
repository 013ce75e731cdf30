// The soname must change whenever a program compiled against a release could not run with the
// library. The commonest cause is a type of the program's own memory that has grown.
#include "support/catch.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <map>

namespace jsonplug::test {

// The sizes are those of libstdc++ on a 64-bit machine.
#if defined(__GLIBCXX__) && defined(__LP64__)
TEST_CASE("the types that programs hold have the sizes that belong to the soname") {
    using Sizes = std::vector<std::size_t>;
    // A row is final once its version is released. Then raise the minor version, and add a row.
    const std::map<std::string, Sizes> by_soname{
        {"libjsonplug.so.1", {16, 4, 1, 32, 168, 48, 376, 144, 56, 16, 128}},
        {"libjsonplug.so.1.1", {16, 4, 16, 32, 168, 48, 424, 144, 56, 16, 216}},
        {"libjsonplug.so.1.2", {24, 9, 28, 32, 168, 48, 440, 144, 56, 16, 16}},
    };
    const Sizes sizes{sizeof(Limits),          sizeof(ReadOptions),
                      sizeof(WriteOptions),    sizeof(Input),
                      sizeof(Error),           sizeof(Stats),
                      sizeof(Config),          sizeof(BackendInfo),
                      sizeof(Value),           sizeof(JsonObjectSerializer),
                      sizeof(detail::TypeInfo)};
    REQUIRE(by_soname.contains(CORE_SONAME));
    CHECK(sizes == by_soname.at(CORE_SONAME));
}
#endif

} // namespace jsonplug::test
