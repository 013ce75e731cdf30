// Files, JSON Lines and streamed arrays.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <cmath>
#include <fstream>
#include <ranges>
#include <sstream>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;
using Outcomes = std::vector<std::string>;

struct Numbered {
    int n;
};

struct Flagged {
    int n;
    bool flag = false;
};
constexpr auto jsonplug_rules(For<Flagged>) {
    return rule::rules(rule::field<&Flagged::flag>.skip());
}

/// Gives one byte at a time, as a slow pipe might.
class Trickle : public std::streambuf {
public:
    explicit Trickle(std::string text, bool fails_at_end = false)
        : text_(std::move(text)), fails_at_end_(fails_at_end) {}

private:
    int_type underflow() override {
        if (next_ == text_.size()) {
            return fails_at_end_ ? throw std::runtime_error("connection reset")
                                 : traits_type::eof();
        }
        char* byte = &text_[next_++];
        setg(byte, byte, byte + 1);
        return traits_type::to_int_type(*byte);
    }

    std::string text_;
    bool fails_at_end_;
    std::size_t next_ = 0;
};

Outcomes outcomes_of(RecordReader reader) {
    Outcomes outcomes;
    for (const auto& record : Records<Numbered>(std::move(reader))) {
        outcomes.push_back(record ? std::to_string(record->n) : summary(record.error()));
    }
    return outcomes;
}

Outcomes records(Layout layout, const std::string& text, const Config& config = {}) {
    Outcomes first;
    for (const Serializer& json : load_all(config)) {
        std::istringstream whole(text);
        Trickle trickle(text);
        std::istream slow(&trickle);
        const Outcomes outcomes = outcomes_of(RecordReader(*json, whole, layout));
        first = first.empty() ? outcomes : first;
        REQUIRE(outcomes == first);
        REQUIRE(outcomes_of(RecordReader(*json, slow, layout)) == first);
    }
    return first;
}

/// Of the first record, which is the same however the text arrives.
std::string first_reason(Layout layout, const std::string& text, const Config& config = {}) {
    const Serializer json = load(config);
    std::istringstream whole(text);
    Trickle trickle(text);
    std::istream slow(&trickle);
    const Error error = RecordReader(*json, whole, layout).next<Numbered>()->error();
    REQUIRE(RecordReader(*json, slow, layout).next<Numbered>()->error() == error);
    return error.reason;
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
        const auto low = static_cast<char>(unit);
        const auto high = static_cast<char>(unit >> 8U);
        bytes += {big_endian ? high : low, big_endian ? low : high};
    }
    return bytes;
}

const Config relaxed{.read = {.allow_comments = true, .allow_trailing_commas = true}};
const Config tiny{.limits = {.max_bytes = 7}};

} // namespace

static_assert(std::ranges::input_range<Records<Numbered>>);

TEST_CASE("JSON Lines go on after a bad line, and tell its number") {
    CHECK(records(Layout::lines,
                  "\xEF\xBB\xBF{\"n\":1}\r\n\r\n  \n{\"n\":true}\n{\"n\":\r\n{\"n\":2}") ==
          Outcomes{"1", "type_mismatch /n 4:6", "syntax /n 5:6", "2"});
    CHECK(records(Layout::lines, "").empty());
    CHECK(records(Layout::lines, "// note\n{\"n\":1,} // one\n", relaxed) == Outcomes{"1"});
    CHECK(records(Layout::lines, "{\"n\":1}\r\n{\"n\":123456789012345678}\n{\"n\":3}\n", tiny) ==
          Outcomes{"1", "too_large 2:1", "3"});
    CHECK(records(Layout::lines, utf16(u"{\"😀\":0,\"n\":1}\r\n{\"n\":2}", false)) ==
          Outcomes{"1", "2"});
}

TEST_CASE("the elements of an array are read one by one") {
    CHECK(records(Layout::array, " [ {\"x\":\"],\\\"\",\"n\":1} ,\n {\"n\":[]}, {\"n\":3} ]\n") ==
          Outcomes{"1", "type_mismatch /1/n 2:7", "3"});
    CHECK(records(Layout::array, "[ ]").empty());
    CHECK(records(Layout::array, "/*[*/[{\"n\":1}, // ],\n]//x", relaxed) == Outcomes{"1"});
    CHECK(records(Layout::array, R"([{"n":1},{"n":2},{"n":3}])", tiny) == Outcomes{"1", "2", "3"});
    CHECK(records(Layout::array, R"([{"n":1234567890123},{"n":2},{"n":34}])", tiny) ==
          Outcomes{"too_large /0 1:2", "2", "too_large /2 1:30"});
}

TEST_CASE("a broken array is an error, never a quiet end") {
    CHECK(records(Layout::array, "") == Outcomes{"empty_input 1:1"});
    CHECK(records(Layout::array, R"({"n":1})") == Outcomes{"type_mismatch 1:1"});
    CHECK(records(Layout::array, R"([{"n":1},)") == Outcomes{"1", "syntax 1:10"});
    CHECK(records(Layout::array, R"([{"n":1})") == Outcomes{"syntax 1:9"});
    CHECK(records(Layout::array, R"([{"n":1},])") == Outcomes{"1", "syntax 1:10"});
    CHECK(records(Layout::array, R"([,{"n":1}])") == Outcomes{"syntax 1:2"});
    CHECK(records(Layout::array, R"([{"n":1}] x)") == Outcomes{"1", "syntax 1:11"});
    CHECK(records(Layout::array, R"([{"n":1234567890)", tiny) ==
          Outcomes{"too_large /0 1:2", "syntax 1:17"});
}

TEST_CASE("a missing comma between elements and a cut UTF-16 unit are named") {
    std::istringstream array("[1 2,3]");
    CHECK_THAT(RecordReader(builtin(), array, Layout::array).next<int>()->error().reason,
               contains("expected ',' or ']'"));
    CHECK(records(Layout::lines, utf16(u"{\"n\":1}\n", false) + '{') ==
          Outcomes{"1", "invalid_encoding 2:1"});
}

TEST_CASE("broken UTF-16 spoils only its line, and UTF-32 is named") {
    for (const bool big_endian : {false, true}) {
        CHECK(
            records(Layout::lines, utf16(u"{\"n\":1}\n\"\xDC00 \xD800\"\n\xD800\n{\"n\":2}\n\xD800",
                                         big_endian)) == Outcomes{"1", "invalid_encoding 2:1",
                                                                  "invalid_encoding 3:1", "2",
                                                                  "invalid_encoding 5:1"});
    }
    const auto complaint = [](const std::string& bytes) {
        std::istringstream stream(bytes);
        return thrown_by([&] { read_text(stream); }).message();
    };
    CHECK_THAT(complaint(utf16(u"[\n\"\xD800\"]", false)),
               contains("line 2") && contains("half a surrogate pair"));
    CHECK_THAT(complaint({"\xFF\xFE\0\0[\0\0\0", 8}), contains("UTF-32"));
    CHECK_THAT(complaint({"\0\0\xFE\xFF\0\0\0[", 8}), contains("UTF-32"));
}

TEST_CASE("an error in a line does not advise the function that gave it") {
    const auto reason = [](const std::string& text, const Config& config = {}) {
        return first_reason(Layout::lines, text, config);
    };
    CHECK_THAT(reason("{\"n\":1}\r{\"n\":2}\r"), contains("CR alone") && !contains("read_lines"));
    CHECK_THAT(reason("{\"n\":true}\r{\"n\":2}\r"), contains("boolean") && contains("CR alone"));
    CHECK_THAT(reason("1\r2\r3\r4\r5\r", tiny), contains("max_bytes") && contains("CR alone"));
    CHECK_THAT(reason(R"({"n":1}{"n":2})"), contains("its own line") && !contains("read_lines"));
    CHECK_THAT(reason("{\"n\":true} \r\r\n"), !contains("CR alone"));
}

TEST_CASE("what stands around an array's elements is named") {
    for (const char* text : {"// note\n[]", "/* not [this] */ []", "[] // end", "[] /* a, b */",
                             "[/* a, b */]", R"([{"n":1 /* } ] */}])", R"([{"n":1} /* a, b */])"}) {
        CHECK_THAT(first_reason(Layout::array, text), contains("allow_comments accepts it"));
    }
    CHECK_THAT(first_reason(Layout::array, "/* []", relaxed), contains("never closed"));
    CHECK_THAT(first_reason(Layout::array, "# note\n[]"), contains("comment with '#'"));
    CHECK_THAT(first_reason(Layout::array, "```json\n[]"), contains("Markdown"));
    CHECK_THAT(first_reason(Layout::array, "name,age\n"), contains("found 'name'"));
    CHECK_THAT(first_reason(Layout::array, "null"), contains("use read_lines"));
    CHECK_THAT(first_reason(Layout::array, "[]\n[]"), contains("use read_lines"));
}

TEST_CASE("each record is read once, and gets nothing of the one before") {
    std::istringstream lines("{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n{\"n\":4}");
    auto all = read_lines<Flagged>(builtin(), lines);
    std::vector<int> seen;
    const auto visit = [&](Result<Flagged>& record) {
        CHECK_FALSE(std::exchange(record->flag, true));
        seen.push_back(record->n);
    };
    std::ranges::for_each(all | std::views::take(2), visit);
    std::ranges::for_each(all, visit);
    CHECK(seen == std::vector{1, 2, 3, 4});
}

TEST_CASE("a failed stream is an I/O error, not bad JSON") {
    Trickle breaks("{\"n\":1}\n{\"n\"", true);
    std::istream stream(&breaks);
    CHECK(outcomes_of(RecordReader(builtin(), stream, Layout::lines)) == Outcomes{"1", "io 2:1"});
    CHECK(builtin().try_deserialize<Numbered>(stream).error().code == ErrorCode::io);
    CHECK(builtin().try_deserialize<Numbered>(std::ifstream("/no/such/file")).error().code ==
          ErrorCode::io);

    std::istringstream throwing(R"({"n":1})");
    throwing.exceptions(std::ios::failbit | std::ios::eofbit);
    CHECK(builtin().deserialize<Numbered>(throwing).n == 1);
}

TEST_CASE("records are written one a line, and a bad one leaves no trace") {
    for (const Serializer& json : all_backends()) {
        for (const Layout layout : {Layout::lines, Layout::array}) {
            std::ostringstream out;
            RecordWriter writer(*json, out, layout);
            writer.write(Numbered{1});
            CHECK_THROWS_AS(writer.write(std::nan("")), Error);
            writer.write(RawJson{"[1,\n2]"});
            writer.finish();
            CHECK(out.str() == (layout == Layout::lines ? "{\"n\":1}\n[1, 2]\n"
                                                        : "[\n{\"n\":1},\n[1,\n2]\n]\n"));
            CHECK_THROWS_AS(writer.write(Numbered{2}), Error);
        }
    }
}

TEST_CASE("read_file takes UTF-16 and names the file in errors") {
    const TemporaryFolder folder;
    for (const bool big_endian : {false, true}) {
        CHECK(builtin().read_file<std::string>(
                  folder.write("a", utf16(u"\"é😀\"\r\n", big_endian))) == "é😀");
        CHECK(builtin()
                  .try_read_file<Value>(folder.write("a", utf16(u"\"\xD800\"", big_endian)))
                  .error()
                  .code == ErrorCode::invalid_encoding);
        CHECK_FALSE(
            builtin().try_read_file<Value>(folder.write("a", utf16(u"1", big_endian) + "2")));
    }
    const fs::path file = folder.write(u8"данные 1.json", "{\n\"n\":true}");
    CHECK(builtin().try_read_file<Numbered>(file).error().message() ==
          file.string() + ":2:5: expected an integer, found a boolean (at /n)");
    CHECK_THAT(builtin().try_read_file<Numbered>(folder.path()).error().message(),
               contains("it is a folder"));
    CHECK_THAT(builtin().try_read_file<Numbered>(folder.path() / "absent").error().message(),
               contains("absent: cannot read the file: No such file"));
}

} // namespace jsonplug::test
