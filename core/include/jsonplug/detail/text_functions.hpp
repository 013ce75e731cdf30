#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/error.hpp>

#include <chrono>
#include <limits>
#include <memory>
#include <span>
#include <utility>

// The descriptor functions of types that are strings in JSON.
namespace jsonplug::detail {

/// A moment since 1970 in UTC.
struct Instant {
    std::int64_t seconds;
    std::int64_t nanoseconds;
};

// Each parser throws ConversionError. Each formatter works like jsonplug_text_type.format.
JSONPLUG_API Instant parse_date_time(std::string_view text);
JSONPLUG_API std::size_t format_date_time(Instant instant, char* buffer,
                                          std::size_t capacity) noexcept;
JSONPLUG_API std::chrono::year_month_day parse_date(std::string_view text);
JSONPLUG_API std::size_t format_date(std::chrono::year_month_day date, char* buffer,
                                     std::size_t capacity) noexcept;
JSONPLUG_API void parse_uuid(std::string_view text, std::uint8_t* bytes);
JSONPLUG_API std::size_t format_uuid(const std::uint8_t* bytes, char* buffer,
                                     std::size_t capacity) noexcept;
JSONPLUG_API std::size_t base64_decoded_size(std::string_view text) noexcept;
JSONPLUG_API void parse_base64(std::string_view text, void* bytes);
JSONPLUG_API std::size_t format_base64(const void* bytes, std::size_t size, char* buffer,
                                       std::size_t capacity) noexcept;

/// Between an instant and a count of ticks of `numerator / denominator` seconds. The first throws
/// ConversionError where it would cut or overflow; the second answers false.
JSONPLUG_API std::int64_t to_ticks(Instant instant, std::int64_t numerator,
                                   std::int64_t denominator);
JSONPLUG_API bool from_ticks(std::int64_t ticks, std::int64_t numerator, std::int64_t denominator,
                             Instant& instant) noexcept;

template <class String> struct StringFunctions {
    [[gnu::flatten]] static bool assign(void* object, const char* text, std::size_t size) noexcept {
        return put<false>(as<String>(object), text, size);
    }

    [[gnu::flatten]] static bool assign_padded(void* object, const char* text,
                                               std::size_t size) noexcept {
        return put<true>(as<String>(object), text, size);
    }

    static jsonplug_chars view(const void* object) noexcept {
        return {as<String>(object).data(), as<String>(object).size()};
    }

private:
    // Constructing is inlined and allocates exactly; assigning is neither.
    template <bool Padded>
    static bool put(String& string, const char* text, std::size_t size) noexcept {
        if constexpr (std::is_same_v<String, std::string>) {
            if (size > string.capacity()) {
                return guarded([&] {
                    std::string longer(text, size);
                    std::destroy_at(&string);
                    std::construct_at(&string, std::move(longer));
                });
            }
            // The text fits the string's own bytes, so this cannot throw, and no capacity is lost.
            if (const std::size_t own = std::string().capacity();
                string.capacity() == own && own <= JSONPLUG_TEXT_PADDING) {
                std::destroy_at(&string);
                std::construct_at(&string, text, Padded ? own : size)->erase(size);
                return true;
            }
        }
        return overwrite(string, text, size);
    }

    [[gnu::noinline]] static bool overwrite(String& string, const char* text,
                                            std::size_t size) noexcept {
        return guarded([&] { string.assign(text, size); });
    }
};

struct RawFunctions {
    static bool assign(void* object, const char* text, std::size_t size) noexcept {
        return StringFunctions<std::string>::assign(&as<RawJson>(object).text, text, size);
    }

    static jsonplug_chars view(const void* object) noexcept {
        return StringFunctions<std::string>::view(&as<RawJson>(object).text);
    }
};

template <class Enum> struct EnumFunctions {
    /// Wide enough for every value, and never a character type or bool.
    using Number = std::conditional_t<std::is_signed_v<std::underlying_type_t<Enum>>,
                                      std::make_signed_t<Enum>, std::make_unsigned_t<Enum>>;

    static bool assign(void* object, const char* text, std::size_t size) noexcept {
        std::int64_t value = 0;
        if (!find_enumerator(type_entry<Enum>, {text, size}, value)) {
            return false;
        }
        as<Enum>(object) = static_cast<Enum>(value);
        return true;
    }

    static jsonplug_chars view(const void* object) noexcept {
        return enumerator_name(type_entry<Enum>, static_cast<std::int64_t>(as<Enum>(object)));
    }

    static bool load(void* object, void* number) noexcept {
        return guarded([&] {
            const auto value = static_cast<std::int64_t>(as<Number>(number));
            as<Enum>(object) = static_cast<Enum>(checked_enumerator(type_entry<Enum>, value, true));
        });
    }

    static bool store(const void* object, void* number) noexcept {
        return guarded([&] {
            const auto value = static_cast<std::int64_t>(as<Enum>(object));
            as<Number>(number) =
                static_cast<Number>(checked_enumerator(type_entry<Enum>, value, false));
        });
    }
};

/// For the types whose text is made on demand.
template <class T, Category Kind> struct FormattedFunctions {
    static bool assign(void* object, const char* text, std::size_t size) noexcept {
        return guarded([&] { parse({text, size}, as<T>(object)); });
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        const T& value = as<T>(object);
        if constexpr (Kind == Category::bytes) {
            return format_base64(value.data(), value.size(), buffer, capacity);
        } else if constexpr (Kind == Category::uuid) {
            return format_uuid(value.begin(), buffer, capacity);
        } else if constexpr (Kind == Category::date) {
            // Far from today, a count of days wraps around when it becomes a date.
            const std::chrono::year_month_day date = value;
            return T(date) == value ? format_date(date, buffer, capacity) : SIZE_MAX;
        } else {
            const auto ticks = value.time_since_epoch().count();
            Instant instant{};
            return std::in_range<std::int64_t>(ticks) &&
                           from_ticks(static_cast<std::int64_t>(ticks), T::period::num,
                                      T::period::den, instant)
                       ? format_date_time(instant, buffer, capacity)
                       : SIZE_MAX;
        }
    }

private:
    static void parse(std::string_view text, T& value) {
        if constexpr (Kind == Category::bytes) {
            value.resize(base64_decoded_size(text));
            parse_base64(text, value.data());
        } else if constexpr (Kind == Category::uuid) {
            parse_uuid(text, value.begin());
        } else if constexpr (Kind == Category::date) {
            value = parse_date(text);
        } else {
            const std::int64_t ticks =
                to_ticks(parse_date_time(text), T::period::num, T::period::den);
            if (!std::in_range<typename T::rep>(ticks)) {
                throw ConversionError("the time is outside the range of its type",
                                      ErrorCode::out_of_range);
            }
            value = T(typename T::duration(static_cast<typename T::rep>(ticks)));
        }
    }
};

} // namespace jsonplug::detail
