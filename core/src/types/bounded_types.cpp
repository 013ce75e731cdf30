#include "types/type_draft.hpp"

#include <jsonplug/common/numbers.hpp>

#include <cmath>
#include <limits>
#include <utility>

// Bounds are given to a field, but readers find them on a type. So the field gets its own copy of
// the number or container that they are for, and of all that lies around that.
namespace jsonplug::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The nearest value of an integer type. `side` says to which side of the bound it lies.
template <class Integer> struct Nearest {
    Integer value;
    int side;
};

template <class Integer>
Nearest<Integer> nearest(const RuleNumber& bound, Integer lowest, Integer highest, bool is_lower) {
    const auto clamp = [&](auto exact) {
        return std::cmp_less(exact, lowest) ? Nearest<Integer>{lowest, 1}
               : std::cmp_greater(exact, highest)
                   ? Nearest<Integer>{highest, -1}
                   : Nearest<Integer>{static_cast<Integer>(exact), 0};
    };
    if (bound.form != RuleNumber::Form::real) {
        return bound.real < 0 ? clamp(static_cast<std::int64_t>(bound.bits)) : clamp(bound.bits);
    }
    const double whole = is_lower ? std::ceil(bound.real) : std::floor(bound.real);
    if (whole < 0) {
        return whole < -0x1p63 ? Nearest<Integer>{lowest, 1}
                               : clamp(static_cast<std::int64_t>(whole));
    }
    return whole < 0x1p64 ? clamp(static_cast<std::uint64_t>(whole))
                          : Nearest<Integer>{highest, -1};
}

template <class Integer>
std::pair<Integer, Integer> integer_range(const RuleBounds& rule, Integer lowest, Integer highest) {
    const auto min =
        rule.min ? nearest(rule.min, lowest, highest, true) : Nearest<Integer>{lowest, 0};
    const auto max =
        rule.max ? nearest(rule.max, lowest, highest, false) : Nearest<Integer>{highest, 0};
    const bool admits_nothing = min.side < 0 || max.side > 0;
    return admits_nothing ? std::pair(highest, lowest) : std::pair(min.value, max.value);
}

jsonplug_bounds number_bounds(const jsonplug_type& type, const RuleBounds& rule) {
    if (type.kind == JSONPLUG_KIND_REAL) {
        // As a float, 0.1 is a little more than the double 0.1, and must still pass `max(0.1)`.
        const auto rounded = [&](double bound) {
            const bool narrows =
                type.size == sizeof(float) && std::abs(bound) <= std::numeric_limits<float>::max();
            return narrows ? static_cast<double>(static_cast<float>(bound)) : bound;
        };
        return {{.real = rule.min ? rounded(rule.min.real) : -infinity},
                {.real = rule.max ? rounded(rule.max.real) : infinity}};
    }
    if (is_signed_integer(type)) {
        const auto [min, max] =
            integer_range(rule, lowest(type), static_cast<std::int64_t>(highest(type)));
        return {{.integer = min}, {.integer = max}};
    }
    const auto [min, max] = integer_range<std::uint64_t>(rule, 0, highest(type));
    return {{.natural = min}, {.natural = max}};
}

/// A container may already have its capacity as a bound.
jsonplug_bounds size_bounds(const jsonplug_type& type, const RuleBounds& rule) {
    const std::uint64_t most = has(type, JSONPLUG_FEATURE_BOUNDED)
                                   ? jsonplug_extras(&type)->bounds->max.natural
                                   : UINT64_MAX;
    return {{.natural = rule.min_size}, {.natural = std::min(rule.max_size, most)}};
}

const TypeInfo* bounded(TypeDrafts& drafts, const jsonplug_type& type, RuleBounds rule) {
    if (!rule.limits_number() && !rule.limits_size()) {
        return &info_of(type);
    }
    TypeDraft& copy = add_copy(drafts, type);
    TypeDetails& details = *copy.details;
    if (details.written_by != nullptr) {
        details.written_by = bounded(drafts, *details.written_by, rule);
    }
    const auto limit = [&](const jsonplug_bounds& bounds) {
        copy.descriptor.features |= JSONPLUG_FEATURE_BOUNDED;
        details.bounds = bounds;
    };
    if (type.kind == JSONPLUG_KIND_INTEGER || type.kind == JSONPLUG_KIND_REAL) {
        limit(number_bounds(type, rule));
    } else if (type.kind != JSONPLUG_KIND_NULLABLE && type.kind != JSONPLUG_KIND_PROXY &&
               rule.limits_size()) {
        limit(size_bounds(type, rule));
        rule = {.min = rule.min, .max = rule.max};
    }
    if (type.kind == JSONPLUG_KIND_MAP) {
        copy.descriptor.as.map.value = bounded(drafts, *type.as.map.value, rule);
    } else if (type.kind != JSONPLUG_KIND_RECORD && type.kind != JSONPLUG_KIND_CHOICE) {
        for_each_part(copy.descriptor, details,
                      [&](const jsonplug_type*& part) { part = bounded(drafts, *part, rule); });
    }
    copy.publish();
    return copy.entry;
}

} // namespace

void apply_bounds(TypeDrafts& drafts) {
    for (std::size_t index = 0, count = drafts.size(); index < count; ++index) {
        TypeDetails& details = *drafts[index].details;
        for (std::size_t field = 0; field < details.fields.size(); ++field) {
            const jsonplug_type*& type = details.fields[field].type;
            type = bounded(drafts, *type, details.field_notes[field].bounds);
        }
    }
}

} // namespace jsonplug::detail
