#pragma once

#include "search/library.hpp"

#include <random>
#include <set>
#include <variant>

// Random documents, and places in them that both the server and C++ can evaluate.
namespace jsonplug::search::test {

struct Facts {
    std::int64_t big = 0;
    std::optional<std::int32_t> small{};
    double real = 0;
    std::optional<float> ratio{};
    std::optional<bool> flag{};
    std::optional<std::string> word{};
    std::string remark{};
    std::int64_t level = 3;
    std::vector<std::int64_t> numbers{};
    std::vector<std::string> tags{};
    std::map<std::string, std::int64_t> scores{};
    Value any{};

    bool operator==(const Facts&) const = default;
};

constexpr auto jsonplug_rules(For<Facts> /*type*/) {
    using namespace rule;
    return rules(rule::field<&Facts::word>.write_null(), rule::field<&Facts::remark>.omit_empty(),
                 rule::field<&Facts::level>.defaulted());
}

template <class Json> struct BasicSample {
    std::uint64_t id = 0;
    std::string label{};
    std::uint32_t stock = 0;
    std::int64_t balance = 0;
    float price = 0;
    bool active = false;
    std::vector<std::uint32_t> shelves{};
    std::vector<std::int64_t> links{};
    std::optional<Json> facts{};

    bool operator==(const BasicSample&) const = default;
};

using Sample = BasicSample<Facts>;

/// The config section of an index for samples.
std::string sample_index(std::string_view name);

/// A value as C++ sees it. A long double holds every 64-bit integer and every double.
using Scalar = std::variant<std::monostate, long double, bool, std::string>;

/// Set JSONPLUG_SEARCH_SEED for other documents and queries.
unsigned seed();

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// Not by a distribution, whose results differ between standard libraries.
    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t chances) { return below(chances) == 0; }
    template <class Item> Item among(std::initializer_list<Item> items) {
        return items.begin()[below(items.size())];
    }

    std::int64_t integer();
    std::uint64_t natural();
    /// Each has at most six decimals, as the server keeps no more.
    double real();
    std::string text();

private:
    std::mt19937 engine_;
};

/// Each has an id of its own. They are in the order of the ids.
std::vector<Sample> random_samples(Dice& dice, std::size_t count);
/// Saves some as another writer might: with 5 for 5.0, and without a member that has its default.
void save_samples(Session& session, std::span<const Sample> samples, std::string_view index,
                  Dice& dice);

/// A condition for the server, and the same for C++.
struct Check {
    Condition<Sample> condition;
    std::function<bool(const Sample&)> holds;
};

/// What the documents with one value have in common.
struct Group {
    std::uint64_t size = 0;
    std::uint64_t first_id = 0;

    bool operator==(const Group&) const = default;
};

struct Place {
    std::string name;
    AnyField<Sample> field;
    /// One value, which may be empty, or the elements of a list.
    std::function<std::set<Scalar>(const Sample&)> values;
    std::function<Check(Dice&)> random_check;
    bool is_list = false;
    /// These are empty for a place that has no type.
    std::function<std::vector<std::pair<Scalar, std::uint64_t>>(const Results<Sample>&)> facet{};
    std::function<std::multimap<Scalar, Group>(Query<Sample>)> groups{};
    /// The zero of its type. Empty for a place that the test does not sort by.
    Scalar zero{};
    /// Its sum, lowest, highest and mean. Empty unless it is a number.
    std::vector<Expression<Sample>> aggregates{};
};

const std::vector<Place>& sample_places();
/// Comparisons, joined by and, or and not up to this depth.
Check random_check(Dice& dice, int depth);

} // namespace jsonplug::search::test
