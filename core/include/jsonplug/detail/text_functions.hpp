#pragma once

#include <jsonplug/detail/string_functions.hpp>

#include <chrono>
#include <utility>

// The descriptor functions of types whose text is made on demand: bytes, identifiers and times.
namespace jsonplug::detail {

/// A moment since 1970 in UTC.
using Instant = jsonplug_instant;

/// Which forms of a time are read and written.
struct TimeSyntax {
    bool has_zone = true;
    /// See the rule `lenient_time`.
    bool is_lenient = false;
};

// Each parser throws ConversionError, so the functions below use the forms with a context. Each
// formatter works like TextFunctions::format.
JSONPLUG_API Instant parse_date_time(std::string_view text, TimeSyntax syntax = {});
JSONPLUG_API std::size_t format_date_time(Instant instant, char* buffer, std::size_t capacity,
                                          TimeSyntax syntax = {}) noexcept;
JSONPLUG_API std::chrono::year_month_day parse_date(std::string_view text);
JSONPLUG_API std::size_t format_date(std::chrono::year_month_day date, char* buffer,
                                     std::size_t capacity) noexcept;
/// `meaning` is JSONPLUG_FORM_UUID or JSONPLUG_FORM_OBJECT_ID.
JSONPLUG_API void parse_identifier(std::uint32_t meaning, std::string_view text,
                                   std::uint8_t* bytes);
JSONPLUG_API std::size_t format_identifier(std::uint32_t meaning, const std::uint8_t* bytes,
                                           char* buffer, std::size_t capacity) noexcept;
JSONPLUG_API std::size_t base64_decoded_size(std::string_view text) noexcept;
JSONPLUG_API void parse_base64(std::string_view text, void* bytes);
JSONPLUG_API std::size_t format_base64(const void* bytes, std::size_t size, char* buffer,
                                       std::size_t capacity) noexcept;

/// Between an instant and a count of ticks of `numerator / denominator` seconds. The first throws
/// ConversionError where it would overflow, or cut without leave; the second returns false.
JSONPLUG_API std::int64_t to_ticks(Instant instant, std::int64_t numerator,
                                   std::int64_t denominator, bool may_cut);
JSONPLUG_API bool from_ticks(std::int64_t ticks, std::int64_t numerator, std::int64_t denominator,
                             Instant& instant) noexcept;

JSONPLUG_API bool parse_date_time(std::string_view text, TimeSyntax syntax, Instant& instant,
                                  Context& context);
JSONPLUG_API bool parse_date(std::string_view text, std::chrono::year_month_day& date,
                             Context& context);
JSONPLUG_API bool parse_identifier(std::uint32_t meaning, std::string_view text,
                                   std::uint8_t* bytes, Context& context);
JSONPLUG_API bool parse_base64(std::string_view text, void* bytes, Context& context);
JSONPLUG_API bool to_ticks(Instant instant, std::int64_t numerator, std::int64_t denominator,
                           bool may_cut, std::int64_t& ticks, Context& context);

template <class Bytes, Direction D> struct JSONPLUG_LOCAL BytesFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return resize(object, base64_decoded_size({text, size}), context) &&
               parse_base64({text, size}, data_of(object), context);
    }

    static bool assign_bytes(void* object, const char* bytes, std::size_t size,
                             Context& context) noexcept {
        if constexpr (LentView<Bytes, Category::bytes>) {
            return assign_view<Bytes>(object, bytes, size, context);
        } else {
            return resize(object, size, context) &&
                   (std::copy_n(bytes, size, data_of(object)), true);
        }
    }

    static Text view_bytes(const void* object) noexcept {
        const Bytes& bytes = as<Bytes>(object);
        const auto size = static_cast<std::size_t>(bytes.size());
        return {size == 0 ? "" : reinterpret_cast<const char*>(bytes.data()), size};
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        const Text bytes = view_bytes(object);
        return format_base64(bytes.data, bytes.size, buffer, capacity);
    }

    static constexpr codec::Form form{JSONPLUG_FORM_BYTES, &assign_bytes, &view_bytes, nullptr,
                                      nullptr};

private:
    static char* data_of(void* object) noexcept {
        return const_cast<char*>(view_bytes(object).data);
    }

    static bool resize([[maybe_unused]] void* object, [[maybe_unused]] std::size_t size,
                       Context& context) noexcept {
        return guarded(context, [&]() -> bool {
            if constexpr (D == Direction::write) {
                refuse_unbuilt();
            } else if constexpr (LentView<Bytes, Category::bytes>) {
                const char* const room = room_to_borrow(size, context);
                as<Bytes>(object) =
                    Bytes(reinterpret_cast<const typename Bytes::value_type*>(room), size);
                return true;
            } else if constexpr (Bytes& bytes = as<Bytes>(object); FixedLength<Bytes>) {
                return size == bytes.size() || refuse_byte_count(bytes.size(), size, context);
            } else {
                return has_room(bytes, size, "bytes", context) && (bytes.resize(size), true);
            }
        });
    }
};

/// A UUID and an ObjectId are nothing but their bytes.
template <std::uint32_t Meaning, std::size_t Size> struct JSONPLUG_LOCAL IdentifierFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return parse_identifier(Meaning, {text, size}, static_cast<std::uint8_t*>(object), context);
    }

    static bool assign_bytes(void* object, const char* bytes, std::size_t size,
                             Context& context) noexcept {
        if (size != Size) {
            return refuse_byte_count(Size, size, context);
        }
        std::copy_n(bytes, size, static_cast<char*>(object));
        return true;
    }

    static Text view_bytes(const void* object) noexcept {
        return {static_cast<const char*>(object), Size};
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        return format_identifier(Meaning, static_cast<const std::uint8_t*>(object), buffer,
                                 capacity);
    }

    static constexpr codec::Form form{Meaning, &assign_bytes, &view_bytes, nullptr, nullptr};
};

template <class Date> struct JSONPLUG_LOCAL DateFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        std::chrono::year_month_day date{};
        if (!parse_date({text, size}, date, context)) {
            return false;
        }
        as<Date>(object) = Date(date);
        return true;
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        // Far from today, a count of days wraps around when it becomes a date.
        const std::chrono::year_month_day date(as<Date>(object));
        return Date(date) == as<Date>(object) ? format_date(date, buffer, capacity) : SIZE_MAX;
    }

    static constexpr codec::Form form{JSONPLUG_FORM_DATE, nullptr, nullptr, nullptr, nullptr};
};

template <class Time, bool IsLenient> struct JSONPLUG_LOCAL TimeFunctions {
    static constexpr TimeSyntax syntax{
        .has_zone = std::is_same_v<typename Time::clock, std::chrono::system_clock>,
        .is_lenient = IsLenient};

    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        Instant instant{};
        return parse_date_time({text, size}, syntax, instant, context) &&
               assign_instant(object, instant, context);
    }

    static bool assign_instant(void* object, Instant instant, Context& context) noexcept {
        std::int64_t ticks = 0;
        if (!to_ticks(instant, Time::period::num, Time::period::den, IsLenient, ticks, context)) {
            return false;
        }
        if (!std::in_range<typename Time::rep>(ticks)) {
            return guarded(context, [&] { return refuse_with(time_range_error(), context); });
        }
        as<Time>(object) = Time(typename Time::duration(static_cast<typename Time::rep>(ticks)));
        return true;
    }

    static bool view_instant(const void* object, Instant* instant) noexcept {
        const auto ticks = as<Time>(object).time_since_epoch().count();
        return std::in_range<std::int64_t>(ticks) &&
               from_ticks(static_cast<std::int64_t>(ticks), Time::period::num, Time::period::den,
                          *instant);
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        Instant instant{};
        return view_instant(object, &instant) ? format_date_time(instant, buffer, capacity, syntax)
                                              : SIZE_MAX;
    }

    static constexpr codec::Form form =
        syntax.has_zone ? codec::Form{JSONPLUG_FORM_TIME, nullptr,       nullptr,
                                      &assign_instant,    &view_instant, IsLenient}
                        : codec::Form{JSONPLUG_FORM_LOCAL_TIME, nullptr, nullptr, nullptr, nullptr};
};

template <class T, class M, Direction D> consteval auto choose_form() {
    if constexpr (category<T, M> == Category::bytes) {
        return BytesFunctions<T, D>{};
    } else if constexpr (category<T, M> == Category::date) {
        return DateFunctions<T>{};
    } else if constexpr (category<T, M> == Category::time) {
        return TimeFunctions<T, M::style == Style::lenient_time>{};
    } else if constexpr (is_object_id<T>) {
        return IdentifierFunctions<JSONPLUG_FORM_OBJECT_ID, sizeof(T)>{};
    } else {
        return IdentifierFunctions<JSONPLUG_FORM_UUID, sizeof(T)>{};
    }
}

template <class T, class M, Direction D> void describe_formed_text(TypeBuilder& builder) {
    using Functions = decltype(choose_form<T, M, D>());
    builder.formed_text({&Functions::assign, nullptr, &Functions::format, &Functions::form},
                        M::style == Style::lenient_time);
    if constexpr (LentView<T, category<T, M>>) {
        builder.borrows();
    }
}

} // namespace jsonplug::detail
