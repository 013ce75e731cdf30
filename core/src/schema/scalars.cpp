#include "schema/scalars.hpp"

#include "schema/patterns.hpp"
#include "types/long_integers.hpp"
#include "types/map_keys.hpp"
#include "types/registry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace jsonplug::detail {
namespace {

Value matching(std::string_view expression) {
    return Object{{"type", "string"}, {"pattern", pattern::whole(expression)}};
}

Bounds range_of(const Node& integer) {
    if (integer.is_bounded) {
        return integer.bounds;
    }
    // The highest signed number has the same bits as a natural one.
    return {{.integer = lowest(integer)}, {.natural = highest(integer)}};
}

Value integer_value(const Node& integer, Bound number) {
    return integer.is_signed ? Value(number.integer) : Value(number.natural);
}

std::string digits_pattern(const Node& integer) {
    const auto [min, max] = range_of(integer);
    return integer.is_signed ? pattern::integers(min.integer, max.integer)
                             : pattern::integers(min.natural, max.natural);
}

Value constant_value(const Node& type) {
    const Item& value = type.constant;
    return type.kind == Kind::text      ? Value(value.view())
           : type.kind == Kind::boolean ? Value(value.number != 0)
           : value.is_negative()        ? Value(static_cast<std::int64_t>(value.bits()))
                                        : Value(value.number);
}

Value integer_schema(const Node& type) {
    const auto [min, max] = range_of(type);
    return Object{{"type", "integer"},
                  {"minimum", integer_value(type, min)},
                  {"maximum", integer_value(type, max)}};
}

Value real_schema(const Node& type) {
    Value schema = schema_of_kind("number");
    const auto add_end = [&](const char* keyword, double end) {
        if (type.size == sizeof(float)) {
            constexpr double largest = std::numeric_limits<float>::max();
            schema[keyword] = static_cast<float>(std::clamp(end, -largest, largest));
        } else if (std::isfinite(end)) {
            schema[keyword] = end;
        }
    };
    add_end("minimum", type.is_bounded ? type.bounds.min.real : -HUGE_VAL);
    add_end("maximum", type.is_bounded ? type.bounds.max.real : HUGE_VAL);
    return schema;
}

/// No pattern tells its range.
constexpr std::string_view long_digits = "-?(0|[1-9][0-9]*)";

constexpr std::string_view duration_with_units =
    "-?[0-9]+(\\.[0-9]+)?(ns|us|\xC2\xB5s|ms|s|min|m|h|d)"
    "( ?[0-9]+(\\.[0-9]+)?(ns|us|\xC2\xB5s|ms|s|min|m|h|d))*";

Value long_integer_schema(const Node& type) {
    Value bare = Object{
        {"type", "integer"},
        {"minimum", type.is_signed ? Value(BigInteger{std::string(lowest_long(true))}) : Value(0)},
        {"maximum", BigInteger{std::string(highest_long(type.is_signed))}}};
    return type.is_quoted ? any_of({matching(long_digits), std::move(bare)}) : bare;
}

Value number_schema(const Node& type) {
    if (is_long_integer(type)) {
        return long_integer_schema(type);
    }
    const bool is_integer = type.kind == Kind::integer;
    Value bare = is_integer                ? integer_schema(type)
                 : type.kind == Kind::real ? real_schema(type)
                                           : schema_of_kind("number");
    const bool has_units = plan_of(type).tick_numerator != 0;
    if (!type.is_quoted && type.kind != Kind::decimal) {
        return has_units ? any_of({matching(duration_with_units), std::move(bare)}) : bare;
    }
    // No pattern can tell the size of a number that has an exponent.
    const std::string with_exponent = std::string(pattern::mantissa).append(pattern::exponent);
    const std::string quoted =
        is_integer
            ? pattern::sequence({"(", digits_pattern(type), R"((\.0+)?|)", with_exponent, ")"})
            : with_exponent + "?";
    return has_units ? any_of({matching(quoted), std::move(bare), matching(duration_with_units)})
                     : any_of({matching(quoted), std::move(bare)});
}

/// Only a time's own functions know its precision, so they are shown times that need more and more.
pattern::TimeForm time_form(const Node& type) {
    pattern::TimeForm form{.has_zone = type.text.form->meaning == JSONPLUG_FORM_TIME,
                           .has_short_zones = plan_of(type).is_lenient};
    const auto takes = [&](const std::string& seconds) {
        return admits_text(type, "1970-01-01T00:00:" + seconds + (form.has_zone ? "Z" : ""));
    };
    if (!plan_of(type).is_lenient && type.is_selective) {
        form.has_seconds = takes("01");
        std::string zeros;
        while (takes("00." + zeros + "1")) {
            zeros += '0';
        }
        form.decimals = static_cast<int>(zeros.size());
    }
    return form;
}

Value form_schema(const Node& type) {
    const auto annotated = [](std::string_view expression, const char* keyword, const char* name) {
        Value schema = matching(expression);
        schema[keyword] = name;
        return schema;
    };
    switch (type.text.form->meaning) {
    case JSONPLUG_FORM_BYTES:
        return annotated(pattern::base64, "contentEncoding", "base64");
    case JSONPLUG_FORM_UUID:
        return annotated(pattern::uuid, "format", "uuid");
    case JSONPLUG_FORM_OBJECT_ID:
        return matching(pattern::object_id);
    case JSONPLUG_FORM_DATE:
        return annotated(pattern::date(), "format", "date");
    default:
        const pattern::TimeForm form = time_form(type);
        return form.has_zone && !form.has_short_zones
                   ? annotated(pattern::time(form), "format", "date-time")
                   : matching(pattern::time(form));
    }
}

Value text_schema(const Node& type) {
    if (plan_of(type).is_enum && !plan_of(type).fallback_value) {
        return Object{{"enum", known_names(type)}};
    }
    const std::optional<std::size_t> bits = plan_of(type).bit_count;
    Value schema = type.text.form != nullptr ? form_schema(type)
                   : bits                    ? matching("[01]{" + std::to_string(*bits) + "}")
                                             : schema_of_kind("string");
    add_size_bounds(schema, type, "Length");
    // No keyword counts bytes, so the limit is also told in words.
    if (const std::size_t most = plan_of(type).most_bytes; most != 0 && type.text.form == nullptr) {
        schema["description"] = "At most " + std::to_string(most) + " bytes of UTF-8";
    }
    return schema;
}

/// Of an enumerator's value, which has its bits whatever the sign of the enum's type.
Value enumerator_value(const Node& proxy, std::uint64_t bits) {
    return integer_value(stand_in_of(proxy), {.natural = bits});
}

Value enum_number_schema(const Node& proxy) {
    Value schema;
    for (const Enumerator& enumerator : plan_of(proxy).enumerators) {
        schema["enum"].push_back(
            enumerator_value(proxy, static_cast<std::uint64_t>(enumerator.value)));
    }
    return schema;
}

Value flag_sum_schema(const Node& proxy) {
    constexpr int most_listed_flags = 8;
    std::uint64_t all = 0;
    for (const Enumerator& enumerator : plan_of(proxy).enumerators) {
        all |= static_cast<std::uint64_t>(enumerator.value);
    }
    const bool has_gaps = (all & (all + 1)) != 0;
    if (!has_gaps || std::popcount(all) > most_listed_flags) {
        Value schema = scalar_schema(stand_in_of(proxy));
        if (all < highest(stand_in_of(proxy))) {
            schema.update(Object{{"minimum", 0}, {"maximum", all}});
        }
        return schema;
    }
    Array sums(1, 0);
    // Subtracting `all` counts upwards in its bits alone.
    for (std::uint64_t sum = 0; (sum = (sum - all) & all) != 0;) {
        sums.push_back(enumerator_value(proxy, sum));
    }
    return Object{{"enum", std::move(sums)}};
}

/// A time that is a count since 1970. Its type takes the multiples of one step, in a range around
/// zero, and `admits` tells which.
Value epoch_schema(const Node& proxy) {
    const auto takes = [&](std::int64_t count) {
        return admits_text(proxy, std::to_string(count));
    };
    // What a second, a minute, an hour or a day is in the units below it.
    constexpr std::int64_t steps[] = {1,
                                      24,
                                      60,
                                      1000,
                                      1440,
                                      3600,
                                      60'000,
                                      86'400,
                                      1'000'000,
                                      3'600'000,
                                      60'000'000,
                                      86'400'000,
                                      1'000'000'000,
                                      3'600'000'000,
                                      60'000'000'000,
                                      86'400'000'000,
                                      3'600'000'000'000,
                                      86'400'000'000'000};
    const std::int64_t* const step = std::ranges::find_if(steps, takes);
    const Node& count = stand_in_of(proxy);
    if (step == std::end(steps) || count.is_quoted) {
        return {};
    }
    const auto farthest_towards = [&](std::int64_t end) {
        std::int64_t taken = 0;
        for (std::int64_t untried = end / *step * *step; untried != 0;) {
            const std::int64_t stride = untried - untried / *step / 2 * *step;
            const bool goes_on = takes(taken + stride);
            taken += goes_on ? stride : 0;
            untried = goes_on ? untried - stride : stride - (end < 0 ? -*step : *step);
        }
        return taken;
    };
    const auto [min, max] = range_of(count);
    Value schema =
        Object{{"type", "integer"},
               {"minimum", min.integer < 0 ? farthest_towards(min.integer) : min.integer},
               {"maximum", max.integer > 0 ? farthest_towards(max.integer) : max.integer}};
    if (*step != 1) {
        schema["multipleOf"] = *step;
    }
    return schema;
}

} // namespace

Value scalar_schema(const Node& type) {
    if (type.is_constant) {
        return Object{{"const", constant_value(type)}};
    }
    return type.kind == Kind::boolean ? schema_of_kind("boolean")
           : type.kind == Kind::text  ? text_schema(type)
                                      : number_schema(type);
}

Value selective_schema(const Node& proxy) {
    const TypePlan& details = plan_of(proxy);
    if (!details.is_enum) {
        return proxy.is_selective ? epoch_schema(proxy) : Value();
    }
    if (details.enumerators.empty() || details.fallback_value) {
        return {};
    }
    return details.is_flag_set ? flag_sum_schema(proxy) : enum_number_schema(proxy);
}

Value key_schema(const Node& key) {
    if (key.kind == Kind::integer) {
        return Object{{"pattern", pattern::whole(digits_pattern(key))}};
    }
    if (is_long_integer(key)) {
        return Object{{"pattern", pattern::whole(long_digits)}};
    }
    if (key.kind != Kind::proxy) {
        return text_schema(key);
    }
    Value schema = selective_schema(key);
    if (!schema.contains("enum")) {
        return key_schema(stand_in_of(key));
    }
    for (Value& number : schema["enum"]) {
        number = number.dump();
    }
    return schema;
}

void add_size_bounds(Value& schema, const Node& type, const std::string& unit) {
    if (type.is_fixed) {
        schema["min" + unit] = type.bounds.max.natural;
        schema["max" + unit] = type.bounds.max.natural;
    }
    if (type.is_fixed || !type.is_bounded) {
        return;
    }
    if (const std::uint64_t fewest = type.bounds.min.natural; fewest > 0) {
        schema["min" + unit] = fewest;
    }
    if (const std::uint64_t most = type.bounds.max.natural; most < UINT64_MAX) {
        schema["max" + unit] = most;
    }
}

} // namespace jsonplug::detail
