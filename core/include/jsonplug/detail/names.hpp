#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Names of types and members, taken from the compiler, and their spelling as keys.
namespace jsonplug::detail {

template <class T> consteval const char* signature_with_type() {
    return JSONPLUG_SIGNATURE;
}

template <auto Pointer> consteval const char* signature_with_pointer() {
    return JSONPLUG_SIGNATURE;
}

constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

constexpr bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

constexpr bool is_identifier_char(char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
           static_cast<unsigned char>(c) >= 0x80;
}

constexpr std::string_view last_identifier(std::string_view text) {
    const char* const first = text.data();
    const char* end = first + text.size();
    while (end != first && !is_identifier_char(end[-1])) {
        --end;
    }
    const char* begin = end;
    while (begin != first && is_identifier_char(begin[-1])) {
        --begin;
    }
    return {begin, static_cast<std::size_t>(end - begin)};
}

/// How much of a signature stands before and after its template argument. Compilers differ in
/// that, so it is measured on an argument whose spelling is known.
struct SignatureFrame {
    constexpr SignatureFrame(std::string_view signature, std::string_view argument)
        : before(signature.rfind(argument)), after(signature.size() - before - argument.size()) {}

    constexpr std::string_view argument_in(std::string_view signature) const {
        return {signature.data() + before, signature.size() - before - after};
    }

    std::size_t before;
    std::size_t after;
};

inline constexpr SignatureFrame type_frame(signature_with_type<double>(), "double");
inline constexpr SignatureFrame pointer_frame(signature_with_pointer<true>(), "true");

template <class T>
inline constexpr std::string_view type_name = type_frame.argument_in(signature_with_type<T>());

/// The member that a pointer to it, or to member, leads to.
template <auto Pointer>
inline constexpr std::string_view member_name =
    last_identifier(pointer_frame.argument_in(signature_with_pointer<Pointer>()));

/// Without namespaces and template arguments.
constexpr std::string_view short_type_name(std::string_view name) {
    for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>');) {
        depth += static_cast<int>(name.back() == '>') - static_cast<int>(name.back() == '<');
        name.remove_suffix(1);
    }
    return last_identifier(name);
}

/// g++ spells a union without a name so, whether or not it has a member's name.
constexpr bool is_unnamed(std::string_view union_name) {
    return union_name.ends_with("<unnamed union>") ||
           union_name.find("(anonymous union at ") != std::string_view::npos;
}

enum class Naming : std::uint8_t { unchanged, camel, pascal, kebab, snake, screaming_snake };

/// Passes the characters of an identifier, respelt, to `put`. Words end at underscores and at
/// changes of case, as in "HTTPServer".
template <class Put> constexpr void respell(std::string_view identifier, Naming naming, Put put) {
    constexpr char to_lower = 'a' - 'A';
    bool first_word = true;
    for (std::size_t i = 0; i < identifier.size(); ++i) {
        const char c = identifier[i];
        if (naming == Naming::unchanged) {
            put(c);
            continue;
        }
        if (c == '_') {
            continue;
        }
        const char before = i == 0 ? '_' : identifier[i - 1];
        const bool lower_follows = i + 1 < identifier.size() && is_lower(identifier[i + 1]);
        const bool starts_word =
            before == '_' || (is_upper(c) && (!is_upper(before) || lower_follows));
        if (starts_word && !first_word && naming >= Naming::kebab) {
            put(naming == Naming::kebab ? '-' : '_');
        }
        if (naming == Naming::screaming_snake ||
            (starts_word &&
             (naming == Naming::pascal || (naming == Naming::camel && !first_word)))) {
            put(is_lower(c) ? static_cast<char>(c - to_lower) : c);
        } else {
            put(is_upper(c) ? static_cast<char>(c + to_lower) : c);
        }
        first_word = false;
    }
}

/// A name as a template argument, so that the compiler prints it in an error.
template <std::size_t Size> struct Named {
    constexpr explicit Named(std::string_view name) { name.copy(text, Size); }
    char text[Size + 1]{};
};

} // namespace jsonplug::detail
