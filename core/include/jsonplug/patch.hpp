#pragma once

#include <jsonplug/value.hpp>

#include <cstddef>

namespace jsonplug {
namespace detail {

struct JSONPLUG_API ApplyPatch {
    static constexpr std::size_t default_max_copied_bytes = std::size_t{64} << 20U;

    void operator()(Value& value, const Value& patch,
                    std::size_t max_copied_bytes = default_max_copied_bytes) const;
};

struct JSONPLUG_API ApplyMergePatch {
    void operator()(Value& value, Value patch) const;
};

struct JSONPLUG_API Diff {
    Value operator()(const Value& from, const Value& to) const;
};

} // namespace detail

// These are objects, so that a call to an application's own `diff` does not find them as well.

/// `apply_patch(value, patch)` applies a JSON Patch (RFC 6902). If it throws, nothing has changed.
/// All `copy` operations together may add 64 MiB of memory, or as many bytes as a third argument
/// gives; more is `too_large`. So is shifting more than four values for each of those bytes,
/// counted as 1 MiB at least.
inline constexpr detail::ApplyPatch apply_patch{};

/// `apply_merge_patch(value, patch)` applies a JSON Merge Patch (RFC 7396). Any value is one.
inline constexpr detail::ApplyMergePatch apply_merge_patch{};

/// `diff(from, to)` gives a JSON Patch that makes `from` equal to `to`.
inline constexpr detail::Diff diff{};

} // namespace jsonplug
