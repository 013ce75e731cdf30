// The rarer types of the standard library, and types that cannot be moved.
#include "mapping/one_way.hpp"

#include <atomic>
#include <bitset>
#include <complex>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Fee {
    explicit Fee(int amount) : cents(amount) {}
    int cents;
};

[[maybe_unused]] constexpr auto jsonplug_rules(For<Fee>) {
    return rules(constructor<&Fee::cents>("cents"));
}

class Tally {
public:
    int count() const {
        const std::lock_guard lock(mutex_);
        return count_;
    }
    void set(int count) {
        const std::lock_guard lock(mutex_);
        count_ = count;
    }

private:
    mutable std::mutex mutex_;
    int count_ = 7;
};

struct Progress {
    std::atomic<int> done = 1;
    std::optional<std::atomic<bool>> is_over{};
    Tally tally{};
    std::deque<Tally> history{};
};
constexpr auto jsonplug_rules(For<Progress>) {
    return rules(omit_defaults, field<&Progress::done>.max(9));
}

struct Cell {
    int row = 0;
    int column = 0;
    auto operator<=>(const Cell&) const = default;
};

struct Label {
    std::u16string text;
    std::complex<double> place{};
};
constexpr auto jsonplug_rules(For<Label>) {
    return rules(field<&Label::text>.max_size(2), field<&Label::place>.decimals(1));
}

struct AllAlike {
    std::size_t operator()(int /*key*/) const { return 0; }
};

} // namespace
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Tally> {
    static int to_json(const test::Tally& tally) { return tally.count(); }
    static void from_json(int count, test::Tally& tally) { tally.set(count); }
};

template <> struct jsonplug::Converter<std::bitset<5>> {
    static unsigned long to_json(const std::bitset<5>& bits) { return bits.to_ulong(); }
    static std::bitset<5> from_json(unsigned long number) { return number; }
};

namespace jsonplug::test {

TEST_CASE("a wide string is a string") {
    const std::string text = "\"a\u00e9\u20ac\U0001F600\"";
    CHECK(read<std::u16string>(text) == u"a\u00e9\u20ac\U0001F600");
    CHECK(read<std::u32string>(text) == U"a\u00e9\u20ac\U0001F600");
    CHECK(rewrite<std::u16string>(text) == text);
    CHECK(rewrite<std::wstring>(text) == text);
    CHECK(written(std::u32string_view(U"ab")) == R"("ab")");
    CHECK(write_refusal(std::u16string(1, char16_t{0xD800})) == "invalid_encoding");
    CHECK(write_refusal(std::u32string(1, char32_t{0x110000})) == "invalid_encoding");
    CHECK(refusal<Label>(R"({"text":"abc"})") == "wrong_length /text 1:9");

    const std::string keyed = "{\"" + std::string(99, 'k') + "\":1}";
    CHECK(rewrite<std::map<std::wstring, int>>(keyed) == keyed);
}

TEST_CASE("a bitset is its digits, unless the program has a converter for it") {
    CHECK(read<std::bitset<4>>(R"("0011")") == 3);
    CHECK(write(std::bitset<4>(3)) == R"("0011")");
    CHECK(refusal<std::bitset<4>>(R"("011")") == "invalid_value 1:1");
    CHECK(refusal<std::bitset<4>>(R"("0012")") == "invalid_value 1:1");
    CHECK(read<std::variant<std::bitset<4>, std::string>>(R"("text")").index() == 1);
    CHECK(schema_of<std::bitset<4>>()["pattern"].string().starts_with("^[01]{4}"));
    CHECK(write(std::bitset<5>(3)) == "3");
}

#ifdef JSONPLUG_HAS_INT128
TEST_CASE("an integer of 128 bits is a number") {
    using detail::Int128;
    using detail::Uint128;
    const std::string ends = "[-170141183460469231731687303715884105728,-5,0,18446744073709551615,"
                             "170141183460469231731687303715884105727]";
    for (const Serializer& json : all_backends()) {
        const auto numbers = json->deserialize<std::vector<Int128>>(ends);
        CHECK((numbers[0] == -(Int128{1} << 126) * 2 && numbers[1] == -5));
        CHECK(json->serialize(numbers) == ends);
        CHECK(json->serialize(json->deserialize<Int128>("2e1")) == "20");
        CHECK(json->serialize(~Uint128{0}) == "340282366920938463463374607431768211455");

        const auto code_for = [&](std::string_view text) {
            return json->try_deserialize<Uint128>(text).error().code;
        };
        CHECK(code_for("340282366920938463463374607431768211456") == ErrorCode::out_of_range);
        CHECK(code_for("-1") == ErrorCode::out_of_range);
        CHECK(code_for("1.5") == ErrorCode::not_an_integer);
        CHECK(code_for(R"("1")") == ErrorCode::type_mismatch);
        CHECK(json->deserialize<std::variant<Uint128, double>>("-1").index() == 1);

        const std::string keyed = R"({"-18446744073709551617":1})";
        CHECK(json->serialize(json->deserialize<std::map<Int128, int>>(keyed)) == keyed);
    }
    const auto cbor = load_format("cbor");
    CHECK(
        cbor->deserialize<Value>(cbor->serialize(builtin().deserialize<std::vector<Int128>>(ends)))
            .dump() == ends);
    const auto msgpack = load_format("msgpack");
    CHECK(msgpack->serialize(Int128{5}) == "\x05");
    CHECK(msgpack->try_serialize(~Uint128{0}).error().code == ErrorCode::out_of_range);
    CHECK(schema_of<Uint128>()["maximum"].dump() == builtin().serialize(~Uint128{0}));
}
#endif

TEST_CASE("a complex number is its two parts") {
    CHECK(read<std::complex<float>>("[1.5,-2]") == std::complex<float>(1.5, -2));
    CHECK(refusal<std::complex<float>>("[1]") == "wrong_length 1:3");
    CHECK(written(Label{u"a", {0.25001, 1}}) == R"({"text":"a","place":[0.3,1.0]})");
}

TEST_CASE("what cannot be moved is filled in place") {
    for (const Serializer& json : all_backends()) {
        Progress progress;
        const std::string text = R"({"done":5,"is_over":true,"tally":2,"history":[3,4]})";
        json->deserialize_into(text, progress);
        CHECK(json->serialize(progress) == text);
        json->deserialize_into("{}", progress);
        CHECK(json->serialize(progress) == R"({"tally":7})");
        CHECK(json->try_deserialize_into(R"({"done":10})", progress).error().path == "/done");
    }
}

TEST_CASE("a multimap, or a map whose keys have no text, is an array of pairs") {
    using Headers = std::multimap<std::string, int>;
    CHECK(rewrite<Headers>(R"([["b",2],["a",3],["b",1]])") == R"([["a",3],["b",2],["b",1]])");
    CHECK(refusal<Headers>(R"([["a"]])") == "wrong_length /0 1:6");
    CHECK(rewrite<std::map<Cell, int>>(R"([[{"row":1,"column":2},3]])") ==
          R"([[{"row":1,"column":2},3]])");
    CHECK(schema_of<Headers>()["type"] == "array");

    using Weights = std::map<double, int>;
    CHECK(rewrite<Weights>("[[0.5,1],[0.5,1]]") == "[[0.5,1]]");
    CHECK(read_error<Weights>("[[0.5,1],[0.5,2]]").code == ErrorCode::repeated_key);
    CHECK(rewrite<Weights>("[[0.5,1],[0.5,2]]", {{.allow_repeated_keys = true}}) == "[[0.5,2]]");
}

TEST_CASE("the values of a repeated key are compared, whatever containers they are") {
    const auto passes = [](auto earlier, auto later) {
        using Held = decltype(earlier);
        const std::vector<std::pair<double, Held>> pairs{{0.5, earlier}, {0.5, later}};
        return builtin()
            .try_deserialize<std::map<double, Held>>(builtin().serialize(pairs))
            .has_value();
    };
    using Names = std::map<std::string, int>;
    CHECK(passes(Names{{"a", 1}, {"b", 2}}, Names{{"a", 1}, {"b", 2}}));
    CHECK_FALSE(passes(Names{{"a", 1}, {"b", 2}}, Names{{"a", 1}, {"c", 2}}));
    CHECK_FALSE(passes(Names{{"a", 1}, {"b", 2}}, Names{{"a", 1}}));
    using Words = std::deque<std::string>;
    CHECK(passes(Words{"a", "b"}, Words{"a", "b"}));
    CHECK_FALSE(passes(Words{"a", "b"}, Words{"b", "a"}));
    CHECK_FALSE(passes(Words{"a"}, Words{"a", "b"}));
    CHECK(passes(std::vector{true, false}, std::vector{true, false}));
    CHECK_FALSE(passes(std::vector{true, false}, std::vector{false, false}));
}

TEST_CASE("two spellings of one key cannot have different values that are built") {
    using Fees = std::map<std::chrono::sys_seconds, Fee>;
    const auto with = [](const std::string& later) {
        return R"({"2020-01-01T00:00:00Z":{"cents":1},"2020-01-01T01:00:00+01:00":{"cents":)" +
               later + "}}";
    };
    CHECK(builtin().deserialize<Fees>(with("1")).size() == 1);
    CHECK(builtin().try_deserialize<Fees>(with("2")).error().code == ErrorCode::repeated_key);
    CHECK(builtin()
              .deserialize<Fees>(with("2"), {.allow_repeated_keys = true})
              .begin()
              ->second.cents == 2);
}

TEST_CASE("only different keys count towards a bucket's limit") {
    using Table = std::unordered_multimap<int, int, AllAlike>;
    std::vector<std::pair<int, int>> pairs(300);
    CHECK(Value::from(pairs).as<Table>().size() == 300);
    for (int key = 0; auto& pair : pairs) {
        pair.first = ++key;
    }
    CHECK(thrown_by([&] { Value::from(pairs).as<Table>(); }).code == ErrorCode::too_large);
}

} // namespace jsonplug::test
