#include "engine/engine.hpp"
#include "text/wording.hpp"

#include <jsonplug/jsonplug.hpp>

#include <bit>
#include <charconv>
#include <cmath>
#include <ostream>

namespace jsonplug {
namespace {

[[noreturn]] void refuse_kind(const char* expected, const Value& value) {
    const char* found = value.is_null()     ? "null"
                        : value.is_bool()   ? "a boolean"
                        : value.is_number() ? "a number"
                        : value.is_string() ? "a string"
                        : value.is_array()  ? "an array"
                                            : "an object";
    throw Error(ErrorCode::type_mismatch, std::string("expected ") + expected + ", found " + found);
}

template <class Kind> const Kind& held(const Value& value, const char* expected) {
    const Kind* content = std::get_if<Kind>(&value.storage());
    if (content == nullptr) {
        refuse_kind(expected, value);
    }
    return *content;
}

template <class Kind> Kind& held_or_made(Value& value, const char* expected) {
    if (value.is_null()) {
        value = Kind();
    }
    return const_cast<Kind&>(held<Kind>(value, expected));
}

/// The exact digits of a whole number, or nothing.
std::string whole_digits(const Value::Storage& number) {
    if (const auto* real = std::get_if<double>(&number)) {
        char digits[320];
        const bool whole = std::isfinite(*real) && *real == std::trunc(*real);
        return {digits, whole ? std::to_chars(digits, std::end(digits), *real + 0.0,
                                              std::chars_format::fixed, 0)
                                    .ptr
                              : digits};
    }
    if (const auto* big = std::get_if<BigInteger>(&number)) {
        return big->digits;
    }
    const auto* integer = std::get_if<std::int64_t>(&number);
    return integer != nullptr ? std::to_string(*integer)
                              : std::to_string(std::get<std::uint64_t>(number));
}

/// On a difference, `path` is left at it.
bool differ(const Value& a, const Value& b, std::string& path) {
    if (a.storage().index() != b.storage().index()) {
        return true;
    }
    if (const auto* real = std::get_if<double>(&a.storage())) {
        return std::bit_cast<std::uint64_t>(*real) !=
               std::bit_cast<std::uint64_t>(std::get<double>(b.storage()));
    }
    if (!a.is_array() && !a.is_object()) {
        return a != b;
    }
    const std::size_t own_size = path.size();
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
        const Value& longer = i < a.size() ? a : b;
        detail::append_to_pointer(path, a.is_array() ? std::to_string(i)
                                                     : longer.object().begin()[i].key);
        if (i >= std::min(a.size(), b.size())) {
            return true;
        }
        if (a.is_array()
                ? differ(a[i], b[i], path)
                : a.object().begin()[i].key != b.object().begin()[i].key ||
                      differ(a.object().begin()[i].value, b.object().begin()[i].value, path)) {
            return true;
        }
        path.resize(own_size);
    }
    return false;
}

} // namespace

Value::Value() noexcept = default;
Value::Value(std::nullptr_t) noexcept {}
Value::Value(double number) noexcept : storage_(number) {}
Value::Value(BigInteger number) noexcept : storage_(std::move(number)) {}
Value::Value(const char* text) : Value(text == nullptr ? Value() : Value(std::string(text))) {}
Value::Value(std::string_view text) : storage_(std::in_place_type<std::string>, text) {}
Value::Value(std::string text) noexcept : storage_(std::move(text)) {}
Value::Value(Array elements) noexcept : storage_(std::move(elements)) {}
Value::Value(Object members) noexcept : storage_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

Value& Value::operator=(Value other) noexcept {
    storage_ = std::move(other.storage_);
    return *this;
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

Value Value::from(Type type, const void* object) {
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    return core.deserialize<Value>(core.serialize(type, object));
}

void Value::convert(Type type, void* object) const {
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    if (const auto status = core.try_deserialize_into(core.serialize(*this), type, object);
        !status) {
        // The text in between is not the caller's, so a position in it would mislead.
        throw Error(status.error().code, status.error().reason, status.error().path);
    }
}

const std::string& Value::string() const {
    return held<std::string>(*this, "a string");
}

const Array& Value::array() const {
    return held<Array>(*this, "an array");
}

const Object& Value::object() const {
    return held<Object>(*this, "an object");
}

std::string& Value::string() {
    return const_cast<std::string&>(std::as_const(*this).string());
}

Array& Value::array() {
    return const_cast<Array&>(std::as_const(*this).array());
}

Object& Value::object() {
    return const_cast<Object&>(std::as_const(*this).object());
}

std::size_t Value::size() const {
    return is_object() ? object().size() : held<Array>(*this, "an array or an object").size();
}

bool Value::contains(std::string_view key) const noexcept {
    const auto* members = std::get_if<Object>(&storage_);
    return members != nullptr && members->contains(key);
}

Value& Value::operator[](std::string_view key) {
    return held_or_made<Object>(*this, "an object")[key];
}

const Value& Value::operator[](std::string_view key) const {
    if (const Value* value = object().find(key)) {
        return *value;
    }
    throw Error(ErrorCode::missing_field, "missing field " + detail::in_quotes(key));
}

Value& Value::operator[](std::size_t index) {
    return const_cast<Value&>(std::as_const(*this)[index]);
}

const Value& Value::operator[](std::size_t index) const {
    if (index >= array().size()) {
        throw Error(ErrorCode::wrong_length, "there is no element " + std::to_string(index) +
                                                 " in an array of " + std::to_string(size()));
    }
    return array()[index];
}

void Value::push_back(Value element) {
    held_or_made<Array>(*this, "an array").push_back(std::move(element));
}

bool Value::operator==(const Value& other) const {
    if (is_number() && other.is_number() && storage_.index() != other.storage_.index()) {
        return whole_digits(storage_) == whole_digits(other.storage_);
    }
    return storage_ == other.storage_;
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
    return out << detail::unlimited_builtin().serialize(value);
}

std::optional<std::string> first_difference(const Value& a, const Value& b) {
    std::string path;
    return differ(a, b, path) ? std::optional(path) : std::nullopt;
}

} // namespace jsonplug
