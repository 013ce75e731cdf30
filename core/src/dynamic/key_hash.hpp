#pragma once

#include <cstdint>
#include <string_view>

namespace jsonplug::detail {

/// Keys come from untrusted input, so the hash has a secret seed: nobody can prepare collisions.
std::uint64_t key_hash(std::string_view key) noexcept;

} // namespace jsonplug::detail
