#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <compare>
#include <cstddef>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

namespace jsonplug {
class Value;
struct Member;
} // namespace jsonplug

// What Value::begin and Value::items give. `V` is Value or const Value.
namespace jsonplug::detail {

[[noreturn]] JSONPLUG_API void refuse_key_of_element();

/// Runs over values that lie side by side, or over the values of members.
template <class V> class ValueIterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_const_t<V>;
    using difference_type = std::ptrdiff_t;
    using pointer = V*;
    using reference = V&;

    ValueIterator() = default;
    template <class Mutable>
        requires(std::is_const_v<V> && std::is_same_v<Mutable, value_type>)
    ValueIterator(const ValueIterator<Mutable>& other) noexcept
        : elements_(other.elements_), members_(other.members_), index_(other.index_) {}

    /// Throws Error unless this is in an object.
    const std::string& key() const {
        if (members_ == nullptr) {
            refuse_key_of_element();
        }
        return members_[index_].key;
    }
    V& value() const noexcept {
        return members_ != nullptr ? members_[index_].value : elements_[index_];
    }

    V& operator*() const noexcept { return value(); }
    V* operator->() const noexcept { return &value(); }
    V& operator[](difference_type steps) const noexcept { return *(*this + steps); }

    ValueIterator& operator+=(difference_type steps) noexcept {
        index_ += steps;
        return *this;
    }
    ValueIterator& operator-=(difference_type steps) noexcept { return *this += -steps; }
    ValueIterator& operator++() noexcept { return *this += 1; }
    ValueIterator& operator--() noexcept { return *this -= 1; }
    ValueIterator operator++(int) noexcept { return ++*this - 1; }
    ValueIterator operator--(int) noexcept { return --*this + 1; }

    friend ValueIterator operator+(ValueIterator at, difference_type steps) noexcept {
        return at += steps;
    }
    friend ValueIterator operator+(difference_type steps, ValueIterator at) noexcept {
        return at += steps;
    }
    friend ValueIterator operator-(ValueIterator at, difference_type steps) noexcept {
        return at -= steps;
    }
    friend difference_type operator-(const ValueIterator& a, const ValueIterator& b) noexcept {
        return a.index_ - b.index_;
    }
    friend bool operator==(const ValueIterator& a, const ValueIterator& b) noexcept {
        return a.index_ == b.index_;
    }
    friend auto operator<=>(const ValueIterator& a, const ValueIterator& b) noexcept {
        return a.index_ <=> b.index_;
    }

private:
    template <class> friend class ValueIterator;
    template <class> friend class ValueItem;
    friend class jsonplug::Value;

    using M = std::conditional_t<std::is_const_v<V>, const Member, Member>;

    ValueIterator(V* elements, M* members, std::size_t index) noexcept
        : elements_(elements), members_(members), index_(static_cast<difference_type>(index)) {}

    V* elements_ = nullptr;
    M* members_ = nullptr;
    difference_type index_ = 0;
};

/// A key and its value. It is its own iterator, so that a loop can bind `auto&` to it.
template <class V> class ValueItem {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = ValueItem;
    using difference_type = std::ptrdiff_t;

    ValueItem() = default;
    ValueItem(ValueIterator<V> at, bool in_array) noexcept : at_(at), in_array_(in_array) {}

    /// In an array, the digits of the index.
    const std::string& key() const {
        if (in_array_ && digits_.empty()) {
            digits_ = std::to_string(at_.index_);
        }
        return at_.members_ != nullptr ? at_.key() : digits_;
    }
    V& value() const noexcept { return *at_; }

    template <std::size_t I> auto& get() const {
        if constexpr (I == 0) {
            return key();
        } else {
            return value();
        }
    }

    const ValueItem& operator*() const noexcept { return *this; }
    const ValueItem* operator->() const noexcept { return this; }
    ValueItem& operator++() noexcept {
        ++at_;
        digits_.clear();
        return *this;
    }
    ValueItem operator++(int) noexcept { return std::exchange(*this, {at_ + 1, in_array_}); }
    bool operator==(const ValueItem& other) const noexcept { return at_ == other.at_; }

private:
    ValueIterator<V> at_;
    bool in_array_ = false;
    mutable std::string digits_;
};

/// `Held` is a reference, or else the temporary itself, which then lives as long as the loop.
template <class Held> struct ValueItems {
    Held held;

    auto begin() noexcept { return ValueItem(held.begin(), held.is_array()); }
    auto end() noexcept { return ValueItem(held.end(), held.is_array()); }
    auto begin() const noexcept { return ValueItem(held.begin(), held.is_array()); }
    auto end() const noexcept { return ValueItem(held.end(), held.is_array()); }
};

} // namespace jsonplug::detail

template <class V>
struct std::tuple_size<jsonplug::detail::ValueItem<V>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I, class V> struct std::tuple_element<I, jsonplug::detail::ValueItem<V>> {
    using type = std::conditional_t<I == 0, const std::string&, V&>;
};
