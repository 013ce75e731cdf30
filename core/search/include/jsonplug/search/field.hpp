#pragma once

#include <jsonplug/detail/uses.hpp>
#include <jsonplug/search/condition.hpp>
#include <jsonplug/search/detail/members.hpp>

#include <concepts>
#include <initializer_list>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

namespace jsonplug::search {

/// The type of a place in JSON that no C++ member describes.
struct Untyped {};

namespace detail {

template <class Member> struct Pointee {
    using type = Member;
};
template <class Member>
    requires requires(Member& member) { *member, static_cast<bool>(member); } &&
             std::is_class_v<Member>
struct Pointee<Member> {
    using type = std::remove_cvref_t<decltype(*std::declval<Member&>())>;
};
/// A member's type without `optional` or a smart pointer.
template <class Member> using Present = typename Pointee<Member>::type;

template <class Member>
concept List = std::ranges::range<Member> && !std::convertible_to<Member, std::string_view>;

template <class Member> struct Inner {
    using element = Untyped;
    using mapped = Untyped;
};
template <List Member> struct Inner<Member> {
    using element = std::ranges::range_value_t<Member>;
    using mapped = Untyped;
};
template <List Member>
    requires requires { typename Member::mapped_type; }
struct Inner<Member> {
    using element = Untyped;
    using mapped = typename Member::mapped_type;
};

template <class Value>
concept Chrono = requires { typename Value::period; };

/// Two minutes must not be taken for two seconds.
template <class Member, class Value> decltype(auto) in_unit_of(const Value& value) {
    if constexpr (Chrono<Present<Member>> && Chrono<Value>) {
        static_assert(std::convertible_to<Value, Present<Member>>,
                      "jsonplug: round the time to the unit of the member");
        return Present<Member>(value);
    } else {
        return value;
    }
}

template <class Held, class Value> Operand holding(const Value& value, const codec::Node* type) {
    return {std::make_shared<Held>(value), type, false, jsonplug::detail::type_name<Held>};
}

template <class Member, class Value> Operand erased(const Value& value) {
    using jsonplug::detail::writing_type;
    if constexpr (std::same_as<Member, Value> || std::same_as<Member, std::optional<Value>>) {
        return holding<Member>(value, nullptr);
    } else if constexpr (std::convertible_to<const Value&, std::string_view>) {
        return holding<std::string>(value, &writing_type<std::string>().descriptor());
    } else {
        return holding<Value>(value, &writing_type<Value>().descriptor());
    }
}

template <class Value>
concept Number = std::is_arithmetic_v<Value> && !std::same_as<Value, bool>;

/// Whether a To has the very same value.
template <Number To, Number From> bool fits(From value) {
    // A long double holds every 64-bit integer.
    const auto exact = static_cast<long double>(value);
    return exact >= static_cast<long double>(std::numeric_limits<To>::lowest()) &&
           exact <= static_cast<long double>((std::numeric_limits<To>::max)()) &&
           static_cast<long double>(static_cast<To>(value)) == exact;
}

/// The value as a Plain if that holds it, so that the rules of the member apply to it.
template <class Member, class Plain = Present<Member>, class Value>
Operand operand(const Value& value) {
    if constexpr (Number<Plain> && Number<Value>) {
        if (fits<Plain>(value)) {
            return erased<Member>(static_cast<Plain>(value));
        }
        Operand number = erased<Untyped>(value);
        number.is_unconverted = true;
        return number;
    } else if constexpr (std::same_as<Plain, std::string> &&
                         std::convertible_to<const Value&, std::string_view>) {
        return erased<Member>(std::string(std::string_view(value)));
    } else {
        return erased<Member>(in_unit_of<Plain>(value));
    }
}

} // namespace detail

/// A member of the document type T, or a place inside one that is stored as JSON.
template <class T, class Member> class Field {
    using Kind = detail::Predicate::Kind;
    using Step = detail::Step;
    using Present = detail::Present<Member>;

public:
    /// Made by `field`.
    explicit Field(detail::Path path) : path_(std::move(path)) {}

    /// A member of the struct at this place.
    template <class Inner, class Owner>
    Field<T, std::remove_cv_t<Inner>> operator[](Inner Owner::* member) const {
        return inside<std::remove_cv_t<Inner>>(detail::step_to<Present>(member));
    }

    /// Any text is a safe key.
    auto operator[](std::string_view key) const {
        return inside<typename detail::Inner<Present>::mapped>(
            {Step::Kind::key, 0, std::string(key)});
    }

    /// An element of the array at this place, from 0.
    template <std::integral Index> auto operator[](Index index) const {
        return inside<typename detail::Inner<Present>::element>(
            {Step::Kind::element, static_cast<std::size_t>(index)});
    }

    /// States what is at an untyped place, which sorting, grouping and facets must know.
    template <class Stated> Field<T, Stated> as() const {
        detail::Path path = path_;
        path.stated_type = &jsonplug::detail::writing_type<Stated>().descriptor();
        return Field<T, Stated>(std::move(path));
    }

    // A place that is missing or null fails all comparisons but `!=`, like an empty `optional`.
    template <class Value> Condition<T> operator==(const Value& value) const {
        return compare(Kind::one_of, value);
    }
    template <class Value> Condition<T> operator!=(const Value& value) const {
        return !compare(Kind::one_of, value);
    }
    template <class Value> Condition<T> operator<(const Value& value) const {
        return compare(Kind::less, value);
    }
    template <class Value> Condition<T> operator<=(const Value& value) const {
        return compare(Kind::at_most, value);
    }
    template <class Value> Condition<T> operator>(const Value& value) const {
        return compare(Kind::greater, value);
    }
    template <class Value> Condition<T> operator>=(const Value& value) const {
        return compare(Kind::at_least, value);
    }

    /// Includes both ends.
    template <class Low, class High> Condition<T> between(const Low& low, const High& high) const {
        return compare(Kind::at_least, low) && compare(Kind::at_most, high);
    }

    /// Whether the place equals one of the values.
    template <detail::List Values> Condition<T> in(const Values& values) const {
        Condition<T> condition{{Kind::one_of, path_}};
        for (const auto& value : values) {
            condition.predicate.operands.push_back(detail::operand<Member>(value));
        }
        return condition;
    }

    /// The same for a list in braces.
    template <class Value> Condition<T> in(std::initializer_list<Value> values) const {
        return in<std::initializer_list<Value>>(values);
    }

    /// For a multi-value attribute, or a JSON array of integers or strings.
    template <class Value> Condition<T> contains(const Value& value) const {
        using Element = typename detail::Inner<Present>::element;
        return {{Kind::contains, path_, {detail::operand<Untyped, Element>(value)}}};
    }

    /// Whether a place in JSON is there and not null.
    Condition<T> exists() const { return {{Kind::exists, path_}}; }

    /// For the library's own use.
    const detail::Path& path() const noexcept { return path_; }

private:
    template <class Inner> Field<T, Inner> inside(Step step) const {
        detail::Path path{path_.member, path_.inside};
        path.inside.push_back(std::move(step));
        return Field<T, Inner>(std::move(path));
    }

    template <class Value> Condition<T> compare(Kind kind, const Value& value) const {
        return {{kind, path_, {detail::operand<Member>(value)}}};
    }

    detail::Path path_;
};

/// `field(&Book::year)`; for an inherited member, `field<Book>(&Item::id)`.
template <class T = void, class Member, class Owner> auto field(Member Owner::* member) {
    using Document = std::conditional_t<std::is_void_v<T>, Owner, T>;
    return Field<Document, std::remove_cv_t<Member>>(
        detail::Path{detail::step_to<Document>(member)});
}

/// A member by its JSON key, which is how one behind a getter is named.
template <class T> Field<T, Untyped> field(std::string_view key) {
    return Field<T, Untyped>(detail::Path{{detail::Step::Kind::key, 0, std::string(key)}});
}

/// Any field of T, however it is written: a Field, a pointer to a member, or a member's key.
template <class T> struct AnyField {
    template <class Member> AnyField(const Field<T, Member>& field) : path(field.path()) {}
    template <class Member, class Owner>
    AnyField(Member Owner::* member) : AnyField(field<T>(member)) {}
    template <std::convertible_to<std::string_view> Key>
    AnyField(const Key& key) : AnyField(field<T>(std::string_view(key))) {}

    detail::Path path;
};

/// One change for `update`, made by `set`.
template <class T> struct Assignment {
    detail::Change change;
};

/// For `update`: gives the place this value.
template <class T, class Member, class Value>
Assignment<T> set(const Field<T, Member>& target, const Value& value) {
    return {{target.path(), detail::operand<Member>(value)}};
}

/// The same for a pointer to a member.
template <class T, class Member, class Value>
Assignment<T> set(Member T::* member, const Value& value) {
    return set(field(member), value);
}

} // namespace jsonplug::search
