#pragma once

#include <jsonplug/detail/text_store.hpp>

#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>

namespace jsonplug {

class JsonObjectSerializer;
class PushReader;

/// A T whose string views and spans of const bytes point into the input where the backend can do
/// that, and else into this handle. They are valid while both live, and until the next read into
/// it. Moving the handle keeps them valid.
template <class T> class Borrowed {
public:
    /// For `borrow_into`.
    Borrowed() = default;

    T& operator*() & noexcept { return value_; }
    const T& operator*() const& noexcept { return value_; }
    /// Its views would outlast the handle.
    void operator*() && = delete;
    T* operator->() noexcept { return std::addressof(value_); }
    const T* operator->() const noexcept { return std::addressof(value_); }

private:
    friend JsonObjectSerializer;
    friend PushReader;

    Borrowed(detail::TextStore&& texts, T&& value)
        : texts_(std::move(texts)), value_(std::move(value)) {}

    detail::TextStore texts_;
    T value_ = T();
};

namespace detail {

/// An input whose bytes are still there after the call: a variable, or a view.
template <class Source>
concept Lasting = std::is_lvalue_reference_v<Source> || std::ranges::borrowed_range<Source> ||
                  std::is_pointer_v<Source>;

} // namespace detail
} // namespace jsonplug
