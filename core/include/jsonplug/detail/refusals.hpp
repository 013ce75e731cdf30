#pragma once

#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/result.hpp>

#include <string_view>
#include <typeinfo>

// How the functions of a plan refuse a value. None throws, since the application may be built
// without exceptions. Each leaves its error in the context, and returns false.
namespace jsonplug::detail {

JSONPLUG_API bool refuse_overflow(std::size_t capacity, std::string_view units, Context& context);
JSONPLUG_API bool refuse_byte_count(std::size_t expected, std::size_t found, Context& context);
JSONPLUG_API bool refuse_bits(std::size_t count, Context& context);
JSONPLUG_API bool refuse_keyless_tree(Context& context);
JSONPLUG_API bool refuse_nul(Context& context);
JSONPLUG_API bool refuse_unlisted_class(std::string_view base, const std::type_info& found,
                                        Context& context);
JSONPLUG_API bool refuse_by_check(std::string_view check, Context& context);
JSONPLUG_API bool refuse_narrowing(std::string_view parameter_type, Context& context);
JSONPLUG_API bool refuse_collisions(std::size_t most, Context& context);
JSONPLUG_API bool refuse_with(const Error& error, Context& context);

template <class T> inline constexpr bool is_result = false;
template <class T> inline constexpr bool is_result<Result<T>> = true;

template <class T> struct Unwrapping : std::type_identity<T> {};
template <class T> struct Unwrapping<Result<T>> : std::type_identity<T> {};
/// What one of the application's functions gives unless it refuses.
template <class T> using Unwrapped = typename Unwrapping<T>::type;

/// Runs one of the application's functions, which may refuse by returning a Result.
template <class Run> bool accepts([[maybe_unused]] Context& context, Run run) {
    if constexpr (is_result<decltype(run())>) {
        const auto result = run();
        return result || refuse_with(result.error(), context);
    } else {
        static_cast<void>(run());
        return true;
    }
}

/// The same for one that makes a value. `use` gets a function that returns it.
template <class Make, class Use>
bool accepts([[maybe_unused]] Context& context, Make make, Use use) {
    if constexpr (is_result<decltype(make())>) {
        auto result = make();
        if (!result) {
            return refuse_with(result.error(), context);
        }
        use([&] { return *std::move(result); });
    } else {
        use(make);
    }
    return true;
}

/// No document leads here, so these two throw.
[[noreturn]] JSONPLUG_API void refuse_unbuilt();
/// The `config` error for a type that source files map in different ways.
[[noreturn]] JSONPLUG_API void refuse_two_mappings(std::string_view type);

} // namespace jsonplug::detail
