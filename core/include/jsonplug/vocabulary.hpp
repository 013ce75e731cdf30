#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <compare>
#include <optional>
#include <string>
#include <utility>

// Member types for what the standard library has no type for.
namespace jsonplug {

/// The bytes of one JSON value, exactly as they were read. It is checked when it is written.
struct RawJson {
    std::string text = "null";

    friend bool operator==(const RawJson&, const RawJson&) = default;
};

/// A number with its exact digits, as JSON spells it. It is checked when it is written.
struct JSONPLUG_API Decimal {
    std::string digits = "0";

    /// By value, so 1.50 equals 1.5. Digits that are no number come last.
    std::weak_ordering operator<=>(const Decimal& other) const noexcept;
    bool operator==(const Decimal& other) const noexcept { return std::is_eq(*this <=> other); }
};

/// As an alternative of a tagged variant, this takes the tags that no other has. Under an inner
/// tag, `body` is the whole object, tag included.
struct Unknown {
    std::string tag;
    RawJson body;

    friend bool operator==(const Unknown&, const Unknown&) = default;
};

/// A member that tells an absent key from null, and is written as it was read.
template <class T> class Tristate {
public:
    using value_type = T;

    /// Absent.
    Tristate() = default;
    /// Null.
    Tristate(std::nullopt_t /*null*/) noexcept : present_(true) {}
    /// A value.
    Tristate(T value) : value_(std::move(value)), present_(true) {}

    /// Exactly one of `is_absent`, `is_null` and `has_value` holds.
    bool is_absent() const noexcept { return !present_; }
    bool is_null() const noexcept { return present_ && !value_; }
    bool has_value() const noexcept { return value_.has_value(); }
    explicit operator bool() const noexcept { return has_value(); }

    /// The value, which must be there.
    T& operator*() noexcept { return *value_; }
    const T& operator*() const noexcept { return *value_; }
    T* operator->() noexcept { return &*value_; }
    const T* operator->() const noexcept { return &*value_; }

    /// Constructs the value in place.
    template <class... Arguments> T& emplace(Arguments&&... arguments) {
        present_ = true;
        return value_.emplace(std::forward<Arguments>(arguments)...);
    }

    friend bool operator==(const Tristate&, const Tristate&) = default;

private:
    std::optional<T> value_;
    bool present_ = false;
};

} // namespace jsonplug
