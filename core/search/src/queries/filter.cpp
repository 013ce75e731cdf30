#include "queries/filter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jsonplug::search::detail {

namespace {

using Kind = Predicate::Kind;

/// One comparison, for WHERE if it can go there, and as an expression.
struct Test {
    std::string expression;
    std::string in_where{};
};

constexpr const char* never = "(0)";
constexpr const char* always = "(1)";
/// Up to here, the server's floats hold every integer.
constexpr Wide exact_in_float = Wide{1} << 24U;

bool is_number(Shape shape) {
    return shape == Shape::integer || shape == Shape::real;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string list;
    for (const std::string& part : parts) {
        separated(list, separator) += part;
    }
    return list;
}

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

/// Comparisons of integers. The server wraps bounds that are outside the range, and its > can miss
/// the largest id, so it gets only inclusive bounds inside the range.
class IntegerTests {
public:
    explicit IntegerTests(const Location& location)
        : name_(location.column->quoted), is_id_(location.column->is_id()),
          number_(is_id_ ? location.sql : concat("BIGINT(", location.sql, ")")) {}

    Test compare(Kind kind, const std::vector<Cell>& values) const {
        switch (kind) {
        case Kind::less:
            return at_most(ceiling_of(values[0]) - 1);
        case Kind::at_most:
            return at_most(floor_of(values[0]));
        case Kind::greater:
            return at_least(floor_of(values[0]) + 1);
        case Kind::at_least:
            return at_least(ceiling_of(values[0]));
        default:
            return one_of(values);
        }
    }

    /// Those of the values that an integer can equal, with commas between them.
    std::string list(const std::vector<Cell>& values) const {
        std::string listed;
        for (const Cell& value : values) {
            const Wide number = floor_of(value);
            if (number == ceiling_of(value) && number >= lowest() && number <= highest()) {
                separated(listed, ",") += integer_literal(number);
            }
        }
        return listed;
    }

private:
    Wide lowest() const { return is_id_ ? 0 : INT64_MIN; }
    Wide highest() const { return is_id_ ? Wide{UINT64_MAX} : Wide{INT64_MAX}; }

    Test one_of(const std::vector<Cell>& values) const {
        const std::string listed = list(values);
        if (listed.empty()) {
            return {never};
        }
        return {concat("IN(", number_, ",", listed, ")"), concat(name_, " IN (", listed, ")")};
    }

    Test at_least(Wide bound) const {
        if (bound <= lowest() || bound > highest()) {
            return {bound <= lowest() ? always : never};
        }
        if (!is_id_) {
            const std::string test = ">=" + integer_literal(bound);
            return {concat("(", number_, test, ")"), concat(name_, test)};
        }
        // In an expression, the ids from 2^63 up are negative.
        const std::string test = "id>=" + std::to_string(static_cast<std::int64_t>(bound));
        return {concat("(", test, bound > INT64_MAX ? " AND" : " OR", " id<0)"),
                "id>=" + integer_literal(bound)};
    }

    Test at_most(Wide bound) const {
        if (bound < lowest() || bound >= highest()) {
            return {bound < lowest() ? never : always};
        }
        return {concat("(NOT ", at_least(bound + 1).expression, ")"),
                concat(name_, "<=", integer_literal(bound))};
    }

    std::string_view name_;
    bool is_id_;
    std::string number_;
};

std::string float_literal(const Cell& value) {
    constexpr double largest = std::numeric_limits<float>::max();
    const double real =
        value.shape == Shape::real ? value.real : static_cast<double>(value.integer);
    return real_literal(std::clamp(real, -largest, largest));
}

Test compare_reals(const Location& location, Kind kind, const std::vector<Cell>& values) {
    const std::string number =
        location.place == Place::in_json ? concat("DOUBLE(", location.sql, ")") : location.sql;
    if (kind != Kind::one_of) {
        const std::string test = concat(kind == Kind::less      ? "<"
                                        : kind == Kind::at_most ? "<="
                                        : kind == Kind::greater ? ">"
                                                                : ">=",
                                        float_literal(values[0]));
        return {concat("(", number, test, ")"), location.column->quoted + test};
    }
    // The server's own = allows a difference of 1e-6.
    std::vector<std::string> tests;
    for (const Cell& value : values) {
        const std::string literal = float_literal(value);
        tests.push_back(concat("(", number, ">=", literal, " AND ", number, "<=", literal, ")"));
    }
    return {concat("(", joined(tests, " OR "), ")")};
}

std::string string_list(const std::vector<Cell>& values) {
    std::string list;
    for (const Cell& value : values) {
        append_string_literal(separated(list, ","), value.text);
    }
    return list;
}

Test compare_texts(const Location& location, Kind kind, const std::vector<Cell>& values) {
    if (kind != Kind::one_of) {
        fail_usage("the server can test text for equality only, as with " + location.sql);
    }
    const std::string list = string_list(values);
    const std::string& name = location.column->quoted;
    // Not = in the expression: under the binary collation, Sphinx finds some equal texts unequal.
    return {concat("IN(", location.sql, ",", list, ")"),
            values.size() == 1 ? concat(name, "=", list) : concat(name, " IN (", list, ")")};
}

/// How to compare at a place that has no type of its own.
Shape shape_for(const std::vector<Cell>& values) {
    if (!is_number(values[0].shape)) {
        return values[0].shape;
    }
    const bool needs_integers = std::ranges::any_of(values, [](const Cell& value) {
        return value.integer >= exact_in_float || value.integer <= -exact_in_float;
    });
    return needs_integers ? Shape::integer : Shape::real;
}

void check_comparable(const Location& location, Shape shape, const Cell& value) {
    if (value.is_null) {
        fail_usage(concat("use exists() to test ", location.sql, " for null"));
    }
    if (std::isnan(value.real)) {
        refuse("nothing can be compared with NaN", "/" + location.column->name);
    }
    const bool is_scalar = shape != Shape::list && shape != Shape::json;
    if (!is_scalar || (shape != value.shape && !(is_number(shape) && is_number(value.shape)))) {
        fail_usage(concat("cannot compare ", location.sql, ", which is ", describe(shape),
                          ", with ", describe(value.shape)));
    }
}

Test compare(const Location& location, Kind kind, const std::vector<Cell>& values) {
    if (values.empty()) {
        return {never};
    }
    const Shape shape = location.shape == Shape::unknown ? shape_for(values) : location.shape;
    for (const Cell& value : values) {
        check_comparable(location, shape, value);
    }
    Test test = shape == Shape::text   ? compare_texts(location, kind, values)
                : shape == Shape::real ? compare_reals(location, kind, values)
                                       : IntegerTests(location).compare(kind, values);
    if (location.place == Place::in_json) {
        // A missing value would pass for 0 or for the empty string.
        return {concat("((", location.sql, " IS NOT NULL) AND ", test.expression, ")")};
    }
    return test;
}

Test contains(const Location& location, const std::vector<Cell>& values) {
    location.require({Shape::list, Shape::unknown}, "look for an element in");
    const Shape shape = location.shape == Shape::list
                            ? shape_of(*stored_type(*location.type).as.list.element, Place::in_json)
                            : values[0].shape;
    if (shape != Shape::integer && shape != Shape::text) {
        fail_usage(
            concat("the server finds only integers and text in lists such as ", location.sql));
    }
    check_comparable(location, shape, values[0]);
    const std::string list =
        shape == Shape::text ? string_list(values) : IntegerTests(location).list(values);
    return {list.empty() ? never : concat("IN(", location.sql, ",", list, ")")};
}

Test exists(const Location& location) {
    if (location.place == Place::column) {
        location.require({Shape::json, Shape::list, Shape::unknown}, "test for null in");
    }
    return {concat("(", location.sql, " IS NOT NULL)")};
}

Test test_of(const Predicate& predicate, const Model& model, const JsonObjectSerializer& json) {
    if (!predicate.parts.empty()) {
        std::vector<std::string> parts;
        parts.reserve(predicate.parts.size());
        for (const Predicate& part : predicate.parts) {
            parts.push_back(test_of(part, model, json).expression);
        }
        return {concat(predicate.kind == Kind::negation ? "(NOT " : "(",
                       joined(parts, predicate.kind == Kind::both ? " AND " : " OR "), ")")};
    }
    const Location location = model.locate(predicate.path);
    std::vector<Cell> values;
    values.reserve(predicate.operands.size());
    for (const Operand& operand : predicate.operands) {
        values.push_back(location.cell(operand, json));
    }
    return predicate.kind == Kind::exists     ? exists(location)
           : predicate.kind == Kind::contains ? contains(location, values)
                                              : compare(location, predicate.kind, values);
}

} // namespace

void add_filter(Clauses& clauses, const Predicate& predicate, const Model& model,
                const JsonObjectSerializer& serializer) {
    if (predicate.kind == Kind::both) {
        for (const Predicate& part : predicate.parts) {
            add_filter(clauses, part, model, serializer);
        }
    } else if (const Test test = test_of(predicate, model, serializer); test.in_where.empty()) {
        separated(clauses.selected_filter, " AND ") += test.expression;
    } else {
        separated(clauses.filters, " AND ") += test.in_where;
    }
}

std::string as_number(const Location& location) {
    if (location.shape != Shape::real) {
        return concat("BIGINT(", location.sql, ")");
    }
    return location.place == Place::in_json ? concat("DOUBLE(", location.sql, ")") : location.sql;
}

} // namespace jsonplug::search::detail
