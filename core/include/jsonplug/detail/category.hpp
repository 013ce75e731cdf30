#pragma once

#include <jsonplug/converter.hpp>
#include <jsonplug/detail/members.hpp>
#include <jsonplug/vocabulary.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

// Declared here so that only applications that use it need Boost.UUID's headers.
namespace boost::uuids {
struct uuid;
}

namespace jsonplug {
class Value;
class Object;
} // namespace jsonplug

// Which way of mapping a C++ type takes.
namespace jsonplug::detail {

enum class Category : std::uint8_t {
    unsupported,
    borrowed,
    converted,
    late_bound,
    boolean,
    integer,
    real,
    enumeration,
    string,
    bytes,
    time_point,
    date,
    duration,
    uuid,
    raw,
    value,
    object,
    document,
    null,
    nullable,
    fixed_list,
    list,
    map,
    tuple,
    variant,
    record,
};

template <class T, template <class...> class Template> inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T, class... Any> inline constexpr bool is_one_of = (std::is_same_v<T, Any> || ...);

/// document.hpp defines it for its types, whose names the other headers must not declare.
template <class T> struct OnTape;

template <class T> struct FixedList;
template <class E, std::size_t N> struct FixedList<E[N]> {
    using Element = E;
    static constexpr std::size_t length = N;
};
template <class E, std::size_t N> struct FixedList<std::array<E, N>> : FixedList<E[1]> {
    static constexpr std::size_t length = N;
};

template <class T> using Target = std::remove_cvref_t<decltype(*std::declval<T&>())>;
template <class T>
using StandInOf = std::remove_cvref_t<decltype(Converter<T>::to_json(std::declval<const T&>()))>;

template <class T>
concept ByteString = (is_instance<T, std::vector> || is_instance<T, std::basic_string>) &&
                     is_one_of<typename T::value_type, std::byte, char, signed char, unsigned char>;

template <class T> consteval Category container_category() {
    if constexpr (requires { typename T::mapped_type; }) {
        return requires(T map, typename T::key_type key) { map[key]; } ? Category::map
                                                                       : Category::unsupported;
    } else if constexpr (
        requires { typename T::key_type; } || requires(T list) { list.pop_back(); }) {
        return Category::list;
    } else {
        return std::is_trivially_copyable_v<T> ? Category::borrowed : Category::unsupported;
    }
}

template <class T, Style S> consteval Category class_category() {
    using enum Category;
    if constexpr (ByteString<T> &&
                  (S == Style::base64 || requires(T t) { std::to_integer<int>(t[0]); })) {
        return bytes;
    } else if constexpr (is_instance<T, std::basic_string>) {
        return std::is_same_v<typename T::value_type, char> ? string : unsupported;
    } else if constexpr (is_instance<T, std::unique_ptr> || is_instance<T, std::shared_ptr>) {
        using Element = typename T::element_type;
        return is_one_of<T, std::unique_ptr<Element>, std::shared_ptr<Element>> ? nullable
                                                                                : unsupported;
    } else if constexpr (is_instance<T, std::optional> || is_instance<T, Tristate>) {
        return nullable;
    } else if constexpr (is_one_of<T, std::chrono::year_month_day, std::chrono::sys_days>) {
        return date;
    } else if constexpr (is_instance<T, std::chrono::time_point>) {
        return std::is_same_v<typename T::clock, std::chrono::system_clock> &&
                       std::is_integral_v<typename T::rep>
                   ? time_point
                   : unsupported;
    } else if constexpr (is_instance<T, std::chrono::duration>) {
        return duration;
    } else if constexpr (std::is_same_v<T, boost::uuids::uuid>) {
        return uuid;
    } else if constexpr (std::is_same_v<T, RawJson>) {
        return raw;
    } else if constexpr (std::is_same_v<T, Value>) {
        return value;
    } else if constexpr (std::is_same_v<T, Object>) {
        return object;
    } else if constexpr (requires { OnTape<T>::access; }) {
        return document;
    } else if constexpr (is_instance<T, std::tuple> || is_instance<T, std::pair>) {
        return tuple;
    } else if constexpr (is_instance<T, std::variant>) {
        return variant;
    } else if constexpr (DescribedClass<T>) {
        return record;
    } else if constexpr (requires(T range) {
                             typename T::value_type;
                             range.begin();
                         }) {
        return container_category<T>();
    } else if constexpr (std::is_aggregate_v<T> && !AggregateWithBase<T>) {
        return has_c_array<T>(std::make_index_sequence<count_members<T>()>()) ? unsupported
                                                                              : record;
    } else {
        return unsupported;
    }
}

template <class T, Style S> consteval Category find_category() {
    using enum Category;
    if constexpr (converted_at_run_time<T>) {
        return late_bound;
    } else if constexpr (requires { typename StandInOf<T>; }) {
        return converted;
    } else if constexpr (std::is_same_v<T, bool>) {
        return boolean;
    } else if constexpr (std::is_integral_v<T>) {
        return is_one_of<T, char, wchar_t, char8_t, char16_t, char32_t> || sizeof(T) > 8
                   ? unsupported
                   : integer;
    } else if constexpr (is_one_of<T, float, double>) {
        return real;
    } else if constexpr (std::is_enum_v<T>) {
        return enumeration;
    } else if constexpr (is_one_of<T, std::monostate, std::nullptr_t>) {
        return null;
    } else if constexpr (requires { FixedList<T>::length; }) {
        return fixed_list;
    } else if constexpr (std::is_class_v<T>) {
        return class_category<T, S>();
    } else {
        return std::is_pointer_v<T> ? borrowed : unsupported;
    }
}

template <class T, Style S = Style::plain>
inline constexpr Category category = find_category<T, S>();

/// The one type inside a nullable, container, duration or converted type; else void.
template <class T, Style S> consteval auto find_inner() {
    using enum Category;
    constexpr Category kind = category<T, S>;
    if constexpr (kind == nullable) {
        return std::type_identity<Target<T>>{};
    } else if constexpr (kind == fixed_list) {
        return std::type_identity<typename FixedList<T>::Element>{};
    } else if constexpr (kind == list) {
        return std::type_identity<typename T::value_type>{};
    } else if constexpr (kind == map) {
        return std::type_identity<typename T::mapped_type>{};
    } else if constexpr (kind == duration) {
        return std::type_identity<typename T::rep>{};
    } else if constexpr (kind == converted) {
        return std::type_identity<StandInOf<T>>{};
    } else {
        return std::type_identity<void>{};
    }
}

template <class T, Style S> using Inner = typename decltype(find_inner<T, S>())::type;

template <class T> inline constexpr bool has_inner_tag = rules_of<T>.has(Rule::Kind::tag);
template <class T>
inline constexpr bool is_positional = (rules_of<T>.type_flags() & Rule::positional) != 0;
template <class T>
inline constexpr bool is_numbered = (rules_of<T>.type_flags() & Rule::as_number) != 0;

/// The tokens that a type's values begin with. A real's is only `real`, although it also reads
/// integers, so that a variant may have both.
template <class T> consteval unsigned tokens_of() {
    using enum Category;
    constexpr Category kind = category<T>;
    if constexpr (kind == nullable) {
        return bit(Token::null) | tokens_of<Target<T>>();
    } else if constexpr (kind == converted || kind == duration) {
        return tokens_of<Inner<T, Style::plain>>();
    } else if constexpr (kind == variant) {
        return []<class... A>(std::type_identity<std::variant<A...>>) {
            return (tokens_of<A>() | ...);
        }(std::type_identity<T>{});
    } else if constexpr (kind == record) {
        return bit(is_positional<T> ? Token::array : Token::object);
    } else if constexpr (kind == enumeration) {
        return bit(is_numbered<T> ? Token::integer : Token::string);
    }
    switch (kind) {
    case null:
        return bit(Token::null);
    case boolean:
        return bit(Token::boolean);
    case integer:
        return bit(Token::integer);
    case real:
        return bit(Token::real);
    case string:
    case bytes:
    case time_point:
    case date:
    case uuid:
        return bit(Token::string);
    case fixed_list:
    case list:
    case tuple:
        return bit(Token::array);
    case map:
    case object:
        return bit(Token::object);
    default:
        return (1U << token_count) - 1;
    }
}

constexpr Style style_of(const Rule& rule) {
    if (!rule.sibling_tag.empty()) {
        return Style::sibling_tag;
    }
    if ((rule.flags & Rule::quoted) != 0) {
        return Style::quoted;
    }
    return (rule.flags & Rule::base64) != 0 ? Style::base64 : Style::plain;
}

} // namespace jsonplug::detail
