#include "search/random_documents.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace jsonplug::search::test {

namespace {

constexpr std::int64_t two_31 = std::int64_t{1} << 31U;
constexpr std::int64_t two_32 = std::int64_t{1} << 32U;
constexpr std::uint64_t two_63 = std::uint64_t{1} << 63U;

template <class Item> std::vector<Item> some(Dice& dice, const std::function<Item()>& make) {
    std::vector<Item> items(dice.below(4));
    std::ranges::generate(items, make);
    return items;
}

template <class Item> std::vector<Item> as_set(const std::vector<Item>& items) {
    const std::set<Item> set(items.begin(), items.end());
    return {set.begin(), set.end()};
}

template <class Item> std::optional<Item> maybe(Dice& dice, Item item) {
    return dice.one_in(3) ? std::nullopt : std::optional(std::move(item));
}

Value any_value(Dice& dice) {
    static const auto json = load(Config{});
    switch (dice.below(5)) {
    case 0:
        return dice.integer();
    case 1:
        return dice.real();
    case 2:
        return dice.text();
    default:
        return json->deserialize<Value>(
            dice.among<std::string_view>({"null", "true", "false", "[]", "{}", "[5]", R"({"a":5})",
                                          R"(["a"])", "[null]", R"([5.5,"5",4294967301])"}));
    }
}

Facts random_facts(Dice& dice) {
    Facts facts{.big = dice.integer(),
                .small = maybe(dice, static_cast<std::int32_t>(dice.integer())),
                .real = dice.real(),
                .ratio = maybe(dice, static_cast<float>(dice.real())),
                .flag = maybe(dice, dice.one_in(2)),
                .word = maybe(dice, dice.text()),
                .remark = dice.text(),
                .level = dice.one_in(2) ? 3 : dice.integer(),
                .numbers = some<std::int64_t>(dice, [&] { return dice.integer(); }),
                .tags = some<std::string>(dice, [&] { return dice.text(); }),
                .any = any_value(dice)};
    if (dice.one_in(2)) {
        facts.scores["a b"] = dice.integer();
    }
    return facts;
}

template <class Member> Scalar scalar_of(const Member& member) {
    if constexpr (std::is_same_v<Member, bool> || std::is_same_v<Member, std::string>) {
        return member;
    } else if constexpr (std::is_arithmetic_v<Member>) {
        return static_cast<long double>(member);
    } else if constexpr (std::is_same_v<Member, Value>) {
        return member.is_bool()      ? scalar_of(member.template as<bool>())
               : member.is_string()  ? scalar_of(member.template as<std::string>())
               : member.is_integer() ? scalar_of(member.template as<std::int64_t>())
               : member.is_number()  ? scalar_of(member.template as<double>())
                                     : Scalar();
    } else {
        return member ? scalar_of(*member) : Scalar();
    }
}

using Getter = std::function<Scalar(const Sample&)>;

/// A float member meets the other number as a float.
template <class Member, class Operand> Scalar bound_of(const Operand& operand) {
    if constexpr (std::is_same_v<detail::Present<Member>, float>) {
        return scalar_of(static_cast<float>(operand));
    } else {
        return scalar_of(operand);
    }
}

Check relation(Condition<Sample> condition, const Getter& get, const Scalar& bound, int sign) {
    return {std::move(condition), [=](const Sample& sample) {
                const Scalar value = get(sample);
                return value.index() == bound.index() && (sign < 0   ? value < bound
                                                          : sign > 0 ? value > bound
                                                                     : value == bound);
            }};
}

Check operator||(const Check& a, const Check& b) {
    return {a.condition || b.condition, [=](const Sample& s) { return a.holds(s) || b.holds(s); }};
}

template <class Member, class Operand>
Check compare(const Field<Sample, Member>& place, const Getter& get, const Operand& first,
              const Operand& second, std::size_t way) {
    const auto is = [&](Condition<Sample> condition, int sign, const Operand& operand) {
        return relation(std::move(condition), get, bound_of<Member>(operand), sign);
    };
    Check equal = is(place == first, 0, first);
    const auto or_equal = [&](Condition<Sample> condition, int sign) {
        return Check{condition, (is(condition, sign, first) || equal).holds};
    };
    switch (way) {
    case 0:
        return {place != first, std::not_fn(equal.holds)};
    case 1:
        return {place.in({first, second}), (equal || is(place == second, 0, second)).holds};
    case 3:
        return is(place < first, -1, first);
    case 4:
        return is(place > first, 1, first);
    case 5:
        return or_equal(place <= first, -1);
    case 6:
        return or_equal(place >= first, 1);
    default:
        return equal;
    }
}

template <class Member>
Check random_comparison(const Field<Sample, Member>& place, const Getter& get, Dice& dice) {
    using Plain = detail::Present<Member>;
    constexpr bool is_any = std::is_same_v<Plain, Untyped>;
    constexpr bool is_text = std::is_same_v<Plain, std::string>;
    constexpr bool is_boolean = std::is_same_v<Plain, bool>;
    const std::size_t way = dice.below(7);
    const auto with = [&](auto make, std::size_t ways) {
        const auto first = make();
        return compare(place, get, first, make(), way % ways);
    };
    if constexpr (is_text || is_any) {
        if (is_text || dice.one_in(4)) {
            return with([&] { return dice.text(); }, 3);
        }
    }
    if constexpr (is_boolean || is_any) {
        if (is_boolean || dice.one_in(4)) {
            return with([&] { return dice.one_in(2); }, 3);
        }
    }
    if constexpr (!is_text && !is_boolean) {
        return dice.one_in(3)   ? with([&] { return dice.real(); }, 7)
               : dice.one_in(3) ? with([&] { return dice.natural(); }, 7)
                                : with([&] { return dice.integer(); }, 7);
    }
    throw std::logic_error("every type has its operands");
}

template <class Key> struct GroupRow {
    std::uint64_t id;
    std::optional<Key> key;
    std::uint64_t size;
};

template <class Member> void add_counting(Place& place, const Field<Sample, Member>& of) {
    using Key = detail::Counted<Member>;
    place.facet = [of](const Results<Sample>& results) {
        std::vector<std::pair<Scalar, std::uint64_t>> rows;
        for (const auto& [value, count] : results.facet(of)) {
            rows.emplace_back(scalar_of(value), count);
        }
        return rows;
    };
    place.groups = [of](Query<Sample> query) {
        std::multimap<Scalar, Group> groups;
        for (const GroupRow<Key>& row : query.group_by(of)
                                            .template select<GroupRow<Key>>()
                                            .with(&GroupRow<Key>::key, group_key())
                                            .with(&GroupRow<Key>::size, group_size())
                                            .to_vector()) {
            groups.emplace(scalar_of(row.key), Group{row.size, row.id});
        }
        return groups;
    };
}

template <class Member>
Place scalar_place(std::string name, const Field<Sample, Member>& of, const Getter& get) {
    Place place{std::move(name), of, [get](const Sample& sample) { return std::set{get(sample)}; },
                [=](Dice& dice) { return random_comparison(of, get, dice); }};
    if constexpr (!std::is_same_v<Member, Untyped>) {
        add_counting(place, of);
        place.zero = scalar_of(detail::Present<Member>());
    }
    if constexpr (detail::Number<detail::Present<Member>>) {
        place.aggregates = {sum_of(of), min_of(of), max_of(of), average_of(of)};
    }
    return place;
}

template <class Member>
Place list_place(std::string name, const Field<Sample, Member>& of,
                 const std::function<std::set<Scalar>(const Sample&)>& get) {
    const auto has = [=](const auto& element) {
        return Check{of.contains(element), [=](const Sample& sample) {
                         return get(sample).contains(scalar_of(element));
                     }};
    };
    constexpr bool is_any = std::is_same_v<Member, Untyped>;
    constexpr bool has_text = std::is_same_v<Member, std::vector<std::string>>;
    Place place{std::move(name), of, get,
                [has](Dice& dice) {
                    return has_text || (is_any && dice.one_in(2)) ? has(dice.text())
                                                                  : has(dice.integer());
                },
                true};
    if constexpr (!is_any) {
        add_counting(place, of);
    }
    return place;
}

template <class List> std::set<Scalar> elements_of(const List& list) {
    std::set<Scalar> elements;
    for (const auto& element : list) {
        elements.insert(scalar_of(element));
    }
    return elements;
}

template <class Member> Place column(std::string name, Member Sample::* member) {
    if constexpr (detail::List<Member>) {
        return list_place(name, field(member),
                          [=](const Sample& s) { return elements_of(s.*member); });
    } else {
        return scalar_place(name, field(member),
                            [=](const Sample& s) { return scalar_of(s.*member); });
    }
}

Getter in_facts(const std::function<Scalar(const Facts&)>& get) {
    return [get](const Sample& sample) { return sample.facts ? get(*sample.facts) : Scalar(); };
}

template <class Member> Place fact(std::string name, Member Facts::* member) {
    const auto of = field(&Sample::facts)[member];
    if constexpr (detail::List<Member>) {
        return list_place(name, of, [=](const Sample& sample) {
            return elements_of(sample.facts ? *sample.facts.*member : Member());
        });
    } else {
        return scalar_place(name, of,
                            in_facts([=](const Facts& f) { return scalar_of(f.*member); }));
    }
}

} // namespace

unsigned seed() {
    const char* const chosen = std::getenv("JSONPLUG_SEARCH_SEED");
    return chosen == nullptr ? 1 : static_cast<unsigned>(std::stoul(chosen));
}

std::string sample_index(std::string_view name) {
    return LocalServer::real_time_index(
        name, {"rt_field = label", "rt_attr_string = label", "rt_attr_uint = stock",
               "rt_attr_bigint = balance", "rt_attr_float = price", "rt_attr_bool = active",
               "rt_attr_multi = shelves", "rt_attr_multi_64 = links", "rt_attr_json = facts"});
}

std::int64_t Dice::integer() {
    return among<std::int64_t>({0,          0,
                                1,          -1,
                                3,          5,
                                5,          -5,
                                16777216,   16777217,
                                two_31 - 1, two_31,
                                -two_31,    -two_31 - 1,
                                two_32 - 1, two_32,
                                two_32 + 5, -two_32 + 5,
                                INT64_MAX,  INT64_MAX - 1,
                                INT64_MIN,  INT64_MIN + 1});
}

std::uint64_t Dice::natural() {
    const auto base = among<std::uint64_t>({0, 0, two_31, two_32, two_63});
    return base + below(16) - 8;
}

double Dice::real() {
    return among({0.0, -0.0, 0.5, -0.5, 0.000001, 1.0, 5.0, 5.5, -5.0, 19.99, 1234567.88,
                  1234567.89, -1234567.89, 16777216.0, 16777217.0, 2147483647.5, 4294967301.0,
                  0x1p63, -1e20});
}

std::string Dice::text() {
    return among<const char*>({"", "", "a", "A", "a ", "ab", "5", "0", "it's", "\\a", "\xc3\xa9"});
}

std::vector<Sample> random_samples(Dice& dice, std::size_t count) {
    std::set<std::uint64_t> ids;
    while (ids.size() < count) {
        ids.insert(dice.one_in(2) ? dice.natural() : dice.below(4 * count));
        ids.erase(0);
        // Manticore drops this one when it merges the answers of agents.
        ids.erase(two_63);
    }
    const auto unsigned_32 = [&] { return static_cast<std::uint32_t>(dice.integer()); };
    std::vector<Sample> samples;
    samples.reserve(count);
    for (const std::uint64_t id : ids) {
        samples.push_back({id, dice.text(), unsigned_32(), dice.integer(),
                           static_cast<float>(dice.real()), dice.one_in(2),
                           as_set(some<std::uint32_t>(dice, unsigned_32)),
                           as_set(some<std::int64_t>(dice, [&] { return dice.integer(); })),
                           dice.one_in(8) ? std::nullopt : std::optional(random_facts(dice))});
    }
    return samples;
}

void save_samples(Session& session, std::span<const Sample> samples, std::string_view index,
                  Dice& dice) {
    std::vector<BasicSample<Value>> respelt;
    for (const Sample& sample : samples) {
        auto& copy = respelt.emplace_back(Value::from(sample).as<BasicSample<Value>>());
        if (sample.facts && copy.facts && dice.one_in(4)) {
            const double real = sample.facts->real;
            if (std::trunc(real) == real && std::abs(real) < 0x1p53) {
                (*copy.facts)["real"] = static_cast<std::int64_t>(real);
            }
            if (sample.facts->level == Facts().level) {
                copy.facts->erase("level");
            }
        }
    }
    session.save(respelt, index);
}

const std::vector<Place>& sample_places() {
    const auto facts = field(&Sample::facts);
    static const std::vector<Place> places{
        column("id", &Sample::id),
        column("label", &Sample::label),
        column("stock", &Sample::stock),
        column("balance", &Sample::balance),
        column("price", &Sample::price),
        column("active", &Sample::active),
        column("shelves", &Sample::shelves),
        column("links", &Sample::links),
        fact("big", &Facts::big),
        fact("small", &Facts::small),
        fact("real", &Facts::real),
        fact("ratio", &Facts::ratio),
        fact("flag", &Facts::flag),
        fact("word", &Facts::word),
        fact("remark", &Facts::remark),
        fact("level", &Facts::level),
        fact("numbers", &Facts::numbers),
        fact("tags", &Facts::tags),
        scalar_place("numbers[1]", facts[&Facts::numbers][1], in_facts([](const Facts& f) {
                         return f.numbers.size() > 1 ? scalar_of(f.numbers[1]) : Scalar();
                     })),
        scalar_place("scores", facts[&Facts::scores]["a b"], in_facts([](const Facts& f) {
                         return f.scores.empty() ? Scalar() : scalar_of(f.scores.at("a b"));
                     })),
        scalar_place("any", facts["any"],
                     in_facts([](const Facts& f) { return scalar_of(f.any); })),
        list_place("any list", facts["any"], [](const Sample& sample) {
            const bool is_list = sample.facts && sample.facts->any.is_array();
            return elements_of(is_list ? sample.facts->any.as<std::vector<Value>>()
                                       : std::vector<Value>());
        })};
    return places;
}

Check random_check(Dice& dice, int depth) {
    const auto facts = field(&Sample::facts);
    const std::size_t way = dice.below(depth == 0 ? 10 : 20);
    if (way == 0) {
        return dice.one_in(2)
                   ? Check{facts.exists(), [](const Sample& s) { return s.facts.has_value(); }}
                   : Check{facts[&Facts::word].exists(),
                           [](const Sample& s) { return s.facts && s.facts->word; }};
    }
    if (way < 10) {
        return sample_places()[dice.below(sample_places().size())].random_check(dice);
    }
    const Check a = random_check(dice, depth - 1);
    const Check b = random_check(dice, depth - 1);
    if (way < 13) {
        return {!a.condition, std::not_fn(a.holds)};
    }
    return way < 17 ? a || b
                    : Check{a.condition && b.condition,
                            [=](const Sample& s) { return a.holds(s) && b.holds(s); }};
}

} // namespace jsonplug::search::test
