#pragma once

#include <jsonplug/export.hpp>
#include <jsonplug/type.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace jsonplug {

class Value;
struct Member;
using Array = std::vector<Value>;

/// The members of a JSON object, in the order in which their keys first came. Finding a key takes
/// constant time.
class JSONPLUG_API Object {
public:
    Object() noexcept;
    Object(std::initializer_list<Member> members);
    Object(const Object& other);
    Object(Object&& other) noexcept;
    Object& operator=(Object other) noexcept;
    ~Object();

    std::size_t size() const noexcept;
    bool empty() const noexcept { return size() == 0; }
    const Member* begin() const noexcept;
    const Member* end() const noexcept;

    /// Null if the key is missing.
    const Value* find(std::string_view key) const noexcept;
    Value* find(std::string_view key) noexcept;
    bool contains(std::string_view key) const noexcept { return find(key) != nullptr; }
    /// Adds a missing key, with null.
    Value& operator[](std::string_view key);
    /// Answers whether the key was there. Takes linear time.
    bool erase(std::string_view key);
    void clear() noexcept;

    /// The order of the keys does not matter.
    bool operator==(const Object& other) const;

private:
    std::size_t index_slot(std::string_view key) const noexcept;
    void fill_index() noexcept;

    std::vector<Member> members_;
    // An open-addressed table of member numbers from 1. Small objects have none.
    std::vector<std::uint32_t> index_;
};

/// An integer past 64 bits, as its sign and digits.
struct BigInteger {
    std::string digits;

    friend bool operator==(const BigInteger&, const BigInteger&) = default;
};

/// Any JSON value. Accessors throw Error where the value is of another kind.
class JSONPLUG_API Value {
public:
    /// std::uint64_t holds only what std::int64_t cannot.
    using Storage = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double,
                                 BigInteger, std::string, Array, Object>;

    Value() noexcept;
    Value(std::nullptr_t) noexcept;
    Value(double number) noexcept;
    Value(BigInteger number) noexcept;
    Value(const char* text);
    Value(std::string_view text);
    Value(std::string text) noexcept;
    Value(Array elements) noexcept;
    Value(Object members) noexcept;

    template <std::integral Integer> Value(Integer number) noexcept : Value() {
        if constexpr (std::same_as<Integer, bool>) {
            set(number);
        } else if constexpr (std::is_signed_v<Integer>) {
            set(static_cast<std::int64_t>(number));
        } else {
            set(static_cast<std::uint64_t>(number));
        }
    }

    Value(const Value& other);
    Value(Value&& other) noexcept;
    /// The source may be a part of this value.
    Value& operator=(Value other) noexcept;
    ~Value();

    /// Convert by the same rules as writing and reading, within the highest limits.
    template <class T> static Value from(const T& object) { return from(type_of<T>(), &object); }
    template <class T> T as() const {
        T object = T();
        convert(type_of<T>(), &object);
        return object;
    }

    bool is_null() const noexcept { return holds<std::nullptr_t>(); }
    bool is_bool() const noexcept { return holds<bool>(); }
    bool is_integer() const noexcept {
        return holds<std::int64_t>() || holds<std::uint64_t>() || holds<BigInteger>();
    }
    bool is_number() const noexcept { return is_integer() || holds<double>(); }
    bool is_string() const noexcept { return holds<std::string>(); }
    bool is_array() const noexcept { return holds<Array>(); }
    bool is_object() const noexcept { return holds<Object>(); }

    const std::string& string() const;
    const Array& array() const;
    const Object& object() const;
    std::string& string();
    Array& array();
    Object& object();
    const Storage& storage() const noexcept { return storage_; }

    /// Of an array or an object.
    std::size_t size() const;
    bool contains(std::string_view key) const noexcept;
    /// Adds a missing key, with null. A value of null becomes an object first.
    Value& operator[](std::string_view key);
    /// These throw for a missing key or index.
    const Value& operator[](std::string_view key) const;
    Value& operator[](std::size_t index);
    const Value& operator[](std::size_t index) const;
    /// A value of null becomes an array first.
    void push_back(Value element);

    /// Numbers compare by their exact value, so that 1 equals 1.0.
    bool operator==(const Value& other) const;

private:
    template <class Kind> bool holds() const noexcept {
        return std::holds_alternative<Kind>(storage_);
    }
    void set(bool truth) noexcept;
    void set(std::int64_t number) noexcept;
    void set(std::uint64_t number) noexcept;
    static Value from(Type type, const void* object);
    void convert(Type type, void* object) const;

    Storage storage_;
};

struct Member {
    std::string key;
    Value value;
};

/// Writes the value as JSON.
JSONPLUG_API std::ostream& operator<<(std::ostream& out, const Value& value);

/// The JSON Pointer of the first place where two values differ, if any. This is stricter than
/// `==`: an integer differs from a real, 0.0 from -0.0, and one order of keys from another.
JSONPLUG_API std::optional<std::string> first_difference(const Value& a, const Value& b);

} // namespace jsonplug
