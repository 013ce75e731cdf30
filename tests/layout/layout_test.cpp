// What the source tree and the compiler promise, rather than a running program.
#include "support/catch.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <sstream>
#include <vector>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

const fs::path root = JSONPLUG_SOURCE_DIR;

/// Where an #include leads in the tree, or else its own text.
std::string resolve(const std::string& header, const fs::path& folder) {
    for (const fs::path& base :
         {folder, root / "core/abi", root / "core/codec", root / "core/include", root / "core/src",
          root / "core/search/include", root / "sdk/include", root / "sdk/conformance/include",
          root / "bench/include", root / "bench", root / "tests"}) {
        if (fs::is_regular_file(base / header)) {
            return (base / header).lexically_normal().lexically_relative(root).string();
        }
    }
    return header;
}

/// Calls `visit` with each source file under `part`, and each line of it.
template <class Visit> void for_each_line_under(const std::string& part, Visit visit) {
    for (const auto& entry : fs::recursive_directory_iterator(root / part)) {
        const std::string extension = entry.path().extension().string();
        if (extension != ".hpp" && extension != ".cpp" && extension != ".h" && extension != ".c") {
            continue;
        }
        std::istringstream lines(file_content(entry.path()));
        for (std::string line; std::getline(lines, line);) {
            visit(entry.path(), line);
        }
    }
}

/// "file -> header" for each include under `part` that starts with one of `forbidden`.
std::vector<std::string> includes_of(const std::string& part,
                                     const std::vector<std::string>& forbidden) {
    std::vector<std::string> found;
    for_each_line_under(part, [&](const fs::path& file, const std::string& line) {
        if (!line.starts_with("#include ")) {
            return;
        }
        const std::string header =
            resolve(line.substr(10, line.find_first_of(">\"", 10) - 10), file.parent_path());
        if (std::ranges::any_of(
                forbidden, [&](const std::string& start) { return header.starts_with(start); })) {
            found.push_back(file.lexically_relative(root).string() + " -> " + header);
        }
    });
    return found;
}

/// What the compiler says to some declarations and the first use of the types named.
std::string diagnosis(const std::string& source, const std::string& flags = "") {
    const auto run = run_command(
        JSONPLUG_SYNTAX_CHECK " " JSONPLUG_ALL_ERRORS " -x c++ - " + flags,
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
    for (const char* part : {"plugins", "sdk/include", "core/codec"}) {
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

TEST_CASE("each folder of core uses only those before it") {
    const std::vector<std::string> order{"text", "platform", "types",    "dynamic",
                                         "json", "call",     "streams",  "backend",
                                         "io",   "loading",  "settings", "schema"};
    std::vector<std::string> later;
    for (const std::string& folder : std::views::reverse(order)) {
        CHECK(includes_of("core/src/" + folder, later) == std::vector<std::string>());
        later.push_back("core/src/" + folder + "/");
    }
    for (const auto& entry : fs::directory_iterator(root / "core/src")) {
        CHECK((!entry.is_directory() ||
               std::ranges::count(order, entry.path().filename().string()) == 1));
    }
    CHECK(includes_of("core/codec", {"sdk", "boost"}) == std::vector<std::string>());
}

TEST_CASE("the extensions of GCC and clang stand in one header") {
    std::set<std::string> files;
    for (const char* part : {"core", "sdk", "plugins"}) {
        for_each_line_under(part, [&](const fs::path& file, const std::string& line) {
            for (const char* mark : {"gnu::", "clang::", "__attribute__", "__builtin", "__int128",
                                     "__extension__", "__restrict", "__PRETTY", "_Pragma",
                                     "pragma GCC", "pragma clang", "asm(", "asm v"}) {
                if (line.find(mark) != std::string::npos) {
                    files.insert(file.lexically_relative(root).string());
                }
            }
        });
    }
    CHECK(files == std::set<std::string>{"core/codec/jsonplug/codec/extensions.h"});
}

TEST_CASE("a mapping that cannot work is one short error") {
    const std::string said = diagnosis("struct Book { int id; std::string_view title; };\n"
                                       "auto book = jsonplug::load()->deserialize<Book>(\"\");");
    INFO(said);
    CHECK_THAT(said, contains("would dangle") && contains("Book") && contains("\"title\""));
    CHECK(said.find("error:") == said.rfind("error:"));
    // Compilers differ in how many lines they quote around each step that led to the error.
    std::istringstream lines(said);
    int steps = 0;
    for (std::string line; std::getline(lines, line);) {
        const bool is_quote = line.starts_with(' ') || line.starts_with("In file included");
        steps += is_quote ? 0 : 1;
    }
    CHECK(steps < 15);
}

TEST_CASE("each kind of wrong mapping is one error that names its member") {
    struct Case {
        std::string members;
        std::string rules;
        std::string message;
    };
    const Case cases[] = {
        {"std::variant<A, A> @;", "", "ambiguous variant"},
        {"std::vector<std::optional<const char*>> @;", "", "would dangle"},
        {"long double @;", "", "not supported"},
        {"std::unique_ptr<int[]> @;", "", "not supported"},
        {"Child @;", "", "whose base has members"},
        {"Listed @;", "", "a base of this class"},
        {"Forgetful @;", "", "lacks a member"},
        {"Baseless @;", "", "lacks a member or a base"},
        {"Swallowing @;", "", "the fallback would take"},
        {"Tagless @;", "", "it has no tag"},
        {"Bits @;", "", "bit-field"},
        {"Huge @;", "", "256 members"},
        {"Readings @;", "", "derives from a container"},
        {"const int @ = 0;", "", "const member"},
        {"std::vector<Made> @;", "", "default constructor"},
        {"std::vector<Mismade> @;", "", "no constructor for"},
        {"Far @;", "", "BOOST_DESCRIBE_ENUM"},
        {"std::optional<std::unique_ptr<int>> @;", "", "two nulls"},
        {"std::valarray<int> @;", "", "no clear() and push_back()"},
        {"std::unique_ptr<A, Keep> @;", "", "its deleter"},
        {"std::vector<std::atomic<int>> @;", "", "cannot be moved"},
        {"std::stack<int> @;", "", "hides its elements"},
        {"std::chrono::steady_clock::time_point @;", "", "system_clock"},
        {"char @;", "", "lone character"},
        {"Either @;", "", "a union is not"},
        {"Swizzled @;", "", "anonymous union"},
        {"nlohmann::tree @;", "", "nlohmann.hpp"},
        {"two::Both @;", "", "two functions"},
        {"three::Numbered @;", "", "not for structs"},
        {"TaggedInt @;", "", "must be structs"},
        {"TaggedA @;", "", "also a field"},
        {"Mixed @;", "", "all need one"},
        {"Stray @;", "", "does not apply to it"},
        {"Twice @;", "", "different names"},
        {"Shape @;", "", "through a unique_ptr"},
        {"inner::Outside @;", "", "cannot be found"},
        {"Misspelt @;", "", "cannot be found"},
        {"Private @;", "", "cannot be found"},
        {"Misruled @;", "", "does not apply to it"},
        {"OnlyTo @;", "", "from_json"},
        {"NotStatic @;", "", "to_json"},
        {"int id; int @;", "field<&T::@>.alias(\"id\")", "have one name"},
        {"int id; int @;", "ignore_key_case, field<&T::@>.named(\"ID\")", "have one name"},
        {"A flat; int @;", "field<&T::flat>.flatten(), field<&T::@>.named(\"a\")", "have one name"},
        {"std::variant<A, B> @;", "field<&T::@>.tagged_by(\"t\").defaulted()", "does not apply"},
        {"struct In { int @; } in;", "field<&T::In::@>.skip()", "does not map"},
        {"bool @;", "field<&T::@>.quoted()", "does not apply"},
        {"std::string @;", "field<&T::@>.min(1)", "does not apply"},
        {"int @;", "field<&T::@>.epoch<std::chrono::seconds>()", "does not apply"},
        {"std::optional<int> @;", "field<&T::@>.null_as_default()", "does not apply"},
        {"std::optional<int> @;", "field<&T::@>.flatten()", "plain struct"},
        {"std::variant<A, B> @;", "field<&T::@>.flatten()", "with the rule tag"},
        {"std::optional<A> @;", "field<&T::@>.flatten().defaulted()", "no other rule"},
        {"int a; std::optional<A> @;", "field<&T::@>.flatten()", "have one name"},
        {"int @;", "field<&T::@>.decimals(2)", "does not apply"},
        {"int @;", "field<&T::@>.omit_default().required()", "does not apply"},
        {"int @;", "positional, omit_defaults", "does not apply"},
        {"NoDefault @;", "", "does not apply to it"},
        {"int @;", "field<&T::@>.min(2).max(1)", "no value lies"},
        {"int @() const; void set(A);", "accessors<&T::@, &T::set>()", "setter"},
    };
    std::string source = R"(
        #include <stack>
        #include <valarray>
        #define DEFAULTS(...) template <class T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) { return rules(__VA_ARGS__); }
        namespace one { DEFAULTS(camel_case) struct Base {}; }
        namespace two { DEFAULTS(kebab_case) struct Both : one::Base { int n; }; }
        namespace three { DEFAULTS(as_number) struct Numbered { int n; }; }
        namespace nlohmann { struct tree : std::vector<tree> { tree(); }; }
        struct Keep { void operator()(void*) const; }; union Either { int i; float f; };
        struct Swizzled { union { float x, r; }; union { float y, g; }; };
        #define RULES(T, ...) constexpr auto jsonplug_rules(jsonplug::For<T>) { return rules(__VA_ARGS__); }
        struct A { int a; }; struct B { int b; }; struct Child : A { int c; };
        class Closed { int secret; }; struct Listed : Closed {}; BOOST_DESCRIBE_STRUCT(Listed, (Closed), ())
        struct Forgetful : A { int b, c; }; BOOST_DESCRIBE_STRUCT(Forgetful, (A), (b))
        struct Baseless : A { int b; }; BOOST_DESCRIBE_STRUCT(Baseless, (), (b))
        enum class Swallowing { other, far = 5000 }; RULES(Swallowing, fallback(Swallowing::other))
        using Tagless = std::variant<A, int>; RULES(Tagless, alternative<A>("a"))
        struct Bits { unsigned level : 4; };
        #define FOUR(m) m##0, m##1, m##2, m##3
        #define SIXTEEN(m) FOUR(m##0), FOUR(m##1), FOUR(m##2), FOUR(m##3)
        #define MANY(m) SIXTEEN(m##0), SIXTEEN(m##1), SIXTEEN(m##2), SIXTEEN(m##3)
        struct Huge { int MANY(a), MANY(b), MANY(c), MANY(d), e; };
        struct Readings : std::vector<int> { std::string unit; };
        struct Made { Made(int); int n; }; BOOST_DESCRIBE_STRUCT(Made, (), (n))
        struct Mismade { Mismade(A); int n; }; RULES(Mismade, constructor<&Mismade::n>("n"))
        enum class Far { away = 1000 };
        using TaggedInt = std::variant<B, int>; RULES(TaggedInt, tag("t"))
        using TaggedA = std::variant<B, A>; RULES(TaggedA, tag("a"))
        using Mixed = std::variant<A, B, std::monostate>; RULES(Mixed, tag("t"), alternative<A>(1))
        using Stray = std::variant<A>; RULES(Stray, tag("t"), alternative<B>("b"))
        using NoDefault = std::variant<A, long>; RULES(NoDefault, tag_as_key, default_alternative<A>)
        using Twice = std::variant<B>; RULES(Twice, tag("t"), alternative<B>("x"), alternative<B>("y"))
        struct Shape { virtual ~Shape(); }; RULES(Shape, tag("t"), derived_class<Shape>())
        namespace inner { struct Outside { int n; }; } namespace other { RULES(inner::Outside, camel_case) }
        struct Misspelt { int n; }; constexpr auto jsonplug_rule(jsonplug::For<Misspelt>) { return rules(); }
        struct Private { int n; private: static RULES(Private, camel_case) };
        struct Misruled { int n; }; RULES(Misruled, as_number)
        struct OnlyTo {}; template <> struct jsonplug::Converter<OnlyTo> { static int to_json(OnlyTo); };
        struct NotStatic {}; template <> struct jsonplug::Converter<NotStatic> { int to_json(NotStatic); NotStatic from_json(int); };)";
    const auto member_of = [&](const Case& wrong) {
        return "culprit_" + std::to_string(&wrong - cases);
    };
    for (const Case& wrong : cases) {
        std::string part = "\nnamespace n@ { struct T { " + wrong.members + " }; RULES(T, " +
                           wrong.rules + ")\nauto read = &jsonplug::Value::as<T>; }";
        for (std::size_t at = 0; (at = part.find('@')) != std::string::npos;) {
            part.replace(at, 1, member_of(wrong));
        }
        source += part;
    }
    const std::string said = diagnosis(source);
    std::size_t errors = 0;
    for (std::size_t at = 0; (at = said.find("error:", at)) != std::string::npos; ++at) {
        UNSCOPED_INFO(said.substr(at, said.find('\n', at) - at));
        ++errors;
    }
    CHECK(errors == std::size(cases));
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

TEST_CASE("what needs RTTI, or a type that can be moved, is one error") {
    const std::string said = diagnosis(R"(
        struct Shape { virtual ~Shape(); }; struct Disc : Shape {};
        constexpr auto jsonplug_rules(jsonplug::For<Shape>) { return rules(tag("t"), derived_class<Disc>()); }
        auto shape = jsonplug::load()->try_deserialize<std::unique_ptr<Shape>>("");
        auto count = jsonplug::load()->deserialize<std::atomic<int>>("");)",
                                       "-fno-rtti");
    INFO(said);
    CHECK_THAT(said, contains("needs RTTI") && contains("deserialize_into"));
    // g++ 16 may list errors of its own as reasons under one, each after a bullet.
    CHECK(said.find(": error:", said.find(": error:") + 1) == said.rfind(": error:"));
}

TEST_CASE("a program compiles without Boost, and in the debug mode of libstdc++") {
    const TemporaryFolder empty;
    empty.write("boost/describe.hpp", "");
    empty.write("boost/version.hpp", "");
    const auto run = run_command(
        JSONPLUG_SYNTAX_CHECK " -D_GLIBCXX_DEBUG -H -I'" + empty.path().string() + "' -x c++ -", R"(
        #include <jsonplug/document.hpp>
        enum class Kind { plain }; struct Book { int id; Kind kind; };
        constexpr auto jsonplug_rules(jsonplug::For<Book>) { return jsonplug::rule::camel_case; }
        auto book = jsonplug::load()->deserialize<Book>("");)");
    INFO(run.err);
    CHECK(run.status == 0);
    std::istringstream headers(run.err);
    for (std::string header; std::getline(headers, header);) {
        if (header.find("/boost/") != std::string::npos) {
            CHECK_THAT(header, contains(empty.path().string()));
        }
    }
}

TEST_CASE("the public headers compile under the macros of Qt and Windows, and leave them defined") {
    // The standard library's own headers need not survive min and max.
    std::string source = "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif\n"
                         "#define min(a, b) a\n#define max(a, b) a\n#define emit\n#define signals "
                         "public\n#define slots\n"
                         "#define foreach Q_FOREACH\n#define forever for (;;)\n";
    std::string folders;
    for (const char* folder : {"core/include", "sdk/include", "sdk/conformance/include"}) {
        folders += " -I'" + (root / folder).string() + "'";
        for (const auto& entry : fs::directory_iterator(root / folder / "jsonplug")) {
            if (entry.is_regular_file()) {
                source += "#include <jsonplug/" + entry.path().filename().string() + ">\n";
            }
        }
    }
    source += "void f(jsonplug::EventSource& from, jsonplug::EventSink to) { emit from.send(to); }";
    const auto run = run_command(JSONPLUG_SYNTAX_CHECK + folders + " -x c++ -", source);
    INFO(run.err);
    CHECK(run.status == 0);
}

} // namespace jsonplug::test
