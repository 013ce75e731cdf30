#include "io/pending_text.hpp"

#include "json/relaxed.hpp"
#include "json/strings.hpp"

namespace jsonplug::detail {

std::size_t content_offset(std::string_view text, const ReadOptions& options) {
    const std::size_t first = skip_space(text, 0);
    if (!options.allow_comments || !text.substr(first).starts_with('/')) {
        return first;
    }
    std::string blanked(text);
    blank_relaxed_syntax(blanked, {.allow_comments = true});
    return skip_space(blanked, first);
}

Error in_whole_input(const Error& error, Position start, const std::string& file,
                     const std::string& path_prefix) {
    const Position at = error.line == 0
                            ? start
                            : Position{start.offset + error.offset, start.line + error.line - 1,
                                       error.column + (error.line == 1 ? start.column - 1 : 0)};
    return {error.code, error.reason, path_prefix + error.path, at, file};
}

} // namespace jsonplug::detail
