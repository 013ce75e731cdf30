#include "workloads/generators.hpp"

#include <cmath>
#include <random>
#include <string_view>

namespace jsonplug::bench {
namespace {

constexpr auto vocabulary = std::to_array<std::string_view>(
    {"the",     "of",      "and",     "harbour", "window",   "market",  "river",  "engine",
     "yellow",  "quickly", "between", "station", "morning",  "letter",  "garden", "a",
     "through", "winter",  "bridge",  "public",  "mountain", "service", "in",     "number"});
constexpr auto foreign_words = std::to_array<std::string_view>({"café", "Zürich", "東京", "мост"});

/// The standard fixes the engine's output but not that of its distributions, so none is used.
class Dice {
public:
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low +
               static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
    }
    std::int32_t below(std::int32_t limit) {
        return static_cast<std::int32_t>(between(0, limit - 1));
    }
    double fraction() { return std::ldexp(static_cast<double>(engine_() >> 11U), -53); }
    bool chance(double share) { return fraction() < share; }
    double money() { return static_cast<double>(between(1, 999'999)) / 100; }
    std::int64_t milliseconds() { return between(1'600'000'000'000, 1'800'000'000'000); }

    template <class Choices> auto pick(const Choices& choices) {
        return choices[engine_() % choices.size()];
    }

    std::string word() { return std::string(pick(vocabulary)); }

    std::string words(std::int64_t fewest, std::int64_t most) {
        std::string text = word();
        for (auto left = between(fewest, most) - 1; left > 0; --left) {
            text += ' ';
            text += chance(0.02) ? pick(foreign_words) : pick(vocabulary);
        }
        return text;
    }

    /// Each '#' becomes a digit, and each '*' a word.
    std::string fill(std::string_view pattern) {
        std::string text;
        for (const char c : pattern) {
            if (c == '*') {
                text += pick(vocabulary);
            } else {
                text += c == '#' ? static_cast<char>('0' + below(10)) : c;
            }
        }
        return text;
    }

private:
    std::mt19937_64 engine_{8259};
};

template <class Count, class Make> auto several(Count count, Make make) {
    std::vector<decltype(make())> items;
    items.reserve(static_cast<std::size_t>(count));
    for (Count i = 0; i < count; ++i) {
        items.push_back(make());
    }
    return items;
}

} // namespace

std::vector<Tiny> make_tiny() {
    std::vector<Tiny> objects;
    for (std::int32_t id = 100; id < 1000; ++id) {
        objects.push_back({id});
    }
    return objects;
}

std::vector<Command> make_commands(std::size_t count) {
    Dice dice;
    const auto cursor = [&] { return Cursor{dice.below(2000), dice.below(120)}; };
    return several(count, [&] {
        return Command{dice.between(1, 99'999),
                       dice.word(),
                       {dice.fill("*/*.cpp"),
                        {cursor(), cursor()},
                        dice.chance(0.3) ? std::optional(dice.words(1, 4)) : std::nullopt,
                        several(dice.below(3), cursor)},
                       dice.chance(0.2) ? std::optional(dice.money()) : std::nullopt};
    });
}

std::vector<Record> make_records(std::size_t count) {
    Dice dice;
    return several(count, [&] {
        return Record{
            .id = dice.between(1, 9'999'999'999),
            .name = dice.words(2, 3),
            .email = dice.fill("*.*##@example.com"),
            .active = dice.chance(0.7),
            .age = 18 + dice.below(70),
            .balance = dice.money(),
            .created_at = dice.fill("202#-10-1#T1#:2#:3#Z"),
            .address = {dice.fill("### * * street"), dice.word(), 10'000 + dice.below(90'000)},
            .tags = several(dice.between(2, 5), [&] { return dice.word(); }),
            .note = dice.chance(0.5) ? std::optional(dice.words(4, 10)) : std::nullopt,
        };
    });
}

std::vector<FullArticle> make_articles(std::size_t count) {
    Dice dice;
    const auto link = [&] {
        return Link{dice.fill("https://example.com/*/*/####"), dice.words(1, 4)};
    };
    return several(count, [&] {
        return FullArticle{
            .id = dice.between(1, 99'999'999),
            .slug = dice.fill("*-*-*-####"),
            .title = dice.words(4, 10),
            .subtitle = dice.words(6, 16),
            .author = dice.words(2, 2),
            .author_profile = dice.fill("https://example.com/people/*-*"),
            .language = "en",
            .summary = dice.words(20, 40),
            .body = dice.words(40, 160),
            .rendered = "<p class=\"lead\">" + dice.words(40, 160) + "</p>\n",
            .keywords = several(dice.between(3, 9), [&] { return dice.word(); }),
            .links = several(dice.between(1, 5), link),
            .views = dice.below(1'000'000),
            .comments_open = dice.chance(0.5),
        };
    });
}

std::vector<Warehouse> make_warehouses(std::size_t count) {
    Dice dice;
    const auto item = [&] { return dice.between(0, std::int64_t{1} << dice.between(4, 40)); };
    const auto shelf = [&] { return Shelf{dice.below(5000), several(dice.below(12), item)}; };
    return several(count, [&] {
        return Warehouse{dice.between(1, 999'999), dice.milliseconds(),
                         several(dice.between(5, 25), shelf)};
    });
}

std::vector<Track> make_tracks(std::size_t count) {
    Dice dice;
    const auto point = [&] {
        return std::array{dice.fraction() * 360 - 180, dice.fraction() * 180 - 90, dice.money()};
    };
    return several(
        count, [&] { return Track{dice.fraction() * 1e5, several(dice.between(20, 180), point)}; });
}

std::vector<Mesh> make_meshes(std::size_t count) {
    Dice dice;
    const auto up_to = [&](double size) {
        return [&dice, size] { return static_cast<float>((2 * dice.fraction() - 1) * size); };
    };
    return several(count, [&] {
        const std::int32_t corners = 50 + dice.below(200);
        return Mesh{several(3 * corners, up_to(100)), several(3 * corners, up_to(1)),
                    several(6 * corners, [&] { return dice.below(corners); })};
    });
}

std::vector<protocol::Message> make_messages(std::size_t count) {
    using namespace protocol;
    Dice dice;
    const auto position = [&] { return protocol::Position{dice.below(4000), dice.below(120)}; };
    return several(count, [&]() -> Message {
        std::string uri = dice.fill("file:///*/*/*.cpp");
        switch (dice.below(4)) {
        case 0:
            return Open{std::move(uri), dice.word(), dice.words(10, 40)};
        case 1:
            return Change{std::move(uri), dice.below(900), position(), position(),
                          dice.words(1, 4)};
        case 2:
            return Hover{std::move(uri), dice.below(100'000), position()};
        default:
            return Rename{std::move(uri), dice.below(100'000), position(), dice.fill("*_*")};
        }
    });
}

std::vector<protocol::Diagnostic> make_diagnostics(std::size_t count) {
    Dice dice;
    return several(count, [&] {
        return protocol::Diagnostic{dice.below(4000), dice.below(120), 1 + dice.below(4),
                                    dice.fill("E####"), dice.words(4, 12)};
    });
}

std::vector<Event> make_events(std::size_t count) {
    Dice dice;
    return several(count, [&]() -> Event {
        const auto at = dice.milliseconds();
        switch (dice.below(3)) {
        case 0:
            return Click{at, dice.below(3840), dice.below(2160)};
        case 1:
            return Purchase{at, dice.fill("SKU-######"), 1 + dice.below(9), dice.money()};
        default:
            return Comment{at, dice.fill("*##"), dice.words(3, 25)};
        }
    });
}

std::vector<std::string> make_texts(std::size_t count, std::size_t length, double escaped_share) {
    constexpr std::string_view escaped = "\"\"\"\\\\\n\n\t";
    Dice dice;
    return several(count, [&] {
        std::string text;
        while (text.size() < length) {
            text += dice.fill("* ");
        }
        text.resize(length);
        for (char& c : text) {
            c = dice.chance(escaped_share) ? dice.pick(escaped) : c;
        }
        return text;
    });
}

std::vector<std::string> make_foreign_texts(std::size_t count) {
    constexpr auto words =
        std::to_array<std::string_view>({"гавань ", "λιμάνι ", "נמל ", "ميناء ", "बंदरगाह ",
                                         "港口的早晨，", "みなと", "항구 ", "🌅", "déjà "});
    Dice dice;
    return several(count, [&] {
        std::string text;
        for (const auto size = dice.between(200, 1700); std::ssize(text) < size;) {
            text += dice.pick(words);
        }
        return text;
    });
}

} // namespace jsonplug::bench
