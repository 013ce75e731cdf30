#include "report/text.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace jsonplug::bench {

std::string printable(std::string_view text) {
    static const auto builtin = load(Config{.backend = "builtin"});
    const bool is_utf8 = builtin->try_serialize(std::string(text)).has_value();
    constexpr std::string_view digits = "0123456789abcdef";
    std::string out;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7f || (byte > 0x7f && !is_utf8)) {
            out += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        } else {
            out += c;
        }
    }
    return out;
}

bool same_name(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text += &part == parts.data() ? "" : separator;
        text += part;
    }
    return text;
}

std::string fixed(double value, int decimals) {
    std::array<char, 400> digits{};
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                   std::chars_format::fixed, decimals);
    return {digits.data(), end.ptr};
}

std::string amount(double value) {
    if (value < 100 && value != std::floor(value)) {
        return fixed(value, value < 0.01 ? 4 : value < 10 ? 2 : 1);
    }
    std::string text = fixed(value, 0);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string byte_size(double bytes) {
    if (bytes < 1e3) {
        return fixed(bytes, 0) + " B";
    }
    return bytes < 1e6 ? amount(bytes / 1e3) + " kB" : amount(bytes / 1e6) + " MB";
}

std::string with_interval(const Ratio& ratio) {
    const int decimals = ratio.median < 10 ? 2 : 1;
    std::string median = fixed(ratio.median, decimals);
    if (ratio.low == ratio.high) {
        return median;
    }
    if (ratio.is_tie()) {
        return median + " (tie)";
    }
    return median + " (" + fixed(ratio.low, decimals) + "-" + fixed(ratio.high, decimals) + ")";
}

std::string title_of(const Group& group) {
    return group.workload + ": " + group.operation;
}

std::string size_of(const Group& group) {
    const auto documents = static_cast<double>(group.documents);
    return (group.documents == 1 ? "one document" : amount(documents) + " documents") + " of " +
           byte_size(static_cast<double>(group.bytes) / documents);
}

std::string standing_of(const Row& row, const Group& group) {
    return &row == group.rows.data() ? "best" : with_interval(row.to_best);
}

std::string notes_of(const Row& row) {
    std::vector<std::string> notes;
    if (!row.baseline_of.empty()) {
        notes.emplace_back("baseline");
    }
    if (!row.note.empty()) {
        notes.push_back(row.note);
    }
    if (row.declined > 0) {
        notes.push_back(amount(static_cast<double>(row.declined)) + " declined");
    }
    if (row.share_taken_over > 0) {
        notes.push_back("core took over " + amount(100 * row.share_taken_over) + "% of the bytes");
    }
    return joined(notes, "; ");
}

std::string reading_of(const Report& report) {
    std::vector<std::string> kinds;
    for (const auto& [read_as, words] : {std::pair{"typed", "typed structs"},
                                         {"value", "jsonplug::Value"},
                                         {"document", "jsonplug::Document"}}) {
        std::vector<std::string> workloads;
        for (const Group& group : report.groups) {
            if (group.read_as == read_as && std::ranges::count(workloads, group.workload) == 0) {
                workloads.push_back(group.workload);
            }
        }
        if (!workloads.empty()) {
            kinds.push_back((kinds.empty() ? "The data was read" : joined(workloads, ", ")) +
                            " as " + words);
        }
    }
    return kinds.empty() ? "" : joined(kinds, "; ") + ".";
}

std::vector<std::string> setting_of(const Report& report) {
    const Machine& machine = report.machine;
    std::vector<std::string> versions;
    for (const Backend& backend : report.backends) {
        if (backend.problem.empty()) {
            versions.push_back(backend.name + " " + backend.library_version);
        }
    }
    return {machine.cpu + ", " + std::to_string(machine.cores) + " cores; " + machine.compiler +
                (machine.optimised ? "" : ", NOT OPTIMISED") + "; jsonplug " +
                machine.jsonplug_version + (report.quick ? "; a quick run." : "."),
            "Backends: " + joined(versions, ", ") + "."};
}

std::vector<std::string> warnings_of(const Report& report) {
    std::vector<std::string> warnings;
    for (const Backend& backend : report.backends) {
        if (!backend.problem.empty()) {
            warnings.push_back(backend.name + " cannot be loaded: " + backend.problem);
        }
    }
    for (const Disagreement& each : report.disagreements) {
        warnings.push_back(each.contender + " disagrees with builtin and was not timed (" +
                           each.workload + ": " + each.operation + ", document " +
                           std::to_string(each.document) + "): " + each.difference);
    }
    return warnings;
}

} // namespace jsonplug::bench
