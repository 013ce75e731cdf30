#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/call.hpp>

#include <optional>
#include <string_view>

// What core adds to the tape of codec/tape.hpp: its memory, its indexes and its rare nodes.
namespace jsonplug::detail {

/// As the functions `reserve`, `seal` and `append` of a Call. The last throws what `spell` does.
bool reserve_tape(Tape& tape, std::size_t words) noexcept;
void release_tape(Tape& tape) noexcept;
std::size_t seal_node(Tape& tape, std::size_t place, bool unique) noexcept;
Flaw append_item(Tape& tape, std::size_t& end, const Item& item, bool is_verbatim,
                 std::string& buffer);
Flaw append_foreign(Tape& tape, std::size_t& end, std::string_view name, Word format_id,
                    std::string_view own_bytes);

/// Leaves each object of a whole tape with distinct keys. False without memory.
bool resolve_repeats(Tape& tape) noexcept;

/// Both take constant time, except on a verbatim tape. There `find_member` finds the first of
/// repeated keys. `index` is below the array's count.
std::optional<TapeNode> find_member(TapeNode object, std::string_view key) noexcept;
TapeNode element_at(TapeNode array, std::size_t index) noexcept;

/// A tape that frees its block.
struct OwnedTape : Tape {
    OwnedTape() noexcept : Tape{} {}
    OwnedTape(const OwnedTape&) = delete;
    OwnedTape& operator=(const OwnedTape&) = delete;
    ~OwnedTape() { release_tape(*this); }

    TapeNode root() const noexcept { return TapeNode(words); }
};

} // namespace jsonplug::detail
