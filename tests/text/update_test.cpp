#include "reading.hpp"
#include "shop.hpp"
#include "support/files.hpp"

namespace jsonplug::test {
namespace {

using shop::Shop;

/// The file after a change to what it holds with a secret on top, or else the error.
template <class Change>
std::string updated(const std::string& name, const std::string& text, Change change) {
    const TemporaryFolder folder;
    const auto file = folder.write(name, text);
    const Shop before = Settings<Shop>().file(file).assign("password=hunter2").load();
    Shop after = before;
    change(after);
    const Result<void> status = try_update_file(file, before, after);
    CHECK((status || file_content(file) == text));
    return status ? file_content(file) : status.error().reason + ' ' + status.error().path;
}

void change_much(Shop& shop) {
    shop.server.host = "new host";
    shop.server.port = 81;
    shop.tags.erase(shop.tags.begin());
    shop.tags.emplace_back("no");
    shop.mirrors.push_back({"m2", 2});
    shop.limits["users"] = 9;
    shop.since = std::chrono::year(2024) / 2 / 29;
    shop.store.reset();
}

} // namespace

TEST_CASE("update_file changes only what differs, in the file's own style") {
    CHECK(updated("a.yaml", R"(# The shop
server:
    host: 'old'  # where
    listen: 0x50
store: {kind: disk, path: /tmp}
tags: [a, b, c]
timeout: 2m
mirrors:
- host: m1 # first
)",
                  change_much) == R"(# The shop
server:
    host: 'new host'  # where
    listen: 81
tags: [b, c, "no"]
timeout: 2m
mirrors:
- host: m1 # first
- host: m2
  port: 2
limits:
  carts: 5
  users: 9
since: "2024-02-29"
)");
    CHECK(updated("a.toml", R"(tags = [
  "a",
  "b", # second
]
server.host = 'old' # where

[[mirrors]]
host = "m1"

[store]
kind = "disk"
path = "/tmp"
)",
                  change_much) == R"(tags = [
  "b", # second
  "no",
]
server.host = 'new host' # where
server.port = 81
since = 2024-02-29

[[mirrors]]
host = "m1"

[[mirrors]]
host = "m2"
port = 2

[limits]
carts = 5
users = 9
)");
    CHECK(updated("a.json",
                  "{\r\n\t\"server\": {\"host\": \"old\"}, // where\r\n\t\"tags\": "
                  "[\"a\"],\r\n\t\"limits\": {} // none\r\n}",
                  change_much) ==
          "{\r\n\t\"server\": {\"host\": \"new host\", \"port\": 81}, // where\r\n\t\"tags\": "
          "[\"no\"],\r\n"
          "\t\"limits\": {\r\n\t\t\"users\": 9\r\n\t}, // none\r\n\t\"mirrors\": "
          "[\r\n\t\t{\r\n\t\t\t\"host\": \"m2\",\r\n"
          "\t\t\t\"port\": 2\r\n\t\t}\r\n\t],\r\n\t\"since\": \"2024-02-29\"\r\n}");
}

TEST_CASE("update_file gives a missing file only what has changed") {
    const TemporaryFolder folder;
    const Shop before{.server = {"from elsewhere"},
                      .password = "hunter2",
                      .tags = {},
                      .mirrors = {},
                      .store = {},
                      .server_host = {},
                      .since = {}};
    Shop after = before;
    update_file(folder.path() / "same.yaml", before, after);
    CHECK(std::filesystem::is_empty(folder.path()));
    after.server.port = 1;
    const auto [name, text] = GENERATE(table<std::string, std::string>(
        {{"a.yaml", "server:\n  port: 1\n"},
         {"a.toml", "[server]\nport = 1\n"},
         {"a.json", "{\n  \"server\": {\n    \"port\": 1\n  }\n}\n"}}));
    update_file(folder.path() / name, before, after);
    CHECK(file_content(folder.path() / name) == text);
    CHECK(try_update_file(folder.path() / "a.ini", before, after).error().code ==
          ErrorCode::plugin);
}

TEST_CASE("update_file empties a YAML file that is one list") {
    const TemporaryFolder folder;
    const auto file = folder.write("a.yaml", "# ports\n- 80\n- 81\n");
    update_file(file, std::vector<int>{80, 81}, std::vector<int>{});
    CHECK(file_content(file) == "# ports\n[]\n");
}

TEST_CASE("update_file removes all dotted keys of a table between TOML's braces") {
    const TemporaryFolder folder;
    const auto file = folder.write("a.toml", "t = { a.w = 0, a.x = 1, k = 2, a.y = 3, a.z = 4 }\n");
    update_file(file, read_file<Value>(file), format("toml").deserialize<Value>("t.k = 2"));
    CHECK(file_content(file) == "t = { k = 2 }\n");
}

TEST_CASE("update_file keeps a file's encoding") {
    const auto in_utf16 = [](std::string_view text) {
        std::string bytes = "\xFF\xFE";
        for (const char c : text) {
            bytes += {c, '\0'};
        }
        return bytes;
    };
    const auto rename = [](Shop& shop) { shop.server.host = "b"; };
    CHECK(updated("a.yaml", in_utf16("server: {host: a}\r\n"), rename) ==
          in_utf16("server: {host: b}\r\n"));
    CHECK(updated("a.toml",
                  "\xEF\xBB\xBF"
                  "server.host = 'a'",
                  rename) == "\xEF\xBB\xBF"
                             "server.host = 'b'");
}

TEST_CASE("update_file refuses anchors, aliases, merge keys and a list from elsewhere") {
    const auto rename = [](Shop& shop) { shop.server.host = "b"; };
    CHECK_THAT(updated("a.yaml", "server: &s {host: a}\nmirrors: [*s]", rename),
               contains("anchor") && contains("/server/host"));
    CHECK_THAT(updated("a.yaml", "x: &h a\nserver: {host: *h}", rename), contains("alias"));
    CHECK_THAT(updated("a.yaml", "x: &s {host: a}\nserver:\n  <<: *s", rename),
               contains("merge key"));
    CHECK_THAT(updated("a.yaml", "server: {host: a}\n? store",
                       [](Shop& shop) { shop.store = shop::Disk{"/"}; }),
               contains("no colon"));
    CHECK_THAT(updated("a.yaml", "server: {host: a, host: a}", rename), contains("twice"));
    CHECK(updated("a.yaml", "x: &s {host: a}\nserver:\n  <<: *s\n", [](Shop& shop) {
              shop.server.port = 1;
          }) == "x: &s {host: a}\nserver:\n  <<: *s\n  port: 1\n");

    const TemporaryFolder folder;
    const auto file = folder.write("a.toml", "server.host = 'a'\ntags = ['x']");
    const Shop before = Settings<Shop>().file(file).assign(R"(tags=["secret"])").load();
    Shop after = before;
    after.tags.emplace_back("y");
    after.server.port = 1;
    CHECK(try_update_file(file, before, after).error().path == "/tags");
    CHECK(file_content(file) == "server.host = 'a'\ntags = ['x']");
}

} // namespace jsonplug::test
