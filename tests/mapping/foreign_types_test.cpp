// Other libraries' types, further standard ones, and what can only be written.
#include "mapping/one_way.hpp"

#include <jsonplug/object_id.hpp>

#include <boost/array.hpp>
#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <boost/container/string.hpp>
#include <boost/optional.hpp>
#include <boost/shared_ptr.hpp>
#include <boost/static_string.hpp>
#include <boost/variant2.hpp>

#include <forward_list>
#include <list>
#include <map>
#include <memory_resource>
#include <ranges>
#include <set>

namespace {

struct Shelf {
    std::string name;
    auto operator<=>(const Shelf&) const = default;
};

} // namespace

template <> struct jsonplug::Converter<Shelf> {
    static std::string to_json(const Shelf& shelf) { return "shelf " + shelf.name; }
    static Shelf from_json(const std::string& text) {
        if (!text.starts_with("shelf ")) {
            throw ConversionError("expected a shelf");
        }
        return {text.substr(6)};
    }
};

template <> struct jsonplug::Converter<boost::optional<bool>> {
    static int to_json(const boost::optional<bool>& truth) { return truth ? int{*truth} : -1; }
    static boost::optional<bool> from_json(int number) { return {number >= 0, number == 1}; }
};

namespace jsonplug::test {
namespace {

namespace container = boost::container;
namespace chrono = std::chrono;

struct Boosted {
    container::small_vector<container::string, 1> names;
    container::flat_map<container::string, container::flat_set<int>> sets;
    boost::optional<int> absent;
    boost::optional<bool> converted;
    boost::shared_ptr<int> shared;
    std::vector<boost::variant2::variant<boost::variant2::monostate, int, std::string>> either;
    std::forward_list<int> forward;
};

struct Fixed {
    container::static_vector<std::string, 2> cards;
    boost::static_string<3> gate;
    std::array<char, 3> code;
};
constexpr auto jsonplug_rules(For<Fixed>) {
    return rule::rules(rule::all_defaulted);
}

struct Tree : std::vector<Tree> {};

struct LogLine {
    std::string_view source;
    const char* text;
    const int level;
    const int* missing;
    std::span<const int> numbers;
    std::reference_wrapper<const std::string> owner;
};

template <class List> void check_keeps_to_its_resource() {
    for (const Serializer& json : all_backends()) {
        std::pmr::monotonic_buffer_resource arena(std::pmr::new_delete_resource());
        List list(&arena);
        auto* const usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
        for (int read = 0; read < 2; ++read) {
            CHECK_NOTHROW(json->deserialize_into(R"(["a text that needs the heap"])", list));
        }
        std::pmr::set_default_resource(usual);
        REQUIRE(list.size() == 1);
        CHECK(list.begin()->get_allocator().resource() == &arena);
    }
}

} // namespace

TEST_CASE("containers, optionals and variants are known by what they can do") {
    const std::string text = R"({"names":["a","b"],"sets":{"a":[1,2],"b":[]},"converted":-1,)"
                             R"("shared":4,"either":[null,1,"s"],"forward":[1,2,3]})";
    CHECK(rewrite<Boosted>(text) == text);
    CHECK(rewrite<boost::array<int, 2>>("[1,2]") == "[1,2]");
    CHECK(rewrite<Tree>("[[],[[]]]") == "[[],[[]]]");
}

TEST_CASE("what does not fit a fixed capacity is an error with its path") {
    const std::string text = R"({"cards":["a","b"],"gate":"B12","code":"abc"})";
    CHECK(rewrite<Fixed>(text) == text);
    CHECK(read<Fixed>(R"({"code":"a"})").code == std::array<char, 3>{'a'});
    CHECK_THAT(refusal<Fixed>(R"({"cards":["a","b","c"]})"), contains("wrong_length /cards"));
    CHECK(refusal<Fixed>(R"({"gate":"éé"})") == "wrong_length /gate 1:9");
    CHECK(refusal<Fixed>(R"({"code":"abcd"})") == "wrong_length /code 1:9");
    CHECK(refusal<Fixed>(R"({"code":"a\u0000"})") == "invalid_value /code 1:9");
}

TEST_CASE("UTF-8 strings, paths, local times and ObjectIds are text") {
    CHECK(read<std::u8string>(R"("é")") == u8"é");
    CHECK(rewrite<std::map<std::filesystem::path, std::filesystem::path>>(R"({"a/b":"c"})") ==
          R"({"a/b":"c"})");
    CHECK(rewrite<chrono::local_seconds>(R"("2025-06-01 12:00:00")") == R"("2025-06-01T12:00:00")");
    CHECK(refusal<chrono::local_seconds>(R"("2025-06-01T12:00:00Z")") == "invalid_value 1:1");
    CHECK(rewrite<chrono::local_days>(R"("2025-06-01")") == R"("2025-06-01")");
    CHECK(rewrite<ObjectId>(R"("00112233445566778899AABB")") == R"("00112233445566778899aabb")");
    CHECK(refusal<std::array<std::byte, 2>>(R"("Zg==")") == "wrong_length 1:1");
}

TEST_CASE("a converted type may be a map's key") {
    const std::string text = R"({"shelf )" + std::string(100, 'a') + R"(":1,"shelf b":2})";
    CHECK(rewrite<std::map<Shelf, int>>(text) == text);
    CHECK(refusal<std::map<Shelf, int>>(R"({"box":1})") == "invalid_value /box 1:2");
    CHECK(rewrite<std::map<chrono::seconds, int>>(R"({"5":1})") == R"({"5":1})");
}

TEST_CASE("the elements of a list or a set never use the default memory resource") {
    check_keeps_to_its_resource<std::pmr::list<std::pmr::string>>();
    check_keeps_to_its_resource<std::pmr::set<std::pmr::string>>();
}

TEST_CASE("views, pointers and const members are written") {
    const std::string owner = "me";
    const int numbers[] = {1, 2};
    CHECK(written(LogLine{{}, "text", 2, nullptr, numbers, owner}) ==
          R"({"source":"","text":"text","level":2,"numbers":[1,2],"owner":"me"})");
    CHECK(written("literal") == R"("literal")");
    CHECK(written(std::map<std::string_view, const int*>{{"a", numbers}}) == R"({"a":1})");
    CHECK(builtin().try_deserialize("{}", type_of<LogLine>()).error().code == ErrorCode::config);
}

TEST_CASE("a range view is written, and what it throws has a place") {
    const auto odd = std::views::iota(1, 6) | std::views::filter([](int n) { return n % 2 == 1; });
    CHECK(written(odd) == "[1,3,5]");
    CHECK(written(std::views::iota(0, 1) | std::views::transform([](int) -> std::string {
                      throw ConversionError("no text");
                  })) == "invalid_value");
}

} // namespace jsonplug::test
