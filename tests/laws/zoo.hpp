#pragma once

#include "laws/documents.hpp"

#include <jsonplug/jsonplug.hpp>

#include <boost/describe.hpp>

#include <functional>
#include <map>

// Every kind of type and rule, in every kind of holder. A new one joins with a call of `admit`.
namespace jsonplug::test {

/// One type in one holder. The holder is a Pen.
struct Animal {
    std::string name;
    Type type;
    /// Where the held value stands in the document.
    std::string path;
    /// Whether a merge reaches the held value without making it anew.
    bool is_merged_in_place;
    /// With `skipped` in the members that are not mapped.
    std::function<std::shared_ptr<void>(std::uint64_t seed, int skipped)> make;
    /// By `==`, so skipped members count too.
    bool (*are_equal)(const void* a, const void* b);
};

std::vector<Animal>& zoo();

/// How often the converter of a Wrapped has been called.
inline std::size_t conversions = 0;

template <class Holder> struct Pen {
    bool is_lucky() const { return guard != 13; }

    Holder value;
    int guard = 0;
};

template <class T> struct Box {
    T held;
};
struct Nobody {};
template <class T> using Either = std::variant<Nobody, Box<T>>;

template <class T> struct Base {
    Base() = default;
    Base(const Base&) = delete;
    Base& operator=(const Base&) = delete;
    virtual ~Base() = default;
};

template <class T> struct Derived : Base<T> {
    T held{};
    BOOST_DESCRIBE_CLASS(Derived, (), (held), (), ())
};

template <class T> class Built {
public:
    explicit Built(T held) : held_(std::move(held)) {}
    const T& held() const { return held_; }

private:
    T held_;
};

template <class T> class Accessed {
public:
    const T& held() const { return held_; }
    void hold(T held) { held_ = std::move(held); }

private:
    T held_{};
};

template <class T> struct Wrapped {
    T held;
};

template <class Holder> constexpr auto jsonplug_rules(For<Pen<Holder>>) {
    return rule::rules(rule::checked_by<&Pen<Holder>::is_lucky>);
}
template <class T> constexpr auto jsonplug_rules(For<Either<T>>) {
    return rule::rules(rule::tag("type"), rule::alternative<Box<T>>("box"));
}
template <class T> constexpr auto jsonplug_rules(For<Base<T>>) {
    return rule::rules(rule::tag("type"), rule::derived_class<Derived<T>>("derived"));
}
template <class T> constexpr auto jsonplug_rules(For<Built<T>>) {
    return rule::rules(rule::constructor<&Built<T>::held>("held"));
}
template <class T> constexpr auto jsonplug_rules(For<Accessed<T>>) {
    return rule::rules(rule::accessors<&Accessed<T>::held, &Accessed<T>::hold>("held"));
}

} // namespace jsonplug::test

template <class T> struct jsonplug::Converter<jsonplug::test::Wrapped<T>> {
    static T to_json(const test::Wrapped<T>& wrapped) { return wrapped.held; }
    static test::Wrapped<T> from_json(T held) {
        ++test::conversions;
        return {std::move(held)};
    }
};

namespace jsonplug::test {

/// `Hold` makes a holder from a T, and `Held` finds the T in it.
template <class T, class Hold, class Held>
void admit_in(std::string name, std::string path, bool is_merged_in_place, T (*sample)(Random&),
              Hold /*hold*/, Held /*held*/) {
    using Whole = Pen<std::invoke_result_t<Hold, T>>;
    const auto make = [sample](std::uint64_t seed, [[maybe_unused]] int skipped) {
        Random random(seed);
        T value = sample(random);
        if constexpr (requires { value.skipped; }) {
            value.skipped = skipped;
        }
        return std::shared_ptr<void>(new Whole{Hold()(std::move(value))});
    };
    const auto are_equal = [](const void* a, const void* b) {
        const auto& first = *static_cast<const Whole*>(a);
        const auto& second = *static_cast<const Whole*>(b);
        const T* const in_first = Held()(first.value);
        const T* const in_second = Held()(second.value);
        return first.guard == second.guard && in_first != nullptr && in_second != nullptr &&
               *in_first == *in_second;
    };
    zoo().push_back(
        {std::move(name), type_of<Whole>(), "/value" + path, is_merged_in_place, make, are_equal});
}

/// Puts a type into every holder. It needs `==`, and no sample may be written as null. An `int`
/// called `skipped` stands for the members that are not mapped.
template <class T> bool admit(const std::string& name, T (*sample)(Random&)) {
    const auto target = [](const auto& nullable) { return nullable ? &*nullable : nullptr; };
    admit_in(
        name + " as a member", "", true, sample, [](T held) { return held; },
        [](const T& held) { return &held; });
    admit_in(
        name + " in an optional", "", true, sample,
        [](T held) { return std::optional<T>(std::move(held)); }, target);
    admit_in(
        name + " in a pointer", "", true, sample,
        [](T held) { return std::make_shared<T>(std::move(held)); }, target);
    admit_in(
        name + " in a list", "/0", false, sample,
        [](const T& held) { return std::vector<T>(1, held); },
        [](const auto& list) { return list.size() == 1 ? list.data() : nullptr; });
    admit_in(
        name + " in a map", "/k", true, sample,
        [](const T& held) { return std::map<std::string, T>{{"k", held}}; },
        [](const auto& map) {
            return map.contains("k") && map.size() == 1 ? &map.at("k") : nullptr;
        });
    admit_in(
        name + " in a variant", "/held", true, sample,
        [](T held) { return Either<T>(Box<T>{std::move(held)}); },
        [](const Either<T>& either) {
            return either.index() == 1 ? &std::get<1>(either).held : nullptr;
        });
    admit_in(
        name + " in a base pointer", "/held", true, sample,
        [](T held) {
            auto derived = std::make_unique<Derived<T>>();
            derived->held = std::move(held);
            return std::unique_ptr<Base<T>>(std::move(derived));
        },
        [](const auto& base) {
            return base ? &static_cast<const Derived<T>&>(*base).held : nullptr;
        });
    admit_in(
        name + " through a constructor", "/held", false, sample,
        [](T held) { return std::optional(Built<T>(std::move(held))); },
        [](const auto& built) { return built ? &built->held() : nullptr; });
    admit_in(
        name + " through accessors", "/held", false, sample,
        [](T held) {
            Accessed<T> accessed;
            accessed.hold(std::move(held));
            return accessed;
        },
        [](const auto& accessed) { return &accessed.held(); });
    admit_in(
        name + " through a converter", "/0", false, sample,
        [](const T& held) { return std::vector<Wrapped<T>>(1, {held}); },
        [](const auto& list) { return list.size() == 1 ? &list[0].held : nullptr; });
    return true;
}

} // namespace jsonplug::test
