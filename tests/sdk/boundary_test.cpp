#include "support/catch.hpp"
#include "test_plugins.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {
namespace {

auto load_with(const std::string& name, const std::map<std::string, std::string>& options) {
    Config config;
    config.backend = name;
    config.plugins[name] = {test_plugin(name), options};
    return load(config);
}

void check_parser_exception(const std::string& name) {
    const auto json = load_with(name, {{"fault", "throws"}});
    const auto result = json->try_deserialize<std::string>(R"("a\tb")");
    REQUIRE_FALSE(result);
    CHECK(result.error().code == ErrorCode::backend_failure);
    CHECK_THAT(result.error().message(), contains("no tabs in 3 bytes"));
    CHECK(json->deserialize<std::string>(R"("a\nb")") == "a\nb");
}

void check_writer_exception(const std::string& name) {
    const auto json = load_with(name, {{"fault", "writer_throws"}});
    const auto result = json->try_serialize(2.5);
    REQUIRE_FALSE(result);
    CHECK(result.error().code == ErrorCode::backend_failure);
    CHECK_THAT(result.error().message(), contains("no reals today"));
    CHECK(json->serialize(25) == "25");
}

} // namespace

TEST_CASE("what a parser throws is the plugin's failure, and the next read works") {
    check_parser_exception("broken_parser");
}

TEST_CASE("what a writer throws inside an event is the plugin's failure") {
    check_writer_exception("broken_writer");
}

TEST_CASE("an option that the plugin does not take stops it from loading") {
    CHECK_THROWS_WITH(load_with("broken_parser", {{"fualt", "x"}}),
                      contains("unknown option \"fualt\"; this plugin takes fault"));
}

#ifdef HAS_LIBCXX_PLUGINS
TEST_CASE("exceptions of libc++ are caught inside their plugin") {
    check_parser_exception("libcxx_parser");
    check_writer_exception("libcxx_withwriter");
}
#endif

} // namespace jsonplug::test
