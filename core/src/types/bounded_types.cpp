#include "types/planner.hpp"

#include <jsonplug/codec/numbers.hpp>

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
std::pair<Integer, Integer> range_within(const RuleBounds& rule, Integer lowest, Integer highest) {
    const auto min =
        rule.min ? nearest(rule.min, lowest, highest, true) : Nearest<Integer>{lowest, 0};
    const auto max =
        rule.max ? nearest(rule.max, lowest, highest, false) : Nearest<Integer>{highest, 0};
    const bool admits_nothing = min.side < 0 || max.side > 0;
    return admits_nothing ? std::pair(highest, lowest) : std::pair(min.value, max.value);
}

Bounds number_bounds(const Node& type, const RuleBounds& rule) {
    if (type.kind == Kind::real) {
        // As a float, 0.1 is a little more than the double 0.1, and must still pass `max(0.1)`.
        const auto rounded = [&](double bound) {
            const bool narrows =
                type.size == sizeof(float) && std::abs(bound) <= std::numeric_limits<float>::max();
            return narrows ? static_cast<double>(static_cast<float>(bound)) : bound;
        };
        return {{.real = rule.min ? rounded(rule.min.real) : -infinity},
                {.real = rule.max ? rounded(rule.max.real) : infinity}};
    }
    if (type.is_signed) {
        const auto [min, max] =
            range_within(rule, lowest(type), static_cast<std::int64_t>(highest(type)));
        return {{.integer = min}, {.integer = max}};
    }
    const auto [min, max] = range_within<std::uint64_t>(rule, 0, highest(type));
    return {{.natural = min}, {.natural = max}};
}

/// A container may already have its capacity as a bound.
Bounds size_bounds(const Node& type, const RuleBounds& rule) {
    return {{.natural = std::max(rule.min_size, type.bounds.min.natural)},
            {.natural = std::min(rule.max_size, type.bounds.max.natural)}};
}

const Node* bounded(Planner& planner, const Node* type, RuleBounds rule) {
    if (type == nullptr || !rule.says_anything()) {
        return type;
    }
    TypePlan& copy = planner.add(plan_of(*type));
    copy.written_as = bounded(planner, copy.written_as, rule);
    if (copy.kind == Kind::integer || copy.kind == Kind::real) {
        copy.is_bounded = rule.limits_number();
        copy.bounds = number_bounds(copy, rule);
        copy.decimals =
            rule.decimals ? static_cast<std::int8_t>(rule.decimals.bits) : copy.decimals;
    } else if (copy.kind != Kind::nullable && copy.kind != Kind::proxy && rule.limits_size()) {
        copy.is_bounded = true;
        copy.bounds = size_bounds(copy, rule);
        rule = {.min = rule.min, .max = rule.max, .decimals = rule.decimals};
    }
    copy.inner = bounded(planner, copy.inner, rule);
    return &copy;
}

} // namespace

void apply_bounds(Planner& planner, TypePlan& record) {
    for (std::size_t index = 0; index < record.field_bounds.size(); ++index) {
        const Node*& type = record.field_list[index].node;
        type = bounded(planner, type, record.field_bounds[index]);
    }
    record.field_bounds.clear();
}

} // namespace jsonplug::detail
