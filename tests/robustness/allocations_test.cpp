// These count `malloc` too, which some JSON libraries call instead of `new`.
#include "core/everywhere.hpp"
#include "measurement/allocations.hpp"

namespace jsonplug::test {
namespace {

struct Scalars {
    int a;
    double b;
    bool c;
    std::optional<std::uint64_t> d;
};

} // namespace

TEST_CASE("a warm read of scalars allocates nothing, but through Poco") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        Scalars scalars{};
        const auto read = [&] {
            scalars =
                json->deserialize<Scalars>(R"({"a":1,"b":2.5,"skipped":["\n"],"c":true,"d":4})");
        };
        read();
        CHECK((bench::count_allocations(read).count == 0) == (json->name() != "poco"));
        CHECK(scalars.d == 4U);
    }
}

} // namespace jsonplug::test
