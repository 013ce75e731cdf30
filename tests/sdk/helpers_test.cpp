#include "support/catch.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/sdk.hpp>

#include <istream>

namespace jsonplug::test {
namespace {

struct Ignorer {
    bool null() { return true; }
    bool boolean(bool) { return true; }
    bool int64(std::int64_t) { return true; }
    bool uint64(std::uint64_t) { return true; }
    bool real(double) { return true; }
    bool number(std::string_view) { return true; }
    bool string(std::string_view) { return true; }
    bool key(std::string_view) { return true; }
    bool begin_array() { return true; }
    bool end_array() { return true; }
    bool begin_object() { return true; }
    bool end_object() { return true; }
};

/// The first text of up to four of the bytes on which `helper` and core's parser disagree.
template <class Helper>
std::string first_disagreement(std::string_view bytes, const std::string& before,
                               const std::string& after, Helper helper,
                               const std::string& text = {}) {
    Ignorer ignorer;
    if (helper(text) !=
        reference_parse(before + text + after, EventSink(sink_of(ignorer))).has_value()) {
        return '<' + text + '>';
    }
    std::string found;
    for (std::size_t i = 0; i < bytes.size() && text.size() < 4 && found.empty(); ++i) {
        found = first_disagreement(bytes, before, after, helper, text + bytes[i]);
    }
    return found;
}

} // namespace

TEST_CASE("is_utf8 agrees with core's parser wherever the bytes lie") {
    const std::size_t ascii_before = GENERATE(0U, 6U, 13U);
    const auto helper = [&](const std::string& text) {
        return sdk::is_utf8(std::string(ascii_before, 'a') + text);
    };
    CHECK(first_disagreement("a\x80\x8F\x90\x9F\xA0\xBF\xC1\xC2\xE0\xED\xEF\xF0\xF4\xF5", "\"",
                             "\"", helper) == "");
}

TEST_CASE("is_number agrees with core's parser") {
    CHECK(first_disagreement("019-+.eE", "", "", sdk::is_number) == "");
    CHECK(sdk::is_number("-10.25E+07"));
}

TEST_CASE("is_blank takes only JSON's white space") {
    CHECK(first_disagreement(std::string_view(" \t\r\n\f\v\0x", 8), "[]", "", sdk::is_blank) == "");
}

TEST_CASE("RealText keeps a fraction or an exponent, and the sign of zero") {
    CHECK(sdk::RealText(100).view() == "100.0");
    CHECK(sdk::RealText(-0.0).view() == "-0.0");
    CHECK(sdk::RealText(1e22).view() == "1e22");
    CHECK(sdk::RealText(-2.2250738585072014e-308).view() == "-2.2250738585072014e-308");
}

TEST_CASE("a long failure message is cut between characters") {
    std::string reason;
    while (reason.size() < 300) {
        reason += "\xC3\xA9";
    }
    jsonplug_message message{};
    CHECK(jsonplug_fail(&message, reason.c_str()) == JSONPLUG_FAILED);
    CHECK(message.text == reason.substr(0, 254));
}

TEST_CASE("options are read by type, and a wrong form is named") {
    const std::array<jsonplug_option, 3> given{{{"fast", "true"}, {"size", "-12"}, {"x", "1k"}}};
    sdk::Options options(given);
    CHECK(options.boolean("fast") == true);
    CHECK(options.integer("size") == -12);
    CHECK_FALSE(options.text("absent"));
    CHECK_THROWS_WITH(options.refuse_unknown(), contains("takes fast, size, absent"));
    CHECK_THROWS_WITH(options.integer("x"), R"(option "x" must be an integer, but is "1k")");
    CHECK_THROWS_WITH(options.boolean("x"), contains("must be true or false"));
    CHECK_NOTHROW(options.refuse_unknown());
}

TEST_CASE("a stream gives its pieces as they are, or as an istream") {
    std::string_view rest = "abcdefgh";
    const auto next = [](void* context, const char** data, std::size_t* size) {
        auto& text = *static_cast<std::string_view*>(context);
        *data = text.data();
        *size = std::min<std::size_t>(text.size(), 3);
        text.remove_prefix(*size);
        return *size > 0;
    };
    sdk::Stream stream({next, &rest});
    CHECK(stream.next_piece() == "abc");
    std::istream input(&stream);
    CHECK(input.get() == 'd');
    CHECK(stream.next_piece() == "ef");
    std::string word;
    input >> word;
    CHECK(word == "gh");
    CHECK(stream.next_piece().empty());
}

} // namespace jsonplug::test
