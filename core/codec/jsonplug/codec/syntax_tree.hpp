#pragma once

#include <jsonplug/abi/text_format.h>
#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/item.hpp>

#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

// A text document as a tree that knows where each value is written. Text formats parse into one,
// print one, and edit a text by it. Core has them for the layers of settings.
namespace jsonplug::codec {

/// Thrown for a text that cannot be read, and for an edit that cannot be made.
struct TextFault {
    std::string reason;
    std::size_t offset = 0;
    /// 0 for bad syntax, or a JSONPLUG_REFUSAL_x.
    std::uint32_t code = 0;
};

/// A value or a key.
struct Part {
    static constexpr std::size_t none = SIZE_MAX;

    /// A key always has its text, also where it is an integer.
    Item item{};
    /// The bytes that it is written in.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Bits for the format's own use.
    std::uint32_t marks = 0;
    /// The elements, or each key and then its value.
    std::span<const Part* const> children{};
    /// About the memory that reading it takes, with all that it repeats.
    std::uint64_t weight = 0;

    bool is_array() const noexcept { return item.kind == JSONPLUG_ITEM_BEGIN_ARRAY; }
    bool is_object() const noexcept { return item.kind == JSONPLUG_ITEM_BEGIN_OBJECT; }
    bool has(std::uint32_t mark) const noexcept { return (marks & mark) != 0; }

    /// The number of elements or members.
    std::size_t size() const noexcept { return children.size() / (is_object() ? 2 : 1); }
    const Part& key(std::size_t index) const noexcept { return *children[2 * index]; }
    const Part& value(std::size_t index) const noexcept {
        return *children[is_object() ? 2 * index + 1 : index];
    }

    /// The child that a key or a decimal index names, or `none`.
    std::size_t find(std::string_view step) const noexcept {
        std::size_t index = 0;
        if (is_array()) {
            index = static_cast<std::size_t>(Item::integer_of(step).number);
        } else {
            for (; index < size() && key(index).item.view() != step; ++index) {
            }
        }
        return index < size() ? index : none;
    }
};

/// One change to a document, as a jsonplug_edit.
struct Edit {
    std::uint32_t action = JSONPLUG_EDIT_REPLACE;
    std::span<const std::string_view> path;
    /// Null for a removal.
    const Part* value = nullptr;
};

/// Owns parts, and builds them in the order of the text: add each key before its value, and the
/// children of an array or object between `open` and `close`.
class SyntaxTree {
public:
    /// Thrown by `open` where one level more than `max_depth` is open already.
    struct TooDeep {};

    SyntaxTree() noexcept = default;
    /// It uses the `buffer` before it allocates.
    SyntaxTree(std::size_t max_depth, std::uint64_t max_repeated,
               std::span<std::byte> buffer) noexcept
        : max_depth_(max_depth), room_(max_repeated), memory_(buffer.data(), buffer.size()) {}

    /// A scalar or a key. Its text is copied.
    JSONPLUG_ALWAYS_INLINE Part& add(const Item& item, std::size_t begin = 0, std::size_t end = 0) {
        Part& part = keep(item, begin, end);
        part.item.text.data = item.text.size != 0 ? store(item.view()).data() : "";
        return part;
    }

    /// Counts what the document repeats. Throws TextFault where that passes the limit on memory.
    void count_repeat(const Part& part, std::size_t offset) {
        if (part.weight > room_) {
            throw TextFault{"what the document repeats would take far more memory than its text; "
                            "if that is meant, raise limits.max_growth",
                            offset, JSONPLUG_REFUSAL_TOO_LARGE};
        }
        room_ -= part.weight;
    }

    /// An earlier part once more, which is counted.
    Part& repeat(const Part& earlier, std::size_t begin, std::size_t end) {
        count_repeat(earlier, begin);
        Part& part = keep(earlier.item, begin, end);
        part.marks = earlier.marks;
        part.children = earlier.children;
        part.weight = earlier.weight;
        return part;
    }

    Part& open_array(std::size_t begin = 0) { return open(Item::array(0), begin); }
    Part& open_object(std::size_t begin = 0) { return open(Item::object(0), begin); }

    /// Ends the innermost array or object.
    Part& close(std::size_t end = 0) {
        const auto [part, first] = open_.back();
        const std::span added = std::span(waiting_).subspan(first);
        part->children = store(added);
        part->end = end;
        for (const Part* child : added) {
            part->weight += child->weight;
        }
        waiting_.resize(first);
        open_.pop_back();
        return *part;
    }

    /// Copies that last as long as the tree, for a parser that changes a part after adding it.
    std::string_view store(std::string_view text) {
        char* const copy = static_cast<char*>(memory_.allocate(text.size(), 1));
        return {copy, text.copy(copy, text.size())};
    }
    Part& store(const Part& part) {
        return *std::pmr::polymorphic_allocator<>(&memory_).new_object<Part>(part);
    }
    std::span<const Part* const> store(std::span<const Part* const> children) {
        const Part** const copy =
            std::pmr::polymorphic_allocator<const Part*>(&memory_).allocate(children.size());
        std::ranges::uninitialized_copy(children, std::span(copy, children.size()));
        return {copy, children.size()};
    }

    /// The arrays and objects that are open.
    std::size_t depth() const noexcept { return open_.size(); }
    bool is_key_due() const noexcept {
        return !open_.empty() && open_.back().part->is_object() &&
               (waiting_.size() - open_.back().first) % 2 == 0;
    }
    /// Null until a value has been added.
    const Part* root() const noexcept { return waiting_.empty() ? nullptr : waiting_.front(); }

private:
    /// A node on a tape, the note of its place, and a Value.
    static constexpr std::uint64_t weight_of_part = 128;

    struct Open {
        Part* part;
        std::size_t first;
    };

    /// Inlined, the item is made right in its place.
    JSONPLUG_ALWAYS_INLINE Part& keep(const Item& item, std::size_t begin, std::size_t end) {
        Part* const part = new (memory_.allocate(sizeof(Part), alignof(Part)))
            Part{item.with(0), begin, end, 0, {}, weight_of_part + item.text.size};
        waiting_.push_back(part);
        return *part;
    }

    Part& open(const Item& item, std::size_t begin) {
        if (depth() > max_depth_) {
            throw TooDeep{};
        }
        Part& part = keep(item, begin, begin);
        open_.push_back({&part, waiting_.size()});
        return part;
    }

    std::size_t max_depth_ = SIZE_MAX;
    std::uint64_t room_ = UINT64_MAX;
    std::pmr::monotonic_buffer_resource memory_;
    /// The children of the open arrays and objects.
    std::vector<const Part*> waiting_;
    std::vector<Open> open_;
};

} // namespace jsonplug::codec
