#include "json/line_filling.hpp"

#include "text/utf8.hpp"
#include "json/output.hpp"

#include <jsonplug/codec/output.hpp>

#include <utility>

namespace jsonplug::detail {
namespace {

std::string_view without_indent(std::string_view line) noexcept {
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

/// `each` gets the lines without their ends.
void for_lines_of(std::string_view text, auto each) {
    for (std::size_t size = 0; !text.empty(); text.remove_prefix(size + 1)) {
        size = text.find('\n');
        each(text.substr(0, size));
    }
}

} // namespace

std::size_t FillingOutput::forward(std::string_view text) {
    const std::size_t whole = text.rfind('\n') + 1;
    for_lines_of(text.substr(0, whole), [this](std::string_view line) {
        take_line(line_.empty() ? line : line_.append(line));
        line_.clear();
    });
    line_ += text.substr(whole);
    return send() ? text.size() : SIZE_MAX;
}

bool FillingOutput::finish() {
    return flush() && guarded(context(), [this] {
               take_line(line_);
               ready_.pop_back();
               return send();
           });
}

void FillingOutput::take_line(std::string_view line) {
    const std::string_view content = without_indent(line);
    if (!opening_.empty() || is_long_) {
        if (content.find_first_of("[]{") != 0) {
            elements_.append(line) += '\n';
            // That keeps the memory for a stream bounded.
            if (is_long_ || elements_.size() > 16 * piece_size) {
                fill_lines();
            }
            return;
        }
        if (!is_long_ && content[0] == ']' && fits_one_line(content)) {
            opening_.pop_back();
            ready_ += opening_;
            for_lines_of(elements_, [this](std::string_view element) {
                ready_.append(without_indent(element)).append(element.ends_with(',') ? " " : "");
            });
            line = content;
        } else if (is_long_ || content[0] == ']') {
            fill_lines();
            ready_ += '\n';
        } else {
            ready_.append(opening_).append(elements_);
        }
        opening_.clear();
        elements_.clear();
        is_long_ = false;
    }
    (line.ends_with('[') ? opening_ : ready_).append(line) += '\n';
}

bool FillingOutput::fits_one_line(std::string_view closing) const noexcept {
    std::size_t width = count_characters(opening_) - 1 + count_characters(closing);
    for_lines_of(elements_, [&](std::string_view element) {
        width += count_characters(without_indent(element)) + (element.ends_with(',') ? 1 : 0);
    });
    return width <= width_;
}

/// It leaves the last line open.
void FillingOutput::fill_lines() {
    if (!std::exchange(is_long_, true)) {
        ready_.append(opening_).pop_back();
        column_ = width_;
    }
    for_lines_of(elements_, [this](std::string_view element) {
        const std::string_view content = without_indent(element);
        column_ += 1 + count_characters(content);
        if (column_ <= width_) {
            (ready_ += ' ') += content;
        } else {
            (ready_ += '\n') += element;
            column_ = count_characters(element);
        }
    });
    elements_.clear();
}

bool FillingOutput::send() {
    Output output(*target_);
    const bool is_sent = ready_.empty() || output.commit(output.append(output.cursor(), ready_));
    ready_.clear();
    return is_sent;
}

} // namespace jsonplug::detail
