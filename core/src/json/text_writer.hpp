#pragma once

#include "text/numbers.hpp"
#include "json/output.hpp"
#include "json/short_text.hpp"

#include <jsonplug/options.hpp>

#include <charconv>
#include <cstdint>
#include <string_view>
#include <utility>

namespace jsonplug::detail {

/// Writes text in quotes, escaped. False if it is not UTF-8.
bool write_string(jsonplug_output& output, std::string_view text);

/// Core's writer. It has the methods of EventSink, and throws what its output throws. Only a
/// string or key that is not UTF-8 answers false.
class TextWriter {
public:
    /// Of the options it follows `pretty` and `indent`. The text is indented to stand inside
    /// `depth` arrays and objects.
    explicit TextWriter(jsonplug_output& output, const WriteOptions& options = {},
                        std::size_t depth = 0) noexcept
        : output_(&output), breaks_lines_(options.breaks_lines()),
          indent_(breaks_lines_ ? static_cast<std::size_t>(options.indent.value_or(2)) : 0),
          margin_(depth * indent_) {}

    bool null() { return word("null"); }
    bool boolean(bool value) { return value ? word("true") : word("false"); }
    bool int64(std::int64_t value) { return integer(value); }
    bool uint64(std::uint64_t value) { return integer(value); }
    bool begin_array() { return open('['); }
    bool end_array() { return close(']'); }
    bool begin_object() { return open('{'); }
    bool end_object() { return close('}'); }

    bool real(double value) { return finish(format_real(value, start_value())); }

    bool string(std::string_view text) {
        char* out = quoted(text);
        return out != nullptr && finish(out);
    }

    /// A string of these bytes in base64, which is never in memory all at once.
    bool base64(std::string_view bytes);

    bool key(std::string_view text) {
        char* out = quoted(text);
        if (out == nullptr) {
            return false;
        }
        out[0] = ':';
        out[1] = ' ';
        after_ = After::key;
        return finish(out + (breaks_lines_ ? 2 : 1));
    }

    bool raw(std::string_view text) {
        finish(start_value());
        append_in_pieces(*output_, text);
        return true;
    }

private:
    enum class After : std::uint8_t { key, opening, value };

    /// A margin of up to this many spaces is written without a loop or a call.
    static constexpr std::size_t short_margin = 32;
    /// A short key with its quotes, colon and space.
    static constexpr std::size_t longest_token = longest_short_text + 4;
    static_assert(longest_token >= std::max(short_margin, longest_number));

    [[gnu::always_inline]] bool word(std::string_view text) {
        return finish(std::copy(text.begin(), text.end(), start_value()));
    }

    /// Null for text that is not UTF-8. There is room for a colon and a space where it ends.
    [[gnu::always_inline]] char* quoted(std::string_view text) {
        char* out = start_value();
        if (copy_if_short_and_plain(text, out + 1)) [[likely]] {
            out[0] = out[text.size() + 1] = '"';
            return out + text.size() + 2;
        }
        finish(out);
        return write_string(*output_, text) ? reserve(*output_, 2) : nullptr;
    }

    template <class Integer> bool integer(Integer value) {
        char* out = start_value();
        return finish(std::to_chars(out, out + longest_number, value).ptr);
    }

    bool open(char bracket) {
        char* out = start_value();
        margin_ += indent_;
        after_ = After::opening;
        *out = bracket;
        return finish(out + 1);
    }

    bool close(char bracket) {
        margin_ -= indent_;
        char* out = room_for_a_line();
        if (breaks_lines_ && after_ == After::value) {
            out = new_line(out);
        }
        after_ = After::value;
        *out = bracket;
        return finish(out + 1);
    }

    /// Writes what comes before a value or key. There is room for a token where that ends.
    [[gnu::always_inline]] char* start_value() {
        char* out = room_for_a_line();
        const After after = std::exchange(after_, After::value);
        if (after == After::key) {
            return out;
        }
        *out = ',';
        out += after == After::value ? 1 : 0;
        return breaks_lines_ ? new_line(out) : out;
    }

    char* room_for_a_line() { return reserve(*output_, 2 + margin_ + longest_token); }

    char* new_line(char* out) const noexcept {
        const std::size_t margin = margin_;
        *out++ = '\n';
        std::memset(out, ' ', short_margin);
        if (margin > short_margin) {
            std::memset(out, ' ', margin);
        }
        return out + margin;
    }

    bool finish(char* end) noexcept {
        output_->cursor = end;
        return true;
    }

    jsonplug_output* output_;
    bool breaks_lines_;
    After after_ = After::key;
    std::size_t indent_;
    std::size_t margin_;
};

} // namespace jsonplug::detail
