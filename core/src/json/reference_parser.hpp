#pragma once

#include "text/fault.hpp"
#include "text/numbers.hpp"
#include "json/strings.hpp"
#include "json/syntax_errors.hpp"

#include <jsonplug/options.hpp>

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// The strict RFC 8259 parser that has the last word on every document. It is plain on purpose,
/// and does not recurse. Its sink gets every number as text, and answers false for "stop".
class ReferenceParser {
public:
    enum class End : std::uint8_t { complete, stopped, invalid };

    ReferenceParser(std::string_view text, std::uint32_t max_depth, std::string& scratch) noexcept
        : text_(text), max_depth_(max_depth), scratch_(&scratch) {}

    template <class Sink> End parse(Sink& sink) {
        while (depth_ > 0 || expected_ != Expected::end_of_input) {
            if (!step(sink)) {
                return invalid_ ? End::invalid : End::stopped;
            }
        }
        token_ = skip_space(text_, at_);
        return token_ == text_.size() || unexpected() ? End::complete : End::invalid;
    }

    /// Where the token of the latest event starts.
    std::size_t token_offset() const noexcept { return token_; }
    /// After End::invalid: what is wrong, and whether a value should have been there.
    Fault& fault() noexcept { return fault_; }
    bool wants_value() const noexcept { return expects_value(expected_); }

private:
    template <class Sink> bool step(Sink& sink) {
        token_ = at_ = skip_space(text_, at_);
        const char c = at_ < text_.size() ? text_[at_] : '\0';
        switch (expected_) {
        case Expected::first_element:
            return c == ']' ? close() && sink.end_array() : value(c, sink);
        case Expected::comma_or_bracket:
            return c == ']' ? close() && sink.end_array()
                            : separator(c == ',', Expected::next_element);
        case Expected::first_key:
            return c == '}' ? close() && sink.end_object() : key(c, sink);
        case Expected::next_key:
            return key(c, sink);
        case Expected::colon:
            return separator(c == ':', Expected::value);
        case Expected::comma_or_brace:
            return c == '}' ? close() && sink.end_object()
                            : separator(c == ',', Expected::next_key);
        default:
            return value(c, sink);
        }
    }

    template <class Sink> bool value(char c, Sink& sink) {
        std::string_view content;
        switch (c) {
        case '[':
            return open(false) && sink.begin_array();
        case '{':
            return open(true) && sink.begin_object();
        case '"':
            return string(content) && finish_value() && sink.string(content);
        case 't':
            return literal("true") && sink.boolean(true);
        case 'f':
            return literal("false") && sink.boolean(false);
        case 'n':
            return literal("null") && sink.null();
        default:
            return number(c, content) && sink.number(content);
        }
    }

    template <class Sink> bool key(char c, Sink& sink) {
        std::string_view content;
        if (!(c == '"' ? string(content) : unexpected())) {
            return false;
        }
        expected_ = Expected::colon;
        return sink.key(content);
    }

    bool separator(bool found, Expected next) {
        if (!found) {
            return unexpected();
        }
        ++at_;
        expected_ = next;
        return true;
    }

    bool open(bool is_object) {
        if (depth_ >= max_depth_) {
            Fault fault = too_deep(max_depth_);
            fault.offset = token_;
            return fail(std::move(fault));
        }
        in_object_[depth_++] = is_object;
        return separator(true, is_object ? Expected::first_key : Expected::first_element);
    }

    bool close() {
        ++at_;
        --depth_;
        return finish_value();
    }

    bool finish_value() {
        expected_ = depth_ == 0              ? Expected::end_of_input
                    : in_object_[depth_ - 1] ? Expected::comma_or_brace
                                             : Expected::comma_or_bracket;
        return true;
    }

    bool literal(std::string_view word) {
        if (text_.substr(at_, word.size()) != word) {
            return unexpected();
        }
        at_ += word.size();
        return finish_value();
    }

    bool number(char first, std::string_view& content) {
        if (first != '-' && !is_digit(first)) {
            return unexpected();
        }
        const NumberScan scan = scan_number(text_.substr(at_));
        if (!scan.valid) {
            return fail(bad_number(text_, at_, at_ + scan.end));
        }
        content = text_.substr(at_, scan.end);
        at_ += scan.end;
        return finish_value();
    }

    bool string(std::string_view& content) {
        const StringScan scan = scan_string(text_, at_, *scratch_);
        content = scan.content;
        at_ = scan.end;
        return scan.flaw == StringScan::Flaw::none || fail(bad_string(text_, scan));
    }

    bool unexpected() { return fail(unexpected_text(text_, token_, expected_)); }

    bool fail(Fault fault) {
        fault_ = std::move(fault);
        invalid_ = true;
        return false;
    }

    std::string_view text_;
    std::uint32_t max_depth_;
    std::string* scratch_;
    std::size_t at_ = 0;
    std::size_t token_ = 0;
    Expected expected_ = Expected::value;
    std::uint32_t depth_ = 0;
    std::bitset<Limits::highest_max_depth> in_object_;
    bool invalid_ = false;
    Fault fault_;
};

} // namespace jsonplug::detail
