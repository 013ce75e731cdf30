#pragma once

#include <jsonplug/detail/capabilities.hpp>
#include <jsonplug/detail/type_list.hpp>
#include <jsonplug/rules.hpp>

// Finds the `jsonplug_default_rules` of a struct's namespace.
namespace jsonplug::detail {

struct NoDefaultRules {};
/// With this last resort, a call fails only if it is ambiguous.
NoDefaultRules jsonplug_default_rules(...);

template <class Argument> using DefaultRulesFor = decltype(jsonplug_default_rules(Argument{}));

/// Leads the lookup to the namespace of a template, and not to those of its arguments: that of a
/// base is searched, but not those of a base's template arguments.
template <class T> struct Beacon {
    struct Inner : T {
        using JsonplugSubject = T;
    };
};
template <template <class...> class Template, class... Argument>
    requires std::is_final_v<Template<Argument...>>
struct Beacon<Template<Argument...>> {
    template <template <class...> class> struct Named {
        using JsonplugSubject = Template<Argument...>;
    };
    using Inner = Named<Template>;
};
template <class Inner> struct ForTemplate : For<typename Inner::JsonplugSubject> {};

template <class T>
concept OutOfReachOfDefaults = std::is_same_v<DefaultRulesFor<For<T>>, NoDefaultRules>;

template <class T> consteval auto choose_default_lookup() {
    if constexpr (!OutOfReachOfDefaults<T> && type_name<T>.ends_with('>') &&
                  (!std::is_final_v<T> || requires { typename mp::Rename<T>; })) {
        return std::type_identity<ForTemplate<typename Beacon<T>::Inner>>{};
    } else {
        return std::type_identity<For<T>>{};
    }
}
template <class T> using DefaultLookup = typename decltype(choose_default_lookup<T>())::type;

template <class T>
concept HasOneSetOfDefaults = requires { typename DefaultRulesFor<DefaultLookup<T>>; };

template <class T> constexpr auto default_rules() {
    if constexpr (!std::is_class_v<T> || LibraryClass<T>) {
        return Rules<>{};
    } else if constexpr (requires {
                             requires !std::is_same_v<DefaultRulesFor<DefaultLookup<T>>,
                                                      NoDefaultRules>;
                         }) {
        return as_rules(jsonplug_default_rules(DefaultLookup<T>{}));
    } else {
        return Rules<>{};
    }
}

} // namespace jsonplug::detail
