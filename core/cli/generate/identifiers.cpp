#include "generate/identifiers.hpp"

#include <jsonplug/detail/names.hpp>

#include <algorithm>
#include <array>

namespace jsonplug::generator {
namespace {

using detail::is_lower;
using detail::is_upper;

constexpr std::string_view reserved_names =
    // Keywords
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval"
    " constexpr constinit continue contract_assert decltype default delete do double dynamic_cast"
    " else enum explicit export extern false float for friend goto if inline int long mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename"
    " typeof union unsigned using virtual void volatile wchar_t while xor xor_eq"
    // Macros of compilers, the C library, Qt and Windows
    " assert d_fileno errno h_addr h_errno i386 linux math_errhandling mips s6_addr s6_addr16"
    " s6_addr32 sa_handler sa_sigaction sparc st_atime st_ctime st_mtime stderr stdin stdout sun"
    " unix emit foreach forever signals slots far interface near"
    // What jsonplug looks for in a struct
    " jsonplug_rules ";

/// Each starts a family of macros in the C library.
constexpr auto reserved_starts =
    std::to_array<std::string_view>({"si_", "sigev_", "ifa_", "ifc_", "ifr_"});

constexpr std::string_view names_in_use =
    " std jsonplug boost main rules field tag alternative enumerator constant_key described"
    " camel_case pascal_case kebab_case snake_case as_number write_nulls refuse_unknown_keys"
    " all_defaulted BasicFieldRule FieldRule I EOF NULL FILE DIR ";

bool is_listed(std::string_view list, std::string_view name) {
    return list.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Takes the accents off the letters of Latin-1, and leaves a gap for all else.
std::string ascii_letters(std::string_view text) {
    constexpr std::string_view from_c0 =
        "AAAAAAACEEEEIIIIDNOOOOO_OUUUUYTsaaaaaaaceeeeiiiidnooooo_ouuuuyty";
    std::string letters;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("ß")) {
            letters += "ss";
            ++i;
        } else if (text[i] == '\xc3' && i + 1 < text.size()) {
            letters += from_c0[static_cast<unsigned char>(text[++i]) % from_c0.size()];
        } else {
            letters += is_lower(text[i]) || is_upper(text[i]) || is_digit(text[i]) ? text[i] : '_';
        }
    }
    return letters;
}

/// Keeps "IPs" and "IPv6" in one word, by spelling them "Ips" and "Ipv6".
std::string with_whole_acronyms(std::string text) {
    for (std::size_t end = 2; end < text.size(); ++end) {
        const bool is_plural = text[end] == 's' && !is_lower(text[end + 1]);
        const bool is_version = text[end] == 'v' && is_digit(text[end + 1]);
        for (std::size_t i = end - 1;
             (is_plural || is_version) && i > 0 && is_upper(text[i]) && is_upper(text[i - 1]);
             --i) {
            text[i] = static_cast<char>(text[i] - 'A' + 'a');
        }
    }
    return text;
}

/// Not an abbreviation such as "tls", nor a name that happens to end in s.
bool may_be_plural(const std::string& word) {
    return word.size() > 2 && word.ends_with('s') &&
           word.find_first_of("aeiouy") != std::string::npos &&
           !is_listed(" alias atlas aws bias canvas chaos cors ios kubernetes lens macos news "
                      "postgres qos ",
                      word);
}

} // namespace

Words words_of(std::string_view text) {
    constexpr std::size_t longest_name = 64;
    Words words;
    bool starts_word = true;
    detail::respell(with_whole_acronyms(ascii_letters(text.substr(0, longest_name))),
                    detail::Naming::snake, [&](char c) {
                        if (c != '_' && starts_word) {
                            words.emplace_back();
                        }
                        starts_word = c == '_';
                        if (c != '_') {
                            words.back() += c;
                        }
                    });
    return words;
}

Words words_of_title(std::string_view text) {
    const Words words = words_of(text);
    return words.size() > 4 ? Words{} : words;
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words singular(Words words) {
    // The first ending that fits holds.
    constexpr auto endings =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"children", "child"},
                                                                      {"people", "person"},
                                                                      {"indices", "index"},
                                                                      {"vertices", "vertex"},
                                                                      {"matrices", "matrix"},
                                                                      {"apis", "api"},
                                                                      {"uris", "uri"},
                                                                      {"cpus", "cpu"},
                                                                      {"gpus", "gpu"},
                                                                      {"skus", "sku"},
                                                                      {"menus", "menu"},
                                                                      {"statuses", "status"},
                                                                      {"aliases", "alias"},
                                                                      {"movies", "movie"},
                                                                      {"cookies", "cookie"},
                                                                      {"caches", "cache"},
                                                                      {"series", ""},
                                                                      {"ies", "y"},
                                                                      {"sses", "ss"},
                                                                      {"ches", "ch"},
                                                                      {"shes", "sh"},
                                                                      {"xes", "x"},
                                                                      {"ss", ""},
                                                                      {"us", ""},
                                                                      {"is", ""}});
    const std::string last = words.empty() ? "" : words.back();
    const auto ending =
        std::ranges::find_if(endings, [&](const auto& each) { return last.ends_with(each.first); });
    if (ending != endings.end() && !ending->second.empty()) {
        words.back().replace(last.size() - ending->first.size(), std::string::npos, ending->second);
    } else if (ending == endings.end() && may_be_plural(last)) {
        words.back().pop_back();
    } else if (last == "list" && words.size() > 1) {
        words.pop_back();
    } else {
        words.emplace_back("item");
    }
    return words;
}

std::string with_signs_spelt(std::string_view text) {
    constexpr std::string_view signs = "!#$%&*+,-./:<=>?@^_|~";
    constexpr auto names = std::to_array<std::string_view>(
        {"not",     "hash",     "dollar", "percent", "and",        "star", "plus",
         "comma",   "minus",    "dot",    "slash",   "colon",      "less", "equal",
         "greater", "question", "at",     "caret",   "underscore", "or",   "tilde"});
    static_assert(names.size() == signs.size());
    if (text.find_first_not_of(signs) != std::string_view::npos) {
        return std::string(text);
    }
    std::string words = text.empty() ? "blank" : "";
    for (const char sign : text) {
        words.append(names[signs.find(sign)]) += ' ';
    }
    return words;
}

std::string variable_name(std::string_view text, std::string_view prefix) {
    Words words = words_of(text);
    if (text.size() > 1 && (text[0] == '-' || text[0] == '+') && is_digit(text[1])) {
        words.emplace(words.begin(), text[0] == '-' ? "minus" : "plus");
    }
    if (words.empty() || is_digit(words.front().front())) {
        words.emplace(words.begin(), prefix);
    }
    std::string name;
    for (const std::string& word : words) {
        name += (name.empty() ? "" : "_") + word;
    }
    return is_reserved(name) ? name + '_' : name;
}

std::string type_name(const Words& words) {
    std::string name;
    for (const std::string& word : words) {
        detail::respell(word, detail::Naming::pascal, [&](char c) { name += c; });
    }
    if (name.empty() || is_digit(name.front())) {
        name.insert(0, "Item");
    }
    return is_reserved_in_namespace(name) || may_be_macro(name) ? name + "Type" : name;
}

bool is_identifier(std::string_view text) {
    const auto is_allowed = [](char c) {
        return is_lower(c) || is_upper(c) || is_digit(c) || c == '_';
    };
    return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_allowed);
}

bool is_reserved(std::string_view name) {
    return is_listed(reserved_names, name) ||
           (!name.ends_with('_') && std::ranges::any_of(reserved_starts, [&](auto start) {
               return name.starts_with(start);
           }));
}

bool is_reserved_in_namespace(std::string_view name) {
    return name.starts_with('_') || is_reserved(name) || is_listed(names_in_use, name);
}

bool may_be_macro(std::string_view name) {
    return (name.size() > 1 && std::ranges::none_of(name, is_lower)) || name.starts_with("PRI") ||
           name.starts_with("SCN") || name.find('_') != std::string_view::npos;
}

std::string Scope::claim(const std::string& name) {
    const bool needs_gap = is_lower(name.front()) ? !name.ends_with('_') : is_digit(name.back());
    std::string free = name;
    while (!uses_.emplace(free, 1).second) {
        free = name + (needs_gap ? "_" : "") + std::to_string(++uses_[name]);
    }
    return free;
}

} // namespace jsonplug::generator
