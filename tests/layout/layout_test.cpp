// What the source tree and the compiler promise, rather than a running program.
#include "support/catch.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

const fs::path root = JSONPLUG_SOURCE_DIR;

/// Where an #include leads in the tree, or else its own text.
std::string resolve(const std::string& header, const fs::path& folder) {
    for (const fs::path& base :
         {folder, root / "core/abi", root / "core/include", root / "core/src",
          root / "core/search/include", root / "sdk/include", root / "sdk/conformance/include",
          root / "bench/include", root / "bench", root / "tests"}) {
        if (fs::is_regular_file(base / header)) {
            return (base / header).lexically_normal().lexically_relative(root).string();
        }
    }
    return header;
}

/// "file -> header" for each include under `part` that starts with one of `forbidden`.
std::vector<std::string> includes_of(const std::string& part,
                                     const std::vector<std::string>& forbidden) {
    std::vector<std::string> found;
    for (const auto& entry : fs::recursive_directory_iterator(root / part)) {
        const std::string extension = entry.path().extension().string();
        if (extension != ".hpp" && extension != ".cpp" && extension != ".h" && extension != ".c") {
            continue;
        }
        std::istringstream lines(file_content(entry.path()));
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("#include ")) {
                continue;
            }
            const std::string header = resolve(line.substr(10, line.find_first_of(">\"", 10) - 10),
                                               entry.path().parent_path());
            if (std::ranges::any_of(forbidden, [&](const std::string& start) {
                    return header.starts_with(start);
                })) {
                found.push_back(entry.path().lexically_relative(root).string() + " -> " + header);
            }
        }
    }
    return found;
}

/// What the compiler says to some declarations and the first use of the types named.
std::string diagnosis(const std::string& source) {
    const auto run = run_command(
        JSONPLUG_SYNTAX_CHECK " -x c++ -",
        "#include <jsonplug/jsonplug.hpp>\n#include <map>\nusing namespace jsonplug::rule;\n" +
            source);
    REQUIRE(run.status != 0);
    return run.err;
}

} // namespace

TEST_CASE("dependencies run one way") {
    const std::vector<std::string> none;
    REQUIRE(includes_of("plugins", {"sdk/include"}) != none);
    CHECK(includes_of("core/abi", {"core/include", "core/src", "core/search", "sdk", "plugins",
                                   "bench", "boost"}) == none);
    for (const char* part : {"plugins", "sdk/include"}) {
        CHECK(includes_of(part, {"core/include", "core/src", "core/search", "sdk/conformance",
                                 "bench", "tests"}) == none);
    }
    for (const char* part : {"core/include", "core/src"}) {
        CHECK(includes_of(part, {"core/search", "sdk", "plugins", "bench", "tests", "boost/json",
                                 "simdjson", "rapidjson", "Poco", "nlohmann"}) == none);
    }
    CHECK(includes_of("core/include", {"core/src", "boost/dll", "toml++", "fast_float"}) == none);
    CHECK(includes_of("core/search", {"core/src", "sdk", "plugins", "bench", "tests"}) == none);
    CHECK(includes_of("sdk", {"core/src", "core/search", "plugins", "bench", "tests"}) == none);
    CHECK(includes_of("bench", {"core/src", "plugins", "tests"}) == none);
}

TEST_CASE("a mapping that cannot work is one short error") {
    const std::string said = diagnosis(
        "struct Book { int id; std::string_view title; };\nauto type = jsonplug::type_of<Book>();");
    INFO(said);
    CHECK_THAT(said, contains("would dangle") && contains("Book") && contains("\"title\""));
    CHECK(said.find("error:") == said.rfind("error:"));
    CHECK(std::ranges::count(said, '\n') < 30);
}

TEST_CASE("the error for each kind of wrong mapping names its member") {
    struct Case {
        std::string members;
        std::string rules;
        std::string message;
    };
    const Case cases[] = {
        {"std::variant<A, B> @;", "", "ambiguous variant"},
        {"std::vector<std::optional<const char*>> @;", "", "would dangle"},
        {"long double @;", "", "not supported"},
        {"WithArray @;", "", "Boost.Describe"},
        {"std::unique_ptr<int[]> @;", "", "not supported"},
        {"Child @;", "", "not supported"},
        {"const int @ = 0;", "", "const member"},
        {"Plain @;", "", "BOOST_DESCRIBE_ENUM"},
        {"std::optional<std::unique_ptr<int>> @;", "", "two nulls"},
        {"std::map<double, int> @;", "", "keys must be"},
        {"TaggedInt @;", "", "must be structs"},
        {"TaggedA @;", "", "also a field"},
        {"int id; int @;", "field<&T::@>.alias(\"id\")", "have one name"},
        {"std::variant<A, B> @;", "field<&T::@>.tagged_by(\"t\").defaulted()", "does not apply"},
        {"bool @;", "field<&T::@>.quoted()", "does not apply"},
    };
    std::string source =
        R"(struct A { int a; }; struct B { int b; }; struct Child : A {}; enum class Plain { one };
        struct WithArray { int values[4]; int count; };
        using TaggedInt = std::variant<B, int>; constexpr auto jsonplug_rules(jsonplug::For<TaggedInt>) { return rules(tag("t")); }
        using TaggedA = std::variant<B, A>; constexpr auto jsonplug_rules(jsonplug::For<TaggedA>) { return rules(tag("a")); })";
    const auto member_of = [&](const Case& wrong) {
        return "culprit_" + std::to_string(&wrong - cases);
    };
    for (const Case& wrong : cases) {
        std::string part = "\nnamespace n@ { struct T { " + wrong.members +
                           " };\nconstexpr auto jsonplug_rules(jsonplug::For<T>) { return rules(" +
                           wrong.rules + "); }\nauto type = jsonplug::type_of<T>(); }";
        for (std::size_t at = 0; (at = part.find('@')) != std::string::npos;) {
            part.replace(at, 1, member_of(wrong));
        }
        source += part;
    }
    const std::string said = diagnosis(source);
    for (const Case& wrong : cases) {
        INFO(wrong.members);
        const std::size_t named = said.find('"' + member_of(wrong) + '"');
        REQUIRE(named != std::string::npos);
        // g++ prints the member above its message, and clang below.
        const std::size_t message =
            JSONPLUG_NAMES_MEMBER_FIRST ? said.find("error:", named) : said.rfind("error:", named);
        CHECK_THAT(said.substr(message, said.find('\n', message) - message),
                   contains(wrong.message));
    }
}

} // namespace jsonplug::test
