#pragma once

#include <jsonplug/detail/members.hpp>
#include <jsonplug/detail/type_builder.hpp>

#include <bit>
#include <limits>

// The C++ names of an enum's values: from Boost.Describe, or else from the compiler, which spells
// a value that has a name by that name.
namespace jsonplug::detail {

/// Empty where the value ends in a number, as in "(Colour)7".
constexpr std::string_view enumerator_in_signature(std::string_view signature) {
    const std::string_view value = pointer_frame.argument_in(signature);
    const std::string_view name = last_identifier(value);
    const bool is_last = name.data() + name.size() == value.data() + value.size();
    return is_last && (name[0] < '0' || name[0] > '9') ? name : std::string_view();
}

/// The values to ask the compiler about: a range, and all single bits above it.
template <class Enum> struct JSONPLUG_LOCAL EnumCandidates {
    using Number = std::underlying_type_t<Enum>;
    using Limits = std::numeric_limits<Number>;

    static constexpr RuleBounds given = rules_of<Enum>.find(Rule::Kind::name_range).bounds;
    // A name that is missed is an error, but a fallback would take it in silence.
    static constexpr bool looks_far = rules_of<Enum>.has(Rule::Kind::fallback);
    static constexpr std::int64_t usual_first = looks_far ? -1024 : -128;
    static constexpr std::int64_t usual_last = looks_far ? 1023 : 255;
    static constexpr std::int64_t first = std::max<std::int64_t>(
        given.min ? static_cast<std::int64_t>(given.min.bits) : usual_first, Limits::lowest());
    static constexpr std::int64_t last =
        (std::min)(given.max ? static_cast<std::int64_t>(given.max.bits) : usual_last,
                   static_cast<std::int64_t>(std::min<std::uint64_t>((Limits::max)(), INT64_MAX)));
    static constexpr auto in_range = static_cast<std::size_t>(last < first ? 0 : last - first + 1);
    static constexpr std::size_t first_bit =
        std::bit_width(static_cast<std::uint64_t>(std::max<std::int64_t>(last, 0)));
    static constexpr std::size_t count = in_range + Limits::digits - first_bit;

    static constexpr Number at(std::size_t index) {
        return static_cast<Number>(index < in_range
                                       ? static_cast<std::uint64_t>(first) + index
                                       : std::uint64_t{1} << (first_bit + index - in_range));
    }
};

template <class Enum, std::size_t... I>
consteval auto ask_compiler_for_names(std::index_sequence<I...> /*candidates*/) {
    using Candidates = EnumCandidates<Enum>;
    // A cast to a value outside an enum's own range would not be a constant expression.
    constexpr std::array<EnumeratorName, sizeof...(I)> all{EnumeratorName{
        enumerator_in_signature(signature_with_pointer<std::bit_cast<Enum>(Candidates::at(I))>()),
        static_cast<std::int64_t>(Candidates::at(I))}...};
    constexpr auto is_named = [](const EnumeratorName& each) { return !each.name.empty(); };
    std::array<EnumeratorName,
               static_cast<std::size_t>(std::count_if(all.begin(), all.end(), is_named))>
        named{};
    std::copy_if(all.begin(), all.end(), named.begin(), is_named);
    return named;
}

/// An enum that is a number, or whose rules list its names, has no others unless a rule asks.
constexpr bool wants_compilers_names(RuleSet rules) {
    return rules.has(Rule::Kind::name_range) || rules.has(Rule::Kind::fallback) ||
           (!rules.says(Rule::as_number) &&
            (!rules.has(Rule::Kind::enumerator) || rules.has(Rule::Kind::naming)));
}

template <class Enum> consteval auto find_enumerators() {
    if constexpr (DescribedEnum<Enum>) {
        return []<class... Described>(mp::List<Described...>) {
            return std::array<EnumeratorName, sizeof...(Described)>{
                EnumeratorName{Described::name, static_cast<std::int64_t>(Described::value)}...};
        }(DescribedEnumerators<Enum>{});
    } else if constexpr (wants_compilers_names(rules_of<Enum>)) {
        return ask_compiler_for_names<Enum>(
            std::make_index_sequence<EnumCandidates<Enum>::count>{});
    } else {
        return std::array<EnumeratorName, 0>{};
    }
}

template <class Enum>
JSONPLUG_LOCAL inline constexpr auto enumerators_of = find_enumerators<Enum>();

} // namespace jsonplug::detail
