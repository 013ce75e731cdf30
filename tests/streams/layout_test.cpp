// The ways of writing, and writing to a stream.
#include "core/everywhere.hpp"
#include "core/generated.hpp"
#include "support/files.hpp"

#include <jsonplug/formats.hpp>

#include <bit>
#include <cmath>
#include <fstream>
#include <sstream>

namespace jsonplug::test {
namespace {

/// The text or the error, which must be the same from every backend and on a stream.
template <class T> std::string laid_out(const T& object, const WriteOptions& options) {
    const auto outcome = [](const Result<std::string>& text) {
        return text ? *text : summary(text.error());
    };
    const std::string expected = outcome(builtin().try_serialize(object, options));
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        REQUIRE(outcome(json->try_serialize(object, options)) == expected);
        std::ostringstream stream;
        const Result<void> status = json->try_serialize(object, stream, options);
        REQUIRE((status ? stream.str() : summary(status.error())) == expected);
    }
    return expected;
}

Value parsed(std::string_view text) {
    return builtin().deserialize<Value>(text);
}

template <class T> std::string canonical(const T& object) {
    return laid_out(object, {.canonical = true});
}

/// Sorting done the plain way.
Value sorted(const Value& value) {
    if (value.is_object()) {
        std::map<std::string, Value> members;
        for (const auto& [key, member] : value.object()) {
            members.emplace(key, sorted(member));
        }
        return Value::from(members);
    }
    Value copy = value;
    if (copy.is_array()) {
        std::ranges::transform(copy.array(), copy.array().begin(), sorted);
    }
    return copy;
}

/// Indenting done the plain way, from text that is indented by two.
std::string reindented(const std::string& pretty, std::size_t indent) {
    std::istringstream lines(pretty);
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t margin = line.find_first_not_of(' ');
        text += std::string(margin / 2 * indent, ' ') + line.substr(margin) + '\n';
    }
    return text.substr(0, text.size() - 1);
}

/// Takes so many bytes, and then fails.
class Limited : public std::streambuf {
public:
    explicit Limited(std::streamsize room) : room_(room) {}

private:
    std::streamsize xsputn(const char* /*bytes*/, std::streamsize size) override {
        const std::streamsize taken = std::min(size, room_);
        room_ -= taken;
        return taken;
    }

    std::streamsize room_;
};

struct Unordered {
    int zebra = 1;
    std::map<int, bool> by_number{{9, true}, {10, false}};
    RawJson extra{R"({"é": 1.0, "a": [ ]})"};
};

} // namespace

TEST_CASE("indent gives the width of a level, and needs no pretty") {
    const Value value = parsed(R"({"a":[1,{}],"b":[]})");
    CHECK(laid_out(value, {.indent = 3}) ==
          "{\n   \"a\": [\n      1,\n      {}\n   ],\n   \"b\": []\n}");
    CHECK(laid_out(value, {.pretty = true, .indent = 0}) ==
          "{\n\"a\": [\n1,\n{}\n],\n\"b\": []\n}");
    CHECK(laid_out(value, {.indent = 2}) == laid_out(value, {.pretty = true}));
}

TEST_CASE("options that contradict each other or are out of range are refused") {
    CHECK(laid_out(1, {.indent = -1}) == "config");
    CHECK(laid_out(1, {.indent = 256}) == "config");
    CHECK(laid_out(1, {.pretty = true, .canonical = true}) == "config");
    CHECK(laid_out(1, {.indent = 0, .canonical = true}) == "config");
    CHECK(laid_out(1, {.ascii = true, .canonical = true}) == "config");
    CHECK(laid_out(1, {.sort_keys = true, .canonical = true}) == "1");
}

TEST_CASE("sort_keys orders the keys of structs and maps, and leaves raw JSON as it is") {
    CHECK(laid_out(Unordered{}, {.sort_keys = true}) ==
          R"({"by_number":{"10":false,"9":true},"extra":{"é": 1.0, "a": [ ]},"zebra":1})");
    CHECK(laid_out(parsed(R"({"😀":1,"\uffff":2,"a\n":3,"a":4,"a!":5,"":6})"),
                   {.sort_keys = true, .ascii = true}) ==
          R"({"":6,"a":4,"a\n":3,"a!":5,"\uffff":2,"\ud83d\ude00":1})");
}

TEST_CASE("ascii escapes keys, strings and raw JSON, wherever a piece of the output ends") {
    CHECK(laid_out(Unordered{}, {.ascii = true}) ==
          R"({"zebra":1,"by_number":{"9":true,"10":false},"extra":{"\u00e9": 1.0, "a": [ ]}})");
    std::string text;
    std::string escaped;
    for (int i = 0; i < 30000; ++i) {
        text += "é€😀";
        escaped += R"(\u00e9\u20ac\ud83d\ude00)";
    }
    CHECK((laid_out(text, {.ascii = true}) == '"' + escaped + '"'));
    CHECK(laid_out(std::vector<std::string>{"", "\xC3"}, {.ascii = true}) == "invalid_encoding /1");
    CHECK(laid_out("\xFF" + text, {.ascii = true}) == "invalid_encoding");
}

TEST_CASE("canonical text is that of the published examples") {
    const auto folder = test_data("canonical");
    if (!folder) {
        return;
    }
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*folder / "input")) {
        const std::string input = file_content(entry);
        const std::string expected = file_content(*folder / "output" / entry.path().filename());
        CHECK(canonical(read<Value>(input)) == expected);
        CHECK(canonical(read<RawJson>(input)) == expected);
        ++files;
    }
    CHECK(files >= 6);
}

TEST_CASE("canonical numbers are spelled as in JavaScript") {
    CHECK(canonical(std::vector{0.0, -0.0, 1.0, -1.5, 1e-6, 9.999999999999997e-7, 1e-7, 5e-324}) ==
          "[0,0,1,-1.5,0.000001,9.999999999999997e-7,1e-7,5e-324]");
    CHECK(canonical(std::vector{0x1p53, 0x1p68, -0x1p68, 1e20, 9.999999999999999e20, 1e21, 1e23}) ==
          "[9007199254740992,295147905179352830000,-295147905179352830000,100000000000000000000,"
          "999999999999999900000,1e+21,1e+23]");
    CHECK(canonical(0.1F) == "0.1");
    Random random(5);
    for (int round = 0; round < 3000; ++round) {
        const double real = round % 2 == 0
                                ? std::bit_cast<double>(random() >> 2U)
                                : std::ldexp(static_cast<double>(random()), round % 111 - 100);
        REQUIRE(builtin().deserialize<double>(builtin().serialize(real, {.canonical = true})) ==
                real);
    }
}

TEST_CASE("canonical respells raw JSON, and refuses what it cannot hold") {
    CHECK(canonical(Unordered{}) ==
          R"({"by_number":{"10":false,"9":true},"extra":{"a":[],"é":1},"zebra":1})");
    CHECK(canonical(parsed(R"({"\uffff":1,"😀":2})")) == "{\"😀\":2,\"\xEF\xBF\xBF\":1}");
    CHECK(canonical(parsed("[9007199254740992,-9007199254740992]")) ==
          "[9007199254740992,-9007199254740992]");
    for (const std::string number : {"9007199254740993", "-9007199254740993",
                                     "18446744073709551615", "123456789012345678901234567890"}) {
        CHECK(canonical(parsed("{\"a\":[0," + number + "]}")) == "out_of_range /a/1");
        CHECK(canonical(Unordered{.extra = {"[" + number + "]"}}) == "out_of_range /extra/0");
    }
    CHECK(canonical(RawJson{"1e400"}) == "out_of_range");
    CHECK(canonical(Unordered{.extra = {R"({"a":1,"\u0061":2})"}}) == "repeated_key /extra");
    CHECK(canonical(std::vector{std::nan("")}) == "not_finite /0");
}

TEST_CASE("generated values are laid out as the plain ways do it") {
    Random random(6);
    for (int round = 0; round < 25; ++round) {
        const Everything all = generate(random);
        std::ostringstream stream;
        all_backends().back()->serialize(all, stream);
        REQUIRE(stream.str() == builtin().serialize(all));

        const Value value = parsed(stream.str());
        const std::size_t indent = random() % 20;
        REQUIRE(laid_out(value, {.indent = indent, .sort_keys = true}) ==
                reindented(builtin().serialize(sorted(value), {.pretty = true}), indent));
        const std::string ascii = laid_out(all, {.ascii = true});
        REQUIRE(std::ranges::none_of(ascii, [](char c) { return (c & 0x80) != 0; }));
        REQUIRE(parsed(ascii) == value);
    }
}

TEST_CASE("a character that needs care is found at every place of a string of every size") {
    for (std::size_t size = 1; size <= 40; ++size) {
        for (std::size_t at = 0; at < size; ++at) {
            const auto with = [&](const char* middle) {
                return std::string(at, 'a') + middle + std::string(size - at - 1, 'z');
            };
            using Texts = std::map<std::string, std::vector<std::string>>;
            REQUIRE(builtin().serialize(
                        Texts{{with("\""), {with("\x7F"), with("\\"), with("\x1F")}}}) ==
                    "{\"" + with("\\\"") + "\":[\"" + with("\x7F") + "\",\"" + with("\\\\") +
                        "\",\"" + with("\\u001f") + "\"]}");
            REQUIRE_FALSE(builtin().try_serialize(with("\x80")));
        }
    }
}

TEST_CASE("bytes of any length reach a stream as their base64") {
    for (const std::size_t size : {0U, 1U, 49151U, 49152U, 49153U, 100000U}) {
        std::vector<std::byte> bytes(size);
        std::ranges::generate(bytes,
                              [random = Random(size)]() mutable { return std::byte(random()); });
        const std::string text = laid_out(std::array{bytes}, {});
        CHECK(text.size() == (size + 2) / 3 * 4 + 4);
        CHECK((builtin().deserialize<std::vector<std::vector<std::byte>>>(text).at(0) == bytes));
    }
}

TEST_CASE("with line_width an array of scalars fills its lines, and no other does") {
    const auto filled = [](std::string_view text, int width) {
        return laid_out(parsed(text), {.line_width = width});
    };
    CHECK(filled("[1,2,3]", 9) == "[1, 2, 3]");
    CHECK(filled("[1,2,3]", 8) == "[\n  1, 2,\n  3\n]");
    CHECK(filled("[1,2,3]", 1) == "[\n  1,\n  2,\n  3\n]");
    CHECK(filled("7", 80) == "7");
    CHECK(filled(R"({"a":["[","é,",null],"b":[],"c":[[1,2],[3]],"d":[1,{}]})", 25) == R"({
  "a": ["[", "é,", null],
  "b": [],
  "c": [
    [1, 2],
    [3]
  ],
  "d": [
    1,
    {}
  ]
})");
    CHECK(laid_out(parsed(R"(["é","é"])"), {.indent = 1, .ascii = true, .line_width = 12}) ==
          "[\n \"\\u00e9\",\n \"\\u00e9\"\n]");
    CHECK(laid_out(1, {.line_width = -1}) == "config");
    CHECK(laid_out(1, {.canonical = true, .line_width = 80}) == "config");
}

TEST_CASE("an array that is too long to be held back fills its lines all the same") {
    const std::vector<std::string> words(12000, std::string(96, 'w'));
    const std::string text = laid_out(words, {.line_width = 201});
    CHECK(std::ranges::count(text, '\n') == 6001);
    CHECK((builtin().deserialize<std::vector<std::string>>(text) == words));
}

#ifdef HAS_CBOR
TEST_CASE("a binary format goes to a stream or file as it is, and has no layout or lines") {
    const auto cbor = load_format("cbor");
    const std::vector<int> numbers(40000, 10);
    std::stringstream stream;
    cbor->serialize(numbers, stream);
    CHECK((stream.str() == cbor->serialize(numbers)));
    const TemporaryFolder folder;
    cbor->write_file(folder.path() / "numbers", numbers);
    CHECK((file_content(folder.path() / "numbers") == stream.str()));

    for (const WriteOptions options : {WriteOptions{.pretty = true},
                                       {.indent = 2},
                                       {.sort_keys = true},
                                       {.ascii = true},
                                       {.line_width = 80},
                                       {.canonical = true}}) {
        CHECK(cbor->try_serialize(1, options).error().code == ErrorCode::config);
        CHECK(cbor->try_serialize(1, stream, options).error().code == ErrorCode::config);
    }
    const auto is_refused = [](auto work) { return thrown_by(work).code == ErrorCode::config; };
    CHECK(is_refused([&] { return read_lines<int>(*cbor, stream); }));
    CHECK(is_refused([&] { return read_array<int>(*cbor, stream); }));
    CHECK(is_refused([&] { return RecordWriter(*cbor, stream, Layout::array); }));
    CHECK(is_refused([&] { for_each_line<int>(*cbor, stream, {}, [](Result<int>& /*line*/) {}); }));
}
#endif

TEST_CASE("a stream that fails is an I/O error") {
    const std::vector<std::string> large(3, std::string(100000, 'x'));
    for (const WriteOptions options : {WriteOptions{}, {.sort_keys = true}, {.ascii = true}}) {
        for (const std::streamsize room : {0, 100000, 300009}) {
            Limited buffer(room);
            std::ostream stream(&buffer);
            stream.exceptions(GENERATE(std::ios::goodbit, std::ios::badbit));
            const Error error = builtin().try_serialize(large, stream, options).error();
            CHECK(summary(error) == "io");
        }
    }
    std::ofstream closed("/no/such/file");
    CHECK(thrown_by([&] { builtin().serialize(1, closed); }).code == ErrorCode::io);
    std::ofstream full("/dev/full");
    CHECK(thrown_by([&] { builtin().serialize(1, full); }).code == ErrorCode::io);
}

TEST_CASE("a value that cannot be written leaves the start of the text on the stream") {
    std::vector<double> numbers(50000, 0.5);
    const std::string whole = builtin().serialize(numbers);
    numbers.back() = std::nan("");
    std::ostringstream stream;
    CHECK(summary(
              builtin().try_serialize(type_of<std::vector<double>>(), &numbers, stream).error()) ==
          "not_finite /49999");
    CHECK(whole.starts_with(stream.str()));
}

} // namespace jsonplug::test
