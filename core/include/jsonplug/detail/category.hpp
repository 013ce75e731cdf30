#pragma once

#include <jsonplug/detail/conversions.hpp>
#include <jsonplug/detail/value_sources.hpp>
#include <jsonplug/vocabulary.hpp>

#include <filesystem>
#include <optional>
#include <tuple>
#include <variant>

// Declared here so that only applications that use them need Boost's headers.
namespace boost::uuids {
struct uuid;
}
namespace boost::variant2 {
struct monostate;
}

// Which way of mapping a C++ type takes, and which types it has inside.
namespace jsonplug::detail {

enum class Category : std::uint8_t {
    unsupported,
    converted,
    late_bound,
    boolean,
    integer,
    /// One of 128 bits.
    long_integer,
    real,
    enumeration,
    /// A string, a view of one, an array of characters or a path.
    text,
    bytes,
    time,
    date,
    /// A UUID or an ObjectId.
    identifier,
    raw,
    value,
    object,
    document,
    null,
    nullable,
    /// One that does not own its target.
    pointer,
    fixed_list,
    list,
    /// Elements that can only be looked at.
    range,
    map,
    tuple,
    variant,
    /// A base class that lists its derived classes.
    polymorphic,
    record,
    helper,
};

/// document.hpp defines it for its types, whose names the other headers must not declare.
template <class T> struct OnTape;
/// Likewise for object_id.hpp.
template <class T> inline constexpr bool is_object_id = false;

/// A type that a mapping uses on its way. It has a function `describe(TypeBuilder&)`.
template <class T>
concept MappingHelper = requires { typename T::IsMappingHelper; };

template <class T, class M> consteval Category category_by_rules() {
    if constexpr (lists_derived_classes<T> && M::style != Style::exact_class) {
        return Category::polymorphic;
    } else if constexpr (DescribedClass<T> || std::is_aggregate_v<T> || has_constructor_rule<T> ||
                         has_accessor_rules<T> ||
                         (std::is_polymorphic_v<T> && HoldsNoData<T> &&
                          M::style == Style::exact_class)) {
        return Category::record;
    } else {
        return Category::unsupported;
    }
}

/// Rules or Boost.Describe make a class a struct, whatever else it can do.
template <class T>
concept DeclaredStruct =
    DescribedClass<T> || (is_mentioned<T> && (has_constructor_rule<T> || has_accessor_rules<T> ||
                                              lists_derived_classes<T>));

/// An aggregate is a struct too, unless it is a container or derives from something.
template <class T>
concept AggregateStruct = UndescribedAggregate<T> && !GrowingList<T> && !UniqueMap<T> &&
                          !std::ranges::enable_view<T> && AggregateBases<T>::size == 0;

/// Without its bridge, such a tree would pass for a list of itself.
template <class T>
concept OtherLibrarysTree =
    type_name<T>.starts_with("nlohmann::") || type_name<T>.starts_with("boost::json::");

template <class T, class M> consteval Category category_by_capability() {
    using enum Category;
    if constexpr (OwningString<T> || BorrowedString<T> || WideText<T> || Bitset<T>) {
        return text;
    } else if constexpr (OptionalLike<T> || OwningPointer<T>) {
        return nullable;
    } else if constexpr (SmartPointer<T> || is_instance<T, std::reference_wrapper>) {
        return pointer;
    } else if constexpr (VariantLike<T>) {
        return variant;
    } else if constexpr (MapLike<T>) {
        return UniqueMap<T> ? map : unsupported;
    } else if constexpr (OtherLibrarysTree<T>) {
        return unsupported;
    } else if constexpr (GrowingList<T>) {
        return list;
    } else if constexpr (Iterable<T> && (std::ranges::enable_view<T> || ContainerLike<T>)) {
        return range;
    } else {
        return category_by_rules<T, M>();
    }
}

template <class T, class M> consteval Category class_category() {
    using enum Category;
    namespace chrono = std::chrono;
    if constexpr (MappingHelper<T>) {
        return helper;
    } else if constexpr (is_one_of<T, RawJson, Decimal, Value, Object>) {
        return is_one_of<T, RawJson, Decimal> ? raw : std::is_same_v<T, Value> ? value : object;
    } else if constexpr (requires { OnTape<T>::access; }) {
        return document;
    } else if constexpr (is_one_of<T, chrono::year_month_day, chrono::sys_days,
                                   chrono::local_days>) {
        return date;
    } else if constexpr (is_instance<T, chrono::time_point>) {
        return CalendarTime<T> ? time : unsupported;
    } else if constexpr (std::is_same_v<T, boost::uuids::uuid> || is_object_id<T>) {
        return identifier;
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        return text;
    } else if constexpr (is_instance<T, Tristate>) {
        return nullable;
    } else if constexpr (is_instance<T, std::tuple> || is_instance<T, std::pair>) {
        return tuple;
    } else if constexpr (AggregateStruct<T> || DeclaredStruct<T>) {
        return category_by_rules<T, M>();
    } else {
        return category_by_capability<T, M>();
    }
}

template <class T, class M>
concept ByteString =
    ContiguousOfBytes<T> &&
    (M::style == Style::base64 || std::is_same_v<typename T::value_type, std::byte>) &&
    !DeclaredStruct<T> && !std::is_same_v<T, boost::uuids::uuid>;

template <class T, class M> consteval Category find_category() {
    using enum Category;
    if constexpr (converted_at_run_time<T> && !TakesRuleConverter<T, M>) {
        return late_bound;
    } else if constexpr (!std::is_void_v<ConverterOf<T, M>>) {
        return converted;
    } else if constexpr (std::is_same_v<T, bool>) {
        return boolean;
    } else if constexpr (is_one_of<T, Int128, Uint128>) {
        return long_integer;
    } else if constexpr (std::is_integral_v<T>) {
        return Character<T> || sizeof(T) > 8 ? unsupported : integer;
    } else if constexpr (is_one_of<T, float, double>) {
        return real;
    } else if constexpr (std::is_enum_v<T>) {
        return enumeration;
    } else if constexpr (is_one_of<T, std::monostate, boost::variant2::monostate, std::nullptr_t>) {
        return null;
    } else if constexpr (ByteString<T, M>) {
        return bytes;
    } else if constexpr (FixedLength<T>) {
        return CharacterArray<T> ? text : fixed_list;
    } else if constexpr (std::is_class_v<T>) {
        return class_category<T, M>();
    } else {
        return std::is_pointer_v<T> && std::is_object_v<std::remove_pointer_t<T>> ? pointer
                                                                                  : unsupported;
    }
}

template <class T, class M = UsualManner>
inline constexpr Category category = find_category<T, M>();

/// A string view or a span of const bytes, which `borrow` can read.
template <class T, Category Kind>
concept LentView = (Kind == Category::text || Kind == Category::bytes) && !FixedLength<T> &&
                   !OwningString<T> && !WideText<T> && std::is_trivially_copyable_v<T> &&
                   std::is_default_constructible_v<T> && !requires(T view) { view.resize(1); } &&
                   std::is_constructible_v<T, const typename T::value_type*, std::size_t>;

/// A type inside another, with its manner.
template <class T, class M> struct InnerPart {
    using Type = T;
    using How = M;
};

/// The characters that a `const char*` points to.
struct TerminatedText {
    using IsMappingHelper = void;

    static Text view(const void* characters) noexcept {
        const std::string_view text = static_cast<const char*>(characters);
        return {text.data(), text.size()};
    }

    static void describe(TypeBuilder& builder) {
        builder.part_of_another("const char*");
        builder.text({nullptr, &view, nullptr, nullptr});
        builder.one_way(Direction::write);
    }
};

template <class T> consteval auto find_target() {
    if constexpr (CharacterPointer<T>) {
        return std::type_identity<TerminatedText>{};
    } else if constexpr (is_instance<T, std::reference_wrapper>) {
        return std::type_identity<std::remove_cv_t<typename T::type>>{};
    } else {
        return std::type_identity<std::remove_cvref_t<decltype(*std::declval<T&>())>>{};
    }
}

/// Of a nullable or a pointer.
template <class T> using Target = typename decltype(find_target<T>())::type;

template <class T, class M>
concept PolymorphicPointer = OwningPointer<T> && std::is_same_v<M, UsualManner> &&
                             category<Target<T>> == Category::polymorphic;

template <class Range>
using ElementOf =
    std::remove_cv_t<std::iter_value_t<decltype(std::ranges::begin(std::declval<Range&>()))>>;

template <class Item> struct DerivedIn : std::type_identity<mp::List<>> {};
template <class Derived>
struct DerivedIn<DerivedRule<Derived>>
    : std::type_identity<mp::List<InnerPart<Derived, Manner<Style::exact_class>>>> {};

template <class... Item>
mp::Append<typename DerivedIn<Item>::type...> derived_classes_in(Rules<Item...> rules);

template <class T> using UsualPart = InnerPart<T, UsualManner>;

template <class T, class M, Direction D> consteval auto find_stand_in() {
    using With = ConverterOf<T, M>;
    if constexpr (ConvertsToJson<With, T> &&
                  (D == Direction::write || !ConvertsFromJson<With, T>)) {
        return mp::List<InnerPart<WrittenStandIn<With, T>, StandInManner<T, M>>>{};
    } else if constexpr (ConvertsFromJson<With, T>) {
        return mp::List<InnerPart<ReadStandIn<With, T>, StandInManner<T, M>>>{};
    } else {
        return mp::List<>{};
    }
}

template <class T, class M, Direction D> consteval auto find_parts() {
    using enum Category;
    constexpr Category kind = category<T, M>;
    if constexpr (kind == nullable || kind == pointer) {
        using How = std::conditional_t<PolymorphicPointer<T, M>, Manner<Style::pointed_to>, M>;
        return mp::List<InnerPart<Target<T>, How>>{};
    } else if constexpr (kind == fixed_list) {
        return mp::List<InnerPart<typename FixedList<T>::Element, M>>{};
    } else if constexpr (kind == list || kind == range) {
        return mp::List<InnerPart<ElementOf<T>, M>>{};
    } else if constexpr (kind == map) {
        return mp::List<InnerPart<typename T::mapped_type, M>, UsualPart<typename T::key_type>>{};
    } else if constexpr (kind == tuple) {
        return mp::Transform<UsualPart, T>{};
    } else if constexpr (kind == variant) {
        return mp::Transform<UsualPart, VariantBase<T>>{};
    } else if constexpr (kind == polymorphic) {
        return decltype(derived_classes_in(own_rules<T>())){};
    } else if constexpr (kind == converted) {
        return find_stand_in<T, M, D>();
    } else {
        return mp::List<>{};
    }
}

/// The types inside any type but a struct: a target, an element, a map's value and then its key,
/// alternatives, or a stand-in. Only the last may depend on the direction.
template <class T, class M, Direction D = Direction::read>
using PartsOf = decltype(find_parts<T, M, D>());

template <class T, class M, Direction D = Direction::read>
using FirstPart = mp::Front<PartsOf<T, M, D>>;

template <class Part> using BareType = std::remove_cv_t<typename Part::Type>;
template <class Part>
inline constexpr Category category_of = category<BareType<Part>, typename Part::How>;

template <class Part, Direction D> constexpr bool can_be_key() {
    using enum Category;
    constexpr Category kind = category_of<Part>;
    if constexpr (kind == converted) {
        using Parts = PartsOf<BareType<Part>, typename Part::How, D>;
        if constexpr (Parts::size != 0) {
            return can_be_key<mp::Front<Parts>, D>();
        }
    }
    return kind == text || kind == integer || kind == long_integer || kind == enumeration ||
           kind == identifier || kind == time || kind == date || kind == converted;
}

template <class Map> consteval bool has_keys_as_text() {
    using Key = UsualPart<typename Map::key_type>;
    return DeclaredStruct<Map> || (UniqueMap<Map> && (can_be_key<Key, Direction::read>() ||
                                                      can_be_key<Key, Direction::write>()));
}

/// Whether a T may be a part of an object of a class that the mapping does not know.
template <class T, class M>
concept MayBeSliced =
    std::is_polymorphic_v<T> && !std::is_final_v<T> && M::style != Style::exact_class;

template <class T> inline constexpr bool is_positional = rules_of<T>.says(Rule::positional);
template <class T> inline constexpr bool is_numbered = rules_of<T>.says(Rule::as_number);

/// For a variant or a polymorphic base.
template <class T, class M> consteval Tagging tagging_of() {
    if constexpr (M::style == Style::sibling_tag) {
        return Tagging::sibling;
    } else if constexpr (own_rules_of<T>.says(Rule::tag_as_key)) {
        return Tagging::as_key;
    } else {
        return own_rules_of<T>.has(Rule::Kind::tag) ? Tagging::inner : Tagging::none;
    }
}

template <class T, class M> consteval bool find_is_built();

/// Whether reading makes a new T out of its parts, instead of filling in an existing one.
template <class T, class M = UsualManner> inline constexpr bool is_built = find_is_built<T, M>();

template <class... Part> consteval bool is_any_built(mp::List<Part...> /*parts*/) {
    return (is_built<BareType<Part>, typename Part::How> || ...);
}

template <class T, class M> consteval bool find_is_built() {
    using enum Category;
    constexpr Category kind = category<T, M>;
    if constexpr (!std::is_default_constructible_v<T>) {
        return true;
    } else if constexpr (kind == record) {
        return has_constructor_rule<T>;
    } else if constexpr (kind == converted) {
        return !std::is_move_assignable_v<T> && !FillsInPlace<ConverterOf<T, M>, T>;
    } else if constexpr (kind == fixed_list || kind == tuple || kind == variant) {
        return is_any_built(PartsOf<T, M>{});
    } else {
        return false;
    }
}

} // namespace jsonplug::detail
