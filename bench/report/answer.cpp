#include "report/answer.hpp"

#include "report/text.hpp"
#include "selection/ranking.hpp"

#include <algorithm>

namespace jsonplug::bench {
namespace {

Answer::Gain gain_over(std::string rival, const Ratio& ratio) {
    return {ratio.is_tie() ? "as fast as"
                           : fixed(ratio.median, ratio.median < 10 ? 2 : 1) + " times as fast as",
            std::move(rival)};
}

bool has_row(const Report& report, std::string_view name) {
    return std::ranges::any_of(report.groups, [&](const Group& group) {
        return std::ranges::any_of(group.rows,
                                   [&](const Row& row) { return same_name(row.name, name); });
    });
}

/// The baseline that is furthest ahead of the backend, if any is.
std::optional<Answer::Gain> lead_of_baseline(const Report& report, const Ranking& ranking,
                                             const std::string& backend) {
    std::optional<Answer::Gain> best;
    double best_ratio = 1;
    for (const Group& group : report.groups) {
        for (const Row& row : group.rows) {
            const auto lead =
                row.baseline_of.empty() ? std::nullopt : ranking.gain(row.name, backend);
            if (lead && !lead->is_tie() && lead->median > best_ratio) {
                best_ratio = lead->median;
                best = gain_over(row.name, *lead);
            }
        }
    }
    return best;
}

void add_answer(const Report& report, std::string_view operation, std::string title,
                const std::string& present, std::vector<Answer>& answers) {
    const Ranking ranking(report, operation);
    const auto fastest = ranking.fastest(present);
    if (!fastest) {
        return;
    }
    Answer& answer = answers.emplace_back(Answer{std::move(title), *fastest});
    if (const auto lead = lead_of_baseline(report, ranking, *fastest)) {
        answer.title =
            operation == "read" ? "Fastest backend for reading" : "Fastest backend for writing";
        answer.caveat = lead->rival + ", used directly, is " + lead->amount + " " + *fastest + ".";
    }
    if (same_name(*fastest, present)) {
        answer.gains.push_back({"already", "the choice of your config"});
    } else if (const auto gain = ranking.gain(*fastest, present)) {
        answer.gains.push_back(gain_over("your config's " + present, *gain));
    }
    if (const auto gain = ranking.gain(*fastest, nlohmann_json)) {
        answer.gains.push_back(gain_over(nlohmann_json, *gain));
    }
}

bool compares_structs_with_trees(const Report& report) {
    return std::ranges::any_of(report.groups, [](const Group& group) {
        return group.read_as == "typed" && std::ranges::any_of(group.rows, [](const Row& row) {
                   return row.note.starts_with(tree_only_caveat);
               });
    });
}

} // namespace

std::vector<Answer> answers_of(const Report& report) {
    std::string writer = report.configured_writer;
    if (writer.empty() && has_row(report, report.configured_backend)) {
        writer = default_writer(report, report.configured_backend);
    }
    std::vector<Answer> answers;
    add_answer(report, "read", "Fastest reader", report.configured_backend, answers);
    add_answer(report, "write", "Fastest writer", writer, answers);
    return answers;
}

std::vector<std::string> remarks_on(const Report& report) {
    std::vector<std::string> remarks;
    if (std::string reading = reading_of(report); !reading.empty()) {
        remarks.push_back(std::move(reading));
    }
    if (compares_structs_with_trees(report)) {
        remarks.emplace_back("The other libraries only built and wrote their own trees. Filling "
                             "structs would take them longer.");
    }
    if (!report.machine.optimised && !report.machine.compiler.empty()) {
        remarks.emplace_back("This build is not optimised, so a release build may rank otherwise.");
    }
    remarks.insert(remarks.end(), report.notes.begin(), report.notes.end());
    return remarks;
}

std::string to_answer(const Report& report) {
    const std::vector<Answer> answers = answers_of(report);
    std::string text;
    for (const std::string& remark : remarks_on(report)) {
        text += remark + "\n";
    }
    for (const Answer& answer : answers) {
        text += answer.caveat.empty() ? "" : answer.caveat + "\n";
    }
    text += text.empty() || answers.empty() ? "" : "\n";
    for (const Answer& answer : answers) {
        text += answer.title + ": " + answer.backend;
        for (const Answer::Gain& gain : answer.gains) {
            text +=
                (&gain == answer.gains.data() ? ", " : " and ") + gain.amount + " " + gain.rival;
        }
        text += ".\n";
    }
    return text;
}

} // namespace jsonplug::bench
