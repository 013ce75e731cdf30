#include "text/numbers.hpp"
#include "text/wording.hpp"

#include <jsonplug/detail/text_functions.hpp>

#include <cstdio>
#include <numeric>

// RFC 3339 dates and times.
namespace jsonplug::detail {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
constexpr std::int64_t seconds_per_day = 86'400;

class Fields {
public:
    Fields(std::string_view text, std::string_view expected)
        : text_(text), rest_(text), expected_(expected) {}

    [[noreturn]] void refuse() const {
        throw ConversionError("expected " + std::string(expected_) + ", found " +
                              described_text(text_));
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

    /// The seconds by which a time is ahead of UTC.
    std::int64_t zone(bool is_lenient) {
        const int sign = take("+") ? 1 : take("-") ? -1 : 0;
        if (sign == 0) {
            need("Zz");
            return 0;
        }
        if (!is_lenient) {
            return sign * hours_and_minutes();
        }
        const std::int64_t hours = number(2, 23);
        return sign * (hours * 60 + (take(":") || at_digit() ? number(2, 59) : 0)) * 60;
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

/// RFC 3339 allows a second 60 only at the end of a month in UTC.
bool may_follow_leap_second(std::int64_t seconds) {
    const chrono::year_month_day date{chrono::sys_days(chrono::days(seconds / seconds_per_day))};
    return seconds % seconds_per_day == 0 && date.day() == chrono::day(1);
}

/// A quotient that is rounded down, and what is left.
std::pair<std::int64_t, std::int64_t> divide_down(std::int64_t dividend, std::int64_t divisor) {
    const std::int64_t rest = dividend % divisor;
    return {dividend / divisor - (rest < 0 ? 1 : 0), rest < 0 ? rest + divisor : rest};
}

/// `factor * multiplier + addend`, unless that overflows.
std::optional<std::int64_t> multiply_add(std::int64_t factor, std::int64_t multiplier,
                                         std::int64_t addend) {
    return extensions::multiply_add(factor, multiplier, addend) ? std::optional(factor)
                                                                : std::nullopt;
}

std::int64_t in_range(std::optional<std::int64_t> count) {
    if (!count) {
        throw ConversionError(time_range_error().reason, ErrorCode::out_of_range);
    }
    return *count;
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

Instant parse_date_time(std::string_view text, TimeSyntax syntax) {
    Fields fields(text, syntax.has_zone
                            ? "an RFC 3339 time with its zone, like \"2024-02-29T13:05:00Z\""
                            : "a local time without a zone, like \"2024-02-29T13:05:00\"");
    Instant instant{chrono::sys_days(fields.date()).time_since_epoch().count() * seconds_per_day,
                    0};
    fields.need("Tt ");
    instant.seconds += fields.hours_and_minutes();
    fields.need(":");
    // The system clock has no leap seconds: second 60 is the next minute's first.
    const int second = fields.number(2, 60);
    instant.seconds += second;
    if (fields.take(".")) {
        std::int64_t weight = nanoseconds_per_second;
        do {
            const int digit = fields.number(1, 9);
            weight /= 10;
            if (weight == 0 && digit != 0 && !syntax.is_lenient) {
                refuse_precision();
            }
            instant.nanoseconds += digit * weight;
        } while (fields.at_digit());
    }
    instant.seconds -= syntax.has_zone ? fields.zone(syntax.is_lenient) : 0;
    fields.finish();
    if (second == 60 && !may_follow_leap_second(instant.seconds)) {
        throw ConversionError("second 60 is a leap second, which can only end a month in UTC");
    }
    if (!Item::time(instant).is_in_calendar()) {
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

std::size_t format_date_time(Instant instant, char* buffer, std::size_t capacity,
                             TimeSyntax syntax) noexcept {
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
    if (syntax.has_zone) {
        text[size++] = 'Z';
    }
    return copy_out(text, size, buffer, capacity);
}

Error time_range_error() {
    return {ErrorCode::out_of_range, "the time is outside the range of its type"};
}

Result<void> rescale_ticks(std::int64_t& count, std::int64_t numerator, std::int64_t denominator,
                           bool may_cut) try {
    const auto [whole, rest] = divide_down(count, denominator);
    if (rest != 0 && !may_cut) {
        throw ConversionError(
            "the time would be cut, as it is more precise than the unit that it is converted to");
    }
    count = in_range(
        multiply_add(whole, numerator, in_range(multiply_add(rest, numerator, 0)) / denominator));
    return {};
} catch (const ConversionError& refusal) {
    return Error(refusal.code, refusal.what());
}

// `numerator` seconds are `denominator` ticks. Whole such spans are counted apart from the rest,
// which keeps all products within 64 bits.
std::int64_t to_ticks(Instant instant, std::int64_t numerator, std::int64_t denominator,
                      bool may_cut) {
    const auto [spans, seconds] = divide_down(instant.seconds, numerator);
    const std::int64_t common = std::gcd(denominator, nanoseconds_per_second);
    const std::int64_t nanoseconds =
        in_range(multiply_add(seconds, nanoseconds_per_second, instant.nanoseconds));
    const auto [ticks, rest] =
        divide_down(in_range(multiply_add(nanoseconds, denominator / common, 0)),
                    in_range(multiply_add(numerator, nanoseconds_per_second / common, 0)));
    // The earliest time of a type lies inside a span whose start it cannot hold.
    const std::int64_t count =
        in_range(spans < 0 ? multiply_add(spans + 1, denominator, ticks - denominator)
                           : multiply_add(spans, denominator, ticks));
    if (rest != 0 && !may_cut) {
        refuse_precision();
    }
    return count;
}

bool from_ticks(std::int64_t ticks, std::int64_t numerator, std::int64_t denominator,
                Instant& instant) noexcept {
    const auto [spans, rest] = divide_down(ticks, denominator);
    const auto scaled = multiply_add(rest, numerator, 0);
    const auto seconds =
        scaled ? multiply_add(spans, numerator, *scaled / denominator) : std::nullopt;
    if (!seconds) {
        return false;
    }
    const std::int64_t common = std::gcd(denominator, nanoseconds_per_second);
    const auto [steps, lost] = divide_down(*scaled % denominator, denominator / common);
    instant = {*seconds, steps * (nanoseconds_per_second / common)};
    return Item::time(instant).is_in_calendar() && lost == 0;
}

bool parse_date_time(std::string_view text, TimeSyntax syntax, Instant& instant, Context& context) {
    return guarded(context, [&] { instant = parse_date_time(text, syntax); });
}

bool parse_date(std::string_view text, chrono::year_month_day& date, Context& context) {
    return guarded(context, [&] { date = parse_date(text); });
}

bool to_ticks(Instant instant, std::int64_t numerator, std::int64_t denominator, bool may_cut,
              std::int64_t& ticks, Context& context) {
    return guarded(context, [&] { ticks = to_ticks(instant, numerator, denominator, may_cut); });
}

} // namespace jsonplug::detail
