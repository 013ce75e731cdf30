#include "call/expectations.hpp"

#include "text/non_finite.hpp"
#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/map_keys.hpp"
#include "types/registry.hpp"
#include "types/scalars.hpp"
#include "types/spellings.hpp"

namespace jsonplug::detail {
namespace {

void collect_expected(const Node& type, std::vector<std::string>& expected) {
    const auto add = [&](const char* kind) {
        if (std::ranges::find(expected, kind) == expected.end()) {
            expected.emplace_back(kind);
        }
    };
    switch (type.kind) {
    case Kind::null:
        return add("null");
    case Kind::boolean:
        return add("a boolean");
    case Kind::integer:
        return add("an integer");
    case Kind::real:
    case Kind::decimal:
        return add(is_long_integer(type) ? "an integer" : "a number");
    case Kind::text:
        return add("a string");
    case Kind::nullable:
        collect_expected(*type.inner, expected);
        return add("null");
    case Kind::proxy:
        return collect_expected(stand_in_of(type), expected);
    default:
        if (type.kind != Kind::choice || type.tagging == Tagging::inner ||
            type.tagging == Tagging::as_key) {
            return add(type.kind == Kind::list || type.is_positional ? "an array" : "an object");
        }
        for (const Alternative& alternative : type.alternatives) {
            collect_expected(*alternative.node, expected);
        }
    }
}

/// "an integer or null".
std::string expected_by(const Node& type) {
    std::vector<std::string> kinds;
    collect_expected(type, kinds);
    return one_of(kinds);
}

/// A class or an enum goes by its name, and anything else by what it takes.
std::string name_of_alternative(const Node& type) {
    const std::string_view name = type.name;
    const bool has_name =
        type.kind == Kind::record || type.kind == Kind::proxy || plan_of(type).is_enum;
    return has_name && name.find('<') == std::string_view::npos
               ? std::string(name.substr(name.rfind(':') + 1))
               : expected_by(type);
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

std::string spelling_of(const Node& type, Bound number) {
    if (type.kind != Kind::real) {
        return type.is_signed ? std::to_string(number.integer) : std::to_string(number.natural);
    }
    char digits[longest_number];
    char* const last = std::end(digits);
    return {digits, type.size == sizeof(float)
                        ? std::to_chars(digits, last, static_cast<float>(number.real)).ptr
                        : std::to_chars(digits, last, number.real).ptr};
}

/// "an integer from 1 to 9", "a number of at least 0".
std::string range_of(const Node& type) {
    const auto& [min, max] = type.bounds;
    const bool is_real = type.kind == Kind::real;
    const std::string start = is_real ? "a number " : "an integer ";
    if (is_real && (std::isinf(min.real) || std::isinf(max.real))) {
        return start + (std::isinf(max.real) ? "of at least " + spelling_of(type, min)
                                             : "of at most " + spelling_of(type, max));
    }
    return start + "from " + spelling_of(type, min) + " to " + spelling_of(type, max);
}

/// A scalar as it stood in JSON, or as core would write it there.
std::string text_of(const Item& item) {
    std::string buffer(longest_number, '\0');
    if (item.kind == JSONPLUG_ITEM_INTEGER) {
        return std::string(KeyDigits().of(item));
    }
    if (item.is_real()) {
        return {buffer.data(), format_real(item.real, buffer.data())};
    }
    return std::string(item.kind == JSONPLUG_ITEM_BOOLEAN ? (item.number != 0 ? "true" : "false")
                       : item.meaning() != 0              ? spell(item, buffer).view()
                                                          : item.view());
}

/// The same in a message, for a key or for what the type says.
std::string shown(const Item& item) {
    return item.kind == JSONPLUG_ITEM_TEXT || item.meaning() != 0 ? in_quotes(text_of(item))
                                                                  : shortened(text_of(item));
}

/// For a value of the document.
std::string described(const Item& item) {
    return item.is_number()                     ? described_number(text_of(item))
           : item.kind == JSONPLUG_ITEM_BOOLEAN ? text_of(item)
                                                : described_text(text_of(item));
}

/// A name is shown only if it is nearly one of those that are known.
std::string name_or_length(const Item& found, std::span<const std::string_view> known) {
    return suggestion(text_of(found), known).empty() ? described_text(text_of(found), "")
                                                     : " " + shown(found);
}

Mistake mismatch(const Node& type, const Item& found) {
    std::string reason = "expected " + expected_by(type) + ", found ";
    const bool wants_number = reason.find("an integer") != std::string::npos ||
                              reason.find("a number") != std::string::npos;
    if (const std::string kind = description_of(found); kind != "a string") {
        reason += kind;
    } else if (wants_number && is_number(text_of(found))) {
        reason += "a number in quotes; the field's rule quoted() accepts it";
    } else {
        reason += described(found);
    }
    return {ErrorCode::type_mismatch, std::move(reason)};
}

/// The type is null inside a tree.
Mistake unfit_number(const Node* type, const Item& item) {
    const std::string found = ", found " + described_number(text_of(item));
    if (type == nullptr || type->kind != Kind::integer) {
        const bool is_float = type != nullptr && type->size == sizeof(float);
        return {ErrorCode::out_of_range,
                std::string("out of range: expected a number that fits a ") +
                    (is_float ? "float" : "double") + found};
    }
    const Number number = Number::of(item);
    const double value = number.to_double();
    if (number.text.empty() ? value != std::trunc(value) : !ExactNumber(number.text).is_whole()) {
        return {ErrorCode::not_an_integer, "not an integer: expected a whole number" + found};
    }
    const bool inexact = item.is_real() && value >= static_cast<double>(lowest(*type)) &&
                         value <= static_cast<double>(highest(*type));
    return {ErrorCode::out_of_range,
            "out of range: expected " +
                (type->is_bounded ? range_of(*type) : integer_range(*type)) + found +
                (inexact ? "; from 2^53 on, an integer must be written in plain digits" : "")};
}

Mistake wrong_size(const Node& type, std::uint64_t found) {
    const bool is_text = type.kind == Kind::text;
    const bool is_map = type.kind == Kind::map;
    const auto [least, most] = type.bounds;
    return {ErrorCode::wrong_length,
            std::string("wrong length: expected ") +
                (is_text  ? "a string"
                 : is_map ? "an object"
                          : "an array") +
                " of " +
                counted(least.natural, most.natural, type.kind == Kind::record,
                        is_text  ? "character"
                        : is_map ? "member"
                                 : "element") +
                ", found " + (!is_text && found > most.natural ? "more" : std::to_string(found))};
}

Mistake unknown_name(const Node& type, const Item& found) {
    const std::vector<std::string_view> names = known_names(type);
    if (!type.has_integer_tags) {
        return {ErrorCode::unknown_value,
                (type.kind == Kind::choice ? "unknown tag" : "unknown name") +
                    name_or_length(found, names) + "; expected " + one_of_quoted(names)};
    }
    char digits[longest_number];
    return {ErrorCode::unknown_value,
            "unknown tag " +
                described_number(
                    {digits,
                     format_integer(Number::of(found).as_integer().value_or(Integer{}), digits)}) +
                "; expected " + one_of(std::vector<std::string>(names.begin(), names.end()))};
}

Mistake unknown_key(const Node& record, std::string_view key) {
    const auto known = known_names(record);
    std::string help = suggestion(key, known);
    if (help.empty() && !known.empty()) {
        help = "; expected " + one_of_quoted(known);
    }
    return {ErrorCode::unknown_key, "unknown key " + in_quotes(key) + help};
}

Mistake wrong_kind_of_tag(const Node& choice, const Item& found) {
    return {ErrorCode::type_mismatch, std::string("expected ") +
                                          (choice.has_integer_tags ? "an integer" : "a string") +
                                          " as the tag, found " +
                                          (choice.has_integer_tags && found.is_number()
                                               ? "a fraction or a number past 64 bits"
                                               : description_of(found))};
}

} // namespace

std::string description_of(const Item& item) {
    switch (item.kind) {
    case JSONPLUG_ITEM_NULL:
        return "null";
    case JSONPLUG_ITEM_BOOLEAN:
        return "a boolean";
    case JSONPLUG_ITEM_BYTES:
        return "bytes";
    case JSONPLUG_ITEM_BEGIN_ARRAY:
        return "an array";
    case JSONPLUG_ITEM_BEGIN_OBJECT:
        return "an object";
    case JSONPLUG_ITEM_FOREIGN:
        return visible(item.view());
    default:
        return item.is_number() ? "a number" : "a string";
    }
}

std::optional<Mistake> unreadable_item(const Item& item) {
    if (is_non_finite(item)) {
        return Mistake{ErrorCode::not_finite, std::string("expected a finite number, found ") +
                                                  (std::isnan(item.real) ? "NaN" : "infinity")};
    }
    if (item.kind == JSONPLUG_ITEM_FOREIGN) {
        return Mistake{ErrorCode::type_mismatch, found_foreign(item.view())};
    }
    if (item.kind == JSONPLUG_ITEM_NUMBER && !is_number(item.view())) {
        return Mistake{ErrorCode::invalid_value,
                       "expected the digits of a number, found " + described_text(item.view())};
    }
    try {
        if (std::string buffer; (item.meaning() == 0 && item.kind != JSONPLUG_ITEM_BIG_INTEGER) ||
                                spell(item, buffer).exists()) {
            return std::nullopt;
        }
    } catch (const ConversionError& refusal) {
        return Mistake{refusal.code, refusal.what()};
    }
    if (item.meaning() == JSONPLUG_FORM_TIME) {
        return Mistake{ErrorCode::out_of_range, "the time is outside the years 0000 to 9999"};
    }
    return Mistake{ErrorCode::invalid_value,
                   (item.meaning() == 0 ? "expected the digits of an integer, found "
                                        : "expected the bytes of an identifier, found ") +
                       described_text(item.view())};
}

Mistake unexpected_value(Fault fault) {
    std::string digits;
    if (is_spelling(fault.node, fault.found)) {
        const bool is_name = fault.flaw == Flaw::unknown_tag && !fault.node->has_integer_tags;
        fault.found = is_name ? Item::string(fault.found.view())
                              : as_taken_by(fault.node, fault.found, digits);
        if (fault.found.kind == Item::fault_kind) {
            return {fault.found.number != 0 ? ErrorCode::out_of_range : ErrorCode::invalid_value,
                    std::string(fault.found.view())};
        }
        if (is_spelling(fault.node, fault.found) && !is_number(fault.found.view())) {
            return {ErrorCode::type_mismatch,
                    "expected " + expected_by(*fault.node) +
                        " or a duration like \"1h30m\" (in d, h, m, s, ms, us or ns), found " +
                        described(fault.found)};
        }
    }
    const auto& [flaw, type, found, count, offset, declared, unfit, closest, is_secret] = fault;
    if (auto mistake = flaw != Flaw::wrong_size ? unreadable_item(found) : std::nullopt) {
        return *std::move(mistake);
    }
    switch (flaw) {
    case Flaw::mismatch:
        return mismatch(declared != nullptr ? *declared : *type, found);
    case Flaw::unfit_number:
        return unfit_number(type, found);
    case Flaw::out_of_bounds:
        return {ErrorCode::out_of_range, "out of range: expected " + range_of(*type) + ", found " +
                                             described_number(text_of(found))};
    case Flaw::wrong_constant:
        return {ErrorCode::unknown_value,
                "expected " + shown(type->constant) + ", found " +
                    (found.kind == JSONPLUG_ITEM_TEXT &&
                             !suggestion(found.view(), std::array{type->constant.view()}).empty()
                         ? shown(found)
                         : described(found))};
    case Flaw::wrong_size:
        return wrong_size(*type,
                          type->kind == Kind::text ? count_characters(text_of(found)) : count);
    case Flaw::unknown_key:
        return unknown_key(*type, found.view());
    case Flaw::repeated_key:
        return {ErrorCode::repeated_key,
                "repeated key " + shown(found) +
                    "; expected it only once. With allow_repeated_keys, the last value counts"};
    case Flaw::missing_field:
        return {ErrorCode::missing_field, "missing field " + shown(found)};
    case Flaw::missing_element:
        return {ErrorCode::wrong_length, "there is no element " + std::string(found.view()) +
                                             " in an array of " + std::to_string(count)};
    case Flaw::near_miss:
        return {ErrorCode::unknown_key,
                "an unknown key differs from the absent " + shown(found) +
                    " only in case, '_' or '-'; correct it, or set allow_near_misses"};
    case Flaw::wrong_kind_of_tag:
        return wrong_kind_of_tag(*type, found);
    case Flaw::missing_tag_key:
        return {ErrorCode::missing_field,
                "the object is empty; expected the key " + one_of_quoted(known_names(*type))};
    case Flaw::second_tag_key:
        return {ErrorCode::unknown_key, "a second key " + shown(found) +
                                            "; expected only the one that names the alternative"};
    case Flaw::unknown_tag:
    case Flaw::thrown:
        // Only an enum refuses a value without an exception. Anything else had no memory.
        if (type != nullptr && (flaw == Flaw::unknown_tag || plan_of(*type).is_enum)) {
            return unknown_name(*type, found);
        }
        throw std::bad_alloc();
    default:
        return {ErrorCode::type_mismatch,
                "found " + description_of(found) + ", which no type takes"};
    }
}

Mistake concealed(Mistake mistake, const Fault& fault) {
    const Flaw flaw = fault.flaw;
    if (flaw != Flaw::missing_field && flaw != Flaw::near_miss && flaw != Flaw::missing_tag_key &&
        flaw != Flaw::too_deep && mistake.code != ErrorCode::config) {
        const Node* const declared = fault.declared != nullptr ? fault.declared : fault.node;
        mistake.reason =
            secret_reason(mistake.code, flaw == Flaw::mismatch        ? expected_by(*declared)
                                        : flaw == Flaw::out_of_bounds ? range_of(*fault.node)
                                                                      : "");
    }
    return mistake;
}

std::string other_alternatives(const Node& choice, const Alternative& closest) {
    std::vector<std::string> others;
    for (const Alternative& alternative : choice.alternatives) {
        if (&alternative != &closest) {
            others.push_back(name_of_alternative(*alternative.node));
        }
    }
    return others.empty() ? ""
                          : "; that is as " + name_of_alternative(*closest.node) +
                                ", and it does not fit as " + one_of(others) + " either";
}

} // namespace jsonplug::detail
