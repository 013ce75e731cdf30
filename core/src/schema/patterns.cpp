#include "schema/patterns.hpp"

#include <algorithm>
#include <vector>

namespace jsonplug::detail::pattern {
namespace {

using Options = std::vector<std::string>;

constexpr const char* nothing = R"([^\s\S])";

std::string either(const Options& options) {
    std::string joined;
    for (const std::string& option : options) {
        joined.append(joined.empty() ? "" : "|").append(option);
    }
    return options.size() == 1 ? joined : "(" + joined + ")";
}

std::string digit_between(int first, int last) {
    const auto digit = [](int code) { return static_cast<char>(code); };
    return first == last ? std::string{digit(first)}
                         : std::string{'[', digit(first), '-', digit(last), ']'};
}

std::string any_digits(std::size_t fewest, std::size_t most) {
    if (fewest == most && most < 2) {
        return most == 0 ? "" : "[0-9]";
    }
    const std::string up_to = fewest == most ? "" : sequence({",", std::to_string(most)});
    return sequence({"[0-9]{", std::to_string(fewest), up_to, "}"});
}

/// The digits from `low` to `high`, which have one length.
std::string same_length(std::string_view low, std::string_view high) {
    if (low.empty()) {
        return "";
    }
    const std::size_t rest = low.size() - 1;
    if (low[0] == high[0]) {
        return low[0] + same_length(low.substr(1), high.substr(1));
    }
    const std::string zeros(rest, '0');
    const std::string nines(rest, '9');
    // After any first digit from `first` to `last`, the others are free.
    const int first = low[0] + (low.ends_with(zeros) ? 0 : 1);
    const int last = high[0] - (high.ends_with(nines) ? 0 : 1);
    Options options;
    if (first != low[0]) {
        options.push_back(low[0] + same_length(low.substr(1), nines));
    }
    if (first <= last) {
        options.push_back(digit_between(first, last) + any_digits(rest, rest));
    }
    if (last != high[0]) {
        options.push_back(high[0] + same_length(zeros, high.substr(1)));
    }
    return either(options);
}

/// For 0 < lowest <= highest.
std::string positives(std::uint64_t lowest, std::uint64_t highest) {
    const std::string low = std::to_string(lowest);
    const std::string high = std::to_string(highest);
    if (low.size() == high.size()) {
        return same_length(low, high);
    }
    Options options{same_length(low, std::string(low.size(), '9'))};
    if (high.size() - low.size() > 1) {
        options.push_back(sequence({"[1-9]", any_digits(low.size(), high.size() - 2)}));
    }
    options.push_back(same_length(sequence({"1", std::string(high.size() - 1, '0')}), high));
    return either(options);
}

std::uint64_t magnitude(std::int64_t negative) {
    return 0 - static_cast<std::uint64_t>(negative);
}

} // namespace

std::string sequence(std::initializer_list<std::string_view> parts) {
    std::string pattern;
    for (const std::string_view part : parts) {
        pattern += part;
    }
    return pattern;
}

std::string whole(std::string_view pattern) {
    return sequence({"^", pattern, "$"});
}

std::string in_any_case(std::string_view text) {
    constexpr char to_lower = 'a' - 'A';
    std::string pattern;
    for (const char c : text) {
        if (const char lower = static_cast<char>(c | to_lower); lower >= 'a' && lower <= 'z') {
            pattern += {'[', lower, static_cast<char>(lower - to_lower), ']'};
        } else if (std::string_view(R"(^$\.*+?()[]{}|)").find(c) != std::string_view::npos) {
            pattern += {'\\', c};
        } else {
            pattern += c;
        }
    }
    return pattern;
}

std::string integers(std::uint64_t lowest, std::uint64_t highest) {
    if (lowest > highest) {
        return nothing;
    }
    if (lowest > 0) {
        return positives(lowest, highest);
    }
    return highest == 0 ? "-?0" : either({"-?0", positives(1, highest)});
}

std::string integers(std::int64_t lowest, std::int64_t highest) {
    if (lowest > highest) {
        return nothing;
    }
    Options options;
    if (lowest < 0) {
        options.push_back(sequence(
            {"-", positives(magnitude(std::min<std::int64_t>(highest, -1)), magnitude(lowest))}));
    }
    if (highest >= 0) {
        options.push_back(integers(static_cast<std::uint64_t>(std::max<std::int64_t>(lowest, 0)),
                                   static_cast<std::uint64_t>(highest)));
    }
    return either(options);
}

std::string date() {
    const std::string day_of_any_year = either({"(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])",
                                                "(0[13-9]|1[0-2])-(29|30)", "(0[13578]|1[02])-31"});
    const std::string leap_year =
        either({"[0-9]{2}(0[48]|[2468][048]|[13579][26])", "([02468][048]|[13579][26])00"});
    return either({"[0-9]{4}-" + day_of_any_year, leap_year + "-02-29"});
}

std::string time(const TimeForm& form) {
    const std::string hour = "([01][0-9]|2[0-3])";
    const std::string minute = hour + ":[0-5][0-9]:";
    const std::string fraction =
        form.decimals < 0 ? R"((\.[0-9]+)?)"
        : form.decimals == 0
            ? R"((\.0+)?)"
            : sequence({R"((\.)", any_digits(1, static_cast<std::size_t>(form.decimals)), "0*)?"});
    const std::string second = form.has_seconds ? "[0-5][0-9]" : "00";
    // A leap second ends a day in UTC, which may be any minute in another zone.
    const std::string in_utc = either({minute + second, "23:59:60"}) + fraction;
    if (!form.has_zone) {
        return date() + "[Tt ]" + in_utc;
    }
    const std::string offset =
        "[+-]" + hour + (form.has_short_zones ? "(:?[0-5][0-9])?" : ":[0-5][0-9]");
    return date() + "[Tt ]" +
           either({in_utc + "[Zz]", minute + either({second, "60"}) + fraction + offset});
}

} // namespace jsonplug::detail::pattern
