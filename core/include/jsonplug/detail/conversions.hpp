#pragma once

#include <jsonplug/converter.hpp>
#include <jsonplug/detail/capabilities.hpp>
#include <jsonplug/detail/members.hpp>
#include <jsonplug/detail/standard_converters.hpp>
#include <jsonplug/error.hpp>

#include <chrono>
#include <ratio>
#include <string>
#include <utility>
#include <vector>

// Which converter a type has: that of a field's rule, the application's, or one of the library.
namespace jsonplug::detail {

/// What can be read in the place of a view.
template <class T> struct OwnerOf : std::type_identity<T> {};
template <BorrowedString T>
struct OwnerOf<T> : std::type_identity<std::basic_string<typename T::value_type>> {};
template <> struct OwnerOf<const char*> : std::type_identity<std::string> {};
template <class E>
struct OwnerOf<std::span<E>> : std::type_identity<std::vector<std::remove_cv_t<E>>> {};

template <class T> using Owning = typename OwnerOf<std::remove_cvref_t<T>>::type;

template <class With, class T>
concept ConvertsToJson =
    requires(const T& value) { requires !std::is_void_v<decltype(With::to_json(value))>; };

template <class With, class T>
using WrittenStandIn =
    Unwrapped<std::remove_cvref_t<decltype(With::to_json(std::declval<const T&>()))>>;

template <class With, class StandIn>
using Converted = Unwrapped<decltype(With::from_json(std::declval<StandIn>()))>;

template <class With, class T, class StandIn>
concept ConvertsFrom = std::is_same_v<Converted<With, StandIn>, T> ||
                       std::is_assignable_v<T&, Converted<With, StandIn>>;

template <class Returned, class Parameter> Owning<Parameter> parameter_of(Returned (*)(Parameter));

/// The library's own converters may take the context as well.
template <class T, class Returned, class Parameter, class... More>
    requires(std::is_void_v<Unwrapped<Returned>>)
Owning<Parameter> filled_from(Returned (*)(Parameter, T&, More&...));

/// It is what `to_json` returns if `from_json` takes that, else what `from_json` does take.
template <class With, class T> consteval auto find_read_stand_in() {
    if constexpr (requires { requires ConvertsFrom<With, T, Owning<WrittenStandIn<With, T>>>; }) {
        return std::type_identity<Owning<WrittenStandIn<With, T>>>{};
    } else if constexpr (requires {
                             requires ConvertsFrom<With, T,
                                                   decltype(parameter_of(&With::from_json))>;
                         }) {
        return std::type_identity<decltype(parameter_of(&With::from_json))>{};
    } else if constexpr (requires { detail::filled_from<T>(&With::from_json); }) {
        return std::type_identity<decltype(detail::filled_from<T>(&With::from_json))>{};
    } else if constexpr (requires(Owning<WrittenStandIn<With, T>> stand_in, T& object) {
                             With::from_json(std::move(stand_in), object);
                         }) {
        return std::type_identity<Owning<WrittenStandIn<With, T>>>{};
    } else {
        return std::type_identity<void>{};
    }
}

template <class With, class T>
using ReadStandIn = typename decltype(find_read_stand_in<With, T>())::type;

template <class With, class T>
concept ConvertsFromJson = !std::is_void_v<ReadStandIn<With, T>>;

template <class With, class T>
concept FillsInPlace = ConvertsFromJson<With, T> && !ConvertsFrom<With, T, ReadStandIn<With, T>>;

template <class Duration> struct DurationConverter {
    using IsTransparent = void;

    static typename Duration::rep to_json(const Duration& duration) { return duration.count(); }
    static Duration from_json(typename Duration::rep count) { return Duration(count); }
};

template <class T>
concept CalendarTime =
    is_instance<T, std::chrono::time_point> &&
    is_one_of<typename T::clock, std::chrono::system_clock, std::chrono::local_t> &&
    std::is_integral_v<typename T::rep>;

JSONPLUG_API Error time_range_error();
/// Multiplies by `numerator / denominator`, unless that would overflow, or cut without leave.
JSONPLUG_API Result<void> rescale_ticks(std::int64_t& count, std::int64_t numerator,
                                        std::int64_t denominator, bool may_cut);

template <class Unit, class Time, class MayCut> struct EpochConverter {};

template <class Unit, CalendarTime Time, class MayCut>
    requires std::is_integral_v<typename Unit::rep>
struct EpochConverter<Unit, Time, MayCut> {
    using Scale = std::ratio_divide<typename Time::period, typename Unit::period>;

    static Result<std::int64_t> to_json(const Time& time) {
        const auto ticks = time.time_since_epoch().count();
        if (!std::in_range<std::int64_t>(ticks)) {
            return time_range_error();
        }
        auto count = static_cast<std::int64_t>(ticks);
        const Result<void> status = rescale_ticks(count, Scale::num, Scale::den, MayCut::value);
        return status ? Result<std::int64_t>(count) : status.error();
    }
    static Result<Time> from_json(std::int64_t count) {
        const Result<void> status = rescale_ticks(count, Scale::den, Scale::num, MayCut::value);
        if (!status || !std::in_range<typename Time::rep>(count)) {
            return status ? time_range_error() : status.error();
        }
        return Time(typename Time::duration(static_cast<typename Time::rep>(count)));
    }
};

template <class Enum> struct FlagsConverter {
    using IsTransparent = void;
    using Bits = std::make_unsigned_t<Enum>;

    static std::vector<Enum> to_json(Enum set) {
        std::vector<Enum> flags;
        for (std::uint64_t rest = static_cast<Bits>(set); rest != 0; rest &= rest - 1) {
            flags.push_back(static_cast<Enum>(rest & (0 - rest)));
        }
        return flags;
    }
    static Enum from_json(const std::vector<Enum>& flags) {
        Bits set = 0;
        for (const Enum flag : flags) {
            set |= static_cast<Bits>(flag);
        }
        return static_cast<Enum>(set);
    }
};

template <class With, class T, Style S> struct ConverterFor : std::type_identity<With> {};
template <class Unit, class T, Style S>
struct ConverterFor<EpochIn<Unit>, T, S>
    : std::type_identity<EpochConverter<Unit, T, std::bool_constant<S == Style::lenient_time>>> {};

template <class T, class M>
using RuleConverter = typename ConverterFor<typename M::Conversion, T, M::style>::type;

/// Otherwise the converter of the rule passes on to what is inside T.
template <class T, class M>
concept TakesRuleConverter =
    !std::is_void_v<typename M::Conversion> &&
    (ConvertsToJson<RuleConverter<T, M>, T> || FillsInPlace<RuleConverter<T, M>, T> ||
     (ConvertsFromJson<RuleConverter<T, M>, T> &&
      std::is_same_v<Converted<RuleConverter<T, M>, ReadStandIn<RuleConverter<T, M>, T>>, T>));

template <class T>
concept HasConverter = requires { sizeof(Converter<T>); };

template <class T>
concept HasLostConverter =
    (HasConverter<T> && converted_at_run_time<T>) || (!HasConverter<T> && HasConverter<const T>);

template <class T, class M>
concept NamedFlags = std::is_enum_v<T> && std::is_same_v<M, UsualManner> &&
                     rules_of<T>.says(Rule::as_flags) && !rules_of<T>.says(Rule::as_number);

/// A bridge specialises its one of these for the types that have functions for its library.
template <class T> struct NlohmannFunctions : std::type_identity<void> {};
template <class T> struct BoostJsonFunctions : std::type_identity<void> {};

/// Rules say that a type has moved to jsonplug, whatever functions it still has.
template <class T, template <class> class Functions>
concept Bridged = (std::is_class_v<T> || std::is_enum_v<T>) && !LibraryClass<T> &&
                  !type_name<T>.starts_with("jsonplug::detail::") && !is_mentioned<T> &&
                  !std::is_void_v<typename Functions<T>::type>;

/// A converter, and the manner of its stand-in.
template <class With, class M> struct ConverterChoice {
    using Functions = With;
    using InnerManner = M;
};

/// category.hpp defines it.
template <class Map> consteval bool has_keys_as_text();

template <class T>
concept ListOfEntries = MapLike<T> && !has_keys_as_text<T>();

template <class T, class M> consteval auto choose_converter() {
    if constexpr (TakesRuleConverter<T, M>) {
        // The rule `epoch` uses up `lenient_time`.
        constexpr bool is_used_up =
            M::style == Style::lenient_time && is_instance<RuleConverter<T, M>, EpochConverter>;
        return ConverterChoice<RuleConverter<T, M>, Manner<is_used_up ? Style::plain : M::style>>{};
    } else if constexpr (HasConverter<T>) {
        return ConverterChoice<Converter<T>, M>{};
    } else if constexpr (Bridged<T, NlohmannFunctions>) {
        return ConverterChoice<typename NlohmannFunctions<T>::type, M>{};
    } else if constexpr (Bridged<T, BoostJsonFunctions>) {
        return ConverterChoice<typename BoostJsonFunctions<T>::type, M>{};
    } else if constexpr (is_instance<T, std::chrono::duration>) {
        return ConverterChoice<DurationConverter<T>, M>{};
    } else if constexpr (is_instance<T, std::atomic>) {
        return ConverterChoice<AtomicConverter<T>, M>{};
    } else if constexpr (ComplexNumber<T>) {
        return ConverterChoice<ComplexConverter<T>, M>{};
    } else if constexpr (ListOfEntries<T>) {
        return ConverterChoice<EntriesConverter<T>, M>{};
    } else if constexpr (NamedFlags<T, M>) {
        return ConverterChoice<FlagsConverter<T>, Manner<Style::single_flag>>{};
    } else {
        return ConverterChoice<void, M>{};
    }
}

/// Void for a type that is not converted.
template <class T, class M>
using ConverterOf = typename decltype(choose_converter<T, M>())::Functions;
template <class T, class M>
using StandInManner = typename decltype(choose_converter<T, M>())::InnerManner;

} // namespace jsonplug::detail
