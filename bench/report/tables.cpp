#include "report/tables.hpp"

#include "report/text.hpp"

#include <algorithm>

namespace jsonplug::bench {
namespace {

/// Tables, rows and columns appear as they are first named.
void put(std::vector<Table>& tables, const std::string& title, const std::string& row,
         const std::string& column, std::string cell) {
    auto table = std::ranges::find(tables, title, &Table::title);
    if (table == tables.end()) {
        table = tables.insert(table, {title, {{""}}});
    }
    auto& lines = table->lines;
    const auto x = static_cast<std::size_t>(
        std::find(lines[0].begin() + 1, lines[0].end(), column) - lines[0].begin());
    if (x == lines[0].size()) {
        lines[0].push_back(column);
    }
    if (std::ranges::none_of(lines, [&](const auto& line) { return line[0] == row; })) {
        lines.push_back({row});
    }
    for (auto& line : lines) {
        line.resize(lines[0].size());
    }
    (*std::ranges::find_if(lines, [&](const auto& line) { return line[0] == row; }))[x] =
        std::move(cell);
}

void put_group(std::vector<Table>& tables, const Group& group) {
    const bool compares_inputs = group.operation.starts_with("input");
    for (const Row& row : group.rows) {
        if (compares_inputs) {
            put(tables, "Ways in: speed over that of the best", row.name, title_of(group),
                standing_of(row, group));
            continue;
        }
        put(tables, "MB/s: " + group.operation, row.name, group.workload,
            amount(row.megabytes_per_second));
        put(tables, "Allocations per operation: " + group.operation, row.name, group.workload,
            amount(row.allocations));
        if (row.baseline_of.empty() && row.name != "builtin" && group.operation != "read into") {
            put(tables, "Bytes that core took over", row.name + ": " + group.operation,
                group.workload, amount(100 * row.share_taken_over) + "%");
        }
    }
}

std::size_t width_of(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(
        text, [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U; }));
}

/// Figures go to the right; names and notes to the left.
std::string aligned(const Table& table) {
    const auto& headings = table.lines.front();
    std::vector<std::string> lines(table.lines.size() + 1, "|");
    for (std::size_t x = 0; x < headings.size(); ++x) {
        std::size_t width = 3;
        for (const auto& line : table.lines) {
            width = std::max(width, width_of(line[x]));
        }
        const bool left = x == 0 || headings[x] == "notes";
        lines[1] += " " + std::string(width - 1, '-') + (left ? "- |" : ": |");
        for (std::size_t y = 0; y < table.lines.size(); ++y) {
            const std::string& cell = table.lines[y][x];
            const std::string gap(width - width_of(cell), ' ');
            lines[y == 0 ? 0 : y + 1] += " " + (left ? cell + gap : gap + cell) + " |";
        }
    }
    return "### " + table.title + "\n\n" + joined(lines, "\n") + "\n\n";
}

std::string warning_lines(const Report& report) {
    std::string text;
    for (const std::string& warning : warnings_of(report)) {
        text += warning + "\n";
    }
    return text;
}

} // namespace

std::vector<Table> summary_tables(const Report& report) {
    std::vector<Table> tables;
    for (const Group& group : report.groups) {
        put_group(tables, group);
    }
    const auto kind = [](const Table& table) {
        return table.title.starts_with("MB/s") ? 0 : table.title.starts_with("Alloc") ? 1 : 2;
    };
    // Not stable_sort, which in libstdc++ 12 makes clang warn.
    for (auto next = tables.begin(); next != tables.end(); ++next) {
        std::rotate(std::ranges::upper_bound(tables.begin(), next, kind(*next), {}, kind), next,
                    next + 1);
    }
    for (const Comparison& each : report.comparisons) {
        put(tables, each.table, each.row, each.column, with_interval(each.ratio));
    }
    for (Table& table : tables) {
        std::sort(table.lines.begin() + 1, table.lines.end());
    }
    return tables;
}

std::string to_overview(const Report& report) {
    std::vector<Table> tables;
    for (const Group& group : report.groups) {
        const Group& first = *std::ranges::find(report.groups, group.workload, &Group::workload);
        const std::string title = group.workload + " (" + size_of(first) + ")";
        if (group.operation != "read" && group.operation != "write") {
            continue;
        }
        for (const Row& row : group.rows) {
            const std::string name = row.name + (row.baseline_of.empty() ? "" : " (baseline)");
            put(tables, title, name, group.operation + " MB/s", amount(row.megabytes_per_second));
            put(tables, title, name, group.operation + ": to the best", standing_of(row, group));
        }
    }
    for (const Comparison& each : report.comparisons) {
        if (each.table.find(formats_over_json) != std::string::npos) {
            put(tables, each.table, each.row, each.column, with_interval(each.ratio));
        }
    }
    std::string text;
    for (const Table& table : tables) {
        text += aligned(table);
    }
    return text + setting_of(report).front() + " --details shows more.\n" + warning_lines(report);
}

std::string to_tables(const Report& report) {
    std::string text;
    for (const Group& group : report.groups) {
        Table table{title_of(group) + " (" + size_of(group) + ")",
                    {{"", "ops/s", "MB/s", "spread", "to the best", "allocs", "allocated", "peak",
                      "notes"}}};
        for (const Row& row : group.rows) {
            table.lines.push_back({row.name, amount(row.operations_per_second),
                                   amount(row.megabytes_per_second),
                                   fixed(100 * row.spread, 1) + "%", standing_of(row, group),
                                   amount(row.allocations), byte_size(row.allocated_bytes),
                                   byte_size(static_cast<double>(row.peak_bytes)), notes_of(row)});
        }
        text += aligned(table);
    }
    return text;
}

std::string to_summary(const Report& report) {
    std::string text;
    for (const Table& table : summary_tables(report)) {
        text += aligned(table);
    }
    return text + joined(setting_of(report), "\n") + "\n" + warning_lines(report);
}

} // namespace jsonplug::bench
