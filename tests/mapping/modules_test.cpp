// Types of one name in two shared libraries.
#include "support/catch.hpp"

#include <dlfcn.h>

#include <string>

namespace {

std::string settings_of(const char* module) {
    void* handle = ::dlopen(module, RTLD_NOW | RTLD_LOCAL);
    REQUIRE(handle != nullptr);
    std::string text;
    reinterpret_cast<void (*)(std::string&)>(::dlsym(handle, "describe_settings"))(text);
    ::dlclose(handle);
    return text;
}

} // namespace

TEST_CASE("two modules each have their own type of one name, also after one is closed") {
    for (int round = 0; round < 2; ++round) {
        CHECK(settings_of(PORT_MODULE) == R"({"port":4}{"port":4})");
        CHECK(settings_of(VOLUME_MODULE) == R"({"volume":6}{"volume":6})");
    }
}
