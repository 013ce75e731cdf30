#include "queries/inputs.hpp"

#include "queries/statements.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>
#include <set>

namespace jsonplug::search::detail {

namespace {

Scalar number_at(const Location& location, std::string_view text) {
    const long double number = printed_number(text).value_or(0);
    return Scalar(location.holds_floats() ? static_cast<float>(number) : number);
}

} // namespace

std::string Scalar::printed() const {
    if (text) {
        return *text;
    }
    if (number != std::trunc(number) || number < -0x1p63L || number >= 0x1p64L) {
        return real_literal(static_cast<double>(number));
    }
    return integer_literal(Wide::of_whole(number));
}

std::size_t Inputs::add(const Key& key) {
    inputs_.push_back({&key, columns_});
    const auto select = [&](std::string_view expression) {
        append(select_list_, ",", expression, " AS jp_input", std::to_string(columns_++));
    };
    select(key.location ? as_stored(*key.location) : key.sql);
    for (std::size_t i = 0; key.location && i < key.location->fallbacks.size(); ++i) {
        select(key.location->fallbacks[i].when);
    }
    return inputs_.size() - 1;
}

std::string Inputs::options() const {
    const bool may_need_rank =
        std::ranges::any_of(inputs_, [](const Input& input) { return !input.key->location; });
    return may_need_rank ? ranking_options(plan_.clauses) : ",ranker=none";
}

Entry Inputs::read(const Row& row) const {
    Entry entry{read_id(row, 0)};
    entry.values.reserve(inputs_.size());
    for (const Input& input : inputs_) {
        entry.values.push_back(value_of(input, row));
    }
    return entry;
}

std::vector<Scalar> Inputs::elements_of(const Location& location, const Scalar& list) const {
    std::set<Scalar> elements;
    const std::string text = list.text.value_or("");
    // A multi-value has no brackets.
    for (const Value& element : Value::parse(text.starts_with('[') ? text : "[" + text + "]")) {
        elements.insert(element.is_string() ? text_at(location, element.string())
                                            : number_at(location, element.dump()));
    }
    return {elements.begin(), elements.end()};
}

Scalar Inputs::value_of(const Input& input, const Row& row) const {
    std::string_view text = row.text(input.column);
    Scalar value;
    if (!input.key->location) {
        const std::optional<long double> number = printed_number(text);
        value = Scalar(number.value_or(0));
        value.collated = number ? "" : text;
        return value;
    }
    const Location& location = *input.key->location;
    std::string fallback;
    for (std::size_t i = 0; i < location.fallbacks.size(); ++i) {
        if (row.text(input.column + 1 + i) == "1") {
            text = fallback = printed(location.fallbacks[i].value);
        }
    }
    if (text.data() == nullptr) {
        return value;
    }
    if (location.shape == Shape::list) {
        value.text = text;
        return value;
    }
    return location.column->is_id()        ? Scalar(static_cast<long double>(read_id(row, 0)))
           : location.shape == Shape::text ? text_at(location, text)
                                           : number_at(location, text);
}

Scalar Inputs::text_at(const Location& location, std::string_view text) const {
    Scalar value(0);
    value.text = value.collated = text;
    if (location.is_time_as_text() && text.ends_with('Z')) {
        // Or a whole second would come after its fractions.
        value.collated.pop_back();
    }
    if (options_.collation == Collation::binary ||
        (plan_.dialect == Dialect::sphinx && location.place == Place::in_json)) {
        return value;
    }
    for (char& c : value.collated) {
        if (static_cast<unsigned char>(c) > 0x7F) {
            fail_usage(concat("the client must sort or group this query itself, and cannot tell ",
                              "how the server's collation treats the letters in ", location.sql,
                              ": use Collation::binary"));
        }
        // The two collations fold opposite ways, which shows in where `_` comes.
        const bool to_capital = options_.collation == Collation::ignore_case;
        if (const char first = to_capital ? 'a' : 'A'; c >= first && c < first + 26) {
            c = static_cast<char>(c ^ 0x20);
        }
    }
    return value;
}

} // namespace jsonplug::search::detail
