#pragma once

#include <jsonplug/common/tape_node.hpp>
#include <jsonplug/error.hpp>

#include <optional>
#include <string_view>

// What core adds to the tape of abi/tape.h: its memory, its indexes and its own kind of node.
namespace jsonplug::detail {

/// A value of a binary format that JSON's model does not have. It may be skipped, but reading it
/// is an error. Only a verbatim tape has one.
inline constexpr unsigned unreadable_node = JSONPLUG_NODE_CORE;
/// An array or object ends in an index.
inline constexpr unsigned indexed_flag = 1U << 11U;
/// An array's elements are all of one size, so it needs no index.
inline constexpr unsigned uniform_flag = 1U << 12U;
/// The input broke off inside this array or object, or in place of this unreadable node.
inline constexpr unsigned cut_flag = 1U << 13U;

/// Of an unreadable node.
inline ErrorCode unreadable_code(TapeNode node) noexcept {
    return static_cast<ErrorCode>(node.bytes().front());
}
inline std::string_view unreadable_reason(TapeNode node) noexcept {
    return node.form_text();
}

/// As the functions of jsonplug_tape_access.
bool reserve_tape(jsonplug_tape* tape, std::size_t words) noexcept;
void release_tape(jsonplug_tape* tape) noexcept;
std::size_t seal_node(jsonplug_tape* tape, std::size_t node, bool unique) noexcept;

/// Leaves each object of a whole tape with distinct keys. False without memory.
bool resolve_repeats(jsonplug_tape& tape) noexcept;

/// Both take constant time, except on a verbatim tape. There `find_member` finds the first of
/// repeated keys. `index` is below the array's count.
std::optional<TapeNode> find_member(TapeNode object, std::string_view key) noexcept;
TapeNode element_at(TapeNode array, std::size_t index) noexcept;

/// A tape that frees its block.
struct OwnedTape : jsonplug_tape {
    OwnedTape() noexcept : jsonplug_tape{} {}
    OwnedTape(const OwnedTape&) = delete;
    OwnedTape& operator=(const OwnedTape&) = delete;
    ~OwnedTape() { release_tape(this); }

    TapeNode root() const noexcept { return TapeNode(words); }
};

/// The root of an object of JSONPLUG_KIND_DOCUMENT, which needs no scratch tape.
inline TapeNode document_root(const jsonplug_type& type, const void* object) noexcept {
    return TapeNode(jsonplug_extras(&type)->tape->view(object, nullptr));
}

} // namespace jsonplug::detail
