#pragma once

#include <jsonplug/error.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace jsonplug {

namespace detail {
[[noreturn]] JSONPLUG_API void throw_error(const Error& error);
/// Not inline, or a program without RTTI would bring a virtual table that replaces ours.
JSONPLUG_API std::shared_ptr<const Error> share_error(Error&& error);
} // namespace detail

/// A value or an Error. `value()` throws the error; `*`, `->` and `error()` do not check.
template <class T> class Result;

/// Success or an Error.
template <> class [[nodiscard]] Result<void> {
public:
    /// Success.
    Result() noexcept = default;
    Result(Error error) : error_(detail::share_error(std::move(error))) {}

    /// Whether the call succeeded.
    bool has_value() const noexcept { return error_ == nullptr; }
    explicit operator bool() const noexcept { return has_value(); }
    /// Only after a failure.
    const Error& error() const noexcept { return *error_; }

    /// Throws the error, if there is one.
    void value() const {
        if (error_) [[unlikely]] {
            detail::throw_error(*error_);
        }
    }

private:
    // Behind a pointer, so that success costs next to nothing.
    std::shared_ptr<const Error> error_;
};

template <class T> class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : status_(std::move(error)) {}

    /// Whether the call succeeded.
    bool has_value() const noexcept { return value_.has_value(); }
    explicit operator bool() const noexcept { return has_value(); }
    /// Only after a failure.
    const Error& error() const noexcept { return status_.error(); }

    /// The value. Only after a success.
    T& operator*() & noexcept { return *value_; }
    const T& operator*() const& noexcept { return *value_; }
    T operator*() && { return std::move(*value_); }
    T* operator->() noexcept { return std::addressof(*value_); }
    const T* operator->() const noexcept { return std::addressof(*value_); }

    /// The value. Throws the error, if there is one.
    T& value() & {
        status_.value();
        return *value_;
    }
    const T& value() const& {
        status_.value();
        return *value_;
    }
    T value() && { return std::move(value()); }

private:
    std::optional<T> value_;
    Result<void> status_;
};

} // namespace jsonplug
