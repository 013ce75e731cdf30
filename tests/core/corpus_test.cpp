// Public documents, found through JSONPLUG_TEST_DATA.
#include "core/everywhere.hpp"
#include "support/files.hpp"
#include "workloads/corpus_types.hpp"

#include <map>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Commit {
    std::string sha;
    std::string message;
    bool distinct;
};
struct PushEvent {
    std::string ref;
    std::vector<Commit> commits;
};
struct WatchEvent {
    std::string action;
};
struct CreateEvent {
    std::optional<std::string> ref;
    std::string ref_type;
};
struct Actor {
    std::int64_t id;
    std::string login;
};
struct Event {
    std::uint64_t id;
    std::chrono::sys_seconds created_at;
    Actor actor;
    std::optional<Actor> org;
    bool is_public;
    std::variant<PushEvent, WatchEvent, CreateEvent, Unknown> payload;
};
constexpr auto jsonplug_rules(For<Event>) {
    return rules(field<&Event::id>.quoted(), field<&Event::is_public>.named("public"),
                 field<&Event::payload>.tagged_by("type"));
}

struct Phone {
    std::string asin, brand, title, url, image;
    double rating;
    std::string review_url;
    int total_reviews;
    std::string prices;
};
constexpr auto jsonplug_rules(For<Phone>) {
    return rules(positional);
}

using Coordinate = std::array<double, 2>;
struct GridPoint {
    Coordinate coordinates;
};
struct Polygon {
    std::vector<std::vector<Coordinate>> coordinates;
};
using Geometry = std::variant<GridPoint, Polygon>;
constexpr auto jsonplug_rules(For<Geometry>) {
    return rules(tag("type"), alternative<GridPoint>("Point"));
}
struct Feature {
    Object properties;
    std::optional<Geometry> geometry;
};
struct FeatureCollection {
    std::vector<Feature> features;
};
using GeoJson = std::variant<Feature, FeatureCollection>;
constexpr auto jsonplug_rules(For<GeoJson>) {
    return rules(tag("type"));
}

template <class T> void check_document(const char* name) {
    const auto file = test_data(std::filesystem::path("corpus") / name);
    if (!file) {
        return;
    }
    const T value = read<T>(file_content(*file));
    const std::string text = builtin().serialize(value);
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const std::uint64_t declined = json->stats().declined;
        const T copy = builtin().deserialize<T>(json->serialize(value));
        CHECK((copy == value && builtin().serialize(copy) == text));
        CHECK(json->stats().declined == declined);
    }
}

} // namespace

TEST_CASE("the usual benchmark documents read alike and survive each writer") {
    check_document<bench::Twitter>("twitter.json");
    check_document<bench::CitmCatalog>("citm_catalog.json");
    check_document<bench::Canada>("canada.json");
}

TEST_CASE("every backend gives the same answer on JSONTestSuite, by itself") {
    const auto folder = test_data("json-test-suite");
    if (!folder) {
        return;
    }
    std::map<char, int> files;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        const std::string name = entry.path().filename().string();
        INFO(name);
        ++files[name[0]];
        const std::string text = file_content(entry.path());
        const Reading how{.may_decline = name.starts_with("i_number") ||
                                         name == "y_object_escaped_null_in_key.json"};
        const bool as_value = read_everywhere(type_of<Value>(), text, how).has_value();
        const bool as_skipped =
            read_everywhere(type_of<Actor>(), R"({"id":1,"login":"","x":)" + text + "}", how)
                .has_value();
        if (name[0] != 'i') {
            CHECK(as_value == (name[0] == 'y' && name != "y_object_duplicated_key.json"));
            CHECK((as_skipped || !as_value));
        } else if (!name.starts_with("i_number")) {
            CHECK(as_value == name.starts_with("i_structure"));
        }
    }
    CHECK(files == std::map<char, int>{{'i', 35}, {'n', 188}, {'y', 95}});
}

TEST_CASE("a GitHub event feed reads into payloads chosen by their sibling") {
    const auto file = test_data("corpus/github_events.json");
    if (!file) {
        return;
    }
    const auto events = read<std::vector<Event>>(file_content(*file));
    REQUIRE(events.size() == 30);
    CHECK(events[0].id == 1652857722);
    CHECK(events[0].created_at.time_since_epoch().count() == 1357804710);
    CHECK(std::get<PushEvent>(events[0].payload).commits.at(0).sha.starts_with("05570a3"));
    CHECK(std::get<Unknown>(events[2].payload).tag == "ForkEvent");
    CHECK_THAT(write(events), contains(R"("type":"WatchEvent","payload":{"action":"started"})"));
}

TEST_CASE("a JSON Lines export reads as positional rows under its header") {
    const auto file = test_data("corpus/amazon_cellphones.ndjson");
    if (!file) {
        return;
    }
    std::vector<std::string> texts;
    for (const Serializer& json : load_all()) {
        RecordReader reader(*json, *file, Layout::lines);
        CHECK(reader.next<std::vector<std::string>>().value().value().at(0) == "asin");
        std::vector<Phone> phones;
        for (auto& phone : Records<Phone>(std::move(reader))) {
            phones.push_back(phone.value());
        }
        REQUIRE(phones.size() == 792);
        CHECK(phones[1].rating == 2.9);
        CHECK(json->stats().declined == 0);
        texts.push_back(builtin().serialize(phones));
        CHECK(texts.back() == texts.front());
    }
}

TEST_CASE("GeoJSON reads into variants") {
    const auto file = test_data("corpus/canada.json");
    if (!file) {
        return;
    }
    const auto map = read<GeoJson>(file_content(*file));
    const Feature& canada = std::get<FeatureCollection>(map).features.at(0);
    CHECK(*canada.properties.find("name") == "Canada");
    CHECK(std::get<Polygon>(canada.geometry.value()).coordinates.at(0).at(0) ==
          Coordinate{-65.613616999999977, 43.420273000000009});
}

} // namespace jsonplug::test
