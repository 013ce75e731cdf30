#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace jsonplug::generator {

/// What the types do not express, for the user.
class Notes {
public:
    /// The place is FILE#POINTER or a name in the header. It is empty for what holds everywhere.
    void add(const std::string& place, const std::string& text) { places_[text].insert(place); }

    /// One line for each text, with its first place.
    std::vector<std::string> lines() const {
        std::vector<std::string> lines;
        for (const auto& [text, places] : places_) {
            std::string& line = lines.emplace_back(*places.begin());
            if (places.size() > 1) {
                line += " and " + std::to_string(places.size() - 1) + " more";
            }
            line += (line.empty() ? "" : ": ") + text;
        }
        return lines;
    }

private:
    std::map<std::string, std::set<std::string>> places_;
};

} // namespace jsonplug::generator
