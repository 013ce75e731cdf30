#include "report/answer.hpp"
#include "report/files.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"

#include <algorithm>

namespace jsonplug::bench {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>jsonplug benchmark</title>
<style>
:root { color-scheme: light dark; --speed: #2f6fdd; --heap: #d9822b; --direct: #9aa3af; }
body { font: 14px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 1.5rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0 0 .4rem; }
h2 { font-size: 1.05rem; margin: 1.5rem 0 .2rem; overflow-wrap: anywhere; }
p { margin: .15rem 0; overflow-wrap: anywhere; }
small, .setting { font-size: .85rem; font-weight: normal; opacity: .7; }
.warning { border-left: 4px solid #d33; padding: .3rem .6rem; margin-top: .5rem; }
.answers { display: flex; flex-wrap: wrap; gap: 1rem; margin: .8rem 0; }
.answer { flex: 1 1 18rem; padding: .7rem 1rem; border: 1px solid var(--direct); border-radius: 6px; }
.answer h2 { margin: 0 0 .3rem; font-size: 1rem; font-weight: normal; }
.answer strong { font-size: 1.6rem; color: var(--speed); margin-left: .3rem; overflow-wrap: anywhere; }
.gain { font-weight: bold; font-size: 1.15rem; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .1rem .5rem; text-align: right; white-space: nowrap; font-weight: normal; }
thead th { font-size: .85rem; opacity: .7; border-bottom: 1px solid var(--direct); }
th:first-child { text-align: left; padding-left: 0; }
.chart { width: 100%; min-width: 60rem; table-layout: fixed; }
.chart tbody th { white-space: normal; overflow-wrap: anywhere; }
.chart tr > :last-child { text-align: left; white-space: normal; }
.bar { height: .85rem; border-radius: 2px; background: var(--speed); }
.heap { background: var(--heap); }
.baseline .bar { background: var(--direct); }
@media (max-width: 62rem) {
  .chart { min-width: 0; }
  .chart tr { display: grid; grid-template-columns: 1fr 3rem 3rem 7.7rem; align-items: center; }
  .chart tr > * { width: auto !important; padding: .1rem .2rem; }
  .chart thead th { border: 0; }
  .chart tr > :nth-child(n+5) { display: none; }
  .chart tbody tr > :last-child { display: block; grid-column: 1 / -1; padding-block: 0; line-height: 1; }
  .figures tr > * { white-space: normal; padding: .1rem .3rem; }
  .figures tr > :first-child { position: sticky; left: 0; background: Canvas; }
}
</style>
<h1>jsonplug benchmark</h1>
)";

constexpr std::string_view chart_head =
    R"(<table class="chart"><thead><tr><th style="width:13%"><th style="width:5%">MB/s)"
    R"(<th style="width:18%"><th style="width:11%">to the best<th style="width:7%">allocations)"
    R"(<th style="width:8%"><th style="width:6%">peak<th>notes<tbody>)";

/// Every text that goes into the page passes through here.
std::string element(const std::string& tag, std::string_view text,
                    const std::string& attributes = "") {
    std::string html = "<" + tag + attributes + ">";
    for (const char c : text) {
        if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
            html += c;
        } else {
            html += "&#" + std::to_string(int{c}) + ";";
        }
    }
    return html + "</" + tag + ">";
}

std::string bar(const std::string& classes, double value, double longest) {
    const std::string width = fixed(longest > 0 ? 100 * value / longest : 0, 1);
    return "<td>" + element("div", "", " class=\"" + classes + "\" style=\"width:" + width + "%\"");
}

std::string chart(const Group& group) {
    const double fastest = group.rows.front().megabytes_per_second;
    const double most_allocations = std::ranges::max(group.rows, {}, &Row::allocations).allocations;
    std::string html = "<h2>" + element("span", title_of(group)) + " " +
                       element("small", size_of(group)) + "</h2>\n<section>";
    html += chart_head;
    for (const Row& row : group.rows) {
        html += row.baseline_of.empty() ? "\n<tr>" : "\n<tr class=\"baseline\">";
        html += element("th", row.name) + element("td", amount(row.megabytes_per_second)) +
                bar("bar", row.megabytes_per_second, fastest) +
                element("td", standing_of(row, group)) + element("td", amount(row.allocations)) +
                bar("bar heap", row.allocations, most_allocations) +
                element("td", byte_size(static_cast<double>(row.peak_bytes))) + "<td>" +
                element("small", notes_of(row));
    }
    return html + "</table></section>\n";
}

std::string card(const Answer& answer) {
    std::string html = "<div class=\"answer\"><h2>" + element("span", answer.title + ":") + " " +
                       element("strong", answer.backend) + "</h2>";
    for (const Answer::Gain& gain : answer.gains) {
        html += "<p>" + element("span", gain.amount, " class=\"gain\"") + " " +
                element("span", gain.rival) + "</p>";
    }
    return html + (answer.caveat.empty() ? "" : element("p", answer.caveat)) + "</div>\n";
}

std::string figures(const Table& table) {
    std::string html = element("h2", table.title) + "\n<section><table class=\"figures\"><thead>";
    for (const auto& line : table.lines) {
        const bool is_heading = &line == table.lines.data();
        html += "\n<tr>";
        for (const std::string& cell : line) {
            html += element(is_heading || &cell == line.data() ? "th" : "td", cell);
        }
        html += is_heading ? "<tbody>" : "";
    }
    return html + "</table></section>\n";
}

} // namespace

bool is_html_report(std::string_view text) {
    // Every version has begun like this.
    return text.starts_with(page_head.substr(0, page_head.find("<style>"))) &&
           text.ends_with("</html>\n");
}

std::string to_html(const Report& report) {
    std::string html(page_head);
    html += "<div class=\"answers\">";
    for (const Answer& answer : answers_of(report)) {
        html += card(answer);
    }
    html += "</div>\n";
    for (const std::string& remark : remarks_on(report)) {
        html += element("p", remark);
    }
    for (const std::string& warning : warnings_of(report)) {
        html += element("p", warning, " class=\"warning\"");
    }
    for (const std::string& sentence : setting_of(report)) {
        html += element("p", sentence, " class=\"setting\"");
    }
    html += element(
        "p",
        "Grey bars are libraries used directly, without jsonplug. Ratios have their 95% interval.",
        " class=\"setting\"");
    for (const Group& group : report.groups) {
        html += chart(group);
    }
    for (const Table& table : summary_tables(report)) {
        html += figures(table);
    }
    return html + "</html>\n";
}

} // namespace jsonplug::bench
