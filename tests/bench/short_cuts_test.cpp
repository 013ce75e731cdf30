// The SDK's quick ways against the plain ones that they stand for.
#include "support/catch.hpp"

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/codec/utf8_check.hpp>

#include <random>
#include <string>
#include <vector>

namespace jsonplug::test {
namespace {

/// Whether each way that this processor has finds what the plain check does.
bool is_checked_rightly(std::string_view given) {
    // No spare byte follows these, so a sanitizer sees any step past their ends.
    const std::vector<char> exact(given.begin(), given.end());
    std::vector<char> out(given.size() + codec::utf8_spill);
    const std::string_view text(exact.data(), exact.size());
    const bool is_valid = jsonplug_is_utf8(given.data(), given.size());
#ifdef __x86_64__
    if (text.size() > 32 && __builtin_cpu_supports("avx2") &&
        codec::checking::is_long_utf8_by_avx2(text.data(), text.size()) != is_valid) {
        return false;
    }
#endif
    const char* const start = out.data();
    const char* const end = codec::put_utf8(out.data(), text);
    return codec::is_utf8(text) == is_valid && (end != nullptr) == is_valid &&
           (!is_valid || std::string_view(start, end) == text);
}

} // namespace

TEST_CASE("a float is widened as by way of its text") {
    std::minstd_rand random(1);
    for (std::uint32_t exponent = 0; exponent < 255; ++exponent) {
        for (std::uint32_t turn = 0; turn < 2000; ++turn) {
            // Few bits make powers of two, and values midway between two decimals.
            const auto fraction = static_cast<std::uint32_t>(random() << turn % 24) % (1U << 23U);
            const auto value =
                std::bit_cast<float>(turn % 5 / 4 << 31U | exponent << 23U | fraction);
            if (std::bit_cast<std::uint64_t>(codec::widen(value)) !=
                std::bit_cast<std::uint64_t>(codec::widen_by_text(value))) {
                FAIL("exponent " << exponent << ", fraction " << fraction);
            }
        }
    }
    CHECK(codec::widen(0.1F) == 0.1);
}

TEST_CASE("a text is checked and copied wherever its characters meet a block's end") {
    const std::string_view character =
        GENERATE("", "é", "€", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF", "\x80", "\xC3", "\xE2\x82",
                 "\xF0\x90\x80", "\xED\xA0\x80", "\xC3\xA9\xA9");
    for (std::size_t before = 0; before < 132; ++before) {
        for (const std::size_t after : {0U, 1U, 2U, 70U}) {
            std::string text(before + after, '\0');
            std::ranges::generate(text,
                                  [next = 0]() mutable { return static_cast<char>(next++ % 128); });
            REQUIRE(is_checked_rightly(text.insert(before, character)));
        }
    }
}

TEST_CASE("each first and second byte of a character is judged rightly") {
    for (int first = 0x80; first < 0x100; ++first) {
        for (int second = 0; second < 0x100; ++second) {
            std::string text =
                std::string(63, 'x') + static_cast<char>(first) + static_cast<char>(second);
            for (; text.size() < 68; text += '\x80') {
                if (!is_checked_rightly(text)) {
                    FAIL(first << ", " << second << " in " << text.size() << " bytes");
                }
            }
        }
    }
    SUCCEED();
}

} // namespace jsonplug::test
