#include "text/utf8.hpp"
#include "text/wording.hpp"

#include <jsonplug/result.hpp>

#include <algorithm>
#include <array>

namespace jsonplug {
namespace {

using detail::visible;

std::string compose(const Error& error) {
    std::string message;
    if (!error.file.empty()) {
        message = visible(error.file);
        for (const std::size_t number : {error.line, error.column}) {
            if (number != 0) {
                message.append(":").append(std::to_string(number));
            }
        }
        message += ": ";
    } else if (error.line != 0) {
        message = "line " + std::to_string(error.line) + ", column " +
                  std::to_string(error.column) + ": ";
    }
    message += error.reason;
    if (!error.path.empty()) {
        constexpr std::size_t longest_path = 200;
        message += " (at " + visible(error.path.substr(0, longest_path)) +
                   (error.path.size() > longest_path ? "...)" : ")");
    }
    return message;
}

/// The columns that a terminal gives to valid UTF-8: two for East Asian characters and emoji.
std::size_t screen_width(std::string_view text) {
    std::size_t width = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        width += detail::is_continuation(c)                       ? 0
                 : (byte >= 0xE3 && byte <= 0xED) || byte >= 0xF0 ? 2
                                                                  : 1;
    }
    return width;
}

} // namespace

std::string_view to_string(ErrorCode code) noexcept {
    constexpr auto names = std::to_array<std::string_view>(
        {"syntax", "empty_input", "invalid_encoding", "type_mismatch", "out_of_range",
         "not_an_integer", "missing_field", "unknown_key", "repeated_key", "wrong_length",
         "unknown_value", "invalid_value", "not_finite", "too_deep", "too_large", "io",
         "backend_failure", "config", "plugin"});
    static_assert(names.size() == static_cast<std::size_t>(ErrorCode::plugin));
    const std::size_t index = static_cast<std::size_t>(code) - 1;
    return index < names.size() ? names[index] : "unknown";
}

Error::Error(ErrorCode code, std::string reason, std::string path, Position position,
             std::string file)
    : code(code), reason(std::move(reason)), path(std::move(path)), offset(position.offset),
      line(position.line), column(position.column), file(std::move(file)),
      message_(compose(*this)) {}

void detail::throw_error(const Error& error) {
    throw Error(error);
}

// Not inline, or a program without RTTI would bring a virtual table that replaces ours.
const char* Error::what() const noexcept {
    return message_.c_str();
}

std::shared_ptr<const Error> detail::share_error(Error&& error) {
    return std::make_shared<const Error>(std::move(error));
}

Error Error::in_file(std::string name) const {
    return {code, reason, path, {offset, line, column}, std::move(name)};
}

std::string excerpt(std::string_view text, std::size_t offset) {
    constexpr std::size_t reach = 48;
    offset = std::min(offset, text.size());
    std::size_t first = offset;
    while (first > 0 && text[first - 1] != '\n' && offset - first < reach) {
        --first;
    }
    std::size_t last = offset;
    const auto ends_line = [&](std::size_t at) {
        return at == text.size() || text[at] == '\n' || text.substr(at, 2) == "\r\n";
    };
    while (!ends_line(last) && last - offset < reach) {
        ++last;
    }
    const bool cut_before = first > 0 && text[first - 1] != '\n';
    for (int step = 0; step < 3; ++step) {
        first += cut_before && detail::is_continuation(text[first]) ? 1 : 0;
        last += last < text.size() && detail::is_continuation(text[last]) ? 1 : 0;
    }
    if (first == 0 && offset >= detail::byte_order_mark.size() &&
        text.starts_with(detail::byte_order_mark)) {
        first = detail::byte_order_mark.size();
    }
    const std::string before =
        (cut_before ? "..." : "") + visible(text.substr(first, offset - first));
    return before + visible(text.substr(offset, last - offset)) +
           (ends_line(last) ? "\n" : "...\n") + std::string(screen_width(before), ' ') + "^";
}

} // namespace jsonplug
