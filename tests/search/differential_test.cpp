#include "search/random_documents.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

// Random queries on the real server, against the same queries evaluated in memory.
namespace jsonplug::search::test {
namespace {

template <class Rows> std::string listed(const Rows& rows, const auto& describe) {
    std::ostringstream text;
    text.precision(21);
    for (const auto& [value, rest] : rows) {
        std::visit(
            [&]<class Held>(const Held& held) {
                if constexpr (std::is_same_v<Held, long double>) {
                    text << held + 0.0L;
                } else if constexpr (!std::is_same_v<Held, std::monostate>) {
                    text << '<' << held << '>';
                }
            },
            value);
        text << ": " << describe(rest) << "; ";
    }
    return text.str();
}

Ids ids_in(const std::vector<Sample>& samples) {
    Ids ids(samples.size());
    std::ranges::transform(samples, ids.begin(), &Sample::id);
    return ids;
}

/// Half of the documents are in a disk chunk, and half in memory. `halves` holds the same ones
/// behind two agents.
struct Samples {
    Samples() {
        std::array<std::vector<Sample>, 2> parts;
        for (const Sample& sample : samples) {
            parts.at(dice.below(2)).push_back(sample);
        }
        save_samples(session, parts[0], "sample", dice);
        session.execute(Statement("FLUSH RAMCHUNK sample"));
        save_samples(session, parts[1], "sample", dice);
        Session behind{Store(options_for(agents.endpoint()))};
        save_samples(behind, parts[0], "first_half", dice);
        save_samples(behind, parts[1], "second_half", dice);
    }

    /// A random query, and its matches in the order of their ids.
    std::pair<Query<Sample>, std::vector<Sample>> random_query(std::string_view index, int depth) {
        const Check check = random_check(dice, depth);
        std::vector<Sample> matches;
        std::ranges::copy_if(samples, std::back_inserter(matches), check.holds);
        return {session.query<Sample>(index).where(check.condition), std::move(matches)};
    }

    const Place& random_place(const std::function<bool(const Place&)>& suits) {
        for (;;) {
            if (const Place& place = sample_places()[dice.below(sample_places().size())];
                suits(place)) {
                return place;
            }
        }
    }

    Dice dice{seed()};
    std::vector<Sample> samples = random_samples(dice, 80);
    LocalServer agents{sample_index("first_half") + sample_index("second_half")};
    LocalServer server{sample_index("sample") +
                       "index halves {\ntype = distributed\nagent = " + agents.agent("first_half") +
                       "\nagent = " + agents.agent("second_half") + "\n}\n"};
    Session session{Store(options_for(server.endpoint()))};
};

const char* index_of(int round) {
    return round % 4 == 3 ? "halves" : "sample";
}

std::map<Scalar, Group> groups_of(const std::vector<Sample>& matches, const Place& place) {
    std::map<Scalar, Group> groups;
    for (const Sample& match : matches) {
        for (const Scalar& value : place.values(match)) {
            ++groups.try_emplace(value, Group{0, match.id}).first->second.size;
        }
    }
    return groups;
}

TEST_CASE_METHOD(Samples, "random conditions find what C++ finds") {
    REQUIRE(session.query<Sample>("sample").to_vector() == samples);
    std::size_t selective = 0;
    for (int round = 0; round < 1000; ++round) {
        const auto [query, matches] = random_query(index_of(round), round % 3);
        INFO(query.sql());
        struct Hit {
            std::uint64_t id;
        };
        Ids found;
        if (round % 5 == 0) {
            query.select<Hit>().for_each([&](Hit hit) { found.push_back(hit.id); });
            CHECK(query.count() == matches.size());
        } else {
            std::ranges::transform(query.select<Hit>().to_vector(), std::back_inserter(found),
                                   &Hit::id);
        }
        CHECK(found == ids_in(matches));
        selective += !matches.empty() && matches.size() < samples.size() ? 1U : 0U;
    }
    CHECK(selective > 600);
}

TEST_CASE_METHOD(Samples, "random orders and pages are those of C++") {
    for (int round = 0; round < 200; ++round) {
        auto [query, matches] = random_query(index_of(round), 1);
        const auto is_sortable = [](const Place& place) { return place.zero.index() != 0; };
        std::vector<const Place*> keys(1 + dice.below(4));
        std::vector<bool> falls;
        for (const Place*& key : keys) {
            key = &random_place(is_sortable);
            falls.push_back(dice.one_in(2));
            query.order_by(key->field, falls.back() ? Order::descending : Order::ascending);
        }
        std::ranges::sort(matches, [&](const Sample& a, const Sample& b) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                if (const auto order = keys[i]->values(a) <=> keys[i]->values(b); order != 0) {
                    return (order < 0) != falls[i];
                }
            }
            return a.id < b.id;
        });
        const std::size_t offset = std::min(dice.below(5), matches.size());
        const std::size_t limit = 1 + dice.below(dice.one_in(2) ? 8 : samples.size());
        matches.erase(matches.begin(), matches.begin() + static_cast<std::ptrdiff_t>(offset));
        matches.resize(std::min(limit, matches.size()));
        INFO(query.offset(offset).limit(limit).sql());
        CHECK(ids_in(query.to_vector()) == ids_in(matches));
    }
}

TEST_CASE_METHOD(Samples, "random facets count what C++ counts") {
    for (int round = 0; round < 300; ++round) {
        auto [query, matches] = random_query(index_of(round), 1);
        const Place& place = random_place([](const Place& any) { return bool(any.facet); });
        std::map<Scalar, Group> expected = groups_of(matches, place);
        expected.erase(Scalar());
        const auto limit = dice.one_in(3) ? std::optional(1 + dice.below(4)) : std::nullopt;
        INFO(query.limit(0).facet(place.field, limit).sql());
        auto rows = place.facet(query.fetch());
        CHECK(std::ranges::is_sorted(rows, std::greater(),
                                     [](const auto& row) { return row.second; }));
        CHECK(rows.size() == std::min(limit.value_or(SIZE_MAX), expected.size()));
        // Of the values that are as rare as the last one, the server may have left out any.
        std::erase_if(expected, [&](const auto& group) {
            return !rows.empty() && group.second.size <= rows.back().second &&
                   std::ranges::count(rows, std::pair(group.first, group.second.size)) == 0;
        });
        std::ranges::sort(rows);
        CHECK(listed(rows, std::identity()) == listed(expected, std::mem_fn(&Group::size)));
    }
}

TEST_CASE_METHOD(Samples, "random groups are those of C++") {
    const auto describe = [](const Group& group) {
        return std::to_string(group.size) + " from " + std::to_string(group.first_id);
    };
    for (int round = 0; round < 300; ++round) {
        auto [query, matches] = random_query(index_of(round), 1);
        const Place& place = random_place([](const Place& any) { return bool(any.groups); });
        INFO(Query(query).group_by(place.field).sql());
        const std::map<Scalar, Group> expected = groups_of(matches, place);
        const auto groups = place.groups(query.order_in_group(&Sample::id));
        CHECK(listed(groups, describe) == listed(expected, describe));
        CHECK(query.group_by(place.field).count() == expected.size());
    }
}

/// The sum, the lowest, the highest or the mean, in the order of `Place::aggregates`.
long double aggregate_of(const std::vector<long double>& numbers, std::size_t which,
                         bool are_real) {
    // Integers are added in two halves, so that no digit is lost on the way.
    long double high = 0;
    long double low = 0;
    double real = 0;
    for (const long double number : numbers) {
        high += number - std::fmod(number, 0x1p32L);
        low += std::fmod(number, 0x1p32L);
        real += static_cast<double>(number);
    }
    const long double sum = are_real ? real : high + low;
    return which == 0   ? sum
           : which == 1 ? std::ranges::min(numbers)
           : which == 2 ? std::ranges::max(numbers)
                        : sum / static_cast<long double>(numbers.size());
}

TEST_CASE_METHOD(Samples, "random aggregates, and orders by them, are those of C++") {
    struct Figure {
        std::uint64_t id;
        std::string value;
    };
    int compared = 0;
    for (int round = 0; round < 400; ++round) {
        auto [query, matches] = random_query(index_of(round), 1);
        const Place& number =
            random_place([](const Place& any) { return !any.aggregates.empty(); });
        const Place* const key =
            dice.one_in(5) ? nullptr
                           : &random_place([](const Place& any) { return bool(any.groups); });
        const std::size_t which = dice.below(4);
        if (key != nullptr) {
            query.group_by(key->field).order_by(number.aggregates[which]);
        }
        const auto figures = query.select<Figure>().with(&Figure::value, number.aggregates[which]);
        INFO(figures.sql());
        std::map<Scalar, std::vector<long double>> groups;
        bool lacks_number = false;
        for (const Sample& match : matches) {
            const Scalar value = *number.values(match).begin();
            lacks_number = lacks_number || value.index() == 0;
            for (const Scalar& group : key != nullptr ? key->values(match) : std::set{Scalar()}) {
                groups[group].push_back(value.index() == 0 ? 0 : std::get<long double>(value));
            }
        }
        if (lacks_number && which != 0) {
            CHECK_THAT(error_of([&] { figures.fetch(); }).what(),
                       jsonplug::test::contains("exists()"));
        } else if (!matches.empty()) {
            const bool are_floats = number.name == "price" || number.name == "ratio";
            const bool are_real = are_floats || number.name == "real";
            // What the result's text can tell: all of a 64-bit integer, and else a double or a
            // float.
            const auto told = [&](long double value) -> long double {
                const bool is_exact =
                    !are_real && which != 3 && value >= -0x1p63L && value < 0x1p64L;
                return is_exact                                   ? value
                       : are_floats && (which == 1 || which == 2) ? static_cast<float>(value)
                                                                  : static_cast<double>(value);
            };
            std::vector<long double> expected;
            expected.reserve(groups.size());
            for (const auto& [group, numbers] : groups) {
                expected.push_back(told(aggregate_of(numbers, which, are_real)));
            }
            std::ranges::sort(expected);
            std::vector<long double> found;
            for (const Figure& figure : figures.to_vector()) {
                const bool is_whole = figure.value.find('.') == std::string::npos;
                found.push_back(
                    told(is_whole ? std::stold(figure.value) : std::stod(figure.value)));
            }
            CHECK(found == expected);
            ++compared;
        }
    }
    CHECK(compared > 150);
}

/// An assignment, and the same in C++, which answers whether the document has the place.
std::pair<Assignment<Sample>, std::function<bool(Sample&)>> random_change(Dice& dice) {
    const auto facts = field(&Sample::facts);
    const std::int64_t integer = dice.integer();
    const auto small = static_cast<std::int32_t>(integer);
    const double real = dice.among({0.0, 7.0, -9.75, 4294967296.0});
    switch (dice.below(6)) {
    case 0:
        return {set(&Sample::balance, integer),
                [=](Sample& s) { return s.balance = integer, true; }};
    case 1:
        return {set(&Sample::stock, static_cast<std::uint32_t>(small)),
                [=](Sample& s) { return s.stock = static_cast<std::uint32_t>(small), true; }};
    case 2:
        return {set(&Sample::links, std::vector{integer}),
                [=](Sample& s) { return s.links = {integer}, true; }};
    case 3:
        return {set(facts[&Facts::small], small), [=](Sample& s) {
                    return s.facts && s.facts->small && (s.facts->small = small, true);
                }};
    case 4:
        return {set(facts[&Facts::level], small),
                [=](Sample& s) { return s.facts && (s.facts->level = small, true); }};
    default:
        return {set(facts[&Facts::real], real),
                [=](Sample& s) { return s.facts && (s.facts->real = real, true); }};
    }
}

TEST_CASE_METHOD(Samples, "random updates and removals touch exactly the matches, or nothing") {
    int refusals = 0;
    for (int round = 0; round < 150; ++round) {
        const auto [query, matches] = random_query("sample", 2);
        INFO(query.sql());
        std::vector<Sample> expected = samples;
        const auto is_match = [&found = matches](const Sample& sample) {
            return std::ranges::count(found, sample.id, &Sample::id) != 0;
        };
        if (round % 3 == 0) {
            CHECK(query.remove() == std::erase_if(expected, is_match));
        } else {
            const auto [assignment, change] = random_change(dice);
            std::uint64_t changed = 0;
            for (Sample& sample : expected) {
                changed += is_match(sample) && change(sample) ? 1U : 0U;
            }
            try {
                const std::uint64_t answered = query.update(assignment);
                CHECK(answered == changed);
            } catch (const SearchError& error) {
                CHECK_THAT(error.what(), jsonplug::test::contains("save the document"));
                expected = samples;
                ++refusals;
            }
        }
        const std::vector<Sample> stored = session.query<Sample>("sample").to_vector();
        REQUIRE(ids_in(stored) == ids_in(expected));
        REQUIRE(stored == expected);
        save_samples(session, matches, "sample", dice);
    }
    CHECK(refusals < 35);
}

} // namespace
} // namespace jsonplug::search::test
