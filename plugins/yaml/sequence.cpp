#include "format.hpp"

// Where a document of a stream ends. No value may have `---` or `...` at the start of a line, so
// that needs no parser.
namespace jsonplug::yaml {
namespace {

/// What the search keeps in its `count`.
enum Seen : std::uint64_t { directive = 1U << 0U, document = 1U << 1U, end_marker = 1U << 2U };

/// What it keeps in its `depth`.
enum Column : std::uint32_t { first, in_indent, later };

bool starts_with_marker(std::string_view line, std::string_view marker) noexcept {
    return line.starts_with(marker) &&
           (line.size() == marker.size() || line.find_first_of(" \t\r\n") == marker.size());
}

} // namespace

jsonplug_ending Format::find_end(std::string_view text, bool is_last,
                                 jsonplug_search& search) noexcept {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const auto ending = [&] {
        return (search.count & (directive | document)) != 0 ? JSONPLUG_ENDING_FOUND
                                                            : JSONPLUG_ENDING_BLANK;
    };
    for (; search.offset < text.size(); ++search.offset) {
        const std::string_view start = text.substr(search.offset, 4);
        if (start[0] == '\n' || start[0] == '\r') {
            if ((search.count & end_marker) != 0) {
                ++search.offset;
                return ending();
            }
            search.depth = first;
            continue;
        }
        if (search.depth == first) {
            if (start.size() < 4 && !is_last &&
                start.find_first_of("\r\n") == std::string_view::npos) {
                return JSONPLUG_ENDING_NOT_YET;
            }
            if (search.offset == 0 && start.starts_with(byte_order_mark)) {
                search.offset = byte_order_mark.size() - 1;
                continue;
            }
            if (starts_with_marker(start, "---") && (search.count & document) != 0) {
                return JSONPLUG_ENDING_FOUND;
            }
            search.count |= starts_with_marker(start, "...") ? end_marker
                            : start[0] == '%'                ? directive
                                                             : Seen{};
            search.depth = (search.count & end_marker) != 0 || start[0] == '%' ? later : in_indent;
        }
        if (search.depth == in_indent && start[0] != ' ' && start[0] != '\t') {
            search.count |= start[0] != '#' ? document : Seen{};
            search.depth = later;
        }
    }
    return is_last ? ending() : JSONPLUG_ENDING_NOT_YET;
}

} // namespace jsonplug::yaml
