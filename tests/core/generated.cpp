#include "core/generated.hpp"

#include <bit>
#include <cmath>

namespace jsonplug::test {
namespace {

std::size_t below(Random& random, std::size_t bound) {
    return random() % bound;
}

template <class Item, std::size_t Size> Item one_of(Random& random, const Item (&items)[Size]) {
    return items[below(random, Size)];
}

std::string any_text(Random& random) {
    constexpr std::string_view pieces[] = {"a",       "plain words that run on and on",
                                           "\"",      "\\",
                                           "\n",      "\x1f",
                                           {"\0", 1}, "é",
                                           "語",      "😀",
                                           "/",       "}"};
    std::string text;
    for (std::size_t count = below(random, 6); count > 0; --count) {
        text += one_of(random, pieces);
    }
    return text;
}

template <class Real, class Bits> Real any_real(Random& random) {
    const auto real = std::bit_cast<Real>(static_cast<Bits>(random()));
    return std::isfinite(real) && below(random, 3) > 0 ? real
                                                       : static_cast<Real>(below(random, 2000)) / 8;
}

std::int64_t any_integer(Random& random) {
    const auto bits = static_cast<std::int64_t>(random());
    return bits >> below(random, 64);
}

Value any_value(Random& random, int depth) {
    switch (below(random, depth > 0 ? 8 : 6)) {
    case 0:
        return nullptr;
    case 1:
        return below(random, 2) == 0;
    case 2:
        return any_integer(random);
    case 3:
        return random();
    case 4:
        return any_real<double, std::uint64_t>(random);
    case 5:
        return any_text(random);
    case 6:
        return Array{any_value(random, depth - 1), any_value(random, depth - 1)};
    default:
        return Object{{any_text(random), any_value(random, depth - 1)}, {"k", Object{}}};
    }
}

} // namespace

Everything generate(Random& random, int depth) {
    const auto small = [&] { return static_cast<std::int16_t>(random()); };
    const auto sometimes = [&] { return below(random, 2) == 0; };
    Everything all;
    all.id = any_integer(random);
    all.small = static_cast<std::uint8_t>(random());
    all.flag = sometimes();
    all.real = any_real<double, std::uint64_t>(random);
    all.text = any_text(random);
    all.role = sometimes() ? Role::admin : Role::guest;
    all.quoted = random();
    all.pair = {small(), small()};
    all.when += std::chrono::milliseconds(any_integer(random) % 60'000'000'000'000);
    all.wait = std::chrono::seconds(any_integer(random));
    all.any = any_value(random, 3);
    for (std::size_t count = below(random, 4); count > 0; --count) {
        all.points.push_back({any_real<float, std::uint32_t>(random),
                              sometimes() ? std::optional(0.5) : std::nullopt});
        all.tags.insert(any_text(random));
        all.bits.push_back(sometimes());
        all.lists[any_text(random)].resize(count, small());
        all.shapes.push_back(
            one_of<Shape>(random, {Disc{small()}, Bar{small()}, Ping{}, Stock{{{small(), 1}}}}));
        all.bytes.push_back(static_cast<std::byte>(random()));
        all.rest["extra " + any_text(random)] = any_value(random, 1);
    }
    all.nick = one_of<Tristate<std::string>>(random, {{}, std::nullopt, any_text(random)});
    all.open = one_of<OpenShape>(
        random, {{}, Bar{small()}, Unknown{"cone", {R"({"h": [2], "kind":"cone"})"}}});
    all.envelope = one_of<std::optional<Envelope>>(
        random, {{}, Envelope{Bar{small()}}, Envelope{Unknown{"x", {"[ 1.0 ]"}}}});
    all.either = one_of<decltype(all.either)>(
        random, {true, small(), 2.0, any_text(random), std::vector{1}});
    if (below(random, 4) == 0) {
        all.raw = RawJson{R"({ "a" : 1E2 })"};
    }
    if (depth > 0 && sometimes()) {
        all.next = std::make_unique<Everything>(generate(random, depth - 1));
    }
    return all;
}

std::string damage(std::string text, Random& random) {
    constexpr std::string_view pieces[] = {"",
                                           ",",
                                           ":",
                                           "\"",
                                           "\\",
                                           "[",
                                           "]",
                                           "{",
                                           "}",
                                           "null",
                                           "-",
                                           "0",
                                           "9",
                                           ".",
                                           "e",
                                           "e400",
                                           " ",
                                           "\xC3",
                                           {"\0", 1},
                                           "99999999999999999999",
                                           "\\u0000",
                                           "\\ud800",
                                           "\"kind\":\"bar\",",
                                           "\"id\":1,"};
    for (std::size_t count = 1 + below(random, 2); count > 0; --count) {
        const std::size_t at = below(random, text.size() + 1);
        const std::size_t cut = below(random, 20) == 0 ? text.size() : below(random, 3);
        text.replace(at, cut, one_of(random, pieces));
    }
    return text;
}

} // namespace jsonplug::test
