#include "generate/shared_rules.hpp"

#include "generate/source_text.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::generator {
namespace {

/// As many items on each line as fit, lined up after `open`.
std::string filled_lines(const std::string& open, const std::vector<std::string>& items) {
    std::string text;
    std::string line = open;
    for (const std::string& item : items) {
        if (line.size() > open.size() && line.size() + item.size() >= line_width) {
            text += std::exchange(line, std::string(open.size(), ' ')) + '\n';
        }
        line += (line.size() > open.size() ? " " : "") + item;
    }
    return text + line + '\n';
}

} // namespace

SharedRules SharedRules::among(const std::vector<StructNeeds>& all) {
    std::set<StructRules> candidates;
    for (const StructNeeds& each : all) {
        candidates.insert(each.needed);
        for (const std::string& rule : each.needed) {
            candidates.insert({rule});
        }
    }
    SharedRules best;
    std::size_t most_spared = 0;
    for (const StructRules& rules : candidates) {
        SharedRules shared{rules, {}};
        std::size_t spared = 0;
        for (const StructNeeds& each : all) {
            const auto is_needed = [&](const std::string& rule) {
                return each.needed.contains(rule);
            };
            const auto suits = [&](const std::string& rule) {
                return is_needed(rule) || each.harmless.contains(rule);
            };
            if (std::ranges::all_of(rules, suits) && std::ranges::any_of(rules, is_needed)) {
                shared.structs.push_back(each.name);
                spared += static_cast<std::size_t>(std::ranges::count_if(rules, is_needed));
            }
        }
        if (shared.structs.size() > 1 && spared > most_spared) {
            best = std::move(shared);
            most_spared = spared;
        }
    }
    return best;
}

// The structs are listed, so that other headers and the program's own structs can share the
// namespace.
std::string SharedRules::declaration() const {
    if (structs.empty()) {
        return {};
    }
    std::vector<std::string> announced;
    std::vector<std::string> listed;
    for (const std::string& name : structs) {
        announced.push_back("struct " + name + ";");
        listed.push_back(name + (&name != &structs.back() ? "," : "> T>"));
    }
    return "\n" + filled_lines("", announced) + filled_lines("template <jsonplug::AnyOf<", listed) +
           "constexpr auto jsonplug_default_rules(jsonplug::For<T>) {\n" +
           "    using namespace jsonplug::rule;\n" +
           wrapped_list("    return rules(", {rules.begin(), rules.end()}, ");") + "\n}\n";
}

} // namespace jsonplug::generator
