// How a Value is made, copied and destroyed. A program or a patch can nest values without limit,
// so nothing here recurses without one.
#include "text/numbers.hpp"

#include <jsonplug/error.hpp>
#include <jsonplug/value.hpp>

#include <cmath>
#include <utility>

namespace jsonplug {
namespace {

constexpr int deepest_recursion = 64;

bool has_children(const Value& value) noexcept {
    return value.is_structured() && !value.empty();
}

} // namespace

Value::Value() noexcept = default;
Value::Value(std::nullptr_t) noexcept {}
Value::Value(double number) noexcept : storage_(number) {}
Value::Value(BigInteger number) noexcept : storage_(std::move(number)) {}
Value::Value(Decimal number) noexcept : storage_(std::move(number)) {}
Value::Value(const char* text) : Value(text == nullptr ? Value() : Value(std::string(text))) {}
Value::Value(std::string_view text) : storage_(std::in_place_type<std::string>, text) {}
Value::Value(std::string text) noexcept : storage_(std::move(text)) {}
Value::Value(Array elements) noexcept : storage_(std::move(elements)) {}
Value::Value(Object members) noexcept : storage_(std::move(members)) {}
Value::Value(Value&& other) noexcept = default;

Value::Value(std::initializer_list<detail::Braced> one) {
    if (one.size() != 1) {
        throw Error(ErrorCode::wrong_length,
                    "Value{...} takes one value; write Array{...} for an array");
    }
    swap(one.begin()->value);
}

Value::Value(const Value& other) {
    if (other.is_structured()) {
        copy_children(other);
    } else {
        storage_ = other.storage_;
    }
}

void Value::copy_children(const Value& other) {
    std::vector<std::pair<Value*, const Value*>> pending;
    // Each container has its whole capacity first, so that these pointers stay valid.
    const auto copy_child = [&](Value& copy, const Value& child) {
        if (child.is_structured()) {
            pending.emplace_back(&copy, &child);
        } else {
            copy.storage_ = child.storage_;
        }
    };
    const auto copy_container = [&](Value& copy, const Value& container) {
        if (const auto* elements = std::get_if<Array>(&container.storage_)) {
            Array& copies = copy.storage_.emplace<Array>();
            copies.reserve(elements->size());
            for (const Value& element : *elements) {
                copy_child(copies.emplace_back(), element);
            }
            return;
        }
        const auto& members = std::get<Object>(container.storage_);
        Object& copies = copy.storage_.emplace<Object>();
        copies.members_.reserve(members.size());
        for (const Member& member : members) {
            copies.members_.push_back({member.key, {}});
            copy_child(copies.members_.back().value, member.value);
        }
        copies.copy_index_of(members);
    };
    copy_container(*this, other);
    while (!pending.empty()) {
        const auto [copy, container] = pending.back();
        pending.pop_back();
        copy_container(*copy, *container);
    }
}

Value::~Value() {
    if (is_structured()) {
        release_children(0);
    }
}

/// Leaves no grandchildren, so that destroying the children goes no deeper.
void Value::release_children(int depth) noexcept {
    const auto release = [&](Value& child) {
        if (child.is_structured()) {
            depth < deepest_recursion ? child.release_children(depth + 1)
                                      : child.release_without_recursion();
            child.storage_.emplace<std::nullptr_t>();
        }
    };
    if (auto* elements = std::get_if<Array>(&storage_)) {
        for (Value& element : *elements) {
            release(element);
        }
    } else {
        for (Member& member : std::get<Object>(storage_).members_) {
            release(member.value);
        }
    }
}

/// A destructor cannot allocate a stack. So on the way down, a container's last child gives its
/// place to the chain of containers above.
void Value::release_without_recursion() noexcept {
    Value above;
    while (has_children(*this) || !above.is_null()) {
        if (!has_children(*this)) {
            *this = std::move(above);
            above = std::exchange(back(), nullptr);
        } else if (has_children(back())) {
            Value child = std::exchange(back(), std::move(above));
            above = std::exchange(*this, std::move(child));
        } else if (auto* elements = std::get_if<Array>(&storage_)) {
            elements->pop_back();
        } else {
            std::get<Object>(storage_).members_.pop_back();
        }
    }
}

Value& Value::operator=(Value other) & noexcept {
    storage_ = std::move(other.storage_);
    return *this;
}

void Value::swap(Value& other) noexcept {
    storage_.swap(other.storage_);
}

void Value::set(bool truth) noexcept {
    storage_ = truth;
}

void Value::set(std::int64_t number) noexcept {
    storage_ = number;
}

void Value::set(std::uint64_t number) noexcept {
    if (std::in_range<std::int64_t>(number)) {
        storage_ = static_cast<std::int64_t>(number);
    } else {
        storage_ = number;
    }
}

void Value::set(float number) noexcept {
    storage_ = std::isfinite(number) ? detail::widen(number) : number;
}

} // namespace jsonplug
