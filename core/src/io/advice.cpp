#include "io/advice.hpp"

#include "io/json_only.hpp"
#include "json/strings.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::detail {
namespace {

Error with_reason(const Error& error, std::string reason) {
    return {error.code, std::move(reason), error.path, {error.offset, error.line, error.column}};
}

/// Whether the error is about what follows a whole value.
bool follows_value(const Error& error, std::string_view text, const ReadOptions& options) {
    return error.code == ErrorCode::syntax && error.offset < text.size() &&
           check_syntax(text.substr(0, error.offset), options);
}

} // namespace

bool starts_like_value(std::string_view text) noexcept {
    return text.find_first_of("{[\"-0123456789") == 0 || text.starts_with("true") ||
           text.starts_with("false") || text.starts_with("null");
}

Mistake unexpected_start(std::string_view rest, Expected expected, const ReadOptions& options) {
    return unexpected_text(!options.allow_comments && rest.starts_with("/*") ? "/**/" : rest, 0,
                           expected);
}

Error naming_comment(const Error& error, std::string_view text, const ReadOptions& options) {
    if (options.allow_comments || error.code != ErrorCode::syntax || error.offset >= text.size() ||
        !text.substr(error.offset).starts_with("/*")) {
        return error;
    }
    const Result<void> closed =
        check_syntax(std::string(text.substr(0, error.offset)) + "/**/", options);
    return closed ? error : with_reason(error, closed.error().reason);
}

Error as_in_line(const Error& error, std::string_view line, const ReadOptions& options) {
    const bool has_second =
        follows_value(error, line, options) && starts_like_value(line.substr(error.offset));
    std::string reason = has_second ? "expected the end of the line, found a second document"
                                    : naming_comment(error, line, options).reason;
    if (skip_space(line, std::min(line.find('\r'), line.size())) < line.size()) {
        reason += "; the lines end in CR alone, and JSON Lines needs LF or CR LF";
    } else if (has_second) {
        reason += "; give each its own line, or read them with a PushReader";
    }
    return with_reason(error, std::move(reason));
}

// What follows a whole element is not a second document: a comma is missing.
Error as_in_array(const Error& error, std::string_view element, const ReadOptions& options) {
    if (!follows_value(error, element, options)) {
        return naming_comment(error, element, options);
    }
    return with_reason(
        error,
        unexpected_start(element.substr(error.offset), Expected::comma_or_bracket, options).reason);
}

} // namespace jsonplug::detail
