#pragma once

#include "text/numbers.hpp"
#include "json/output.hpp"

#include <charconv>
#include <cstdint>
#include <string_view>

namespace jsonplug::detail {

/// Writes text in quotes, escaped. False if it is not UTF-8.
bool write_string(jsonplug_output& output, std::string_view text);

/// Core's writer. It has the methods of EventSink, and throws when there is no memory. Only a
/// string or key that is not UTF-8 answers false.
class TextWriter {
public:
    explicit TextWriter(jsonplug_output& output, bool pretty = false) noexcept
        : output_(&output), pretty_(pretty) {}

    bool null() { return raw("null"); }
    bool boolean(bool value) { return value ? raw("true") : raw("false"); }
    bool int64(std::int64_t value) { return integer(value); }
    bool uint64(std::uint64_t value) { return integer(value); }
    bool begin_array() { return open("["); }
    bool end_array() { return close("]"); }
    bool begin_object() { return open("{"); }
    bool end_object() { return close("}"); }

    bool real(double value) {
        separate();
        output_->cursor = format_real(value, reserve(*output_, longest_number));
        return true;
    }

    bool string(std::string_view text) {
        separate();
        return write_string(*output_, text);
    }

    bool key(std::string_view text) {
        if (!string(text)) {
            return false;
        }
        pretty_ ? append(*output_, ": ") : append(*output_, ":");
        after_ = After::key;
        return true;
    }

    bool raw(std::string_view text) {
        separate();
        append(*output_, text);
        return true;
    }

private:
    enum class After : std::uint8_t { key, opening, value };

    template <class Integer> bool integer(Integer value) {
        separate();
        char* first = reserve(*output_, longest_number);
        output_->cursor = std::to_chars(first, first + longest_number, value).ptr;
        return true;
    }

    bool open(std::string_view bracket) {
        raw(bracket);
        ++depth_;
        after_ = After::opening;
        return true;
    }

    bool close(std::string_view bracket) {
        --depth_;
        if (pretty_ && after_ == After::value) {
            new_line();
        }
        append(*output_, bracket);
        after_ = After::value;
        return true;
    }

    void separate() {
        if (after_ == After::value) {
            append(*output_, ",");
        }
        if (pretty_ && after_ != After::key) {
            new_line();
        }
        after_ = After::value;
    }

    void new_line() {
        append(*output_, "\n");
        std::memset(reserve(*output_, 2 * depth_), ' ', 2 * depth_);
        output_->cursor += 2 * depth_;
    }

    jsonplug_output* output_;
    bool pretty_;
    After after_ = After::key;
    std::size_t depth_ = 0;
};

} // namespace jsonplug::detail
