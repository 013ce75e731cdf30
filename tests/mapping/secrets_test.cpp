// The value of a secret member shows nowhere but in the document.
#include "core/everywhere.hpp"

#include <map>
#include <sstream>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Echo {
    static std::string to_json(const std::string& text) {
        return text.starts_with('!') ? throw ConversionError("cannot write " + text) : text;
    }
    static std::string from_json(const std::string& text) {
        return text.starts_with('!') ? throw ConversionError("cannot read " + text) : text;
    }
};

struct Vault {
    std::string user = "ann";
    std::optional<std::string> token = "hunter2";
    int pin = 731;
    std::map<std::string, int> keys{};
};
constexpr auto jsonplug_rules(For<Vault>) {
    return rules(all_defaulted, field<&Vault::token>.secret().converted<Echo>(),
                 field<&Vault::pin>.secret().min(100), field<&Vault::keys>.secret());
}

struct Treasury {
    Vault vault;
};
constexpr auto jsonplug_rules(For<Treasury>) {
    return rules(all_defaulted);
}

struct PinCard {
    int number = 0;
    int code = 0;
};
constexpr auto jsonplug_rules(For<PinCard>) {
    return rules(positional, field<&PinCard::code>.secret().max(9));
}

struct Address {
    std::string street;
};
struct Customer {
    int id = 0;
    Address address;
};
constexpr auto jsonplug_rules(For<Customer>) {
    return rules(field<&Customer::address>.flatten().secret());
}

struct Safe {
    Vault vault;
};
struct Strongroom {
    Safe safe;
};
constexpr auto jsonplug_rules(For<Strongroom>) {
    return rules(all_defaulted);
}

struct Ledger {
    std::map<std::string, std::uint64_t> balances;
};
constexpr auto jsonplug_rules(For<Ledger>) {
    return rules(field<&Ledger::balances>.secret());
}

} // namespace
} // namespace jsonplug::test

template <> inline constexpr bool jsonplug::converted_at_run_time<jsonplug::test::Safe> = true;

namespace jsonplug::test {

TEST_CASE("an error names a secret member and nothing inside it") {
    const auto said = [](std::string_view text) {
        const Error error = read_error<Vault>(text);
        return error.path + " " + error.reason;
    };
    const std::string no_more = "; the value is secret, so nothing is told of it";
    CHECK(said(R"({"pin": 42})") ==
          "/pin out of range: expected an integer from 100 to 2147483647" + no_more);
    CHECK(said(R"({"pin": "4242"})") == "/pin type mismatch: expected an integer" + no_more);
    CHECK(said(R"({"token": "!hunter2"})") == "/token invalid value" + no_more);
    CHECK(said(R"({"keys": {"hunter2": 1.5}})") == "/keys not an integer" + no_more);
    CHECK(said(R"({"token": "a\hunter"})") == "/token invalid syntax" + no_more);
    CHECK(said(R"({"pin": 100, "user": 5})") == "/user expected a string, found a number");
    CHECK_THAT(read_error<PinCard>("[1, 77]").reason, !contains("77"));
}

TEST_CASE("an error on writing does not show a secret either") {
    for (const Serializer& json : all_backends()) {
        const Error thrown = json->try_serialize(Vault{.token = "!hunter2"}).error();
        CHECK(thrown.path == "/token");
        CHECK_THAT(thrown.message(), !contains("hunter2"));
        CHECK(json->try_serialize(Vault{.keys = {{"hunter\xFF", 1}}}).error().path == "/keys");
        CHECK_THAT(json->try_serialize(PinCard{1, 77}).error().message(), !contains("77"));
    }
}

TEST_CASE("a pass that does not know the type tells nothing of a secret") {
    Treasury treasury;
    const Error merged =
        builtin().try_merge_into(R"({"vault": {"token": "a\unter"}})", treasury).error();
    CHECK(merged.path == "/vault/token");
    CHECK_THAT(merged.reason, contains("is secret") && !contains("unter"));
    CHECK(builtin().try_serialize(Ledger{{{"hunter2", ~0ULL}}}, {.canonical = true}).error().path ==
          "/balances");
}

TEST_CASE("redact hides secrets for one write, in every format") {
    const std::string hidden = R"({"vault":{"user":"ann","token":"***","pin":"***","keys":"***"}})";
    for (const Serializer& json : all_backends()) {
        CHECK(json->serialize(Treasury{}, {.redact = true}) == hidden);
        CHECK(json->serialize(PinCard{1, 2}, {.sort_keys = true, .redact = true}) ==
              R"([1,"***"])");
        CHECK(json->serialize(Customer{}, {.redact = true}) == R"({"id":0,"street":"***"})");
        CHECK(json->serialize(PinCard{1, 2}) == "[1,2]");
    }
    const auto cbor = load_format("cbor");
    std::ostringstream stream;
    cbor->serialize(Treasury{}, stream, {.redact = true});
    CHECK(cbor->deserialize<Value>(stream.str()).dump() == hidden);
    CHECK(cbor->deserialize<Treasury>(cbor->serialize(Treasury{})).vault.token == "hunter2");
}

TEST_CASE("a schema has no default that holds a secret") {
    CHECK_THAT(schema_of<Treasury>().dump(),
               contains(R"("default":"ann")") && !contains("hunter2") && !contains("731"));
    register_converter<Safe, Vault>([](const Safe& safe) { return safe.vault; },
                                    [](Vault vault) { return Safe{std::move(vault)}; });
    CHECK_THAT(schema_of<Strongroom>().dump(), contains("safe") && !contains("hunter2"));
}

} // namespace jsonplug::test
