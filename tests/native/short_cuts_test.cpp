// The guesses and short cuts of native's reader and writer, at the points where they end.
#include "native/differential.hpp"
#include "support/catch.hpp"

#include <bit>
#include <cmath>
#include <random>

using namespace jsonplug;
using namespace jsonplug::test;

namespace {

struct Posting {
    std::int64_t id = 0;
    std::int32_t a_name_that_is_longer_than_one_block = 0;
    std::optional<std::string> a_name_that_is_even_longer_than_the_two_blocks_that_a_window_holds;
    std::vector<std::string> words;
};

constexpr auto jsonplug_rules(For<Posting>) {
    return rule::rules(rule::field<&Posting::id>.quoted());
}

using Words = std::vector<std::string>;

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

} // namespace

TEST_CASE("keys are found with any white space around them, and with nothing else") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const std::vector<Posting> entries(3, Posting{-7, 8, "nine", {"ten"}});
    for (const int indent : {0, 1, 7, 8, 15, 16}) {
        const std::string text = differential.reference().serialize(entries, {.indent = indent});
        for (const char* colon :
             {":", ": ", " :", " : ", "  :\t", "\n:\n", " ", "::", " ;", "x:"}) {
            const std::string spelt = replaced(text, ": ", colon);
            CAPTURE(spelt);
            CHECK(differential.check_reading<std::vector<Posting>>(spelt) == "");
            CHECK(differential.check_reading<std::vector<Posting>>(read_in_place(spelt)) == "");
        }
        // By the last entry, the reader expects an indentation.
        for (std::size_t at = text.rfind('{'); at < text.size(); ++at) {
            for (const char stray : {' ', ',', '0', '\xa0'}) {
                std::string changed = text;
                changed[at] = stray;
                CAPTURE(changed);
                REQUIRE(differential.check_reading<std::vector<Posting>>(changed) == "");
            }
        }
    }
}

TEST_CASE("a quoted integer is read only where the string holds nothing else") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const std::string text = differential.reference().serialize(Posting{});
    for (const char* id : {"-0", "12345678", "-9223372036854775808", "9223372036854775808", "", "-",
                           "01", "1 ", " 1", "1.0", "1e2", "1,", "\\u0031", "1\\u0031"}) {
        CAPTURE(id);
        const std::string changed = replaced(text, R"("0")", std::string("\"") + id + '"');
        REQUIRE(changed != text);
        CHECK(differential.check_reading<Posting>(changed) == "");
    }
    CHECK(differential.check_writing(Posting{INT64_MIN, INT32_MIN, {}, {}}) == "");
}

TEST_CASE("a long list is right and keeps little spare room, however its size was misjudged") {
    const Differential differential(native_targets().back());
    const JsonObjectSerializer& json = differential.tested();
    const std::size_t count = GENERATE(16U, 17U, 40U, 3000U);
    Words short_first(count, "a");
    short_first.back().assign(100000, 'z');
    Words long_first(count, "z");
    long_first.front().assign(100000, 'a');
    for (const std::vector<Words>& lists :
         {std::vector(1, short_first), std::vector(1, long_first),
          std::vector{long_first, short_first, Words(count, "m")}}) {
        const std::string text = json.serialize(lists);
        for (const Words& list : json.deserialize<std::vector<Words>>(text)) {
            CHECK(list.capacity() <= 2 * count);
        }
        for (const std::size_t old_size : {0U, 10U, 20U, 5000U}) {
            const std::vector old(2, Words(old_size, "old"));
            CHECK(differential.check_reading(text, old).empty());
            CHECK(differential.check_reading(replaced(text, "\"]]", "\",1]]"), old).empty());
        }
    }
}

TEST_CASE("a list keeps the room that it came with") {
    const Differential differential(native_targets().back());
    const Words expected(50, "word");
    Words words;
    words.reserve(GENERATE(50U, 1000U));
    const std::string* const storage = words.data();
    differential.tested().deserialize_into(differential.tested().serialize(expected), words);
    CHECK(words == expected);
    CHECK(words.data() == storage);
}

TEST_CASE("zeros before a long fraction, and spaces between escapes, are read exactly") {
    const Differential differential(GENERATE(from_range(native_targets())));
    for (const char* whole : {"0.", "-0.", "1.", "18446744073709551616."}) {
        for (std::size_t zeros = 0; zeros < 10; ++zeros) {
            for (std::size_t digits = 15; digits < 23; ++digits) {
                const std::string text = whole + std::string(zeros, '0') + std::string(digits, '8');
                CAPTURE(text);
                CHECK(differential.check_reading<double>(text) == "");
                CHECK(differential.check_reading<float>(text + "e3") == "");
            }
        }
    }
    for (const char* rest : {R"( \u0436")", R"(  \u0436")", R"( \n")", R"( \q")", " \\", " \""}) {
        CAPTURE(rest);
        CHECK(differential.check_all(std::string(R"("\u0436)") + rest) == "");
    }
}

TEST_CASE("integers of every length are written alike side by side and one by one") {
    const Differential differential(GENERATE(from_range(native_targets())));
    std::vector<std::int64_t> numbers{INT64_MIN, INT64_MAX};
    for (std::int64_t power = 1; power <= INT64_MAX / 10; power *= 10) {
        numbers.insert(numbers.end(), {power - 1, power, -power, 10 * power - 1, 10 * power});
    }
    const std::string expected = differential.reference().serialize(numbers);
    CHECK(differential.tested().serialize(numbers) == expected);
    const std::vector<std::optional<std::int64_t>> single(numbers.begin(), numbers.end());
    CHECK(differential.tested().serialize(single) == expected);
}

TEST_CASE("a double has the same text in a list as the portable target gives it alone") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const Differential portable("portable");
    std::mt19937_64 random(4);
    std::vector<double> values;
    for (int exponent = -7; exponent < 17; ++exponent) {
        const double power = std::pow(10.0, exponent);
        values.insert(values.end(), {power, std::nextafter(power, 0), std::nextafter(power, 1e99)});
    }
    for (std::uint64_t exponent = 1000; exponent < 1080; ++exponent) {
        for (unsigned round = 0; round < 104; ++round) {
            // Few bits make for ties, and few digits for zeros at the end.
            const std::uint64_t bits = random() << round / 2 & 0x800FFFFFFFFFFFFFU;
            values.push_back(std::bit_cast<double>(bits | exponent << 52U));
            values.push_back(std::round(values.back() * 1e7) / 1e7);
        }
    }
    std::string expected;
    for (const double value : values) {
        expected.append(expected.empty() ? "[" : ",").append(portable.tested().serialize(value));
    }
    CHECK((differential.tested().serialize(values) == expected + ']'));
    CHECK(differential.check_writing(values).empty());
}
