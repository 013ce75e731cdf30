#include "support/catch.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {

struct Parcel {
    std::int64_t offset;
    std::uint64_t serial;
    double mass;
    std::string label;
    std::vector<std::optional<bool>> marks;
    RawJson extra;
};

struct Size {
    int width;
    double depth;
};

struct Crate {
    std::string label;
    Size size;
};

Config with_direct_of_revision(const std::string& revision) {
    return {.backend = "direct_" + revision,
            .plugin_dirs = {std::filesystem::path(FROZEN_CONFIG).parent_path() / "plugins"}};
}

bool has_direct(const Config& config) {
    const std::vector<BackendInfo> all = list_backends(config);
    return std::ranges::find(all, config.backend, &BackendInfo::name)->has_direct;
}

const std::string crate_text = R"({"label":"tea","size":{"width":3,"depth":0.5}})";

TEST_CASE("a plugin with revision 1 of direct still reads and writes objects itself") {
    const Config config = with_direct_of_revision("1");
    CHECK(has_direct(config));
    const auto json = load(config);
    const auto crate = json->deserialize<Crate>(crate_text);
    CHECK(json->serialize(std::vector{crate.size, Size{4, 1.5}}) ==
          R"([{"width":3, "depth":0.5}, {"width":4, "depth":1.5}])");
    CHECK(crate.label == "tea");
    CHECK(json->stats().declined == 0);
}

TEST_CASE("a plugin with another revision of direct is used through events") {
    const Config config = with_direct_of_revision("2");
    CHECK_FALSE(has_direct(config));
    const auto json = load(config);
    CHECK(json->serialize(json->deserialize<Crate>(crate_text)) == crate_text);
    CHECK(json->writer_name() == "builtin");
    CHECK(json->stats().declined == 1);
}

TEST_CASE("a version 1 plugins.toml keeps its meaning") {
    const Config config = read_config(FROZEN_CONFIG);
    const std::filesystem::path folder = std::filesystem::path(FROZEN_CONFIG).parent_path();
    CHECK(config.backend == "frozen");
    CHECK(config.writer == "frozen");
    CHECK(config.fallback == std::vector<std::string>{"builtin"});
    CHECK(config.plugin_dirs == std::vector{folder / "plugins"});
    CHECK(config.limits.max_depth == 4);
    CHECK(config.limits.max_bytes == 1000);
    CHECK(config.plugins.at("frozen").path == folder / "plugins/libjsonplug_frozen.so");
    CHECK(config.plugins.at("frozen").options.at("exponent") == "E");
}

TEST_CASE("a version 1 plugin reads and writes by itself") {
    const auto json = load(FROZEN_CONFIG);
    REQUIRE(json->name() == "frozen");

    const auto parcel = json->deserialize<Parcel>(
        R"({"offset":-3,"unknown":7,"serial":18446744073709551615,"mass":2.5,"label":"tea",)"
        R"("marks":[true,null,false],"extra":{"a": 1}})");
    CHECK(json->serialize(parcel) ==
          R"({"offset":-3,"serial":18446744073709551615,"mass":2.5000000000000000E+00,)"
          R"("label":"tea","marks":[true,null,false],"extra":{"a": 1}})");
    CHECK(json->stats().declined == 0);
}

TEST_CASE("core finishes what a version 1 plugin declines or is told to stop") {
    const auto json = load(FROZEN_CONFIG);
    CHECK(json->deserialize<std::string>(R"("a\nb")") == "a\nb");
    CHECK(json->stats().declined == 1);

    const auto wrong = json->try_deserialize<Parcel>(R"({"offset":"x"})");
    REQUIRE_FALSE(wrong);
    CHECK(wrong.error().code == ErrorCode::type_mismatch);
}

} // namespace jsonplug::test
