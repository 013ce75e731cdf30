#include "binding/expectations.hpp"

#include "dynamic/tape.hpp"
#include "text/wording.hpp"
#include "types/integers.hpp"
#include "types/registry.hpp"

#include <jsonplug/common/lookup.hpp>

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
        collect_expected(stand_in_of(type), expected);
        break;
    default:
        if (type.kind != JSONPLUG_KIND_CHOICE || holds_its_tag(type)) {
            expected.emplace_back(has(type, JSONPLUG_FEATURE_POSITIONAL) ? "an array"
                                                                         : "an object");
            break;
        }
        for (const jsonplug_alternative& alternative : details_of(type).alternatives) {
            collect_expected(*alternative.type, expected);
        }
    }
}

/// "an integer or null".
std::string expected_by(const jsonplug_type& type) {
    std::vector<std::string> all;
    collect_expected(type, all);
    std::vector<std::string> different;
    for (std::string& kind : all) {
        if (std::ranges::find(different, kind) == different.end()) {
            different.push_back(std::move(kind));
        }
    }
    return different.empty() ? "any value" : one_of(different);
}

/// A class or an enum goes by its name, and anything else by what it takes.
std::string name_of_alternative(const jsonplug_type& type) {
    const std::string_view name = details_of(type).name;
    if (name.find('<') != std::string_view::npos ||
        (type.kind != JSONPLUG_KIND_RECORD && type.kind != JSONPLUG_KIND_PROXY &&
         !details_of(type).is_enum)) {
        return expected_by(type);
    }
    return std::string(name.substr(name.rfind(':') + 1));
}

/// "2", "2 to 5", "at least 2" or "at most 5", and what is counted.
std::string counted(std::uint64_t least, std::uint64_t most, bool names_zero, const char* unit) {
    const std::uint64_t last = most == UINT64_MAX ? least : most;
    const std::string start = least == most               ? ""
                              : most == UINT64_MAX        ? "at least "
                              : least == 0 && !names_zero ? "at most "
                                                          : std::to_string(least) + " to ";
    return start + std::to_string(last) + " " + unit + (last == 1 ? "" : "s");
}

std::string spelling_of(const jsonplug_type& type, jsonplug_number number) {
    if (type.kind != JSONPLUG_KIND_REAL) {
        return is_signed_integer(type) ? std::to_string(number.integer)
                                       : std::to_string(number.natural);
    }
    Digits digits;
    char* const last = std::end(digits);
    return {digits, type.size == sizeof(float)
                        ? std::to_chars(digits, last, static_cast<float>(number.real)).ptr
                        : std::to_chars(digits, last, number.real).ptr};
}

/// "an integer from 1 to 9", "a number of at least 0".
std::string range_of(const jsonplug_type& type) {
    const auto& [min, max] = *jsonplug_extras(&type)->bounds;
    const bool is_real = type.kind == JSONPLUG_KIND_REAL;
    const std::string start = is_real ? "a number " : "an integer ";
    if (is_real && (std::isinf(min.real) || std::isinf(max.real))) {
        return start + (std::isinf(max.real) ? "of at least " + spelling_of(type, min)
                                             : "of at most " + spelling_of(type, max));
    }
    return start + "from " + spelling_of(type, min) + " to " + spelling_of(type, max);
}

std::string known_tags(const jsonplug_type& choice) {
    const auto names = known_names(choice);
    return has(choice, JSONPLUG_FEATURE_INTEGER_TAGS)
               ? one_of(std::vector<std::string>(names.begin(), names.end()))
               : one_of_quoted(names);
}

} // namespace

std::string spelling_of(const Number& number) {
    Digits digits;
    return shortened(!number.text.empty() ? number.text
                     : number.is_integer()
                         ? digits_of(number.scalar(), digits)
                         : std::string_view(digits, format_real(number.real, digits)));
}

Fault mismatch(const jsonplug_type& type, Token token, std::string_view text) {
    std::string reason = "expected " + expected_by(type) + ", found ";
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

Fault unwanted_bytes(const jsonplug_type* type) {
    return {ErrorCode::type_mismatch,
            "expected " + (type != nullptr ? expected_by(*type) : "a tag") + ", found bytes"};
}

Fault unfit_number(const jsonplug_type& type, const Number& number) {
    const std::string found = ", found " + spelling_of(number);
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
            "out of range: expected " +
                (has(type, JSONPLUG_FEATURE_BOUNDED) ? range_of(type) : integer_range(type)) +
                found +
                (inexact ? "; from 2^53 on, an integer must be written in plain digits" : "")};
}

Fault out_of_bounds(const jsonplug_type& type, std::string_view found) {
    return {ErrorCode::out_of_range,
            "out of range: expected " + range_of(type) + ", found " + std::string(found)};
}

Fault wrong_constant(const jsonplug_type& type, std::string_view found) {
    const jsonplug_constant& constant = *jsonplug_extras(&type)->constant;
    const std::string expected = type.kind == JSONPLUG_KIND_TEXT ? in_quotes(view(constant.text))
                                 : type.kind != JSONPLUG_KIND_BOOL
                                     ? spelling_of(type, constant.number)
                                 : constant.number.natural != 0 ? "true"
                                                                : "false";
    return {ErrorCode::unknown_value, "expected " + expected + ", found " + std::string(found)};
}

Fault unknown_name(const jsonplug_type& type, std::string_view name) {
    const bool is_integer = has(type, JSONPLUG_FEATURE_INTEGER_TAGS) && is_number(name);
    return {ErrorCode::unknown_value,
            (type.kind == JSONPLUG_KIND_CHOICE ? "unknown tag " : "unknown name ") +
                (is_integer ? shortened(name) : in_quotes(name)) + "; expected " +
                known_tags(type)};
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

Fault wrong_length(const jsonplug_type& type, std::size_t found) {
    const auto [least, most] = length_of(type);
    const bool is_more = found > most.natural;
    return {.code = ErrorCode::wrong_length,
            .reason =
                "wrong length: expected an array of " +
                counted(least.natural, most.natural, type.kind == JSONPLUG_KIND_RECORD, "element") +
                ", found " + (is_more ? "more" : std::to_string(found)),
            .of_container = is_more};
}

Fault wrong_size(const jsonplug_type& type, std::uint64_t found) {
    const auto [least, most] = *jsonplug_extras(&type)->bounds;
    const bool is_map = type.kind == JSONPLUG_KIND_MAP;
    const bool is_more = is_map && found > most.natural;
    return {.code = ErrorCode::wrong_length,
            .reason = std::string("wrong length: expected ") +
                      (is_map ? "an object of " : "a string of ") +
                      counted(least.natural, most.natural, false, is_map ? "member" : "character") +
                      ", found " + (is_more ? "more" : std::to_string(found)),
            .of_container = is_more};
}

Fault wrong_kind_of_tag(const jsonplug_type& choice, Token token) {
    const bool wants_integer = has(choice, JSONPLUG_FEATURE_INTEGER_TAGS);
    const bool is_number = token == Token::integer || token == Token::real;
    return {ErrorCode::type_mismatch,
            std::string("expected ") + (wants_integer ? "an integer" : "a string") +
                " as the tag, found " +
                (wants_integer && is_number ? "a fraction or a number past 64 bits"
                                            : describe_token(token))};
}

Fault missing_tag_key(const jsonplug_type& choice) {
    return {ErrorCode::missing_field,
            "the object is empty; expected the key " + one_of_quoted(known_names(choice))};
}

Fault second_tag_key(std::string_view key) {
    return {ErrorCode::unknown_key, "a second key " + in_quotes(key) +
                                        "; expected only the one that names the alternative"};
}

Fault no_room_for_tag(const jsonplug_type& alternative) {
    return {ErrorCode::config, "an alternative that is " + expected_by(alternative) +
                                   " has no room for a tag; use tag_as_key or tagged_by"};
}

std::string other_alternatives(const jsonplug_type& choice, std::size_t closest) {
    const auto alternatives = alternatives_in(choice);
    std::vector<std::string> others;
    for (const jsonplug_alternative& alternative : alternatives) {
        if (&alternative != &alternatives[closest]) {
            others.push_back(name_of_alternative(*alternative.type));
        }
    }
    return others.empty() ? ""
                          : "; that is as " + name_of_alternative(*alternatives[closest].type) +
                                ", and it does not fit as " + one_of(others) + " either";
}

std::optional<Fault> unreadable_fault(TapeNode node) {
    if (node.kind() == unreadable_node) {
        return Fault{unreadable_code(node), std::string(unreadable_reason(node))};
    }
    if (node.kind() == JSONPLUG_NODE_INSTANT && node.form_text().empty()) {
        return Fault{ErrorCode::out_of_range, "expected a time in the years 0000 to 9999"};
    }
    return std::nullopt;
}

std::optional<Fault> current_refusal() {
    try {
        throw;
    } catch (const ConversionError& refusal) {
        return Fault{refusal.code, refusal.what()};
    } catch (const Error& inner) {
        // From a call that the application made inside its converter, so its place is in there.
        return Fault{inner.code,
                     inner.path.empty()
                         ? inner.reason
                         : inner.reason + " (at " + shortened(inner.path) + " inside the value)"};
    } catch (...) {
        return std::nullopt;
    }
}

} // namespace jsonplug::detail
