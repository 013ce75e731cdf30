#pragma once

#include "text/digits.hpp"
#include "text/non_finite.hpp"
#include "json/strings.hpp"

#include <jsonplug/codec/tokens.hpp>

namespace jsonplug::detail {

/// Strict RFC 8259 text as a TokenSource. It has the last word on every document, so it is plain on
/// purpose. No position is at white space.
class JsonSource {
public:
    using At = const char*;
    struct Scope {};
    static constexpr bool pads_text = false;

    JsonSource(std::string_view text, std::uint32_t max_depth, std::string& unescaped,
               NonFinite non_finite) noexcept
        : text_(text), end_(text.data() + text.size()), max_depth_(max_depth),
          takes_non_finite_(non_finite == NonFinite::literal), unescaped_(&unescaped) {}

    At start() const noexcept { return past_space(text_.data()); }
    At end() const noexcept { return end_; }

    std::size_t offset_of(At at) const noexcept {
        return index_of(at == end_ && missing_colon_ != nullptr ? missing_colon_ : at);
    }
    std::size_t bytes_left(At at) const noexcept { return static_cast<std::size_t>(end_ - at); }

    static std::string_view json_between(At first, At end) noexcept {
        while (is_space(end[-1])) {
            --end;
        }
        return {first, end};
    }

    Token peek(At at) const noexcept {
        switch (first(at)) {
        case '"':
            return Token::string;
        case '[':
            return Token::array;
        case '{':
            return Token::object;
        case 'n':
            return Token::null;
        case 't':
        case 'f':
            return Token::boolean;
        default:
            return Token::number;
        }
    }

    At read_item(At at, Item& item) {
        std::string_view text;
        switch (peek(at)) {
        case Token::string:
            at = read_string(at, text);
            item = Item::string(text);
            return at;
        case Token::array:
            item = Item::array(Item::uncounted);
            return at;
        case Token::object:
            item = Item::object(Item::uncounted);
            return at;
        case Token::null:
            item = Item::null();
            return read_null(at);
        case Token::boolean:
            item = Item::boolean(*at == 't');
            return word(at, *at == 't' ? "true" : "false");
        default:
            const At end = read_number(at, text);
            item = Item::spelt_number(text);
            return end != nullptr ? end : read_non_finite(at, item);
        }
    }

    bool is_null(At at) const noexcept { return first(at) == 'n'; }
    At read_null(At at) const noexcept { return word(at, "null"); }

    At read_boolean(At at, bool& value) const noexcept {
        value = first(at) == 't';
        return value ? word(at, "true") : word(at, "false");
    }

    At read_integer(At at, Integer& value) const noexcept {
        value.negative = first(at) == '-';
        at += value.negative ? 1 : 0;
        const auto [last, failure] = std::from_chars(at, end_, value.magnitude);
        const char next = first(last);
        const bool is_whole = failure == std::errc{} && next != '.' && next != 'e' && next != 'E';
        return is_whole && (*at != '0' || last == at + 1) ? past_space(last) : nullptr;
    }

    At read_real(At at, double& value) const noexcept {
        std::string_view text;
        at = read_number(at, text);
        if (std::uint64_t digits = 0; at != nullptr && !read_short_fraction(text, value, digits)) {
            value = classify_number(text).to_double();
        }
        return at != nullptr && std::isfinite(value) ? at : nullptr;
    }

    /// The reader then gives the number's text to core.
    static At read_real(At /*at*/, float& /*value*/) noexcept { return nullptr; }

    At read_string(At at, std::string_view& text) {
        if (first(at) != '"') {
            return nullptr;
        }
        const StringScan scan = scan_string(text_, index_of(at), *unescaped_);
        text = scan.content;
        return scan.flaw == StringScan::Flaw::none ? past_space(text_.data() + scan.end) : nullptr;
    }

    At read_key(At at, std::string_view& key) {
        at = read_string(at, key);
        return at != nullptr ? past_colon(at) : nullptr;
    }

    bool match_key(At& at, const Node& /*record*/, const Field*& field) const noexcept {
        const bool matches =
            field->prefix_size != 0 && rest(at).starts_with(field->json_key.view());
        at = matches ? past_space(at + field->prefix_size) : at;
        return matches;
    }

    At open(At at, Container kind, Scope& /*scope*/, std::uint32_t depth) const noexcept {
        return depth < max_depth_ ? past(at, static_cast<char>(kind)) : nullptr;
    }
    bool is_empty(At at, Container kind, Scope& /*scope*/) const noexcept {
        return first(at) == closing_bracket(kind);
    }
    bool has_next(At& at, Container /*kind*/, Scope& /*scope*/,
                  std::uint32_t /*depth*/) const noexcept {
        const At next = past(at, ',');
        at = next != nullptr ? next : at;
        return next != nullptr;
    }
    At close(At at, Container kind, Scope& /*scope*/, std::uint32_t /*depth*/) const noexcept {
        return past(at, closing_bracket(kind));
    }

private:
    char first(At at) const noexcept { return at != end_ ? *at : '\0'; }
    std::string_view rest(At at) const noexcept { return {at, end_}; }
    std::size_t index_of(At at) const noexcept {
        return static_cast<std::size_t>(at - text_.data());
    }

    At past_space(At at) const noexcept {
        while (first(at) <= ' ' && is_space(first(at))) {
            ++at;
        }
        return at;
    }
    At past(At at, char wanted) const noexcept {
        return first(at) == wanted ? past_space(at + 1) : nullptr;
    }
    At word(At at, std::string_view wanted) const noexcept {
        return rest(at).starts_with(wanted) ? past_space(at + wanted.size()) : nullptr;
    }

    /// The key counts as read without its colon. It is the value that cannot be.
    At past_colon(At at) noexcept {
        const At value = past(at, ':');
        missing_colon_ = value == nullptr ? at : missing_colon_;
        return value != nullptr ? value : end_;
    }

    At read_number(At at, std::string_view& text) const noexcept {
        const NumberScan scan = scan_number(rest(at));
        text = {at, scan.end};
        return scan.valid ? past_space(at + scan.end) : nullptr;
    }

    JSONPLUG_NOINLINE At read_non_finite(At at, Item& item) const noexcept {
        const auto found = takes_non_finite_ ? find_non_finite(rest(at)) : std::nullopt;
        item = found ? Item::double_real(found->value) : item;
        return found ? word(at, found->text) : nullptr;
    }

    std::string_view text_;
    At end_;
    At missing_colon_ = nullptr;
    std::uint32_t max_depth_;
    bool takes_non_finite_;
    std::string* unescaped_;
};

} // namespace jsonplug::detail
