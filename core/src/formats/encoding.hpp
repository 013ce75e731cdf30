#pragma once

#include <jsonplug/common/item.hpp>
#include <jsonplug/common/tape_node.hpp>

#include <string>
#include <vector>

namespace jsonplug::detail {

/// Gives an encoder the nodes of a tape as items, and knows where the last one stands.
class TapeItems : public jsonplug_encoding {
public:
    /// An array or object that has begun.
    struct Level {
        TapeNode container;
        /// The key of the member that was given last, and the node to give next.
        TapeNode key;
        TapeNode next;
        /// The keys and values, or the elements, that have been given.
        std::size_t given;
    };

    /// `levels` is scratch memory with room for the tape's depth.
    TapeItems(TapeNode root, std::uint32_t forms, std::vector<Level>& levels, jsonplug_output& out,
              jsonplug_refusal& room) noexcept
        : jsonplug_encoding{next_item, &out, &room}, root_(root), forms_(forms), levels_(&levels) {
        levels.clear();
    }

    /// Whether every item has been taken.
    bool is_complete() const noexcept { return has_begun_ && levels_->empty(); }
    /// The JSON Pointer of the last item.
    std::string path() const;

private:
    static const jsonplug_item* next_item(const jsonplug_encoding* self) noexcept;

    Item advance() noexcept;
    Item item_of(TapeNode node) noexcept;

    TapeNode root_;
    std::uint32_t forms_;
    std::vector<Level>* levels_;
    bool has_begun_ = false;
    Item item_{};
};

} // namespace jsonplug::detail
