#pragma once

#include <jsonplug/codec/syntax_tree.hpp>
#include <jsonplug/sdk/calls.hpp>

#include <optional>

// Between a syntax tree and the events of the stable interface.
namespace jsonplug::sdk::text_format {

using codec::Edit;
using codec::Item;
using codec::Part;
using codec::SyntaxTree;
using codec::TextFault;

/// Why a format cannot hold a value. Core adds the value's path.
struct Refusal {
    /// A JSONPLUG_REFUSAL_x.
    std::uint32_t kind;
    const char* reason;
};

namespace detail {

/// It recurses as deep as core lets it.
inline bool send(const Part& part, const Reading& reading) {
    reading.locate(part.begin);
    if (!part.item.begins_container()) {
        return reading.item(part.item);
    }
    if (!(part.is_array() ? reading.begin_array() : reading.begin_object())) {
        return false;
    }
    for (const Part* child : part.children) {
        if (!send(*child, reading)) {
            return false;
        }
    }
    // A block has no closing bracket, so what it lacks is shown at its start.
    reading.locate(part.begin);
    return part.is_array() ? reading.end_array() : reading.end_object();
}

/// Builds a tree of core's events, for a value with `depth` arrays and objects around it.
template <class Format> class TreeReceiver {
public:
    TreeReceiver(SyntaxTree& tree, const Writing& writing, std::size_t depth) noexcept
        : tree_(tree), writing_(writing), depth_(depth) {}

    bool null() { return item(Item::null()); }
    bool boolean(bool value) { return item(Item::boolean(value)); }
    bool int64(std::int64_t value) { return item(Item::signed_integer(value)); }
    bool uint64(std::uint64_t value) { return item(Item::integer(value)); }
    bool real(double value) { return item(Item::double_real(value)); }
    bool string(std::string_view text) { return item(Item::string(text)); }
    bool key(std::string_view text) { return (tree_.add(Item::string(text)), true); }
    static bool raw(std::string_view /*json*/) { return false; }
    bool begin_array() { return accepts(Item::array(0)) && (tree_.open_array(), true); }
    bool end_array() { return (tree_.close(), true); }
    bool begin_object() { return accepts(Item::object(0)) && (tree_.open_object(), true); }
    bool end_object() { return (tree_.close(), true); }

    bool item(Item item) {
        codec::KeyDigits digits;
        if (tree_.is_key_due()) {
            const std::string_view text = digits.of(item);
            item.text = {text.data(), text.size()};
        } else if (!accepts(item)) {
            return false;
        }
        tree_.add(item);
        return true;
    }

private:
    bool accepts([[maybe_unused]] const Item& item) const {
        if constexpr (requires { &Format::check; }) {
            if (const std::optional<Refusal> refusal =
                    Format::check(item, depth_ + tree_.depth())) {
                writing_.refuse(refusal->kind, refusal->reason);
                return false;
            }
        }
        return true;
    }

    SyntaxTree& tree_;
    const Writing& writing_;
    std::size_t depth_;
};

} // namespace detail
} // namespace jsonplug::sdk::text_format
