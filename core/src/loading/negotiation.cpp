#include "text/wording.hpp"

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/formats.hpp>

#include <algorithm>
#include <tuple>

// The Accept header of RFC 9110.
namespace jsonplug {
namespace {

/// Those that are weighed for one format. It keeps the time linear in a hostile header.
constexpr std::size_t most_types = 32;

struct MediaRange {
    std::string type;
    double quality = 1;
};

/// Without the blanks around each part. A separator in quotes is none.
std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    bool is_quoted = false;
    for (std::size_t at = 0, start = 0; at <= text.size(); ++at) {
        if (at == text.size() || (text[at] == separator && !is_quoted)) {
            std::string_view part = text.substr(start, at - start);
            part.remove_prefix(std::min(part.find_first_not_of(" \t"), part.size()));
            parts.push_back(part.substr(0, part.find_last_not_of(" \t") + 1));
            start = at + 1;
        } else if (is_quoted && text[at] == '\\' && at + 1 < text.size()) {
            ++at;
        } else if (text[at] == '"') {
            is_quoted = !is_quoted;
        }
    }
    return parts;
}

/// An entry whose weight is malformed accepts nothing.
std::vector<MediaRange> ranges_in(std::string_view accept) {
    std::vector<MediaRange> ranges;
    for (const std::string_view entry : split(accept, ',')) {
        const std::vector<std::string_view> parts = split(entry, ';');
        MediaRange range{detail::lower_case(parts.front())};
        for (const std::string_view part : parts) {
            if (part.starts_with("q=") || part.starts_with("Q=")) {
                const bool is_weight =
                    codec::parse_double(part.substr(2), range.quality) && range.quality <= 1;
                range.quality = is_weight ? range.quality : 0;
            }
        }
        if (!range.type.empty()) {
            ranges.push_back(std::move(range));
        }
    }
    return ranges;
}

/// The result goes into a header, so it must hold no wildcard, blank or line break.
bool is_media_type(std::string_view type) {
    return std::ranges::count(type, '/') == 1 &&
           type.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789/+-._") == type.npos;
}

/// 0 for a range that does not cover the type, and more for a narrower one.
int closeness(std::string_view range, std::string_view type) {
    if (range == type || range == "*/*") {
        return range == type ? 3 : 1;
    }
    return range.ends_with("/*") && type.starts_with(range.substr(0, range.size() - 1)) ? 2 : 0;
}

/// The larger wins: by quality, then by closeness, then by the earlier place in the header.
using Rank = std::tuple<double, int, std::ptrdiff_t>;

/// Only the closest range counts, so that one entry can take a type out of a wildcard.
Rank rank_of(std::string_view type, const std::vector<MediaRange>& ranges) {
    const auto closest = std::ranges::max_element(
        ranges, {}, [&](const MediaRange& range) { return closeness(range.type, type); });
    const int close = closeness(closest->type, type);
    return {close != 0 ? closest->quality : 0, close, ranges.begin() - closest};
}

} // namespace

std::optional<std::string> negotiate_format(std::string_view accept) {
    return negotiate_format(accept, read_config());
}

std::optional<std::string> negotiate_format(std::string_view accept, const Config& config) {
    std::vector<MediaRange> ranges = ranges_in(accept);
    if (ranges.empty()) {
        ranges.push_back({"*/*"});
    }
    std::optional<std::string> best;
    Rank best_rank;
    for (const FormatInfo& format : list_formats(config)) {
        std::vector<std::string> types = format.media_types;
        // As for `load_format`, a suffix names the format: application/problem+json.
        for (const MediaRange& range : ranges) {
            if (types.size() < most_types && format.problem.empty() &&
                range.type.ends_with('+' + format.name) && is_media_type(range.type)) {
                types.push_back(range.type);
            }
        }
        // A format's other names are given only to those who ask for them.
        for (const std::string& type : types) {
            const Rank rank = rank_of(type, ranges);
            if (std::get<0>(rank) > 0 && rank > best_rank &&
                (type == types.front() || std::get<1>(rank) == 3)) {
                best = type;
                best_rank = rank;
            }
        }
    }
    return best;
}

} // namespace jsonplug
