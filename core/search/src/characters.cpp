#include "characters.hpp"

#include "sql_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <clocale>
#include <cwctype>
#include <system_error>
#include <utility>

namespace jsonplug::search::detail {

namespace {

/// The server's tables end here.
constexpr wint_t last_indexed = 0x2FFFF;

char32_t code_of(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character.front());
    char32_t code = character.size() == 1 ? lead : lead & (0x7FU >> character.size());
    for (const char c : character.substr(1)) {
        code = code << 6U | (static_cast<unsigned char>(c) & 0x3FU);
    }
    return code;
}

std::string spelt(wint_t first, wint_t last) {
    const auto code = [](wint_t number) { return "U+" + digits_of(number, 16); };
    return first == last ? code(first) : concat(code(first), "..", code(last));
}

std::string make_table() {
    locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (unicode == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot load the locale C.UTF-8");
    }
    const wctype_t combining = ::wctype_l("combining", unicode);
    const auto folded = [&](wint_t code) -> wint_t {
        const bool is_letter = code == '_' || ::iswalnum_l(code, unicode) != 0 ||
                               ::iswctype_l(code, combining, unicode) != 0;
        return is_letter ? ::towlower_l(code, unicode) : 0;
    };
    std::string table;
    for (wint_t code = '0'; code <= last_indexed; ++code) {
        const wint_t first = code;
        const wint_t target = folded(first);
        if (target == 0) {
            continue;
        }
        while (code < last_indexed && folded(code + 1) == target + (code + 1 - first)) {
            ++code;
        }
        // The server reads only so much of one line.
        separated(table, ", \\\n") += spelt(first, code);
        if (target != first) {
            append(table, "->", spelt(target, target + (code - first)));
        }
    }
    ::freelocale(unicode);
    return table;
}

} // namespace

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    characters.reserve(text.size());
    while (!text.empty()) {
        const int size = std::max(std::countl_one(static_cast<unsigned char>(text.front())), 1);
        characters.push_back(text.substr(0, static_cast<std::size_t>(size)));
        text.remove_prefix(characters.back().size());
    }
    return characters;
}

bool is_punctuation(std::string_view character) {
    // ASCII but for `_`; the marks of Latin-1, Arabic, Indic and CJK text; General Punctuation.
    constexpr auto ranges = std::to_array<std::pair<char32_t, char32_t>>(
        {{0x00, 0x2F},     {0x3A, 0x40},     {0x5B, 0x5E},     {0x60, 0x60},     {0x7B, 0xA1},
         {0xAB, 0xAB},     {0xAD, 0xAD},     {0xB7, 0xB7},     {0xBB, 0xBB},     {0xBF, 0xBF},
         {0x60C, 0x60C},   {0x61B, 0x61F},   {0x964, 0x965},   {0x2000, 0x206F}, {0x3000, 0x3003},
         {0x3008, 0x3011}, {0x30FB, 0x30FB}, {0xFEFF, 0xFEFF}, {0xFF01, 0xFF0F}, {0xFF1A, 0xFF1F}});
    return std::ranges::any_of(ranges, [code = code_of(character)](const auto& range) {
        return code >= range.first && code <= range.second;
    });
}

const std::string& table_of_all_letters() {
    static const std::string table = make_table();
    return table;
}

} // namespace jsonplug::search::detail
