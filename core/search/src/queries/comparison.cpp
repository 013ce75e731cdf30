#include "queries/comparison.hpp"

#include "queries/number_tests.hpp"

#include <algorithm>
#include <cmath>

namespace jsonplug::search::detail {

namespace {

using Kind = Predicate::Kind;

bool is_number(Shape shape) {
    return shape == Shape::integer || shape == Shape::real;
}

std::string both(std::string_view first, std::string_view second) {
    return concat("(", first, " AND ", second, ")");
}

std::string either(std::string_view first, std::string_view second) {
    return first.empty() ? std::string(second) : concat("(", first, " OR ", second, ")");
}

std::string any_element(const Location& list, std::string_view test) {
    return concat("ANY(", test, " FOR jp_element IN ", list.sql, ")");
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

std::string string_list(const std::vector<Cell>& values) {
    std::string list;
    for (const Cell& value : values) {
        append_string_literal(separated(list, ","), value.text);
    }
    return list;
}

Test compare_texts(const Comparison& comparison) {
    const auto& [location, kind, values, shape] = comparison;
    const std::string list = string_list(values);
    // Not = in the expression: under the binary collation, Sphinx finds some equal texts unequal.
    std::string expression = concat("IN(", location.sql, ",", list, ")");
    if (location.place == Place::in_json) {
        // IN also looks into arrays. Only a string, a boolean and null have no length.
        return {location.is_dynamic ? both(expression, concat("LENGTH(", location.sql, ")=0"))
                                    : expression};
    }
    if (std::ranges::any_of(values, [](const Cell& value) { return value.text.empty(); })) {
        // Sphinx's IN never finds the empty text in a column.
        expression = either(expression, concat("(", location.sql, "='')"));
    }
    const std::string& name = location.column->quoted;
    return {expression,
            values.size() == 1 ? concat(name, "=", list) : concat(name, " IN (", list, ")")};
}

/// The server has no test for the kind of a JSON value, and takes most kinds for 0. A number has
/// the length 1, and shares that with an object of one member, which is left in doubt.
Test compare_dynamic_numbers(const Comparison& comparison) {
    const std::string& place = comparison.location.sql;
    const std::string may_be_number =
        concat("(LENGTH(", place, ")=1 AND (NOT ", any_element(comparison.location, "1"), "))");
    const bool is_integer_list =
        comparison.kind == Kind::one_of && comparison.location.shape != Shape::real &&
        std::ranges::all_of(comparison.values, [](const Cell& value) {
            return value.shape == Shape::integer && value.integer <= INT64_MAX;
        });
    Test test = is_integer_list ? compare_integers(comparison) : compare_reals(comparison);
    if (is_integer_list) {
        // One IN takes any number of values, but cuts 5.5 to 5.
        test.doubt = test.expression;
    } else if (holds_for_number(comparison, 0)) {
        test.doubt = either(test.doubt, concat("(DOUBLE(", place, ")=0.0)"));
    }
    return {both(may_be_number, test.expression), "",
            test.doubt.empty() ? "" : both(may_be_number, test.doubt)};
}

/// As a text, a boolean is empty. `false` shares that and its number with `[]` and `{}`.
Test compare_dynamic_booleans(const Comparison& comparison) {
    const std::string& place = comparison.location.sql;
    const std::string may_be_boolean =
        concat("((", place, " IS NOT NULL) AND LENGTH(", place, ")=0 AND (", place,
               "='') AND (NOT IN(", place, ",'')))");
    const bool finds_false = holds_for_number(comparison, 0);
    return {both(may_be_boolean, compare_integers(comparison).expression), "",
            finds_false ? both(may_be_boolean, concat("(BIGINT(", place, ")=0)")) : "", false};
}

Test compare(const Comparison& comparison, const Attribute* attribute) {
    const auto& [location, kind, values, shape] = comparison;
    if (values.empty()) {
        return {never};
    }
    if (location.is_dynamic && shape != Shape::text) {
        return shape == Shape::boolean ? compare_dynamic_booleans(comparison)
                                       : compare_dynamic_numbers(comparison);
    }
    const bool has_reals = location.place == Place::column && attribute != nullptr
                               ? attribute->kind == Attribute::Kind::real
                               : shape == Shape::real;
    Test test = shape == Shape::text ? compare_texts(comparison)
                : has_reals          ? compare_reals(comparison)
                                     : compare_integers(comparison);
    if (location.place == Place::column) {
        return test;
    }
    // A missing value would pass for 0 or for the empty string.
    test.expression = both(concat("(", location.sql, " IS NOT NULL)"), test.expression);
    test.in_where.clear();
    for (const auto& [when, value] : location.fallbacks) {
        if (holds_for_value(comparison, value)) {
            test.expression = either(test.expression, when);
        }
    }
    return test;
}

Test contains(const Comparison& comparison, const Attribute* attribute) {
    const auto& [location, kind, values, shape] = comparison;
    const std::string value = shape == Shape::text ? string_list(values) : integer_list(values);
    if (value.empty()) {
        return {never};
    }
    const std::string is_in = concat("IN(", location.sql, ",", value, ")");
    const bool is_json = location.place == Place::in_json || location.shape != Shape::list ||
                         (attribute != nullptr && attribute->kind == Attribute::Kind::json);
    if (!is_json) {
        return {is_in};
    }
    if (shape == Shape::text) {
        if (location.shape == Shape::list && !location.is_dynamic) {
            return {is_in};
        }
        // IN alone would find a text outside an array, and take some integers for the text.
        const std::string has_no_integer =
            concat("ALL((BIGINT(jp_element)=0) FOR jp_element IN ", location.sql, ")");
        const std::string is_text =
            concat("(jp_element=", value, value == "''" ? " AND BIGINT(jp_element)=0)" : ")");
        return {both(is_in, either(has_no_integer, any_element(location, is_text)))};
    }
    // IN alone would compare only 32 bits with small elements, and cut 5.5 to 5. The other test
    // alone would take a text for 0.
    return {both(is_in, any_element(location, concat("(BIGINT(jp_element)=", value,
                                                     " AND DOUBLE(jp_element)=", value, ".0)")))};
}

Test exists(const Location& location) {
    const bool hides_null = location.place == Place::column && can_be_empty_object(*location.type);
    return {concat("(", location.sql, " IS NOT NULL)"), "",
            hides_null ? concat("(", location.sql, " IS NULL)") : "", false};
}

} // namespace

Comparison::Comparison(const Predicate& predicate, const Model& model,
                       const JsonObjectSerializer& serializer)
    : location(model, predicate.path, serializer), kind(predicate.kind) {
    if (kind == Kind::exists) {
        if (location.place == Place::column) {
            location.require({Shape::json, Shape::list, Shape::unknown}, "test for null in");
        }
        return;
    }
    values.reserve(predicate.operands.size());
    for (const Operand& operand : predicate.operands) {
        values.push_back(kind == Kind::contains ? location.element_cell(operand, serializer)
                                                : location.cell(operand, serializer));
    }
    if (values.empty()) {
        return;
    }
    shape = location.shape == Shape::unknown ? values.front().shape : location.shape;
    if (kind == Kind::contains) {
        location.require({Shape::list, Shape::unknown}, "look for an element in");
        shape = location.shape == Shape::list ? shape_of(location.element_type(), Place::in_json)
                                              : shape;
        if (shape != Shape::integer && shape != Shape::text) {
            fail_usage("the server finds only integers and text in lists such as " + location.sql);
        }
    } else if (location.place == Place::column && location.shape == Shape::unknown) {
        fail_usage(concat("cannot compare the whole of the JSON column ", location.sql));
    }
    for (const Cell& value : values) {
        check_comparable(location, shape, value);
    }
    location.require({location.shape}, "compare");
    if (shape == Shape::text && kind != Kind::one_of && kind != Kind::contains) {
        fail_usage("the server can test text for equality only, as with " + location.sql);
    }
}

Test Comparison::test(const Attribute* attribute) const {
    return kind == Kind::exists     ? exists(location)
           : kind == Kind::contains ? contains(*this, attribute)
                                    : compare(*this, attribute);
}

bool Comparison::holds_for(std::string_view printed) const {
    if (kind == Kind::exists) {
        return printed.data() != nullptr;
    }
    const std::optional<long double> number = printed_number(printed);
    return number && holds_for_number(*this, *number);
}

} // namespace jsonplug::search::detail
