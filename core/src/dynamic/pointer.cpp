#include "dynamic/pointer.hpp"

#include "dynamic/access_errors.hpp"
#include "text/wording.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace jsonplug {
namespace detail {

Pointer::Pointer(std::string_view text) {
    const auto refusal = [&](const char* why) {
        return Error(ErrorCode::syntax, in_quotes(text) + " is not a JSON Pointer: " + why);
    };
    if (!text.empty() && text.front() != '/') {
        throw refusal(R"(it must be empty or begin with "/")");
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '/') {
            keys_.emplace_back();
        } else if (text[at] != '~') {
            keys_.back() += text[at];
        } else if (const auto escape = text.substr(at++, 2); escape == "~0" || escape == "~1") {
            keys_.back() += escape == "~0" ? '~' : '/';
        } else {
            throw refusal(R"(in a key, "~" is written "~0" and "/" is written "~1")");
        }
    }
}

std::optional<std::size_t> Pointer::index(std::size_t step) const noexcept {
    const std::string& digits = keys_[step];
    const char* const last = digits.data() + digits.size();
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), last, index);
    const bool is_index =
        error == std::errc() && end == last && (digits[0] != '0' || digits == "0");
    return is_index ? std::optional(index) : std::nullopt;
}

std::string Pointer::text(std::size_t steps) const {
    return pointer_to(std::span(keys_).first(steps));
}

bool Pointer::starts_with(const Pointer& other) const noexcept {
    return other.size() <= size() &&
           std::equal(other.keys_.begin(), other.keys_.end(), keys_.begin());
}

bool Pointer::has_parent_of(const Pointer& other) const noexcept {
    return std::equal(keys_.begin(), keys_.end() - 1, other.keys_.begin(), other.keys_.end() - 1);
}

Error Pointer::dead_end(std::size_t step, Value::Kind kind, std::size_t size) const {
    if (kind == Value::Kind::array && key(step) == "-") {
        return {ErrorCode::wrong_length, R"("-" is the place after the array's last element)",
                text(step)};
    }
    const auto element = kind == Value::Kind::object ? std::nullopt : index(step);
    const Error error = element ? no_element(*element, kind, size) : no_member(key(step), kind);
    return {error.code, error.reason, text(step)};
}

const Value* Pointer::child(const Value& parent, std::size_t step) const noexcept {
    if (const auto* members = std::get_if<Object>(&parent.storage())) {
        return members->find(key(step));
    }
    const auto* elements = std::get_if<Array>(&parent.storage());
    const auto element = index(step);
    return elements != nullptr && element && *element < elements->size() ? &(*elements)[*element]
                                                                         : nullptr;
}

Value& Pointer::follow(Value& root) const {
    const Value* value = &root;
    for (std::size_t step = 0; step < size(); ++step) {
        const Value* next = child(*value, step);
        if (next == nullptr) {
            throw dead_end(step, value->kind(), value->is_array() ? value->size() : 0);
        }
        value = next;
    }
    return const_cast<Value&>(*value);
}

} // namespace detail

Value& Value::at_pointer(std::string_view pointer) & {
    return detail::Pointer(pointer).follow(*this);
}

const Value& Value::at_pointer(std::string_view pointer) const& {
    return const_cast<Value&>(*this).at_pointer(pointer);
}

Value* Value::find_pointer(std::string_view pointer) {
    return const_cast<Value*>(std::as_const(*this).find_pointer(pointer));
}

const Value* Value::find_pointer(std::string_view pointer) const {
    const detail::Pointer steps(pointer);
    const Value* value = this;
    for (std::size_t step = 0; value != nullptr && step < steps.size(); ++step) {
        value = steps.child(*value, step);
    }
    return value;
}

} // namespace jsonplug
