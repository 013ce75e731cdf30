#include "binding/expectations.hpp"

#include "text/wording.hpp"
#include "types/integers.hpp"
#include "types/registry.hpp"

#include <array>
#include <cmath>

namespace jsonplug::detail {
namespace {

std::string describe_token(Token token) {
    constexpr std::array<const char*, token_count> names{
        "null", "a boolean", "a number", "a number", "a string", "an array", "an object"};
    return names.at(static_cast<std::size_t>(token));
}

void collect_expected(const jsonplug_type& type, std::vector<std::string>& expected) {
    switch (type.kind) {
    case JSONPLUG_KIND_BOOL:
        expected.emplace_back("a boolean");
        break;
    case JSONPLUG_KIND_INTEGER:
        expected.emplace_back("an integer");
        break;
    case JSONPLUG_KIND_REAL:
        expected.emplace_back("a number");
        break;
    case JSONPLUG_KIND_TEXT:
        expected.emplace_back("a string");
        break;
    case JSONPLUG_KIND_LIST:
        expected.emplace_back("an array");
        break;
    case JSONPLUG_KIND_NULLABLE:
        if (type.as.nullable.target != nullptr) {
            collect_expected(*type.as.nullable.target, expected);
        }
        expected.emplace_back("null");
        break;
    case JSONPLUG_KIND_PROXY:
        collect_expected(has(type, JSONPLUG_FEATURE_LATE_BOUND) ? *converter_of(type).stand_in_type
                                                                : *type.as.proxy.stand_in,
                         expected);
        break;
    default:
        if (type.kind != JSONPLUG_KIND_CHOICE || type.as.choice.tag_key.data != nullptr) {
            expected.emplace_back(has(type, JSONPLUG_FEATURE_POSITIONAL) ? "an array"
                                                                         : "an object");
            break;
        }
        for (const jsonplug_alternative& alternative : details_of(type).alternatives) {
            collect_expected(*alternative.type, expected);
        }
    }
}

} // namespace

Fault mismatch(const jsonplug_type& type, Token token, std::string_view text) {
    std::vector<std::string> expected;
    collect_expected(type, expected);
    std::string reason = "expected " + one_of(expected) + ", found ";
    const bool wants_number = reason.find("an integer") != std::string::npos ||
                              reason.find("a number") != std::string::npos;
    if (token != Token::string) {
        reason += describe_token(token);
    } else if (wants_number && is_number(text)) {
        reason += "a number in quotes; the field's rule quoted() accepts it";
    } else {
        reason += "the string " + in_quotes(text);
    }
    return {ErrorCode::type_mismatch, std::move(reason)};
}

Fault unfit_number(const jsonplug_type& type, const Number& number) {
    const std::string found = ", found " + shortened(number.text);
    if (type.kind != JSONPLUG_KIND_INTEGER) {
        const bool is_float = type.kind == JSONPLUG_KIND_REAL && type.size == sizeof(float);
        return {ErrorCode::out_of_range,
                std::string("out of range: expected a number that fits a ") +
                    (is_float ? "float" : "double") + found};
    }
    const double value = number.to_double();
    if (value != std::trunc(value)) {
        return {ErrorCode::not_an_integer, "not an integer: expected a whole number" + found};
    }
    const bool inexact = !number.is_integer() && value >= static_cast<double>(lowest(type)) &&
                         value <= static_cast<double>(highest(type));
    return {ErrorCode::out_of_range,
            "out of range: expected " + integer_range(type) + found +
                (inexact ? "; from 2^53 on, an integer must be written in plain digits" : "")};
}

Fault unknown_name(const jsonplug_type& type, std::string_view name) {
    return {ErrorCode::unknown_value,
            (type.kind == JSONPLUG_KIND_CHOICE ? "unknown tag " : "unknown name ") +
                in_quotes(name) + "; expected " + one_of_quoted(known_names(type))};
}

Fault unknown_key(const jsonplug_type& record, std::string_view key) {
    const auto known = known_names(record);
    std::string help = suggestion(key, known);
    if (help.empty() && !known.empty()) {
        help = "; expected " + one_of_quoted(known);
    }
    return {ErrorCode::unknown_key, "unknown key " + in_quotes(key) + help};
}

Fault repeated_key(std::string_view key) {
    return {ErrorCode::repeated_key, "repeated key " + in_quotes(key) + "; expected it only once"};
}

Fault missing_field(std::string_view name) {
    return {ErrorCode::missing_field, "missing field " + in_quotes(name)};
}

Fault tag_not_a_string(Token token) {
    return {ErrorCode::type_mismatch,
            "expected a string as the tag, found " + describe_token(token)};
}

Fault wrong_length(const jsonplug_type& type, std::size_t found) {
    std::size_t most = 0;
    std::size_t least = 0;
    if (type.kind == JSONPLUG_KIND_LIST) {
        least = most = type.as.list.length;
    } else {
        for (const jsonplug_field& field : fields_of(type)) {
            ++most;
            least = is_required(field) ? most : least;
        }
    }
    const std::string range =
        (least == most ? "" : std::to_string(least) + " to ") + std::to_string(most);
    return {.code = ErrorCode::wrong_length,
            .reason = "wrong length: expected an array of " + range +
                      (most == 1 ? " element" : " elements") + ", found " +
                      (found > most ? "more" : std::to_string(found)),
            .of_container = found > most};
}

} // namespace jsonplug::detail
