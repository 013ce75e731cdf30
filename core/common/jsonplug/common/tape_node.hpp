#pragma once

#include <jsonplug/abi/tape.h>
#include <jsonplug/abi/type.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string_view>
#include <type_traits>

// Reads the nodes that abi/tape.h lays out.
namespace jsonplug::detail {

/// The words that hold so many bytes.
constexpr std::size_t words_for(std::size_t bytes) noexcept {
    return (bytes + sizeof(jsonplug_word) - 1) / sizeof(jsonplug_word);
}

/// `kind` may have flags.
constexpr jsonplug_word node_head(unsigned kind, std::size_t payload_bytes) noexcept {
    return jsonplug_word{payload_bytes} << JSONPLUG_NODE_SIZE_SHIFT | kind;
}

template <class Child> class TapeChildren;
struct TapeMember;

/// One value on a tape. No accessor checks the kind.
class TapeNode {
public:
    TapeNode() = default;
    explicit TapeNode(const jsonplug_word* head) noexcept : head_(head) {}

    /// One of JSONPLUG_NODE_NULL and the rest.
    unsigned kind() const noexcept { return *head_ & JSONPLUG_NODE_KIND_MASK; }
    bool has(unsigned flag) const noexcept { return (*head_ & flag) != 0; }
    bool is_container() const noexcept {
        return kind() == JSONPLUG_NODE_ARRAY || kind() == JSONPLUG_NODE_OBJECT;
    }
    /// Whether JSON shows a string for what is none.
    bool has_form() const noexcept {
        return kind() >= JSONPLUG_NODE_BYTES && kind() <= JSONPLUG_NODE_INSTANT;
    }

    const jsonplug_word* words() const noexcept { return head_; }
    /// Of the whole node, with its head and its children.
    std::size_t word_count() const noexcept { return 1 + words_for(payload_size()); }
    /// The next sibling, or a key's value. Takes constant time.
    TapeNode next() const noexcept { return TapeNode(head_ + word_count()); }

    std::int64_t int64() const noexcept { return static_cast<std::int64_t>(head_[1]); }
    std::uint64_t uint64() const noexcept { return head_[1]; }
    /// Of a double or a float.
    double real() const noexcept { return std::bit_cast<double>(head_[1]); }
    /// Of a string, a key or a big integer.
    std::string_view text() const noexcept { return chars(head_ + 1, payload_size()); }

    /// The string that JSON shows for a node with a form.
    std::string_view form_text() const noexcept {
        return chars(head_ + 2, static_cast<std::size_t>(head_[1]));
    }
    /// The own bytes of a node with a form.
    std::string_view bytes() const noexcept {
        return text().substr((1 + words_for(form_text().size())) * sizeof(jsonplug_word));
    }
    /// One of JSONPLUG_FORM_BYTES, _UUID, _OBJECT_ID and _TIME.
    std::uint32_t meaning() const noexcept {
        return kind() - JSONPLUG_NODE_BYTES + JSONPLUG_FORM_BYTES;
    }
    jsonplug_instant instant() const noexcept {
        jsonplug_instant instant;
        std::memcpy(&instant, bytes().data(), sizeof instant);
        return instant;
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
    std::size_t payload_size() const noexcept {
        return static_cast<std::size_t>(*head_ >> JSONPLUG_NODE_SIZE_SHIFT);
    }
    static std::string_view chars(const jsonplug_word* words, std::size_t size) noexcept {
        return {reinterpret_cast<const char*>(words), size};
    }

    const jsonplug_word* head_ = nullptr;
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

} // namespace jsonplug::detail

/// Iterators point into the tape, so they outlive their range.
template <class Child>
inline constexpr bool std::ranges::enable_borrowed_range<jsonplug::detail::TapeChildren<Child>> =
    true;
