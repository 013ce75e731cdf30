#include "text/wording.hpp"

#include "text/utf8.hpp"

#include <jsonplug/codec/keys.hpp>
#include <jsonplug/codec/numbers.hpp>

#include <algorithm>
#include <numeric>

namespace jsonplug::detail {
namespace {

/// C0 and C1 controls, and the marks that reorder text on a screen.
bool is_control(std::string_view character) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(character[i]); };
    return byte(0) < 0x20 || byte(0) == 0x7F || (byte(0) == 0xC2 && byte(1) < 0xA0) ||
           (character.starts_with("\xE2\x80") && byte(2) >= 0xA8 && byte(2) <= 0xAE) ||
           (character.starts_with("\xE2\x81") && byte(2) >= 0xA6 && byte(2) <= 0xA9);
}

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (c == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string visible(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
        if (size != 0 && !is_control(character)) {
            shown += character;
        } else if (const std::size_t named = std::string_view("\t\n\r").find(character[0]);
                   named != std::string_view::npos) {
            shown += {'\\', "tnr"[named]};
        } else {
            for (const char c : character) {
                const auto byte = static_cast<unsigned char>(c);
                shown += {'\\', 'x', hex_digits[byte >> 4U], hex_digits[byte & 0xFU]};
            }
        }
        text.remove_prefix(character.size());
    }
    return shown;
}

std::string shortened(std::string_view text) {
    std::size_t size = 48;
    if (text.size() <= size) {
        return visible(text);
    }
    for (int step = 0; step < 3 && is_continuation(text[size]); ++step) {
        --size;
    }
    return visible(text.substr(0, size)) + "...";
}

std::string in_quotes(std::string_view text) {
    std::string shown = shortened(text);
    shown.insert(shown.begin(), '"');
    return shown += '"';
}

std::string described_text(std::string_view text, std::string_view kind) {
    const std::size_t count = count_characters(text);
    return std::string(kind) + " of " + std::to_string(count) +
           (count == 1 ? " character" : " characters");
}

std::string described_number(std::string_view text) {
    const auto digits = std::ranges::count_if(text.substr(0, text.find_first_of("eE")), is_digit);
    return digits <= 3 && text.size() < 12
               ? std::string(text)
               : "a number of " + std::to_string(digits) + (digits == 1 ? " digit" : " digits");
}

std::string one_of(std::span<const std::string> items) {
    std::string list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        list += i == 0 ? "" : i + 1 == items.size() ? " or " : ", ";
        list += items[i];
    }
    return list;
}

std::string one_of_quoted(std::span<const std::string_view> names) {
    std::vector<std::string> items(names.size());
    std::ranges::transform(names, items.begin(), in_quotes);
    return one_of(items);
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_word = 100;
    if (word.size() > longest_word) {
        return {};
    }
    std::string best;
    std::size_t least = std::max<std::size_t>(2, word.size() / 3) + 1;
    for (const std::string_view name : known) {
        const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
        if (distance < least && distance < std::max(word.size(), name.size())) {
            least = distance;
            best = "; did you mean " + in_quotes(name) + "?";
        }
    }
    return best;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = to_lower_ascii(c);
    }
    return lower;
}

void append_to_pointer(std::string& pointer, std::string_view key) {
    pointer += '/';
    for (const char c : key) {
        pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string_view(&c, 1);
    }
}

std::string pointer_to(std::span<const std::string> keys) {
    std::string pointer;
    for (const std::string& key : keys) {
        append_to_pointer(pointer, key);
    }
    return pointer;
}

std::string found_foreign(std::string_view name) {
    return "found " + visible(name) + ", which has no counterpart outside its own format";
}

} // namespace jsonplug::detail
