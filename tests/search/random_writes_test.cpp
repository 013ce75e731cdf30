#include "search/random_documents.hpp"
#include "support/catch.hpp"

#include <algorithm>

// Random saves and updates on the real server, against the same changes made in memory.
namespace jsonplug::search::test {
namespace {

struct Readings {
    double wide = 0;
    float narrow = 0;
    std::map<std::string, std::string> labels{};

    bool operator==(const Readings&) const = default;
};

struct Gauge {
    std::uint64_t id = 1;
    double wide = 0;
    float narrow = 0;
    std::vector<std::int64_t> marks{};
    Readings readings{};

    bool operator==(const Gauge&) const = default;
};

double awkward_real(Dice& dice) {
    const auto digits =
        static_cast<double>(dice.below(dice.among<std::size_t>({10, 10'000, 1'000'000'000})));
    return digits / dice.among({1.0, 4.0, -100.0, 1e6, 1e7, 1e-9});
}

TEST_CASE("a random save reads back equal, and is refused only if it would not") {
    const LocalServer server(
        "common {\njson_autoconv_numbers = 1\n}\n" +
        LocalServer::real_time_index("gauge", {"rt_field = unused", "rt_attr_float = wide",
                                               "rt_attr_float = narrow", "rt_attr_multi_64 = marks",
                                               "rt_attr_json = readings"}));
    StoreOptions options = options_for(server.endpoint());
    Mapping<Gauge> mapping = options.conventions.map<Gauge>().reset_other_columns();
    Session session{Store(options)};
    mapping.accept_rounding(&Gauge::wide)
        .accept_rounding(&Gauge::narrow)
        .accept_rounding(&Gauge::readings);
    Session rounding{Store(options)};
    Dice dice(seed());
    int refusals = 0;
    for (int round = 0; round < 600; ++round) {
        Gauge gauge;
        const double real = awkward_real(dice);
        const auto label = [&] {
            return dice.among<const char*>(
                {"1234", "007", "-", " 5", "1e3", ".5", "5 a", "Aa", ""});
        };
        gauge.readings.labels[label()] = label();
        gauge.wide = round % 5 == 0 ? real : 0;
        gauge.narrow = round % 5 == 1 ? static_cast<float>(real) : 0;
        gauge.readings.wide = round % 5 == 2 ? real : 0;
        gauge.readings.narrow = round % 5 == 3 ? static_cast<float>(real) : 0;
        if (round % 5 == 4) {
            gauge.marks = {dice.integer(), dice.integer()};
        }
        INFO(Value::from(gauge).dump());
        try {
            session.save(gauge);
            CHECK(session.find<Gauge>(1) == gauge);
        } catch (const SearchError& error) {
            CHECK(error.code == Code::refused_value);
            ++refusals;
            if (gauge.marks.empty()) {
                rounding.save(gauge);
                CHECK(session.find<Gauge>(1) != gauge);
            } else {
                CHECK(gauge.marks[0] >= gauge.marks[1]);
            }
        }
    }
    CHECK((refusals > 100 && refusals < 400));
}

struct Range {
    int low = 0;
    int high = 9;
    int spare = 0;

    bool is_wide() const { return high - low > 4; }
    bool is_in_order() const { return low <= high; }
    bool operator==(const Range&) const = default;
};

constexpr auto jsonplug_rules(For<Range> /*type*/) {
    return rule::rules(rule::computed<&Range::is_wide>("is_wide"),
                       rule::checked_by<&Range::is_in_order>);
}

struct Ticket {
    std::uint64_t id = 0;
    std::uint32_t owner = 0;
    std::uint32_t seats = 0;
    Range range{};

    std::string owner_key() const { return "owner_" + std::to_string(owner); }
    std::uint32_t pairs() const { return seats / 2 + (range.spare > 7 ? 1 : 0); }
    bool is_allowed() const { return seats != 7; }
    bool operator==(const Ticket&) const = default;
};

constexpr auto jsonplug_rules(For<Ticket> /*type*/) {
    return rule::rules(rule::computed<&Ticket::owner_key>("owner_key"),
                       rule::computed<&Ticket::pairs>("pairs"),
                       rule::checked_by<&Ticket::is_allowed>);
}

TEST_CASE("a random update is refused just if it would break a check or outdate a computed value") {
    const LocalServer server(LocalServer::real_time_index(
        "ticket", {"rt_field = owner_key", "rt_attr_uint = owner", "rt_attr_uint = seats",
                   "rt_attr_uint = pairs", "rt_attr_json = range"}));
    Session session{Store(options_for(server.endpoint()))};
    std::vector<Ticket> tickets{{1, 1, 2}, {2, 2, 3, {3, 4}}, {3, 2, 4, {0, 6}}};
    session.save(tickets);
    const auto range = field(&Ticket::range);
    Dice dice(seed());
    int refusals = 0;
    for (int round = 0; round < 300; ++round) {
        const std::size_t chosen = dice.below(tickets.size());
        const auto number = static_cast<std::uint16_t>(dice.below(10));
        const Ticket before = tickets[chosen];
        Ticket after = before;
        const std::size_t way = dice.below(6);
        const Assignment<Ticket> change =
            way == 0   ? set(&Ticket::owner, after.owner = number)
            : way == 1 ? set(range[&Range::low], after.range.low = number)
            : way == 2 ? set(range["high"], after.range.high = number)
            : way == 3 ? set(range[&Range::spare], after.range.spare = number)
                       : set(&Ticket::seats, after.seats = number);
        const bool sets_pairs = way == 5;
        const bool is_sound = after.is_allowed() && after.range.is_in_order() &&
                              after.owner == before.owner &&
                              after.range.is_wide() == before.range.is_wide() &&
                              (sets_pairs || after.pairs() == before.pairs());
        const auto update = [&] {
            const auto query = session.query<Ticket>().where(field(&Ticket::id) == before.id);
            return sets_pairs ? query.update(change, set(field<Ticket>("pairs"), after.pairs()))
                              : query.update(change);
        };
        INFO(Value::from(before).dump() << " changed in way " << way << " to " << number);
        if (is_sound) {
            CHECK(update() == 1);
            tickets[chosen] = after;
        } else {
            CHECK(error_of(update).code == Code::refused_value);
            ++refusals;
        }
        const Ticket& now = tickets[chosen];
        REQUIRE(session.query<Ticket>()
                    .match_in("owner_key", now.owner_key())
                    .where(field(&Ticket::id) == now.id && field<Ticket>("pairs") == now.pairs() &&
                           range["is_wide"] == now.range.is_wide())
                    .first() == now);
    }
    CHECK((refusals > 60 && refusals < 240));
}

} // namespace
} // namespace jsonplug::search::test
