#include "reading.hpp"
#include "shop.hpp"
#include "support/files.hpp"

namespace jsonplug::test {
namespace {

using shop::Shop;

/// Variables that are set while it lives.
class Variables {
public:
    Variables(std::initializer_list<std::pair<std::string, std::string>> values) : values_(values) {
        for (const auto& [name, value] : values_) {
            set_variable(name, value);
        }
    }
    Variables(const Variables&) = delete;
    Variables& operator=(const Variables&) = delete;
    ~Variables() {
        for (const auto& [name, value] : values_) {
            set_variable(name, "");
        }
    }

private:
    std::vector<std::pair<std::string, std::string>> values_;
};

/// "code file:line:column path", with only the name of a file.
std::vector<std::string> mistakes_of(const Settings<Shop>& settings) {
    std::vector<std::string> mistakes;
    for (const Error& error : settings.find_errors()) {
        mistakes.push_back(error.file.substr(error.file.rfind('/') + 1) + ' ' + summary(error));
    }
    return mistakes;
}

struct Badge {
    std::string code;
};
constexpr auto jsonplug_rules(For<Badge>) {
    return rule::rules(rule::field<&Badge::code>.secret());
}
struct Visitor {
    std::string name;
    std::string token;
    int pass = 0;
};
struct Keeper {
    std::string token;
    Badge pass;
};
constexpr auto jsonplug_rules(For<Keeper>) {
    return rule::rules(rule::field<&Keeper::token>.secret());
}
using Entrant = std::variant<Visitor, Keeper>;
constexpr auto jsonplug_rules(For<Entrant>) {
    return rule::rules(rule::tag("kind"));
}
struct Gate {
    Entrant entrant;
};

} // namespace

TEST_CASE("later layers win, objects merge and lists replace") {
    const TemporaryFolder folder;
    const auto base = folder.write(
        "shop.yaml",
        "server: {host: a, listen: 1}\ntags: [x, y]\nlimits:\n  big-carts: 1\n  users: 2\n");
    const auto local = folder.write("local.toml", "# größe\ntags = ['z']\n[server]\nport = 2\n");
    const Variables variables{
        {"SHOP_PASSWORD", "007"}, {"SHOP_LIMITS_BIG_CARTS", "3"}, {"SHOP_TIMEOUT", "1m"}};
    Settings<Shop> settings;
    settings.file(base).optional_file(local).optional_file(folder.path() / "absent.json");
    settings.environment("SHOP_").assign("timeout=2m").assign(R"(mirrors=[{"host": "m"}])");

    CHECK(
        format("json").serialize(settings.load()) ==
        R"({"server":{"host":"a","port":2},"password":"007","tags":["z"],)"
        R"("mirrors":[{"host":"m","port":80}],"limits":{"big-carts":3,"users":2},"timeout":120})");
    CHECK(settings.origin("/server/host") == base.string() + ":1:16");
    CHECK(settings.origin("/server/port") == local.string() + ":4:8");
    CHECK(settings.origin("/tags/0") == local.string() + ":2:9");
    CHECK(settings.origin("/password") == "SHOP_PASSWORD");
    CHECK(settings.origin("/timeout") == "timeout=2m");
    CHECK(settings.origin("/mirrors/0/port") == "default");
    CHECK(settings.origin("/store/path") == "default");
    CHECK_THROWS_WITH(settings.origin("/server/prot"), contains("did you mean \"port\""));
}

TEST_CASE("each mistake names the file or the variable that its value came from") {
    const TemporaryFolder folder;
    const Variables variables{
        {"SHOP_TIMEOUT", "soon"}, {"SHOP_TAGS", "a,b"}, {"SHOP_SERVER_HOST", "x"}};
    Settings<Shop> settings;
    settings.file(
        folder.write("a.yaml", "server:\n  port: 70000\n  prot: 1\nmirrors: [{port: 1}]\n"));
    settings.file(
        folder.write("b.json", "\xEF\xBB\xBF{ // note\r\n  \"limits\": {\"a\": \"x\"},\r\n}"));
    CHECK(mistakes_of(settings) == std::vector<std::string>{"a.yaml out_of_range /server/port 2:9",
                                                            "a.yaml unknown_key /server/prot 3:3",
                                                            "a.yaml missing_field /server 2:3",
                                                            "a.yaml missing_field /mirrors/0 4:11",
                                                            "b.json type_mismatch /limits/a 2:19"});
    CHECK(settings.try_load().error() == settings.find_errors().front());
    CHECK_THAT(settings.find_errors()[1].reason, contains("did you mean \"port\""));

    Settings<Shop> others;
    others.file(folder.path() / "absent.yaml").file(folder.write("c.toml", "\na = "));
    others.environment("SHOP_").assign("tags.0=x").assign("timeout").assign("pasword=hunter2");
    CHECK(mistakes_of(others) ==
          std::vector<std::string>{
              "absent.yaml io  0:0", "c.toml syntax  2:5", "SHOP_SERVER_HOST config  0:0",
              "SHOP_TAGS type_mismatch /tags 0:0", "tags.0=*** type_mismatch /tags/0 0:0",
              "timeout syntax  0:0", "SHOP_TIMEOUT type_mismatch /timeout 0:0",
              "pasword=*** unknown_key /pasword 0:0"});
    CHECK(mistakes_of(Settings<Shop>().assign("server.port=1")) ==
          std::vector<std::string>{" missing_field /server 0:0"});
}

TEST_CASE("a schema's name and a key that holds an anchor are not unknown, but a repeated key is "
          "refused") {
    const TemporaryFolder folder;
    CHECK(Settings<Shop>()
              .file(folder.write("a.yaml", "$schema: x\nusual: &usual {host: a}\nserver: *usual\n"))
              .load()
              .server.host == "a");
    CHECK(mistakes_of(Settings<Shop>().file(
              folder.write("b.yaml", "server: {host: a, port: 1, listen: 2}"))) ==
          std::vector<std::string>{"b.yaml repeated_key /server/listen 1:28"});
}

TEST_CASE("a layer that names another alternative replaces the earlier one") {
    Settings<Shop> settings;
    settings.assign("server.host=a").assign("store.kind=disk").assign("store.path=/tmp");
    CHECK(std::get<shop::Disk>(settings.load().store.value()).path == "/tmp");
    const Variables variables{{"SHOP_STORE_KIND", "cloud"}, {"SHOP_STORE_BUCKET", "1"}};
    CHECK(std::get<shop::Cloud>(settings.environment("SHOP_").load().store.value()).bucket == "1");
    CHECK(!settings.assign("store=null").load().store);
}

TEST_CASE("the origin of a secret does not show it") {
    CHECK(Settings<Shop>().assign("password=hunter2").origin("/password") == "password=***");
}

TEST_CASE("an assignment with a colon or a blank for its sign does not show its value") {
    for (const char* slip : {"password:hunter2", "password hunter2", "password:hunter2=="}) {
        const auto errors = Settings<Shop>().assign("server.host=a").assign(slip).find_errors();
        REQUIRE(errors.size() == 1);
        CHECK_THAT(errors[0].message(), contains("expected an assignment") && !contains("hunter2"));
    }
}

TEST_CASE("a secret that a slip has joined to its key is not shown") {
    const TemporaryFolder folder;
    for (const std::string slip : {"password:hunter2", "password=hunter2", "Password hunter/2"}) {
        const auto file = folder.write("shop.yaml", "{server: {host: a}, " + slip + "}");
        const auto errors = Settings<Shop>().file(file).find_errors();
        REQUIRE(errors.size() == 1);
        CHECK(errors[0].column == 21);
        CHECK_THAT(errors[0].message(), contains("a colon and a blank") && !contains("hunter"));
    }
    const auto file = folder.write("shop.yaml", "{server: {host: a}, timeout:5}");
    CHECK_THAT(Settings<Shop>().file(file).try_load().error().reason, contains("timeout:5"));
}

TEST_CASE("a secret with bad syntax is not quoted") {
    const TemporaryFolder folder;
    const auto file = folder.write("shop.json", R"({"password": "a\unter"})");
    const Error error = Settings<Shop>().file(file).try_load().error();
    CHECK(error.line == 1);
    CHECK_THAT(error.message(), contains("is secret") && !contains("unter"));
    const auto given = Settings<Gate>().assign(R"(entrant={"token": "a\unter"})").find_errors();
    CHECK_THAT(given.at(0).message(), contains("is secret") && !contains("unter"));
}

TEST_CASE("a near miss in the settings is one mistake") {
    CHECK(Settings<Shop>().assign("server.host=a").assign("Timeout=1").find_errors().size() == 1);
}

TEST_CASE("an assignment is not shown if any alternative takes it for a secret") {
    Settings<Gate> settings;
    settings.assign("entrant.name=ann").assign("entrant.token=hunter2");
    settings.assign("entrant.pass.code=hunter2");
    CHECK(settings.origin("/entrant/name") == "entrant.name=ann");
    CHECK(settings.origin("/entrant/token") == "entrant.token=***");
    CHECK(settings.origin("/entrant/pass/code") == "entrant.pass.code=***");
}

TEST_CASE("the example service shows origins, hides its secret, and saves one setting") {
    const TemporaryFolder folder;
    const auto file = folder.write(
        "shop.yaml", "server:\n  host: here\ngreeting: Hi  # short\ncurrencies: [EUR]\n");
    folder.write("local.toml", "timeout = '2m'");
    const Variables variables{{"SHOP_PASSWORD", "hunter2"}};
    const std::string service = run_words(SERVICE_FILE) + ' ' + shell_word(file);

    const CommandResult shown =
        run_command(service + " --set server.port=81 --greeting Welcome --show");
    CHECK_THAT(shown.out, contains("/server/port = 81  (server.port=81)") &&
                              contains("/timeout = 120") && contains("local.toml:1:11") &&
                              contains("/password = \"***\"  (SHOP_PASSWORD)") &&
                              contains("Welcome from here:81"));
    CHECK(file_content(file) ==
          "server:\n  host: here\ngreeting: Welcome  # short\ncurrencies: [EUR]\n");

    const CommandResult refused = run_command(service + " --set server.port=0 --set greting=Ho");
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err,
               contains("server.port=0: out of range") && contains("did you mean \"greeting\""));
}

TEST_CASE("a variable that is nearly a setting gives one warning") {
    const Variables variables{
        {"SHOP_TIMOUT", "1"}, {"SHOP_SERVICE_PORT_HTTP", "80"}, {"SHOP_LIMITS_NEW_KEY", "1"}};
    std::vector<std::string> warnings;
    Config config;
    config.on_warning = [&](std::string_view warning) { warnings.emplace_back(warning); };
    Settings<Shop> settings(config);
    settings.assign("server.host=a").environment("SHOP_");
    CHECK(settings.find_errors().empty());
    CHECK(settings.load().timeout.count() == 30);
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0], contains("as JSON, in SHOP_LIMITS"));
    CHECK_THAT(warnings[1], contains("SHOP_TIMOUT") && contains("did you mean SHOP_TIMEOUT?"));
}

} // namespace jsonplug::test
