#include "text/numbers.hpp"
#include "text/wording.hpp"

#include <jsonplug/detail/text_functions.hpp>

#include <cstdio>

// RFC 3339 dates and times.
namespace jsonplug::detail {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
constexpr std::int64_t seconds_per_day = 86'400;
// The years 0000 to 9999.
constexpr std::int64_t first_second = -62'167'219'200;
constexpr std::int64_t last_second = 253'402'300'799;
using Wide = __int128;

class Fields {
public:
    Fields(std::string_view text, std::string_view expected)
        : text_(text), rest_(text), expected_(expected) {}

    [[noreturn]] void refuse() const {
        throw ConversionError("expected " + std::string(expected_) + ", found " + in_quotes(text_));
    }

    bool take(std::string_view choices) {
        const bool found = !rest_.empty() && choices.find(rest_[0]) != std::string_view::npos;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void need(std::string_view choices) {
        if (!take(choices)) {
            refuse();
        }
    }

    bool at_digit() const { return !rest_.empty() && is_digit(rest_[0]); }

    int number(int digits, int most) {
        int value = 0;
        for (; digits > 0 && at_digit(); --digits, rest_.remove_prefix(1)) {
            value = value * 10 + (rest_[0] - '0');
        }
        if (digits > 0 || value > most) {
            refuse();
        }
        return value;
    }

    chrono::year_month_day date() {
        const chrono::year year(number(4, 9999));
        need("-");
        const chrono::month month(static_cast<unsigned>(number(2, 12)));
        need("-");
        const chrono::year_month_day day = year / month / number(2, 31);
        if (!day.ok()) {
            refuse();
        }
        return day;
    }

    std::int64_t hours_and_minutes() {
        const std::int64_t hours = number(2, 23);
        need(":");
        return (hours * 60 + number(2, 59)) * 60;
    }

    void finish() const {
        if (!rest_.empty()) {
            refuse();
        }
    }

private:
    std::string_view text_;
    std::string_view rest_;
    std::string_view expected_;
};

[[noreturn]] void refuse_precision() {
    throw ConversionError("the time is more precise than its type, and would be cut");
}

std::size_t copy_out(const char* text, int size, char* buffer, std::size_t capacity) {
    const auto length = static_cast<std::size_t>(size);
    if (length <= capacity) {
        std::copy_n(text, length, buffer);
    }
    return length;
}

int print_date(chrono::year_month_day date, char* text, std::size_t capacity) {
    return std::snprintf(text, capacity, "%04d-%02u-%02u", static_cast<int>(date.year()),
                         static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

} // namespace

chrono::year_month_day parse_date(std::string_view text) {
    Fields fields(text, "a date like \"2024-02-29\"");
    const chrono::year_month_day date = fields.date();
    fields.finish();
    return date;
}

Instant parse_date_time(std::string_view text) {
    Fields fields(text, "an RFC 3339 time with its zone, like \"2024-02-29T13:05:00Z\"");
    Instant instant{chrono::sys_days(fields.date()).time_since_epoch().count() * seconds_per_day,
                    0};
    fields.need("Tt ");
    instant.seconds += fields.hours_and_minutes();
    fields.need(":");
    // The system clock has no leap seconds: second 60 is the next minute's first.
    instant.seconds += fields.number(2, 60);
    if (fields.take(".")) {
        std::int64_t weight = nanoseconds_per_second;
        do {
            const int digit = fields.number(1, 9);
            weight /= 10;
            if (weight == 0 && digit != 0) {
                refuse_precision();
            }
            instant.nanoseconds += digit * weight;
        } while (fields.at_digit());
    }
    if (fields.take("+")) {
        instant.seconds -= fields.hours_and_minutes();
    } else if (fields.take("-")) {
        instant.seconds += fields.hours_and_minutes();
    } else {
        fields.need("Zz");
    }
    fields.finish();
    if (instant.seconds < first_second || instant.seconds > last_second) {
        throw ConversionError("in UTC, the time is outside the years 0000 to 9999",
                              ErrorCode::out_of_range);
    }
    return instant;
}

std::size_t format_date(chrono::year_month_day date, char* buffer, std::size_t capacity) noexcept {
    if (!date.ok() || date.year() < chrono::year(0) || date.year() > chrono::year(9999)) {
        return SIZE_MAX;
    }
    char text[32];
    return copy_out(text, print_date(date, text, sizeof text), buffer, capacity);
}

std::size_t format_date_time(Instant instant, char* buffer, std::size_t capacity) noexcept {
    const chrono::sys_seconds moment{chrono::seconds(instant.seconds)};
    const chrono::sys_days day = chrono::floor<chrono::days>(moment);
    const auto second = static_cast<int>((moment - day).count());
    char text[80];
    int size = print_date(day, text, 32);
    size += std::snprintf(text + size, 48, "T%02d:%02d:%02d.%09d", second / 3600, second / 60 % 60,
                          second % 60, static_cast<int>(instant.nanoseconds));
    // Keep as many groups of three decimals as are needed.
    while (std::string_view(text, static_cast<std::size_t>(size)).ends_with("000")) {
        size -= 3;
    }
    size -= text[size - 1] == '.' ? 1 : 0;
    text[size++] = 'Z';
    return copy_out(text, size, buffer, capacity);
}

std::int64_t to_ticks(Instant instant, std::int64_t numerator, std::int64_t denominator) {
    Wide scaled = 0;
    const Wide tick = Wide{numerator} * nanoseconds_per_second;
    if (__builtin_mul_overflow(Wide{instant.seconds} * nanoseconds_per_second + instant.nanoseconds,
                               denominator, &scaled) ||
        scaled / tick > INT64_MAX || scaled / tick < INT64_MIN) {
        throw ConversionError("the time is outside the range of its type", ErrorCode::out_of_range);
    }
    if (scaled % tick != 0) {
        refuse_precision();
    }
    return static_cast<std::int64_t>(scaled / tick);
}

bool from_ticks(std::int64_t ticks, std::int64_t numerator, std::int64_t denominator,
                Instant& instant) noexcept {
    const Wide scaled = Wide{ticks} * numerator;
    const Wide part = (scaled % denominator + denominator) % denominator;
    const Wide seconds = (scaled - part) / denominator;
    instant = {static_cast<std::int64_t>(seconds),
               static_cast<std::int64_t>(part * nanoseconds_per_second / denominator)};
    return seconds >= first_second && seconds <= last_second &&
           part * nanoseconds_per_second % denominator == 0;
}

} // namespace jsonplug::detail
