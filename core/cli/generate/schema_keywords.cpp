#include "generate/schema_keywords.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace jsonplug::generator {
namespace {

struct Named {
    std::string_view name;
    unsigned kinds;
};

constexpr unsigned numbers = is_integer | is_real;

constexpr auto type_names = std::to_array<Named>({{"null", is_null},
                                                  {"boolean", is_boolean},
                                                  {"integer", is_integer},
                                                  {"number", numbers},
                                                  {"string", is_string},
                                                  {"array", is_list},
                                                  {"object", is_object}});

/// With the kind of value that an author means by using one without `type`.
constexpr auto content_keywords = std::to_array<Named>({{"properties", is_object},
                                                        {"additionalProperties", is_object},
                                                        {"patternProperties", is_object},
                                                        {"required", 0},
                                                        {"unevaluatedProperties", 0},
                                                        {"minProperties", 0},
                                                        {"maxProperties", 0},
                                                        {"items", is_list},
                                                        {"prefixItems", is_list},
                                                        {"minItems", 0},
                                                        {"maxItems", 0},
                                                        {"minLength", 0},
                                                        {"maxLength", 0},
                                                        {"minimum", 0},
                                                        {"maximum", 0},
                                                        {"exclusiveMinimum", 0},
                                                        {"exclusiveMaximum", 0},
                                                        {"format", 0},
                                                        {"enum", 0},
                                                        {"const", 0},
                                                        {"if", 0},
                                                        {"dependentSchemas", 0},
                                                        {"dependencies", 0}});

struct TextFormat {
    std::string_view name;
    std::string_view type;
    const char* effect;
};

constexpr auto text_formats = std::to_array<TextFormat>(
    {{"date-time", time_type, "reads only times, and writes them in UTC to the microsecond"},
     {"date", date_type, "reads only dates"},
     {"uuid", uuid_type, "reads only UUIDs, and writes them in lower case"}});

unsigned kinds_named(const Schema& type) {
    const auto found = std::ranges::find_if(
        type_names, [&](const Named& each) { return *type.value == each.name; });
    if (found == type_names.end()) {
        type.refuse("expected null, boolean, integer, number, string, array or object");
    }
    return found->kinds;
}

/// Wide enough for any integer of 64 bits on the usual platforms.
using Wide = long double;

Wide number_at(const Schema& schema, std::string_view keyword) {
    const Value& value = *schema.find(keyword);
    if (const auto* integer = std::get_if<std::int64_t>(&value.storage())) {
        return static_cast<Wide>(*integer);
    }
    if (const auto* integer = std::get_if<std::uint64_t>(&value.storage())) {
        return static_cast<Wide>(*integer);
    }
    if (!value.is_number()) {
        (schema / keyword).refuse("expected a number");
    }
    return value.as<double>();
}

/// The highest value that the upper bounds allow. With `sign` -1, the lowest by the lower bounds.
Wide limit_of(const Schemas& schemas, Kind kind, int sign) {
    const char* inclusive = sign > 0 ? "maximum" : "minimum";
    const char* exclusive = sign > 0 ? "exclusiveMaximum" : "exclusiveMinimum";
    Wide limit = std::numeric_limits<Wide>::infinity();
    const auto lower_to = [&](Wide end, bool is_excluded) {
        if (kind == Kind::integer) {
            end = is_excluded ? std::ceil(end) - 1 : std::floor(end);
        } else if (is_excluded) {
            end = std::nextafter(static_cast<double>(end), -HUGE_VAL);
        }
        limit = std::min(limit, end);
    };
    for (const Schema& schema : schemas) {
        // Before draft 6 it is a flag on the other keyword.
        const Value* excluded = schema.find(exclusive);
        if (schema.find(inclusive) != nullptr) {
            lower_to(sign * number_at(schema, inclusive), excluded != nullptr && *excluded == true);
        }
        if (excluded != nullptr && !excluded->is_bool()) {
            lower_to(sign * number_at(schema, exclusive), true);
        }
    }
    return limit == 0 ? 0 : sign * limit;
}

template <class Integer> void bound_as(Shape& number, std::string_view type, Wide min, Wide max) {
    constexpr auto lowest = static_cast<Wide>(std::numeric_limits<Integer>::min());
    constexpr auto highest = static_cast<Wide>(std::numeric_limits<Integer>::max());
    number.type = type;
    if (min > lowest && min <= highest) {
        number.bounds.min = static_cast<Integer>(min);
    }
    if (max < highest && max >= lowest) {
        number.bounds.max = static_cast<Integer>(max);
    }
}

} // namespace

const Schema* with_keyword(const Schemas& schemas, std::string_view keyword) {
    const auto found = std::ranges::find_if(
        schemas, [&](const Schema& schema) { return schema.find(keyword) != nullptr; });
    return found == schemas.end() ? nullptr : &*found;
}

bool has_own_content(const Schema& schema) {
    return std::ranges::any_of(content_keywords, [&](const Named& keyword) {
        return schema.find(keyword.name) != nullptr;
    });
}

bool has_overridden_content(const Schema& schema) {
    return std::ranges::any_of(content_keywords, [&](const Named& keyword) {
        return schema.value->contains(keyword.name) && schema.find(keyword.name) == nullptr;
    });
}

bool is_nullable(const Schema& schema) {
    return schema.is_set("nullable");
}

bool has_choice(const Schema& schema) {
    return schema.find("oneOf") != nullptr || schema.find("anyOf") != nullptr;
}

unsigned stated_kinds(const Schemas& schemas) {
    unsigned kinds = all_kinds;
    for (const Schema& schema : schemas) {
        if (const Value* type = schema.find("type")) {
            unsigned allowed = is_nullable(schema) ? is_null : 0U;
            for (const Schema& name :
                 type->is_array() ? schema.list("type") : Schemas{schema / "type"}) {
                allowed |= kinds_named(name);
            }
            kinds &= allowed;
        } else if (*schema.value == false) {
            kinds = 0;
        }
    }
    return kinds;
}

unsigned implied_kinds(const Schemas& schemas) {
    unsigned kinds = 0;
    for (const Named& keyword : content_keywords) {
        kinds |= with_keyword(schemas, keyword.name) != nullptr ? keyword.kinds : 0;
    }
    return kinds == 0 ? all_kinds : kinds;
}

unsigned kind_of(const Value& value) {
    if (value.is_number()) {
        return value.is_integer() ? is_integer : is_real;
    }
    if (value.is_array() || value.is_object()) {
        return value.is_array() ? is_list : is_object;
    }
    return value.is_string() ? is_string : value.is_bool() ? is_boolean : is_null;
}

std::optional<std::vector<Value>> listed_values(const Schemas& schemas) {
    std::optional<std::vector<Value>> values;
    const auto narrow_to = [&](const Schemas& listed) {
        std::vector<Value> left;
        for (const Schema& each : listed) {
            if ((!values || std::ranges::count(*values, *each.value) > 0) &&
                std::ranges::count(left, *each.value) == 0) {
                left.push_back(*each.value);
            }
        }
        values = std::move(left);
    };
    for (const Schema& schema : schemas) {
        if (schema.find("enum") != nullptr) {
            narrow_to(schema.list("enum"));
        }
        if (schema.find("const") != nullptr) {
            narrow_to({schema / "const"});
        }
    }
    return values;
}

void bound_number(const Schemas& schemas, Shape& number) {
    const Wide min = limit_of(schemas, number.kind, -1);
    const Wide max = limit_of(schemas, number.kind, 1);
    const Schema* formatted = with_keyword(schemas, "format");
    const std::string format = formatted != nullptr ? formatted->text("format") : "";
    const bool needs_top_bit = min >= 0 && std::isfinite(max) && max > Wide{INT64_MAX};
    if (min > max) {
        number.kind = Kind::never;
    } else if (number.kind == Kind::real) {
        number.bounds.min =
            std::isfinite(min) ? std::optional<Value>(static_cast<double>(min)) : std::nullopt;
        number.bounds.max =
            std::isfinite(max) ? std::optional<Value>(static_cast<double>(max)) : std::nullopt;
    } else if (format == "int32") {
        bound_as<std::int32_t>(number, "std::int32_t", min, max);
    } else if (format == "uint32") {
        bound_as<std::uint32_t>(number, "std::uint32_t", min, max);
    } else if (format == "uint64" || needs_top_bit) {
        bound_as<std::uint64_t>(number, "std::uint64_t", min, max);
    } else {
        bound_as<std::int64_t>(number, "std::int64_t", min, max);
    }
}

void describe_text(const Schemas& schemas, bool uses_format, Shape& text, Notes& notes) {
    const Schema* formatted = uses_format ? with_keyword(schemas, "format") : nullptr;
    const std::string name = formatted != nullptr ? formatted->text("format") : "";
    const auto format = std::ranges::find(text_formats, name, &TextFormat::name);
    if (formatted == nullptr || format == text_formats.end()) {
        text.bounds = size_bounds(schemas, "Length");
        return;
    }
    text.kind = Kind::formatted;
    text.type = format->type;
    notes.add(formatted->place(), "the type for \"" + name + "\" " + format->effect +
                                      "; --plain-strings keeps any text as it is");
}

Bounds size_bounds(const Schemas& schemas, const std::string& noun) {
    constexpr auto unbounded = static_cast<Wide>(INT64_MAX);
    Wide min = 0;
    Wide max = unbounded;
    for (const Schema& schema : schemas) {
        if (schema.find("min" + noun) != nullptr) {
            min = std::max(min, number_at(schema, "min" + noun));
        }
        if (schema.find("max" + noun) != nullptr) {
            max = std::min(max, number_at(schema, "max" + noun));
        }
    }
    Bounds bounds;
    // Then no value is valid, but C++ has no type for that.
    if (min > max) {
        return bounds;
    }
    if (min > 0) {
        bounds.min_size = static_cast<std::uint64_t>(min);
    }
    if (max < unbounded) {
        bounds.max_size = static_cast<std::uint64_t>(max);
    }
    return bounds;
}

} // namespace jsonplug::generator
