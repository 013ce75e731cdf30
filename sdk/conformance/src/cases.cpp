#include "cases.hpp"

#include <jsonplug/sdk/text.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace jsonplug::conformance {
namespace {

using namespace std::string_view_literals;

/// The lists below have one case between bars.
Texts split(std::string_view list) {
    Texts cases;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = std::min(list.find('|', start), list.size());
        cases.emplace_back(list.substr(start, end - start));
        start = end + 1;
    }
    return cases;
}

constexpr auto sample_list =
    R"(null|true|-12|2.5|"text"|[]|{}|[null,true,false,1,-2,1234567.25,"a\nb",[],{}])"
    R"(|{"a":{"b\t":[1e3,"\u00e9"],"c":18446744073709551615},"d":"e","f":[{"g":null}]})"sv;

constexpr auto document_list =
    R"(false|0|""|[[]]|[{}]|[[],[]]|{"":0}|{"a":1,"a":2}|{"b":1,"a":2}|{"a":{},"b":[]})"
    "| 1|1 |\t\r\n [ \t\r\n1 , 2\n]\r\n\t |{ \"a\" : 1 , \"b\" : [ ] }|[\"a\",\"a\"]"sv;

constexpr auto malformed_list =
    R"(| |[|]|{|}|,|:|[,]|[1,]|[,1]|[1,,2]|[1 2]|[1:2]|[1}|{"a":1]|{,}|{"a"}|{"a":}|{"a" 1})"
    R"(|{"a":1,}|{"a":1 "b":2}|{"a"::1}|{"a",1}|{a:1}|{1:1}|{null:1}|{[]:1}|{'a':1}|'a'|a)"
    R"(|tru|truex|True|nul|nulll|NULL|fals|falsey|[tru]|[nope]|[truefalse]|undefined)"
    R"(|NaN|Infinity|-Infinity|[NaN]|[-Infinity]|/**/1|1/**/|[1,/**/2]|[1]//|#|1 1|1,|1x|[]])"
    R"(|[][]|{}{}|{} x|"a""b"|"a":1|null null|[]"|[]-|[] t|1")"
    "|//\n1|\f1|\v1|1\f|[\v]|\xC2\xA0"
    "1|\xEF\xBB\xBF|\xEF\xBB\xBF{}|{}\xEF\xBB\xBF|{}\xFF|\0|1\0|123\0|true\0|{}\0|{}\0x|[\0]|[1\0]"
    "|\0{}|[1.5\0]|[null\0]|\"a\"\0"sv;

constexpr auto number_list =
    "-0|-0.0|0.0|0e0|0E+0|-0e-0|1E2|1e+2|1e-2|12.0|100.0|0.1|0.3|1e22|1e23|1.0e00000000000000001"
    "|2147483647|2147483648|-2147483649|4294967295|4294967296|9007199254740993|9007199254740993.0"
    "|9223372036854775807|9223372036854775808|-9223372036854775808|-9223372036854775809"
    "|10000000000000000000|18446744073709551615|18446744073709551616|-18446744073709551615"
    "|20000000000000000000|27670116110564327424|36893488147419103233|50000000000000000000"
    "|123456789012345678901234567890|123456789012345678901234567890.5|3.8494610807679019"
    "|7.038531e-26|1.00000005960464477539062500001|1.7976931348623157e308|1.7976931348623159e308"
    "|2e308|1e400|-1e400|0e400|1e-400|-1e-400|1e99999999999|1e-99999999999|0.001e310|5e-324"
    "|2.4703282292062327e-324|2.4703282292062328e-324|2.2250738585072011e-308"
    "|2.2250738585072014e-308|1.2345678901234567e-333|0.000000000000000000000000000000001"
    "|1.00000000000000011102230246251565404236316680908203125"
    "|1.00000000000000011102230246251565404236316680908203126"
    "|-|+1|01|-01|00|1.|.5|-.5|1.e1|1e|1e+|1e1.5|1ee1|1.2.3|--1|- 1|1-|0x10|1_000|1f|1,5"sv;

// What goes between quotes.
constexpr auto string_list =
    R"(\"\\\/\b\f\n\r\t|/|\u0041|\u00e9\u00E9|\u0000|a\u0000b|\\u0000|\u001f|\u007f|\u0080)"
    R"(|\u07ff|\u0800|\u2028|\ud7ff|\ue000|\ufeff|\ufffe|\uffff|\ud800\udc00|\ud83d\ude00)"
    R"(|\udbff\udfff|\udbc0\udc00|\ud840\udc00|\\|\\\"|\ud800|\udc00|\udfff|\ud800a|\ud800\n)"
    R"(|\ud800\u0041|\ud800\ud800|\udc00\ud800|\ud800\ue000|\ud800\\udc00|\|\q|\a|\0|\x41|\')"
    R"(|\U00000041|\u|\u12|\u12g4|\u+123|\u 123)"
    "|\x7F|\xC2\x80|\xDF\xBF|\xE0\xA0\x80|\xED\x9F\xBF|\xEF\xBB\xBF|\xEF\xBF\xBF|\xF0\x90\x80\x80"
    "|\xF4\x8F\xBF\xBF|\x80|\xBF|\xC0\x80|\xC1\xBF|\xC3|\xC3(|\xE0\x9F\xBF|\xE2\x82|\xED\xA0\x80"
    "|\xED\xB0\x80|\xED\xA0\xBD\xED\xB8\x80|\xF0\x8F\xBF\xBF|\xF0\x9F\x98|\xF4\x90\x80\x80"
    "|\xF5\x80\x80\x80|\xF8\x88\x80\x80\x80|\xFE|\xFF|\xC3\\u00a9|\\\n|\\\0"sv;

// Each member of the type in typed.cpp with values for it, of which the first fits.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> typed_members{{
    {"flag", "true|false|0"},
    {"tiny", "-128|127|128|-129|-0|12.0|1e2|2.75"},
    {"small", "65535|0|65536|-1|-0"},
    {"wide", "-9223372036854775808|9223372036854775807|9223372036854775808|9007199254740991.0"},
    {"count", "18446744073709551615|18446744073709551616|-1|1e15"},
    {"single", "0.1|7.038531e-26|16777217|3.4028235e38|3.4028236e38|1e-50|-0|-0.0"},
    {"real", "2.5|50000000000000000000|1e400|1e-400|-0|-0.0|9007199254740993"},
    {"text", R"("a"|""|"a\u0000b"|"\ud83d\ude00 and more than fits in place"|"\udc00")"},
    {"list", "[1,2,3]|[]|[1]|[1,null]|[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18]|[[]]"},
    {"pair", "[1.5,2]|[]|[1]|[1,2,3]"},
    {"bits", "[true,false]|[]|[1]"},
    {"names", R"({"a":"b"}|{}|{"a":"b","a":"c"}|{"\u0000":"","":"x"}|{"a":1})"},
    {"numbered", R"({"8":30}|{"08":1}|{"x":1}|{"1":1,"1":2})"},
    {"row", R"([1,"a"]|[1]|["a",1]|[1,"a",2])"},
    {"points", R"([{"x":1,"y":2.5,"label":"a","tags":["b"]}]|[]|[{"x":1}]|[{"x":1,"x":2,"y":3}])"
               R"(|[{"tags":[],"label":"","y":0,"x":0},{"\u0078":1,"y":1,"label":"","tags":[]}])"
               R"(|[{"x":1,"y":1,"label":"","tags":["a","b"],"tags":["c"],"z":[{}]}])"},
    {"either", R"(1|"a"|[true]|{})"},
    {"any", R"({"b":[1,2.0,null],"a":123456789012345678901234567890}|-0.0|{"a":1,"a":[]})"},
    {"raw", R"([ 1.10, {"a" : "\u0041"} ]|1e400|[1,])"},
}};

std::string quote(std::string_view content) {
    return std::string("\"").append(content) + '"';
}

std::string member(std::string_view key, std::string_view value) {
    return quote(key).append(":").append(value);
}

std::string wrap(std::string_view open, std::string_view inner, std::string_view close,
                 std::size_t times = 1) {
    std::string text;
    for (std::size_t i = 0; i < times; ++i) {
        text += open;
    }
    text += inner;
    for (std::size_t i = 0; i < times; ++i) {
        text += close;
    }
    return text;
}

/// Only the engine's own output is used, since the standard's distributions differ by library.
class Generator {
public:
    explicit Generator(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    template <class List> auto one_of(const List& list) { return list[below(list.size())]; }

    std::string number() {
        const std::uint64_t bits = engine_();
        const auto any_double = std::bit_cast<double>(bits);
        switch (below(4)) {
        case 0:
            return std::to_string(bits >> below(64));
        case 1:
            return std::to_string(static_cast<std::int64_t>(bits) >> below(64));
        case 2:
            return std::string(sdk::RealText(std::isfinite(any_double) ? any_double : 0.5).view());
        default:
            std::string text = std::to_string(below(1000)) + '.';
            text += std::to_string(bits >> below(32));
            return below(2) == 0 ? text : text + 'e' + std::to_string(int(below(80)) - 40);
        }
    }

    std::string string() {
        static const Texts parts =
            split(R"(a|key| |0123456789abcdef|{[,:]}|\n|\"|\\|\/|\u001e|\u20ac|\ud83d\ude00)"
                  "|\xC3\xA9|\xE6\x97\xA5|\xF0\x9F\x98\x80");
        std::string content;
        for (std::size_t count = below(below(8) == 0 ? 40 : 5); count > 0; --count) {
            content += one_of(parts);
        }
        return quote(content);
    }

    std::string value(std::size_t depth) {
        static const Texts literals = split("null|true|false");
        const std::size_t kind = below(depth == 0 ? 3 : 7);
        if (kind < 3) {
            return kind == 0 ? one_of(literals) : kind == 1 ? number() : string();
        }
        const bool is_object = kind < 5;
        std::string text;
        for (std::size_t count = below(5); count > 0; --count) {
            text += space();
            if (is_object) {
                text += string();
                text += space() + ':';
            }
            text += value(depth - 1);
            text += space() + (count > 1 ? "," : "");
        }
        return is_object ? wrap("{", text, "}") : wrap("[", text, "]");
    }

    /// The text with one byte lost, added or replaced, or with its end cut off.
    std::string damage(std::string text) {
        constexpr auto bytes = "[]{},:\"\\ 0-+.eEtu/\n\0\x1F\x80\xC3\xFF"sv;
        const std::size_t at = below(text.size());
        const char byte = one_of(bytes);
        switch (below(4)) {
        case 0:
            return text.erase(at, 1);
        case 1:
            return text.insert(at, 1, byte);
        case 2:
            return text.replace(at, 1, 1, byte);
        default:
            return text.erase(at);
        }
    }

    std::string typed(std::size_t depth) {
        std::string text;
        for (std::size_t count = 1 + below(6); count > 0; --count) {
            const auto [key, list] = one_of(typed_members);
            const Texts values = split(list);
            const std::size_t kind = below(12);
            if (kind == 0 && depth > 0) {
                text += member("children", wrap("[", typed(depth - 1), "]"));
            } else if (kind == 1) {
                text += member("unknown", value(2));
            } else if (kind == 2) {
                text += member(key, value(0));
            } else {
                text += member(key, kind < 6 ? one_of(values) : values.front());
            }
            text += space() + (count > 1 ? "," : "");
        }
        return wrap("{", text, "}");
    }

private:
    std::string space() {
        static const Texts spaces = split("|||||| |\n  |\t\r");
        return one_of(spaces);
    }

    std::mt19937_64 engine_;
};

Texts own_numbers() {
    Texts plain = split(number_list);
    plain.push_back(std::string(400, '9'));
    plain.push_back("0." + std::string(1000, '3'));
    Texts cases = plain;
    // Libraries take other paths at the root, and where much input follows.
    for (const std::string& number : plain) {
        cases.push_back(wrap("[", number + std::string(64, ' '), "]"));
        cases.push_back(wrap("[", number, "]"));
    }
    return cases;
}

Texts own_strings() {
    Texts contents = split(string_list);
    for (char control = 0; control < ' '; ++control) {
        contents.emplace_back(1, control);
    }
    Texts cases{quote(std::string(100'000, 'x')), quote(wrap("\\n", "", "\xC3\xA9", 10'000))};
    for (const std::string& content : contents) {
        cases.push_back(quote(content));
        cases.push_back(wrap("{", member(content, "0"), "}"));
        // Far enough inside for vector code to see it.
        cases.push_back(wrap("[", quote(wrap("x", content, "x", 70)), "]"));
    }
    return cases;
}

Texts own_nested() {
    Texts cases;
    for (const std::size_t depth : {1U, 2U, 3U, 33U, 129U, 513U, 1023U, 1024U, 100'000U}) {
        for (const char* inner : {"1", "[]", "{}"}) {
            cases.push_back(wrap("[", inner, "]", depth));
            cases.push_back(wrap(R"({"a":)", inner, "}", depth));
            cases.push_back(wrap(R"({"a":)", wrap("[", inner, "]", depth - 1), "}"));
        }
    }
    cases.push_back(wrap("[", "", "", 100'000));
    // Long but shallow, with numbers whose bits look like brackets to a careless skipper.
    cases.push_back(wrap(R"({"a":[)", wrap("[6557241057451442176],", "[]", "", 20), "]}"));
    return cases;
}

Texts own_edges(const Texts& samples) {
    Texts cases;
    for (const std::string& sample : samples) {
        for (std::size_t size = 0; size <= sample.size(); ++size) {
            cases.push_back(sample.substr(0, size));
        }
    }
    for (std::size_t size = 1; size <= 70; ++size) {
        const std::string text(size, 'x');
        cases.insert(cases.end(),
                     {quote(text), '"' + text, '"' + text + '\\', '"' + text + "\xF0\x9F",
                      "0." + std::string(size, '1'), '1' + std::string(size, ' ')});
    }
    return cases;
}

Texts own_typed() {
    Texts cases = split(R"({}|[]|null|{}x|{"flag":true,}|{"fl\u0061g":true}|{"unknown":[nope]})"
                        R"(|{"unknown":"\q"}|{"unknown":01}|{"unknown":[[[[]]]]}|{"flagx":1})"
                        R"(|{"children":[{"children":[{"children":[]}]}]}|{"fla":1})"
                        "|{\"unknown\":\"\xFF\"}|{\"\xFF\":1}|{\"text\":\"\x1F\"}");
    for (const auto& [key, list] : typed_members) {
        const Texts values = split(std::string(list) + "|null");
        for (const std::string& value : values) {
            cases.push_back(wrap("{", member(key, value), "}"));
            cases.push_back(wrap("{", member(key, values.front()) + ',' + member(key, value), "}"));
        }
    }
    return cases;
}

} // namespace

Cases::Cases(const Settings& settings)
    : samples(split(sample_list)), documents(split(document_list)),
      malformed(split(malformed_list)), numbers(own_numbers()), strings(own_strings()),
      nested(own_nested()), edges(own_edges(samples)), typed(own_typed()) {
    documents.insert(documents.end(), samples.begin(), samples.end());
    documents.push_back(wrap("[", wrap(R"({"a":1.5,"b":"c"},)", "0", "", 3'000), "]"));
    for (const Texts* values : {&documents, &malformed, &numbers, &strings}) {
        for (const std::string& value : *values) {
            members.push_back(wrap(R"({"a":{"b":)", value, R"(},"c":1})"));
        }
    }

    Generator generator(settings.seed);
    for (std::size_t i = 0; i < settings.generated; ++i) {
        documents.push_back(generator.value(3));
        malformed.push_back(generator.damage(generator.value(2)));
        numbers.push_back(generator.number());
        numbers.push_back(wrap("[", generator.number(), "]"));
        strings.push_back(generator.string());
        strings.push_back(generator.damage(generator.string()));
        members.push_back(wrap(R"({"a":)", i % 2 == 0 ? documents.back() : malformed.back(), "}"));
        typed.push_back(i % 4 == 0 ? generator.damage(generator.typed(2)) : generator.typed(2));
    }

    // Short inputs first, so that the first failure is already small.
    for (Texts* texts :
         {&documents, &malformed, &numbers, &strings, &nested, &edges, &members, &typed}) {
        std::ranges::sort(*texts, [](const std::string& a, const std::string& b) {
            return a.size() != b.size() ? a.size() < b.size() : a < b;
        });
        texts->erase(std::unique(texts->begin(), texts->end()), texts->end());
    }
}

} // namespace jsonplug::conformance
