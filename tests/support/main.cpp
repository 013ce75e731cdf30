#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>

int main(int argc, char** argv) {
    // A developer's own choice of backend must not steer the tests.
    ::unsetenv("JSONPLUG_BACKEND");
    ::unsetenv("JSONPLUG_CONFIG");
    return Catch::Session().run(argc, argv);
}
