#include "laws/documents.hpp"

#include <bit>
#include <cmath>

namespace jsonplug::test {
namespace {

std::string digits(Random& random, std::size_t most) {
    std::string text(1, static_cast<char>('1' + below(random, 9)));
    for (int left = below(random, most); left > 0; --left) {
        text += static_cast<char>('0' + below(random, 10));
    }
    return text;
}

/// Adds the text of a value, and notes where each of its parts starts and ends.
void lay_out(const Value& value, const std::string& pointer, std::string& text,
             std::vector<Spot>& spots, std::vector<std::size_t>& ends) {
    if (!value.is_structured()) {
        text += value.dump();
        return;
    }
    text += value.is_array() ? '[' : '{';
    for (const auto& [key, child] : value.items()) {
        text += text.ends_with('[') || text.ends_with('{') ? "" : ",";
        const std::size_t index = spots.size();
        const std::string path = pointer + "/" + std::string(key);
        spots.push_back({path, value.is_object() ? Value(key).dump() + ":" : "", child, text, {}});
        ends.push_back(0);
        text += spots.back().key;
        lay_out(child, path, text, spots, ends);
        ends[index] = text.size();
    }
    text += value.is_array() ? ']' : '}';
}

} // namespace

std::string any_text(Random& random) {
    return one_of<std::string>(random, {"", "plain", "no", "007", "1.10", "null", "a \"b\"\n\\",
                                        "é中😀", " x: #y", "2024-02-29", std::string(40, 'x')});
}

double any_double(Random& random) {
    const auto bits = std::bit_cast<double>(random());
    return one_of(random, {0.1, -0.0, 5.0, 1e21, 5e-324, 0x1p53, std::isfinite(bits) ? bits : 1.5});
}

std::string any_number(Random& random) {
    std::string text = below(random, 3) == 0 ? "-" : "";
    text += below(random, 4) == 0 ? "0" : digits(random, one_of<std::size_t>(random, {3, 17, 24}));
    if (below(random, 3) != 0) {
        text += '.' + digits(random, one_of<std::size_t>(random, {2, 17, 24})) +
                one_of(random, {"", "0"});
    }
    return text + one_of(random, {"", "", "", "e2", "E-7", "e-400"});
}

std::string any_json(Random& random, int depth) {
    const bool has_keys = below(random, 2) == 0;
    std::string text;
    for (int left = 1 + below(random, 3); left > 0; --left) {
        text += has_keys ? ",\"key" + std::to_string(left) + "\":" : ",";
        const int kind = below(random, depth > 0 ? 6 : 4);
        text += kind < 2    ? any_number(random)
                : kind == 2 ? Value(any_text(random)).dump()
                : kind == 3 ? "true"
                            : any_json(random, depth - 1);
    }
    text[0] = has_keys ? '{' : '[';
    return text + (has_keys ? '}' : ']');
}

const std::vector<Serializer>& all_serializers() {
    static const std::vector<Serializer> all = [] {
        std::vector<Serializer> serializers = all_backends();
        for (const FormatInfo& format : list_formats({})) {
            if (format.name != "json") {
                serializers.push_back(load_format(format.name, Config{}));
            }
        }
        return serializers;
    }();
    return all;
}

std::string Spot::with_value(std::string_view text) const {
    return (before + key).append(text) + after;
}

std::string Spot::with_members(std::string_view text) const {
    const bool drops_comma = text.empty() && before.ends_with(',');
    return before.substr(0, before.size() - (drops_comma ? 1 : 0)).append(text) +
           after.substr(text.empty() && !drops_comma && after.starts_with(',') ? 1 : 0);
}

std::vector<Spot> spots_in(const Value& document) {
    std::vector<Spot> spots;
    std::vector<std::size_t> ends;
    std::string text;
    lay_out(document, "", text, spots, ends);
    for (std::size_t index = 0; index < spots.size(); ++index) {
        spots[index].after = text.substr(ends[index]);
    }
    return spots;
}

} // namespace jsonplug::test
