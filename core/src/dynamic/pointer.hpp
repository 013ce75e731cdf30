#pragma once

#include <jsonplug/error.hpp>
#include <jsonplug/value.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// A JSON Pointer (RFC 6901), as its steps.
class Pointer {
public:
    /// Throws Error for a text that is not a pointer.
    explicit Pointer(std::string_view text);

    std::size_t size() const noexcept { return keys_.size(); }
    /// Without their escapes.
    const std::vector<std::string>& keys() const noexcept { return keys_; }
    const std::string& key(std::size_t step) const noexcept { return keys_[step]; }
    /// Nothing unless the step is digits without a leading zero, which fit the type.
    std::optional<std::size_t> index(std::size_t step) const noexcept;

    /// The text of the first `steps` steps.
    std::string text(std::size_t steps) const;
    bool starts_with(const Pointer& other) const noexcept;
    /// Whether only the last step may differ. Neither may be empty.
    bool has_parent_of(const Pointer& other) const noexcept;

    /// The error for a step that finds nothing in a value of this kind and, for an array, size.
    Error dead_end(std::size_t step, Value::Kind kind, std::size_t size) const;

    /// What one step leads to from `parent`, or null.
    const Value* child(const Value& parent, std::size_t step) const noexcept;
    /// What all steps lead to. Throws `dead_end`.
    Value& follow(Value& root) const;

private:
    std::vector<std::string> keys_;
};

} // namespace jsonplug::detail
