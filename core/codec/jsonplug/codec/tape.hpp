#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/item.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string_view>
#include <type_traits>

// The tape: a value as one run of 64-bit words. A Document is one, and it is the only buffer
// between a source and a sink. Tapes never leave the process.
//
// A node is a head word and then its payload, padded to whole words with any bytes. The next
// sibling follows at once. No node holds an address, so a copy of its words is a tape too.
//
//     head = payload bytes << 24 | Item::mark << 16 | flags | kind
//
//     {"a": [1]}    object 1  string "a"  array 1  int64 1
namespace jsonplug::codec {

using Word = std::uint64_t;

/// A node's kind, and what its payload is.
namespace node {
enum : unsigned {
    null,
    false_value,
    true_value,
    int64,
    /// Only what int64 cannot hold.
    uint64,
    real,
    /// A word with the count, then the elements, then any index.
    array,
    /// Likewise, with a key and a value for each member. A key is a string or an integer key.
    object,
    /// Unescaped UTF-8.
    string,
    /// These two have a sign and digits.
    integer_key,
    big_integer,
    /// The next four have a word with the size of the string that JSON shows for them, that string
    /// padded to whole words, and then the value's own bytes.
    bytes,
    uuid,
    object_id,
    instant,
    /// Laid out in the same way: its name, and then Call::format_id and the format's bytes.
    foreign,
    /// A number's text, where a double would not do.
    number,
    /// No Document has a kind from here on. This is valid JSON text, on its way to a writer.
    raw,
    /// A jsonplug_item and then its text. Skipping one is no error, unless it is a fault.
    item,
};

/// The flags of a head word.
enum : unsigned {
    /// string: known to be valid and to need no escape. It may always be left out.
    plain = 1U << 8U,
    /// int64: its source held it in 64 bits, however small it is. number: it is a decimal.
    wide = 1U << 9U,
    /// object: a key comes twice.
    repeats = 1U << 10U,
    /// An array or object ends in an index.
    indexed = 1U << 11U,
    /// An array's elements are all of one size, so it needs no index.
    uniform = 1U << 12U,
    /// The input was malformed here, or inside this array or object.
    cut = 1U << 13U,
    /// string: as JSONPLUG_ITEM_IS_LOCAL, and for a key as JSONPLUG_ITEM_HOLDS_ANCHOR.
    local = 1U << 14U,
    holds_anchor = 1U << 15U,
};
} // namespace node

/// A block of words that core allocates. All zeros is a tape without one.
struct Tape {
    /// This many words can be read and written past the capacity.
    static constexpr std::size_t padding = 8;

    Word* words = nullptr;
    std::size_t capacity = 0;
    /// Whether an object on it has the flag `repeats`.
    bool has_repeats = false;
};

/// The words that hold so many bytes.
constexpr std::size_t words_for(std::size_t bytes) noexcept {
    return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

/// `kind` may have flags.
constexpr Word node_head(unsigned kind, std::size_t payload_bytes) noexcept {
    return Word{payload_bytes} << 24U | kind;
}

/// The bits of a head word for a mark.
constexpr Word node_mark(std::uint8_t mark) noexcept {
    return Word{mark} << 16U;
}

template <class Child> class TapeChildren;
struct TapeMember;

/// One value on a tape. No accessor checks the kind.
class TapeNode {
public:
    /// A Document indexes the arrays and objects that have more children.
    static constexpr std::size_t largest_unindexed = 64;

    TapeNode() = default;
    explicit TapeNode(const Word* head) noexcept : head_(head) {}

    unsigned kind() const noexcept { return *head_ & 0xFFU; }
    bool has(unsigned flag) const noexcept { return (*head_ & flag) != 0; }
    std::uint8_t mark() const noexcept { return static_cast<std::uint8_t>(*head_ >> 16U); }
    bool is_container() const noexcept { return kind() == node::array || kind() == node::object; }
    /// Whether JSON shows a string for what is none.
    bool has_form() const noexcept { return kind() >= node::bytes && kind() <= node::instant; }

    const Word* words() const noexcept { return head_; }
    /// Of the whole node, with its head and its children.
    std::size_t word_count() const noexcept { return 1 + words_for(payload_size()); }
    /// The next sibling, or a key's value. Takes constant time.
    TapeNode next() const noexcept { return TapeNode(head_ + word_count()); }

    std::int64_t int64() const noexcept { return static_cast<std::int64_t>(head_[1]); }
    std::uint64_t uint64() const noexcept { return head_[1]; }
    double real() const noexcept { return std::bit_cast<double>(head_[1]); }
    /// Of a string, a key or a big integer.
    std::string_view text() const noexcept { return chars(head_ + 1, payload_size()); }

    /// The string that JSON shows for a node with a form.
    std::string_view form_text() const noexcept {
        return chars(head_ + 2, static_cast<std::size_t>(head_[1]));
    }
    /// The own bytes of a node with a form.
    std::string_view bytes() const noexcept {
        return text().substr((1 + words_for(form_text().size())) * sizeof(Word));
    }
    /// One of JSONPLUG_FORM_BYTES, _UUID, _OBJECT_ID and _TIME.
    std::uint32_t meaning() const noexcept { return kind() - node::bytes + JSONPLUG_FORM_BYTES; }
    jsonplug_instant instant() const noexcept {
        jsonplug_instant instant;
        std::memcpy(&instant, bytes().data(), sizeof instant);
        return instant;
    }

    /// The node in the data model. An array or an object gives its start.
    JSONPLUG_ALWAYS_INLINE Item item() const noexcept {
        switch (kind()) {
        case node::null:
            return Item::null();
        case node::false_value:
        case node::true_value:
            return Item::boolean(kind() == node::true_value);
        case node::int64:
            return Item::signed_integer(int64(), has(node::wide) ? JSONPLUG_ITEM_IS_WIDE : 0);
        case node::real:
            return Item::double_real(real());
        case node::string:
            return Item::string(text()).with(has(node::local) ? JSONPLUG_ITEM_IS_LOCAL : 0);
        case node::array:
            return Item::array(count());
        case node::object:
            return Item::object(count());
        default:
            return rare_item();
        }
    }

    /// The elements of an array, or the members of an object.
    std::size_t count() const noexcept { return static_cast<std::size_t>(head_[1]); }
    /// The first element or key, if there is one.
    TapeNode first() const noexcept { return TapeNode(head_ + 2); }
    TapeChildren<TapeNode> elements() const noexcept;
    TapeChildren<TapeMember> members() const noexcept;

    /// Whether these are the same node, rather than equal ones.
    friend bool operator==(TapeNode, TapeNode) noexcept = default;

private:
    JSONPLUG_NOINLINE Item rare_item() const noexcept {
        Item found = Item::with_text(JSONPLUG_ITEM_TIME, {});
        switch (kind()) {
        case node::uint64:
            return Item::integer(uint64(), JSONPLUG_ITEM_IS_WIDE);
        case node::integer_key:
            return Item::integer_of(text());
        case node::big_integer:
            return Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, text());
        case node::number:
        case node::raw:
            return has(node::wide) ? Item::decimal(text()) : Item::spelt_number(text());
        case node::foreign:
            return Item::foreign(form_text());
        case node::instant:
            found.text = {form_text().data(), form_text().size()};
            found.instant = instant();
            return found;
        case node::item:
            std::memcpy(static_cast<void*>(&found), head_ + 1, sizeof found);
            found.text.data = text().data() + sizeof found;
            return found;
        default:
            return Item::of_form(meaning(), bytes());
        }
    }

    std::size_t payload_size() const noexcept { return static_cast<std::size_t>(*head_ >> 24U); }
    static std::string_view chars(const Word* words, std::size_t size) noexcept {
        return {reinterpret_cast<const char*>(words), size};
    }

    const Word* head_ = nullptr;
};

struct TapeMember {
    TapeNode key;
    TapeNode value;
};

/// The children of an array or object, in order. A `Child` is made from an element's node, or is
/// an aggregate of a `key` and a `value`.
template <class Child> class TapeChildren {
public:
    class iterator {
    public:
        using iterator_concept = std::forward_iterator_tag;
        using iterator_category = std::input_iterator_tag;
        using value_type = Child;
        using reference = Child;
        using pointer = void;
        using difference_type = std::ptrdiff_t;

        iterator() = default;
        iterator(TapeNode node, std::size_t left) noexcept : node_(node), left_(left) {}

        Child operator*() const noexcept {
            if constexpr (!std::is_aggregate_v<Child>) {
                return Child(node_);
            } else if constexpr (std::is_same_v<Child, TapeMember>) {
                return {node_, node_.next()};
            } else {
                return {node_.text(), decltype(Child::value)(node_.next())};
            }
        }
        iterator& operator++() noexcept {
            node_ = std::is_aggregate_v<Child> ? node_.next().next() : node_.next();
            --left_;
            return *this;
        }
        iterator operator++(int) noexcept {
            const iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const iterator& other) const noexcept { return left_ == other.left_; }

    private:
        TapeNode node_;
        std::size_t left_ = 0;
    };

    TapeChildren() = default;
    explicit TapeChildren(TapeNode parent) noexcept
        : first_(parent.first()), count_(parent.count()) {}

    iterator begin() const noexcept { return {first_, count_}; }
    iterator end() const noexcept { return {}; }
    std::size_t size() const noexcept { return count_; }
    bool empty() const noexcept { return count_ == 0; }

private:
    TapeNode first_;
    std::size_t count_ = 0;
};

inline TapeChildren<TapeNode> TapeNode::elements() const noexcept {
    return TapeChildren<TapeNode>(*this);
}

inline TapeChildren<TapeMember> TapeNode::members() const noexcept {
    return TapeChildren<TapeMember>(*this);
}

} // namespace jsonplug::codec

/// Iterators point into the tape, so they outlive their range.
template <class Child>
inline constexpr bool std::ranges::enable_borrowed_range<jsonplug::codec::TapeChildren<Child>> =
    true;
