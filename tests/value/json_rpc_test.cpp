#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <sstream>

namespace jsonplug::test {
namespace {

/// What the example answers to these lines, which must be the same on every backend.
Array responses_to(const std::string& lines) {
    std::optional<Array> agreed;
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const auto run = run_command(
            "JSONPLUG_BACKEND=" + json->name() + " " + shell_word(JSONPLUG_JSON_RPC), lines);
        REQUIRE(run.status == 0);
        Array responses;
        std::istringstream out(run.out);
        for (std::string line; std::getline(out, line);) {
            responses.push_back(Value::parse(line));
        }
        CHECK(responses == agreed.value_or(responses));
        agreed = responses;
    }
    return *agreed;
}

Value result(Value id, Value content) {
    return Object{{"jsonrpc", "2.0"}, {"result", std::move(content)}, {"id", std::move(id)}};
}

/// "id code path".
std::string fault(const Value& response) {
    const Value* path = response.find_pointer("/error/data/path");
    return response["id"].dump() + " " + response["error"]["code"].dump() +
           (path == nullptr || *path == "" ? "" : " " + path->string());
}

} // namespace

TEST_CASE("the JSON-RPC example answers each request, and no notification") {
    CHECK(responses_to(R"(
        {"jsonrpc": "2.0", "method": "subtract", "params": [42, 23], "id": 1}
        {"params": {"subtrahend": 23, "minuend": 40}, "id": "b", "method": "subtract", "jsonrpc": "2.0"}
        {"jsonrpc": "2.0", "method": "sum", "params": [1, 2]}
        {"jsonrpc": "2.0", "method": "foobar"}
        {"jsonrpc": "2.0", "method": "sum", "id": null}
        {"jsonrpc": "2.0", "method": "divide", "params": {"dividend": 7, "divisor": 2}, "id": 4}
        {"jsonrpc": "2.0", "method": "list_methods", "id": 5})") ==
          Array{result(1, 19), result("b", 17), result(nullptr, 0),
                result(4, Object{{"quotient", 3}, {"remainder", 1}}),
                result(5, Array{"subtract", "sum", "divide", "list_methods"})});
}

TEST_CASE("the JSON-RPC example tells each kind of error apart, and goes on") {
    std::vector<std::string> faults;
    for (const Value& response : responses_to(R"(
        {"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]
        {"jsonrpc": "2.0", "method": 1, "params": "bar"}
        {"jsonrpc": "1.0", "method": "sum", "id": 1}
        []
        {"jsonrpc": "2.0", "method": "foobar", "id": 2}
        {"jsonrpc": "2.0", "method": "sum", "params": [1, "x"], "id": 3}
        {"jsonrpc": "2.0", "method": "sum", "params": [1e308, 1e308], "id": 4}
        {"jsonrpc": "2.0", "method": "divide", "params": {"dividend": 1, "divisor": 0}, "id": 5})")) {
        faults.push_back(fault(response));
    }
    REQUIRE(faults.size() == 8);
    CHECK(faults[0].starts_with("null -32700"));
    CHECK(std::vector(faults.begin() + 1, faults.end()) ==
          std::vector<std::string>{"null -32600 /method", "null -32600 /jsonrpc", "null -32600",
                                   "2 -32601 /method", "3 -32602 /params/1", "4 1", "5 1"});
}

TEST_CASE("the JSON-RPC example answers a batch with a batch") {
    const std::string notification = R"({"jsonrpc": "2.0", "method": "sum"})";
    const Array lines = responses_to(
        "[" + notification + "]\n[" + notification +
        R"(, {"jsonrpc": "2.0", "method": "sum", "params": [1, 2, 4], "id": "1"}, 5])");
    REQUIRE(lines.size() == 1);
    REQUIRE(lines[0].size() == 2);
    CHECK(lines[0][0] == result("1", 7));
    CHECK(fault(lines[0][1]) == "null -32600");
}

} // namespace jsonplug::test
