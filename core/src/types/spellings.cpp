#include "types/spellings.hpp"

#include "text/untyped.hpp"
#include "types/planner.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <numeric>

namespace jsonplug::detail {
namespace {

/// A duration is summed up in attoseconds, which is exact for every unit and fraction in use.
using Attoseconds = boost::multiprecision::uint256_t;

constexpr std::int64_t atto = 1'000'000'000'000'000'000;
constexpr std::int64_t nano = 1'000'000'000;

/// 0 if the text does not start with a unit.
Attoseconds take_unit(std::string_view& text) noexcept {
    // A name comes before its own start.
    static constexpr std::pair<std::string_view, std::int64_t> nanoseconds[] = {
        {"ns", 1},          {"us", 1000},     {"\xC2\xB5s", 1000}, {"ms", 1'000'000},   {"s", nano},
        {"min", 60 * nano}, {"m", 60 * nano}, {"h", 3600 * nano},  {"d", 86'400 * nano}};
    for (const auto& [name, size] : nanoseconds) {
        if (text.starts_with(name)) {
            text.remove_prefix(name.size());
            return Attoseconds(size) * (atto / nano);
        }
    }
    return 0;
}

struct DurationSum {
    Attoseconds total = 0;
    bool overflows = false;
    bool is_cut = false;

    /// Takes one part, such as 1.5h, from the start of the text.
    bool take_part(std::string_view& text) noexcept {
        const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
        const std::size_t point = std::min(number.find('.'), number.size());
        text.remove_prefix(number.size());
        Attoseconds unit = take_unit(text);
        if (unit == 0 || point == 0 || std::ranges::count(number, '.') > 1 ||
            number.back() == '.') {
            return false;
        }
        Attoseconds whole = 0;
        for (const char digit : number.substr(0, point)) {
            whole = whole * 10 + (digit - '0');
            overflows |= (whole >> 96U) != 0;
        }
        total += whole * unit;
        for (const char digit : number.substr(std::min(point + 1, number.size()))) {
            unit = unit % 10 == 0 ? unit / 10 : 0;
            is_cut |= unit == 0 && digit != '0';
            total += unit * (digit - '0');
        }
        return true;
    }
};

/// The ticks of a text such as 1h30m. Any other text stays as it is.
Item duration_in_ticks(const TypePlan& type, const Item& item) {
    std::string_view text = item.view();
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative ? 1 : 0);
    DurationSum sum;
    do {
        if (!sum.take_part(text)) {
            return item;
        }
        text.remove_prefix(text.size() > 1 && text[0] == ' ' ? 1 : 0);
    } while (!text.empty());

    const std::int64_t common = std::gcd(type.tick_denominator, atto);
    const Attoseconds tick =
        static_cast<Attoseconds>(type.tick_numerator) * static_cast<Attoseconds>(atto / common);
    sum.overflows |= (sum.total >> 128U) != 0;
    sum.total *= type.tick_denominator / common;
    if (type.kind == Kind::real && !sum.overflows) {
        const auto ticks = static_cast<long double>(sum.total) / static_cast<long double>(tick);
        return Item::double_real(static_cast<double>(is_negative ? -ticks : ticks));
    }
    const Attoseconds ticks = sum.total / tick;
    if (sum.overflows || ticks > (is_negative ? std::uint64_t{1} << 63U : UINT64_MAX)) {
        return Item::fault("the duration is outside the range of its type",
                           JSONPLUG_REFUSAL_OUT_OF_RANGE);
    }
    return sum.is_cut || sum.total % tick != 0
               ? Item::fault("the duration is more precise than its type, and would be cut")
               : Item::integer(static_cast<std::uint64_t>(ticks),
                               is_negative && ticks != 0 ? JSONPLUG_ITEM_IS_NEGATIVE : 0);
}

bool counts_ticks(const Node* type) noexcept {
    return type != nullptr && (type->kind == Kind::integer || type->kind == Kind::real) &&
           plan_of(*type).tick_numerator != 0;
}

Item untyped_as(const Node* type, std::string_view text, std::string& digits) {
    switch (type != nullptr ? type->kind : Kind::tree) {
    case Kind::text:
        return Item::string(text);
    case Kind::boolean:
        return as_boolean(text, digits);
    case Kind::integer:
    case Kind::real:
    case Kind::decimal:
        return as_number(text, digits);
    default:
        return usual_item(text, digits);
    }
}

} // namespace

void apply_units(Planner& planner, TypePlan& duration) {
    if (duration.kind == Kind::proxy && duration.tick_numerator != 0) {
        TypePlan& count = planner.add(plan_of(*duration.inner));
        count.tick_numerator = duration.tick_numerator;
        count.tick_denominator = duration.tick_denominator;
        duration.inner = &count;
    }
}

bool is_spelling(const Node* type, const Item& item) noexcept {
    return item.kind == JSONPLUG_ITEM_UNTYPED ||
           (item.kind == JSONPLUG_ITEM_TEXT && counts_ticks(type));
}

Item as_taken_by(const Node* type, const Item& item, std::string& digits) {
    const Item typed =
        item.kind == JSONPLUG_ITEM_UNTYPED ? untyped_as(type, item.view(), digits) : item;
    return typed.kind == JSONPLUG_ITEM_TEXT && counts_ticks(type)
               ? duration_in_ticks(plan_of(*type), typed)
               : typed;
}

} // namespace jsonplug::detail
