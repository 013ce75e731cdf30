#include "printer.hpp"

#include <cmath>

namespace jsonplug::yaml {
namespace {

constexpr std::size_t step = 2;

bool consists_of(std::string_view text, std::string_view characters) noexcept {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

bool contains(std::string_view text, std::string_view part) noexcept {
    return text.find(part) != std::string_view::npos;
}

std::string_view without_sign(std::string_view text) noexcept {
    return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool is_reserved_word(std::string_view text) {
    static constexpr std::string_view words[] = {"~",  "null", "true",  "false", "yes",  "no",
                                                 "on", "off",  "y",     "n",     ".nan", ".inf",
                                                 "<<", "=",    "+.inf", "-.inf"};
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : int{c}; };
    return std::ranges::any_of(
        words, [&](std::string_view word) { return std::ranges::equal(text, word, {}, lower); });
}

/// YAML 1.1 also has 1_000, 0b101 and 12:30:45.
bool may_be_number(std::string_view text) noexcept {
    text = without_sign(text);
    if (text.size() > 2 && text[0] == '0' && contains("xXoObB", text.substr(1, 1))) {
        return consists_of(text.substr(2), "0123456789abcdefABCDEF_");
    }
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    const std::string_view exponent =
        without_sign(text.substr(std::min(mantissa.size() + 1, text.size())));
    return consists_of(mantissa, "0123456789_:.") && !consists_of(mantissa, ":.") &&
           std::ranges::count(mantissa, '.') <= 1 && consists_of(exponent, "0123456789");
}

/// YAML 1.1 has dates and times.
bool may_be_date(std::string_view text) noexcept {
    const std::string_view date = text.substr(0, text.find_first_of("Tt "));
    return date.size() >= 8 && date.find('-') == 4 && std::ranges::count(date, '-') == 2 &&
           consists_of(date, "0123456789-");
}

/// Whether every reader of YAML 1.1 or 1.2 takes the text for itself, without quotes.
bool may_be_plain(std::string_view text, bool is_nested) {
    if (text.empty() || !is_printable(text) || text.ends_with(' ') || text.ends_with(':')) {
        return false;
    }
    const bool starts_as_syntax = contains(" ?:,[]{}#&*!|>'\"%@`", text.substr(0, 1)) ||
                                  text == "-" || text.starts_with("- ") ||
                                  text.starts_with("---") || text.starts_with("...");
    return !starts_as_syntax && !contains(text, ": ") && !contains(text, " #") &&
           (!is_nested || text.find_first_of(",[]{}:?") == std::string_view::npos) &&
           !is_reserved_word(text) && !may_be_number(text) && !may_be_date(text);
}

/// YAML 1.1 wants a point in every real, and a sign in its exponent.
std::string spelling_of_number(const Item& item) {
    if (item.is_real() && !std::isfinite(item.real)) {
        return std::isnan(item.real) ? ".nan" : item.real < 0 ? "-.inf" : ".inf";
    }
    std::string digits = spelling_of(item);
    if (const std::size_t exponent = digits.find_first_of("eE"); exponent != std::string::npos) {
        digits.insert(exponent + 1, codec::is_digit(digits[exponent + 1]) ? 1 : 0, '+');
        digits.insert(exponent, contains(digits, ".") ? "" : ".0");
    }
    return digits;
}

} // namespace

bool fits_lines(std::string_view text) noexcept {
    return contains(text, "\n") && is_printable(text, "\n\t") &&
           !contains(" \t\n", text.substr(0, 1)) && !text.ends_with("\n\n") &&
           !contains(text, " \n") && !text.ends_with(' ');
}

void Printer::scalar(const Item& item, bool is_nested) {
    const std::string_view text = item.view();
    if (item.kind != JSONPLUG_ITEM_TEXT) {
        out_ += item.is_number() ? spelling_of_number(item) : spelling_of(item);
    } else if (may_be_plain(text, is_nested)) {
        out_ += text;
    } else {
        append_in_best_quotes(out_, text);
    }
}

/// Returns whether it is too long for a key without a question mark.
bool Printer::key(const Item& key, bool is_nested) {
    constexpr std::size_t longest_simple_key = 1000;
    const std::size_t start = out_.size();
    scalar(key, is_nested);
    const bool is_long = out_.size() - start > longest_simple_key;
    out_.insert(start, is_long ? "? " : "");
    return is_long;
}

void Printer::lines(std::string_view text, std::size_t indent) {
    out_ += text.ends_with('\n') ? "|" : "|-";
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        new_line(line.empty() ? 0 : indent);
        out_ += line;
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

void Printer::block(const Part& value, std::size_t indent) {
    if (uses_lines_ && value.item.kind == JSONPLUG_ITEM_TEXT && fits_lines(value.item.view())) {
        lines(value.item.view(), std::max(indent, step));
    } else if (value.children.empty()) {
        flow(value, false);
    }
    for (std::size_t index = 0; index < value.size(); ++index) {
        if (index != 0) {
            new_line(indent);
        }
        if (value.is_object()) {
            block_member(value.key(index).item, value.value(index), indent);
        } else {
            out_ += "- ";
            block(value.value(index), indent + step);
        }
    }
}

void Printer::block_member(const Item& name, const Part& value, std::size_t indent) {
    if (key(name, false)) {
        new_line(indent);
    }
    out_ += value.children.empty() ? ": " : ":";
    if (!value.children.empty()) {
        new_line(indent + step);
    }
    block(value, indent + step);
}

void Printer::flow(const Part& value, bool is_nested) {
    if (!value.item.begins_container()) {
        scalar(value.item, is_nested);
        return;
    }
    out_ += value.is_array() ? '[' : '{';
    for (std::size_t index = 0; index < value.size(); ++index) {
        out_ += index != 0 ? ", " : "";
        if (value.is_object()) {
            flow_member(value.key(index).item, value.value(index));
        } else {
            flow(value.value(index), true);
        }
    }
    out_ += value.is_array() ? ']' : '}';
}

void Printer::flow_member(const Item& name, const Part& value) {
    out_ += key(name, true) ? " : " : ": ";
    flow(value, true);
}

void Format::print(const Part& root, std::string& out) {
    Printer(out, true).block(root, 0);
    out += '\n';
}

} // namespace jsonplug::yaml
