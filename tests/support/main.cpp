#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "support/system.hpp"

int main(int argc, char** argv) {
    // A developer's own choice of backend must not steer the tests.
    jsonplug::test::set_variable("JSONPLUG_BACKEND", "");
    jsonplug::test::set_variable("JSONPLUG_CONFIG", "");
    return Catch::Session().run(argc, argv);
}
