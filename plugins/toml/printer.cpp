#include "printer.hpp"

#include <chrono>
#include <cmath>
#include <cstdio>

namespace jsonplug::toml_format {
namespace {

constexpr std::size_t widest_line = 100;

bool is_bare_key(std::string_view key) noexcept {
    return !key.empty() && std::ranges::all_of(key, [](char c) {
        return codec::is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
               c == '-';
    });
}

void print_time(const Item& time, std::string& out) {
    // Core gives the text only where there is a fraction.
    if (time.text.size != 0) {
        out += time.view();
        return;
    }
    namespace chrono = std::chrono;
    const chrono::sys_seconds moment{chrono::seconds(time.instant.seconds)};
    const chrono::sys_days day = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date(day);
    const auto second = static_cast<int>((moment - day).count());
    char text[64];
    std::snprintf(text, sizeof text, "%04d-%02u-%02uT%02d:%02d:%02dZ", int{date.year()},
                  unsigned{date.month()}, unsigned{date.day()}, second / 3600, second / 60 % 60,
                  second % 60);
    out += text;
}

void print_scalar(const Item& item, std::string& out) {
    if (item.kind == JSONPLUG_ITEM_TEXT && !item.is_local()) {
        append_in_best_quotes(out, item.view());
    } else if (item.kind == JSONPLUG_ITEM_TIME) {
        print_time(item, out);
    } else if (item.is_real() && !std::isfinite(item.real)) {
        out += std::isnan(item.real) ? "nan" : item.real < 0 ? "-inf" : "inf";
    } else {
        out += spelling_of(item);
    }
}

/// Whether toml++ reads these digits back.
bool fits_toml(std::string_view digits) noexcept {
    constexpr std::size_t most_characters = 120;
    if (digits.find_first_of(".eE") == std::string_view::npos) {
        std::int64_t integer = 0;
        return std::from_chars(digits.data(), digits.data() + digits.size(), integer).ec ==
               std::errc{};
    }
    double real = 0;
    return digits.size() <= most_characters && codec::parse_double(digits, real) &&
           (real != 0 || digits.find_first_of("123456789") >= digits.find_first_of("eE"));
}

/// A long array gets a line for each element.
void print_member(std::string_view key, const Part& value, std::string& out) {
    const std::size_t line = out.size();
    out += with_key("", key) + " = ";
    const std::size_t start = out.size();
    print_inline(value, out);
    if (value.is_array() && value.size() > 1 && out.size() - line > widest_line) {
        out.resize(start + 1);
        for (const Part* element : value.children) {
            out += "\n    ";
            print_inline(*element, out);
            out += ',';
        }
        out += "\n]";
    }
    out += '\n';
}

} // namespace

std::string with_key(std::string dotted_key, std::string_view key) {
    dotted_key += dotted_key.empty() ? "" : ".";
    if (is_bare_key(key)) {
        dotted_key += key;
    } else {
        append_in_best_quotes(dotted_key, key);
    }
    return dotted_key;
}

void print_inline(const Part& value, std::string& out) {
    if (!value.item.begins_container()) {
        print_scalar(value.item, out);
        return;
    }
    const bool is_padded = value.is_object() && value.size() != 0;
    out += value.is_array() ? "[" : is_padded ? "{ " : "{";
    for (std::size_t index = 0; index < value.size(); ++index) {
        out += index != 0 ? ", " : "";
        out += value.is_object() ? with_key("", value.key(index).item.view()) + " = " : "";
        print_inline(value.value(index), out);
    }
    out += value.is_array() ? "]" : is_padded ? " }" : "}";
}

bool has_headers(const Part& value) noexcept {
    return !value.children.empty() &&
           (value.is_object() || std::ranges::all_of(value.children, &Part::is_object));
}

void print_table(const Part& table, const std::string& name, bool is_element, std::string& out) {
    // The header of a table that holds only tables goes without saying.
    bool needs_header = is_element;
    for (std::size_t index = 0; index < table.size() && !needs_header; ++index) {
        needs_header = !has_headers(table.value(index));
    }
    if (needs_header && !name.empty()) {
        out.append(out.empty() ? "" : "\n").append(is_element ? "[[" : "[").append(name);
        out.append(is_element ? "]]\n" : "]\n");
    }
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (!has_headers(table.value(index))) {
            print_member(table.key(index).item.view(), table.value(index), out);
        }
    }
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (has_headers(table.value(index))) {
            print_sections(table.value(index), with_key(name, table.key(index).item.view()), out);
        }
    }
}

void print_sections(const Part& value, const std::string& name, std::string& out) {
    if (value.is_object()) {
        print_table(value, name, false, out);
        return;
    }
    for (const Part* element : value.children) {
        print_table(*element, name, true, out);
    }
}

std::optional<Refusal> Format::check(const Item& item, std::size_t depth) noexcept {
    if (depth == 0 && item.kind != JSONPLUG_ITEM_BEGIN_OBJECT) {
        return Refusal{JSONPLUG_REFUSAL_TYPE_MISMATCH, "a TOML document must be an object"};
    }
    if (item.kind == JSONPLUG_ITEM_NULL) {
        return Refusal{JSONPLUG_REFUSAL_TYPE_MISMATCH, "TOML has no null"};
    }
    if (item.kind == JSONPLUG_ITEM_BIG_INTEGER ||
        (item.kind == JSONPLUG_ITEM_INTEGER && !item.is_negative() && item.number > INT64_MAX)) {
        return Refusal{JSONPLUG_REFUSAL_OUT_OF_RANGE, "TOML's integers have 64 bits with a sign"};
    }
    if (item.kind == JSONPLUG_ITEM_NUMBER && !fits_toml(item.view())) {
        return Refusal{JSONPLUG_REFUSAL_OUT_OF_RANGE,
                       "the number is too long, too large or too small for TOML"};
    }
    return std::nullopt;
}

void Format::print(const Part& root, std::string& out) {
    print_table(root, "", false, out);
}

} // namespace jsonplug::toml_format
