#include "selection/ranking.hpp"

#include "measurement/timing.hpp"
#include "report/text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace jsonplug::bench {
namespace {

const Row* find_row(const Group& group, std::string_view name) {
    const auto row = std::ranges::find_if(
        group.rows, [&](const Row& each) { return same_name(each.name, name); });
    return row == group.rows.end() || row->samples.empty() ? nullptr : &*row;
}

bool is_eligible(const Report& report, const Row& row) {
    return row.baseline_of.empty() && (!row.uses_core_writer || row.name == "builtin") &&
           !has_disagreed(report, row.name);
}

/// Round by round, the geometric mean of the times.
Samples mean_times(const std::vector<const Row*>& rows) {
    Samples mean(rows.front()->samples.size(), 1.0);
    for (const Row* row : rows) {
        mean.resize(std::min(mean.size(), row->samples.size()));
        for (std::size_t round = 0; round < mean.size(); ++round) {
            mean[round] *= std::pow(row->samples[round], 1 / static_cast<double>(rows.size()));
        }
    }
    return mean;
}

} // namespace

bool has_disagreed(const Report& report, const std::string& contender) {
    return std::ranges::count(report.disagreements, contender, &Disagreement::contender) > 0;
}

std::string default_writer(const Report& report, const std::string& backend) {
    const bool has_writer = std::ranges::any_of(report.groups, [&](const Group& group) {
        const Row* row = find_row(group, backend);
        return group.operation == "write" && row != nullptr && !row->uses_core_writer;
    });
    return has_writer ? backend : "builtin";
}

Ranking::Ranking(const Report& report, std::string_view operation) : report_(report) {
    for (const Group& group : report.groups) {
        if (group.operation == operation) {
            groups_.push_back(&group);
        }
    }
    const auto is_dynamic = [](const Group* group) {
        return group->read_as == "value" || group->read_as == "document";
    };
    if (!std::ranges::all_of(groups_, is_dynamic)) {
        std::erase_if(groups_, is_dynamic);
    }
}

std::optional<Ratio> Ranking::gain(std::string_view contender, std::string_view rival) const {
    std::vector<const Row*> own_rows;
    std::vector<const Row*> rival_rows;
    for (const Group* group : groups_) {
        const Row* own = find_row(*group, contender);
        const Row* other = find_row(*group, rival);
        if (own != nullptr && other != nullptr) {
            own_rows.push_back(own);
            rival_rows.push_back(other);
        }
    }
    if (own_rows.empty()) {
        return std::nullopt;
    }
    return speed_ratio(mean_times(own_rows), mean_times(rival_rows));
}

std::optional<std::string> Ranking::fastest(const std::string& current) const {
    std::set<std::string> names;
    for (const Group* group : groups_) {
        for (const Row& row : group->rows) {
            if (is_eligible(report_, row)) {
                names.insert(row.name);
            }
        }
    }
    if (names.empty()) {
        return std::nullopt;
    }
    const std::string& best = *std::ranges::min_element(names, [&](const auto& a, const auto& b) {
        return gain(a, b).value_or(Ratio{}).median > 1;
    });
    for (const std::string& name : names) {
        if (same_name(name, current)) {
            const Ratio lead = gain(best, name).value_or(Ratio{});
            return lead.is_tie() || lead.median < 1 ? name : best;
        }
    }
    return best;
}

} // namespace jsonplug::bench
