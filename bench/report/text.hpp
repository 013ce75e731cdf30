#pragma once

#include <jsonplug/bench/report.hpp>

#include <string>
#include <string_view>
#include <vector>

// Wording and numbers that the forms of a report share.
namespace jsonplug::bench {

/// A name from outside, with control characters and invalid UTF-8 spelt as `\xNN`.
std::string printable(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

std::string fixed(double value, int decimals);
/// Three digits or more, grouped: 0.25, 12.3, 4,567.
std::string amount(double value);
/// 512 B, 1.50 kB, 2.25 MB.
std::string byte_size(double bytes);
/// `1.42 (1.39-1.44)`, or `1.01 (tie)`.
std::string with_interval(const Ratio& ratio);

std::string title_of(const Group& group);
std::string size_of(const Group& group);
std::string standing_of(const Row& row, const Group& group);
std::string notes_of(const Row& row);
/// A sentence on the types that the data was read into. Empty if the report does not say.
std::string reading_of(const Report& report);
/// Sentences on the machine and the versions.
std::vector<std::string> setting_of(const Report& report);
/// A sentence for each backend that was left out.
std::vector<std::string> warnings_of(const Report& report);

} // namespace jsonplug::bench
