// Tokens, strings and numbers, on each instruction set that this machine runs.
#include "native/differential.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <random>

using namespace jsonplug;
using namespace jsonplug::test;

namespace {

/// Memory between two pages that fault on any access.
class Guarded {
public:
    std::string_view at_start(std::string_view text) { return place(page_.data(), text); }
    std::string_view at_end(std::string_view text) {
        return place(page_.data() + GuardedPage::size() - text.size(), text);
    }

private:
    static std::string_view place(char* at, std::string_view text) {
        std::copy(text.begin(), text.end(), at);
        return {at, text.size()};
    }

    GuardedPage page_;
};

std::vector<std::string> samples() {
    std::vector<std::string> texts;
    for (const auto& file : std::filesystem::directory_iterator(JSONPLUG_NATIVE_SAMPLES)) {
        texts.push_back(file_content(file.path()));
    }
    REQUIRE(texts.size() >= 4);
    return texts;
}

std::string quoted(const std::string& text) {
    return '"' + text + '"';
}

} // namespace

TEST_CASE("the portable target runs everywhere, and an unknown one is refused by name") {
    CHECK(native_targets().front() == "portable");
#ifdef JSONPLUG_ASKS_PROCESSOR
    const auto count = 1U + (JSONPLUG_PROCESSOR_HAS("ssse3") ? 1U : 0U) +
                       (JSONPLUG_PROCESSOR_HAS("avx2") ? 1U : 0U) +
                       (JSONPLUG_PROCESSOR_HAS("avx512vbmi2") ? 1U : 0U);
    CHECK(native_targets().size() == count);
#endif
    CHECK_THROWS_WITH(Differential("mmx"), contains("\"mmx\"") && contains("portable"));
}

TEST_CASE("no byte outside a document is read, wherever it is cut off") {
    const std::string target = GENERATE(from_range(native_targets()));
    const Differential differential(target);
    Guarded memory;
    for (const std::string& sample : samples()) {
        for (std::size_t size = 0; size <= sample.size(); ++size) {
            // Only a text that ends in a bracket is read where it lies.
            const std::string cut = sample.substr(0, size);
            CAPTURE(target, cut);
            REQUIRE(differential.check_all(memory.at_end(read_in_place(cut + '}'))) == "");
            REQUIRE(differential.check_all(memory.at_end(read_in_place(cut + ']'))) == "");
            REQUIRE(differential.check_all(memory.at_end(cut)) == "");
        }
        const std::string spread = sample.substr(0, 1) + read_in_place(sample.substr(1));
        REQUIRE(differential.check_all(memory.at_start(spread)) == "");
    }
}

TEST_CASE("a changed byte anywhere gives the reference's value or error") {
    const std::string backend = GENERATE(from_range(direct_backends()));
    const Differential differential(backend);
    constexpr std::string_view bytes{"\"\\,:[]{} 0-.eE\0\x1f\x80\xe2nt", 20};
    std::mt19937 random(1);
    for (const std::string& sample : samples()) {
        for (std::size_t at = 0; at < 4 * sample.size(); ++at) {
            std::string text = sample;
            text.replace(at / 4, random() % 2, random() % 2, bytes[random() % bytes.size()]);
            CAPTURE(backend, text);
            REQUIRE(differential.check_all(at % 2 == 0 ? text : read_in_place(text)) == "");
        }
    }
}

TEST_CASE("escapes and characters are read and written at every place in a block") {
    const std::string target = GENERATE(from_range(native_targets()));
    const Differential differential(target);
    for (const std::string piece :
         {"",       "\\n",  "\\\"",     "\\u00e9",      "\\ud83d\\ude00", "é",   "名", "😋",
          "é\\t名", "\x7f", "\\ud83d",  "\\ude00",      "\\u12g4",        "\\q", "\n", "\"",
          "\x80",   "\xc3", "\xe5\x90", "\xf0\x9f\x98", "\xe5\x90\\n"}) {
        for (std::size_t before = 0; before < 70; ++before) {
            for (const std::size_t after : {0U, 1U, 33U, 70U}) {
                const std::string text = std::string(before, 'a') + piece + std::string(after, 'z');
                CAPTURE(target, text);
                REQUIRE(differential.check_reading<std::string>(quoted(text)) == "");
                REQUIRE(differential.check_writing(text) == "");
            }
        }
    }
}

TEST_CASE("UTF-8 is checked at the edges of every range") {
    const std::string target = GENERATE(from_range(native_targets()));
    const Differential differential(target);
    for (int lead = 0x80; lead <= 0xFF; ++lead) {
        for (const char second : {'\x7f', '\x80', '\x8f', '\x90', '\x9f', '\xa0', '\xbf', '\xc2'}) {
            for (const char* rest : {"", "\x80", "\xbf\xbf", "\x80\x80\x80"}) {
                const std::string text = std::string{static_cast<char>(lead), second} + rest;
                CAPTURE(target, text);
                REQUIRE(differential.check_events(quoted(text)) == "");
                REQUIRE(differential.check_writing(text) == "");
            }
        }
    }
}

TEST_CASE("numbers are exact or refused, for every width") {
    const std::string backend = GENERATE(from_range(direct_backends()));
    const Differential differential(backend);
    std::vector<std::string> numbers{"0",
                                     "00",
                                     "01",
                                     "0.0",
                                     "0e0",
                                     "1.",
                                     ".5",
                                     "1e",
                                     "1e+",
                                     "+1",
                                     "",
                                     "127",
                                     "128",
                                     "129",
                                     "255",
                                     "256",
                                     "12.0",
                                     "12.5",
                                     "1E2",
                                     "2147483648",
                                     "9007199254740991.0",
                                     "9007199254740992.0",
                                     "9223372036854775807",
                                     "9223372036854775808",
                                     "9223372036854775809",
                                     "18446744073709551615",
                                     "18446744073709551616",
                                     "1e400",
                                     "1e-400",
                                     "0e400",
                                     "1e0001",
                                     "1e99999999999999999999",
                                     "7.038531e-26",
                                     "3.4028235e38",
                                     "3.4028236e38",
                                     "1e-45",
                                     "7.006492321624086e-46",
                                     "16777217",
                                     "2.2250738585072011e-308"};
    for (std::size_t digits = 1; digits <= 70; digits += digits < 26 ? 1 : 11) {
        numbers.emplace_back(digits, '9');
        numbers.push_back("0." + std::string(digits, '7'));
        numbers.push_back(std::string(digits, '1') + ".5e-3");
    }
    for (const std::string& number : numbers) {
        for (const std::string& text : {number, '-' + number}) {
            CAPTURE(backend, text);
            CHECK(differential.check_reading<std::int8_t>(text) == "");
            CHECK(differential.check_reading<std::uint8_t>(text) == "");
            CHECK(differential.check_reading<std::int32_t>(text) == "");
            CHECK(differential.check_reading<std::uint64_t>(text) == "");
            CHECK(differential.check_all('[' + text + ']') == "");
            CHECK(differential.check_all(read_in_place("{\"skipped\":" + text + '}')) == "");
        }
    }
}

TEST_CASE("reals of every magnitude and length survive writing and reading") {
    const Differential differential(GENERATE(from_range(native_targets())));
    std::mt19937_64 random(2);
    std::vector<double> doubles{0.0, -0.0, 5e-324, 1e15, 1e16, 1e17, 1e-5, 1e-6, 100.0};
    std::vector<float> floats{0.1F, -0.0F, 1e-45F, 16777216.0F};
    for (int i = 0; i < 10000; ++i) {
        const double digits = static_cast<double>(random() >> (random() % 64));
        doubles.push_back(digits / std::pow(10.0, static_cast<double>(random() % 25)));
        doubles.push_back(std::bit_cast<double>(random() & ~(std::uint64_t{1} << 52U)));
        floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random()) & ~0x800000U));
    }
    const JsonObjectSerializer& json = differential.tested();
    CHECK(differential.check_reading<std::vector<double>>(json.serialize(doubles)) == "");
    CHECK(differential.check_reading<std::vector<float>>(json.serialize(floats)) == "");
    CHECK(differential.check_writing(doubles) == "");
    CHECK(differential.check_writing(floats) == "");
    CHECK(json.serialize(std::vector{100.0, -0.0, 0.00125, 1.5e300, 1e-7}) ==
          "[100.0,-0.0,0.00125,1.5e300,1e-7]");
    CHECK(differential.check_writing(std::vector{1.0, std::nan("")}) == "");
    CHECK(differential.check_writing(std::vector{HUGE_VALF}) == "");
}

TEST_CASE("a double is written with the digits of std::to_chars") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const auto significant = [](std::string text) {
        text = text.substr(0, text.find('e'));
        std::erase(text, '.');
        text.erase(text.find_last_not_of('0') + 1);
        return text.erase(0, text.find_first_not_of('0'));
    };
    std::mt19937_64 random(3);
    for (int i = 0; i < 20000; ++i) {
        const auto digits = static_cast<double>((random() >> (random() % 64)) | 1U);
        const auto scale = static_cast<int>(random() % 30);
        const double value =
            i % 2 == 0 ? digits / std::pow(10.0, scale) : std::ldexp(digits, -scale);
        std::array<char, 32> text{};
        std::to_chars(text.data(), &text.back(), value, std::chars_format::scientific);
        REQUIRE(significant(differential.tested().serialize(value)) == significant(text.data()));
    }
}

TEST_CASE("JSONTestSuite and the corpus give the reference's answers, read or skipped") {
    const auto data = test_data("");
    if (!data) {
        return;
    }
    const std::string target = GENERATE(from_range(native_targets()));
    const Differential differential(target);
    for (const auto& file : std::filesystem::directory_iterator(*data / "json-test-suite")) {
        const std::string text = file_content(file.path());
        CAPTURE(target, file.path());
        CHECK(differential.check_all(text) == "");
        CHECK(differential.check_all(read_in_place("{\"skipped\":" + text + '}')) == "");
    }
    for (const char* name : {"twitter.json", "citm_catalog.json", "canada.json"}) {
        CAPTURE(target, name);
        CHECK(differential.check_events(file_content(*data / "corpus" / name)).empty());
    }
}
