#include "generate/outline.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/codec/exact_number.hpp>
#include <jsonplug/jsonplug.hpp>

#include <charconv>
#include <limits>
#include <new>
#include <utility>

namespace jsonplug::generator {
namespace {

template <class Number> bool parses(std::string_view text, Number& number) {
    return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
}

unsigned traits_of_integer(std::string_view digits) {
    const bool has_sign = digits.starts_with('-');
    const unsigned traits = is_integer | (has_sign ? is_negative : 0U);
    std::uint64_t size = 0;
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    if (!parses(digits.substr(has_sign ? 1 : 0), size) || (has_sign && size > largest + 1)) {
        return traits | exceeds_64_bits;
    }
    const bool is_exact = size <= std::uint64_t{1} << std::numeric_limits<double>::digits;
    return traits | (is_exact ? 0U : exceeds_double) |
           (has_sign || size <= largest ? 0U : exceeds_int64);
}

} // namespace

/// Takes the events of core's parser, which sends every number as text.
struct Outline::Builder {
    static constexpr std::size_t longest_text = 64;

    bool add(unsigned traits, std::string_view text = {}) noexcept try {
        text = text.size() <= longest_text ? text : "";
        outline.nodes_.push_back({traits, 1, outline.texts_.size(),
                                  static_cast<std::uint32_t>(next_key.size()),
                                  static_cast<std::uint32_t>(text.size())});
        outline.texts_.append(next_key).append(text);
        next_key.clear();
        if ((traits & (is_list | is_object)) != 0) {
            open.push_back(outline.nodes_.size() - 1);
        }
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }

    bool close() noexcept {
        outline.nodes_[open.back()].extent =
            static_cast<std::uint32_t>(outline.nodes_.size() - open.back());
        open.pop_back();
        return true;
    }

    bool number(std::string_view text) noexcept {
        if (text.find_first_of(".eE") == std::string_view::npos) {
            return add(traits_of_integer(text), text);
        }
        return add(is_real | (codec::ExactNumber(text).exceeds_double() ? is_long : 0U));
    }

    bool key(std::string_view text) noexcept try {
        next_key = text;
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }

    bool null() noexcept { return add(is_null); }
    bool boolean(bool) noexcept { return add(is_boolean); }
    bool string(std::string_view text) noexcept { return add(is_string, text); }
    bool begin_array() noexcept { return add(is_list); }
    bool end_array() noexcept { return close(); }
    bool begin_object() noexcept { return add(is_object); }
    bool end_object() noexcept { return close(); }
    static bool int64(std::int64_t) noexcept { return false; }
    static bool uint64(std::uint64_t) noexcept { return false; }
    static bool real(double) noexcept { return false; }

    Outline& outline;
    std::string next_key{};
    std::vector<std::size_t> open{};
};

void Outline::read(std::string_view json) {
    nodes_.clear();
    texts_.clear();
    Builder builder{*this};
    const auto parsed = reference_parse(json, EventSink(sink_of(builder)),
                                        {Limits::highest_max_depth, json.size()});
    if (!parsed && parsed.error().code == ErrorCode::backend_failure) {
        throw std::bad_alloc();
    }
    parsed.value();
}

void Outline::mark_bytes(View original, std::size_t index) {
    const std::size_t end = index + nodes_[index].extent;
    std::size_t next = index + 1;
    const auto mark_child = [&](View child) {
        if (next < end) {
            mark_bytes(child, std::exchange(next, next + nodes_[next].extent));
        }
    };
    if (original.is_array()) {
        for (const View element : original.elements()) {
            mark_child(element);
        }
    } else if (original.is_object()) {
        for (const View::Member member : original.members()) {
            mark_child(member.value);
        }
    } else if (original.is_string()) {
        // Of all that JSON spells as a string, a std::string refuses only bytes.
        try {
            original.as<std::string>();
        } catch (const Error&) {
            nodes_[index].traits = is_bytes;
        }
    }
}

std::string_view Outline::key(const Node& node) const noexcept {
    return {texts_.data() + node.start, node.key_size};
}

std::string_view Outline::text(const Node& node) const noexcept {
    return {texts_.data() + node.start + node.key_size, node.text_size};
}

} // namespace jsonplug::generator
