#include "queries/facets.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace jsonplug::search::detail {

namespace {

bool is_number_list(const Location& location) {
    return location.shape == Shape::list &&
           shape_of(location.element_type(), Place::in_json) != Shape::text;
}

/// One spelling for each number.
std::string_view without_zero_decimals(std::string_view number) {
    const std::size_t last = number.find_last_not_of('0');
    if (last != std::string_view::npos && number[last] == '.') {
        number = number.substr(0, last);
    }
    return number == "-0" ? "0" : number;
}

std::set<std::string_view> numbers_in(std::string_view printed) {
    if (printed.starts_with('[')) {
        printed = printed.substr(1, printed.size() - 2);
    }
    std::set<std::string_view> numbers;
    for (const std::string_view number : split_at_commas(printed)) {
        numbers.insert(without_zero_decimals(number));
    }
    return numbers;
}

} // namespace

bool needs_merging(const Plan& plan, const Location& location) {
    return (location.place == Place::in_json && location.shape == Shape::real) ||
           !location.fallbacks.empty() || (plan.is_json_list(location) && is_number_list(location));
}

bool merge_values(FacetRows& rows, const Location& location) {
    std::map<std::string_view, std::uint64_t> counts;
    bool has_changed = false;
    const bool is_numeric = location.shape == Shape::real || is_number_list(location);
    const FacetRows spread = rows;
    for (std::size_t i = 0; i < spread.ends.size(); ++i) {
        const std::string_view text = spread.text(i);
        has_changed = has_changed || (is_numeric && text.starts_with('['));
        for (const std::string_view value : is_numeric ? numbers_in(text) : std::set{text}) {
            has_changed = has_changed || counts.contains(value);
            counts[value] += spread.ends[i].count;
        }
    }
    std::vector<std::pair<std::string_view, std::uint64_t>> merged(counts.begin(), counts.end());
    std::ranges::sort(merged, std::greater(), [](const auto& row) { return row.second; });
    rows.clear();
    for (const auto& [value, count] : merged) {
        rows.add(value, count);
    }
    return has_changed;
}

} // namespace jsonplug::search::detail
