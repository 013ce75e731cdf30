#include "queries/number_tests.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jsonplug::search::detail {

namespace {

using Kind = Predicate::Kind;

constexpr float largest_float = std::numeric_limits<float>::max();

/// Rounds to a whole number, and stops just outside the range of 64-bit integers.
Wide whole(const Cell& value, double (*round)(double)) {
    constexpr double beyond = 0x1p65;
    return value.shape == Shape::real
               ? static_cast<Wide>(round(std::clamp(value.real, -beyond, beyond)))
               : value.integer;
}

Wide floor_of(const Cell& value) {
    return whole(value, [](double real) { return std::floor(real); });
}

Wide ceiling_of(const Cell& value) {
    return whole(value, [](double real) { return std::ceil(real); });
}

std::string list_between(const std::vector<Cell>& values, Wide lowest, Wide highest) {
    std::string list;
    for (const Cell& value : values) {
        const Wide number = floor_of(value);
        if (number == ceiling_of(value) && number >= lowest && number <= highest) {
            separated(list, ",") += signed_literal(number);
        }
    }
    return list;
}

/// The server wraps bounds that are outside the range, and its > can miss the largest id, so it
/// gets only inclusive bounds inside the range.
class IntegerTests {
public:
    explicit IntegerTests(const Location& location)
        : name_(location.column->quoted), is_id_(location.column->is_id()),
          number_(is_id_ ? location.sql : concat("BIGINT(", location.sql, ")")),
          lowest_(is_id_ ? 0 : INT64_MIN), highest_(is_id_ ? Wide{UINT64_MAX} : Wide{INT64_MAX}) {}

    Test one_of(const std::vector<Cell>& values) const {
        const std::string list = list_between(values, lowest_, highest_);
        if (list.empty()) {
            return {never};
        }
        return {concat("IN(", number_, ",", list, ")"), concat(name_, " IN (", list, ")")};
    }

    Test at_least(Wide bound) const {
        if (bound <= lowest_ || bound > highest_) {
            return {bound <= lowest_ ? always : never};
        }
        const std::string test = ">=" + signed_literal(bound);
        if (is_id_) {
            // The ids from 2^63 up are negative in expressions, and on Manticore in WHERE too.
            return {concat("(id", test, bound > INT64_MAX ? " AND" : " OR", " id<0)")};
        }
        return {concat("(", number_, test, ")"), concat(name_, test)};
    }

    Test at_most(Wide bound) const {
        if (bound < lowest_ || bound >= highest_) {
            return {bound < lowest_ ? never : always};
        }
        Test test{concat("(NOT ", at_least(bound + 1).expression, ")")};
        // For an unsigned column, Manticore's WHERE takes a negative bound for 0.
        if (bound >= 0 && bound <= INT64_MAX) {
            test.in_where =
                concat(name_, is_id_ ? " BETWEEN 0 AND " : "<=", integer_literal(bound));
        }
        return test;
    }

private:
    std::string_view name_;
    bool is_id_;
    std::string number_;
    Wide lowest_;
    Wide highest_;
};

double real_of(const Cell& value) {
    const double real =
        value.shape == Shape::real ? value.real : static_cast<double>(value.integer);
    return std::clamp<double>(real, -largest_float, largest_float);
}

/// True of the numbers that are one of these as floats. Empty if there are none.
std::string is_one_of(const std::string& number, const std::vector<double>& reals) {
    // The server's = allows a difference of 1e-6, and many ranges would overrun its stack.
    const bool are_many = reals.size() > 100;
    std::string tests;
    for (const double real : reals) {
        const std::string literal = real_literal(real);
        separated(tests, are_many ? "," : " OR ") +=
            are_many ? literal
                     : concat("(", number, ">=", literal, " AND ", number, "<=", literal, ")");
    }
    return tests.empty() ? tests
           : are_many    ? concat("IN(", number, ",", tests, ")")
                         : concat("(", tests, ")");
}

/// True of the numbers that a float cannot tell from one of the values.
std::string is_too_close(const std::string& number, const std::vector<Cell>& values) {
    std::vector<double> close;
    for (const Cell& value : values) {
        if (const auto rounded = static_cast<float>(real_of(value));
            std::abs(rounded) >= exact_in_float) {
            close.insert(close.end(), {std::nextafter(rounded, -largest_float), rounded,
                                       std::nextafter(rounded, largest_float)});
        }
    }
    return is_one_of(number, close);
}

long double bound_of(const Comparison& comparison, const Cell& value) {
    const Location& location = comparison.location;
    if (location.shape == Shape::real && !location.is_double_in_json()) {
        return static_cast<float>(real_of(value));
    }
    if (value.shape != Shape::real) {
        return static_cast<long double>(value.integer);
    }
    const double real = real_of(value);
    // It meets numbers that the server has printed, so it gets six decimals too.
    return std::abs(real) < exact_in_float
               ? real
               : printed_number(printed({.shape = Shape::real, .real = real})).value_or(real);
}

} // namespace

Test compare_integers(const Comparison& comparison) {
    const IntegerTests tests(comparison.location);
    const Cell& first = comparison.values.front();
    switch (comparison.kind) {
    case Kind::less:
        return tests.at_most(ceiling_of(first) - 1);
    case Kind::at_most:
        return tests.at_most(floor_of(first));
    case Kind::greater:
        return tests.at_least(floor_of(first) + 1);
    case Kind::at_least:
        return tests.at_least(ceiling_of(first));
    default:
        return tests.one_of(comparison.values);
    }
}

Test compare_reals(const Comparison& comparison) {
    const auto& [location, kind, values, shape] = comparison;
    const std::string number =
        location.place == Place::in_json ? concat("DOUBLE(", location.sql, ")") : location.sql;
    Test test;
    if (kind == Kind::one_of) {
        std::vector<double> reals(values.size());
        std::ranges::transform(values, reals.begin(), real_of);
        test.expression = is_one_of(number, reals);
    } else {
        const std::string bound = concat(kind == Kind::less      ? "<"
                                         : kind == Kind::at_most ? "<="
                                         : kind == Kind::greater ? ">"
                                                                 : ">=",
                                         real_literal(real_of(values.front())));
        test = {concat("(", number, bound, ")"), location.column->quoted + bound};
    }
    if (location.is_double_in_json() || (location.is_dynamic && location.shape != Shape::real)) {
        test.doubt = is_too_close(number, values);
    }
    return test;
}

std::string integer_list(const std::vector<Cell>& values) {
    return list_between(values, INT64_MIN, INT64_MAX);
}

bool holds_for_number(const Comparison& comparison, long double number) {
    return std::ranges::any_of(comparison.values, [&](const Cell& value) {
        const long double bound = bound_of(comparison, value);
        switch (comparison.kind) {
        case Kind::less:
            return number < bound;
        case Kind::at_most:
            return number <= bound;
        case Kind::greater:
            return number > bound;
        case Kind::at_least:
            return number >= bound;
        default:
            return number == bound;
        }
    });
}

bool holds_for_value(const Comparison& comparison, const Cell& value) {
    return value.shape == Shape::text
               ? std::ranges::count(comparison.values, value.text, &Cell::text) != 0
               : holds_for_number(comparison, bound_of(comparison, value));
}

} // namespace jsonplug::search::detail
