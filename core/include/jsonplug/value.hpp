#pragma once

#include <jsonplug/detail/uses.hpp>
#include <jsonplug/detail/value_iterator.hpp>
#include <jsonplug/detail/value_sources.hpp>
#include <jsonplug/input.hpp>
#include <jsonplug/options.hpp>
#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/platform/debug_mode.hpp>
#include <jsonplug/type.hpp>
#include <jsonplug/vocabulary.hpp>

#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include <version>

#ifdef __cpp_lib_format
#include <format>
#endif

namespace jsonplug {

class Value;
struct Member;
/// The elements of a JSON array.
using Array = std::vector<Value>;

namespace detail {
struct Braced;
struct Holes;
struct ValueTape;
/// Puts the key before the path of the Error that is being handled.
[[noreturn]] JSONPLUG_API void rethrow_under(std::string_view key);
} // namespace detail

/// The members of a JSON object, in the order in which their keys first came. Finding a key takes
/// constant time.
class JSONPLUG_API Object {
public:
    Object() noexcept;
    /// As in `Object{{"id", 1}, {"name", "Ann"}}`.
    Object(std::initializer_list<Member> members);
    Object(const Object& other);
    Object(Object&& other) noexcept;
    Object& operator=(Object other) noexcept;
    JSONPLUG_HOLDS_CONTAINERS ~Object();

    /// Takes over the vector's memory. Of a repeated key, the last value gets the first place.
    static Object of(std::vector<Member> members);

    /// The number of members.
    std::size_t size() const noexcept;
    bool empty() const noexcept { return size() == 0; }
    /// The members, in order. Change a value through `find` or `[]`.
    const Member* begin() const noexcept;
    const Member* end() const noexcept;

    /// Null if the key is missing.
    const Value* find(std::string_view key) const noexcept;
    Value* find(std::string_view key) noexcept;
    /// Whether the key is there.
    bool contains(std::string_view key) const noexcept { return find(key) != nullptr; }
    /// The key's place among the members, or `size()` if it is missing.
    std::size_t position_of(std::string_view key) const noexcept;
    /// Adds a missing key, with null.
    Value& operator[](std::string_view key) &;
    Value operator[](std::string_view key) &&;
    /// Puts a member before the one at `position`, which is at most `size()`. Returns false, and
    /// changes nothing, if the key is there.
    bool insert_at(std::size_t position, Member member);
    /// Returns whether the key was there. The time grows with the number of members after it.
    bool erase(std::string_view key);
    /// Removes `count` members from `position` on. They must exist.
    void erase_at(std::size_t position, std::size_t count = 1) noexcept;
    /// Removes all members.
    void clear() noexcept;

    /// The order of the keys does not matter.
    bool operator==(const Object& other) const;

private:
    friend class Value;
    friend struct detail::Holes;
    friend struct detail::ValueTape;

    /// Up to this size a search through the members is quicker than hashing.
    static constexpr std::size_t largest_unindexed = 16;

    static std::size_t index_size_for(std::size_t members) noexcept;
    std::size_t index_slot(std::string_view key) const noexcept;
    void index_from(std::size_t position) noexcept;
    void unindex_from(std::size_t position) noexcept;
    void make_room_in_index();
    void copy_index_of(const Object& other);

    std::vector<Member> members_;
    // An open-addressed table of member numbers from 1. Small objects have none.
    std::vector<std::uint32_t> index_;
};

/// An integer past 64 bits, as its sign and digits.
struct BigInteger {
    std::string digits;

    friend bool operator==(const BigInteger&, const BigInteger&) = default;
};

/// Any JSON value. Accessors throw Error where the value is of another kind. Most names, and what
/// they mean, are those of nlohmann/json.
class JSONPLUG_API Value {
public:
    /// std::uint64_t holds only what std::int64_t cannot. A real of more than 17 digits, or one too
    /// small for a double, is read as a Decimal.
    using Storage = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double,
                                 BigInteger, std::string, Array, Object, Decimal>;
    /// What a value is. An integer may have any size; a real has a fraction or an exponent.
    enum class Kind : std::uint8_t { null, boolean, integer, real, string, array, object };

    using value_type = Value;
    /// Random access, with `key()` and `value()`. Adding or erasing makes them invalid.
    using iterator = detail::ValueIterator<Value>;
    using const_iterator = detail::ValueIterator<const Value>;

    /// Null.
    Value() noexcept;
    Value(std::nullptr_t) noexcept;
    /// A number, a string, an array or an object with this content.
    Value(double number) noexcept;
    Value(BigInteger number) noexcept;
    Value(Decimal number) noexcept;
    Value(const char* text);
    Value(std::string_view text);
    Value(std::string text) noexcept;
    Value(Array elements) noexcept;
    Value(Object members) noexcept;

    /// A boolean for `bool`, and otherwise the exact integer.
    template <std::integral Integer>
        requires(!detail::Character<Integer>)
    Value(Integer number) noexcept : Value() {
        if constexpr (std::same_as<Integer, bool>) {
            set(number);
        } else if constexpr (sizeof(Integer) > sizeof(std::uint64_t)) {
            const auto low = static_cast<std::uint64_t>(number);
            *this = number >> 64U == 0 ? Value(low)
                    : number < 0 && number >= INT64_MIN
                        ? Value(static_cast<std::int64_t>(low))
                        : Value(BigInteger{detail::digits_of(number)});
        } else if constexpr (std::is_signed_v<Integer>) {
            set(static_cast<std::int64_t>(number));
        } else {
            set(static_cast<std::uint64_t>(number));
        }
    }

    /// A character could mean a number or a text. Convert it to the one that you mean.
    template <detail::Character Character> Value(Character character) = delete;

    /// Braces alone are never an array, since `{1}` would be 1. Write `Array{1}` and `Array{1, 2}`.
    /// `Value{x}` is `Value(x)`, and with more elements it throws Error.
    explicit Value(std::initializer_list<detail::Braced> one);
    template <class... More>
    Value(const Value& first, const Value& second, const More&... more) = delete;

    /// The number that is written for a float: 0.1 for 0.1f.
    template <std::same_as<float> Float> Value(Float number) noexcept : Value() { set(number); }

    /// An unscoped enum is an integer, and a class that converts to a number is that number.
    template <detail::StandsForNumber T>
    explicit(!std::is_enum_v<T>) Value(const T& number)
        : Value(static_cast<detail::NumberIn<T>>(number)) {}

    /// An array for a sequence or a set, and an object for a map with string keys. The elements
    /// are whatever a Value is made from, also further containers.
    template <detail::OtherContainer Container>
        requires(!std::is_base_of_v<Array, Container> && detail::is_plain_data<Container>())
    Value(const Container& container) : Value() {
        if constexpr (detail::MapOfNames<Container>) {
            Object& members = storage_.emplace<Object>();
            for (const auto& [key, value] : container) {
                members[key] = value;
            }
        } else {
            Array& elements = storage_.emplace<Array>();
            for (const typename Container::value_type& element : container) {
                elements.emplace_back(element);
            }
        }
    }

    /// Copies all levels.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    /// The source may be a part of this value.
    Value& operator=(Value other) & noexcept;
    /// A container of any other mapped type, as by `from`.
    template <detail::OtherContainer Container>
        requires(!std::is_convertible_v<const Container&, Value>)
    Value& operator=(const Container& container) & {
        *this = from(container);
        return *this;
    }
    JSONPLUG_HOLDS_CONTAINERS ~Value();

    /// Reads a text or a whole stream with the backend that `load()` gives. It is loaded once.
    static Value parse(const Input& input, ReadOptions options = {});
    /// The JSON text: on one line, or with `indent` times `fill` for each level.
    std::string dump(int indent = -1, char fill = ' ', bool ascii = false) const;

    /// The value that writing the object gives, within the highest limits.
    template <class T> static Value from(const T& object) {
        return from(detail::writing_type<T>(), std::addressof(object));
    }
    /// Converts to any mapped type, by the same rules as reading.
    template <class T> T as() const {
        return detail::read_new<T>([this](Type type, void* object) { convert(type, object); });
    }

    /// As `as`. It also gives a std::string_view, which refers to this value.
    template <class T> std::remove_cvref_t<T> get() const {
        using Wanted = std::remove_cvref_t<T>;
        if constexpr (std::is_same_v<Wanted, Value>) {
            return *this;
        } else if constexpr (std::is_same_v<Wanted, std::string_view>) {
            return string();
        } else {
            return as<Wanted>();
        }
    }

    /// Reads into an object, whose unmapped members stay. Only a Value may hold this one.
    template <class T> T& get_to(T& object) const {
        if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, std::string_view>) {
            object = get<T>();
        } else {
            convert(detail::reading_type<T>(), std::addressof(object));
        }
        return object;
    }

    /// A member of this object as a `T`, or the fallback if it is absent or null.
    template <class T>
        requires(!std::is_pointer_v<T>)
    T value(std::string_view key, T fallback) const {
        const Value* member = member_unless_null(key);
        if (member == nullptr) {
            return fallback;
        }
        JSONPLUG_TRY {
            return member->get<T>();
        }
        JSONPLUG_CATCH_ALL {
            detail::rethrow_under(key);
        }
    }
    /// The same for a string literal as the fallback.
    std::string value(std::string_view key, const char* fallback) const;

    /// For a `switch`.
    Kind kind() const noexcept;
    /// "null", "boolean", "number", "string", "array" or "object".
    const char* type_name() const noexcept;

    /// Tests of the kind. `is_number` holds for integers and reals.
    bool is_null() const noexcept { return holds<std::nullptr_t>(); }
    bool is_bool() const noexcept { return holds<bool>(); }
    bool is_integer() const noexcept {
        return holds<std::int64_t>() || holds<std::uint64_t>() || holds<BigInteger>();
    }
    bool is_number() const noexcept { return is_integer() || is_number_float(); }
    bool is_string() const noexcept { return holds<std::string>(); }
    bool is_array() const noexcept { return holds<Array>(); }
    bool is_object() const noexcept { return holds<Object>(); }
    /// nlohmann/json's names for `is_bool` and `is_integer`.
    bool is_boolean() const noexcept { return is_bool(); }
    bool is_number_integer() const noexcept { return is_integer(); }
    /// An integer that fits std::uint64_t.
    bool is_number_unsigned() const noexcept;
    /// A real.
    bool is_number_float() const noexcept { return holds<double>() || holds<Decimal>(); }
    /// An array or an object; anything else is primitive.
    bool is_structured() const noexcept { return is_array() || is_object(); }
    bool is_primitive() const noexcept { return !is_structured(); }

    /// The content. These throw for a value of another kind.
    const std::string& string() const&;
    const Array& array() const&;
    const Object& object() const&;
    std::string& string() &;
    Array& array() &;
    Object& object() &;
    /// For `std::visit`.
    const Storage& storage() const& noexcept { return storage_; }

    /// Of an array or an object; 0 for null.
    std::size_t size() const;
    /// True for null, `[]` and `{}`, and for nothing else.
    bool empty() const noexcept;

    /// These find nothing in a value that is not an object.
    bool contains(std::string_view key) const noexcept;
    std::size_t count(std::string_view key) const noexcept { return contains(key) ? 1 : 0; }
    iterator find(std::string_view key) noexcept;
    const_iterator find(std::string_view key) const noexcept;

    /// Adds a missing key, with null. A value of null becomes an object first.
    Value& operator[](std::string_view key) &;
    /// These throw for a missing key or index, and the error names it.
    const Value& operator[](std::string_view key) const&;
    Value& operator[](std::size_t index) &;
    const Value& operator[](std::size_t index) const&;
    Value& at(std::string_view key) &;
    const Value& at(std::string_view key) const&;
    Value& at(std::size_t index) &;
    const Value& at(std::size_t index) const&;

    /// The value at a JSON Pointer (RFC 6901), such as "/items/0". Throws if there is none.
    Value& at_pointer(std::string_view pointer) &;
    const Value& at_pointer(std::string_view pointer) const&;
    /// Null if there is none. Throws only for a text that is not a pointer.
    Value* find_pointer(std::string_view pointer);
    const Value* find_pointer(std::string_view pointer) const;

    /// Over an array's elements or an object's values. Null has none, and any other value is its
    /// own only element.
    iterator begin() noexcept;
    iterator end() noexcept;
    const_iterator begin() const noexcept;
    const_iterator end() const noexcept;
    const_iterator cbegin() const noexcept;
    const_iterator cend() const noexcept;
    /// The first and the last of those. They throw for an empty value.
    Value& front() &;
    const Value& front() const&;
    Value& back() &;
    const Value& back() const&;

    /// For `for (auto& [key, value] : object.items())`. An array's keys are its indexes, as text.
    detail::ValueItems<Value&> items() & noexcept;
    detail::ValueItems<const Value&> items() const& noexcept;
    detail::ValueItems<Value> items() && noexcept;

    /// A temporary gives its part itself and not a reference, which a loop would outlive.
    Value operator[](std::string_view key) && { return std::move((*this)[key]); }
    Value operator[](std::size_t index) && { return std::move((*this)[index]); }
    Value at(std::string_view key) && { return std::move(at(key)); }
    Value at(std::size_t index) && { return std::move(at(index)); }
    Value at_pointer(std::string_view pointer) && { return std::move(at_pointer(pointer)); }
    Value front() && { return std::move(front()); }
    Value back() && { return std::move(back()); }
    std::string string() && { return std::move(string()); }
    Array array() && { return std::move(array()); }
    Object object() && { return std::move(object()); }
    Storage storage() && { return std::move(storage_); }
    Value operator[](std::string_view key) const&& { return (*this)[key]; }
    Value operator[](std::size_t index) const&& { return (*this)[index]; }
    Value at(std::string_view key) const&& { return at(key); }
    Value at(std::size_t index) const&& { return at(index); }
    Value at_pointer(std::string_view pointer) const&& { return at_pointer(pointer); }
    Value front() const&& { return front(); }
    Value back() const&& { return back(); }
    std::string string() const&& { return string(); }
    Array array() const&& { return array(); }
    Object object() const&& { return object(); }
    Storage storage() const&& { return storage_; }
    detail::ValueItems<Value> items() const&&;

    /// A value of null becomes an array first.
    void push_back(Value element);
    /// As `push_back`, with a value made from the arguments. Returns the new element.
    template <class... Arguments> Value& emplace_back(Arguments&&... arguments) {
        push_back(Value(std::forward<Arguments>(arguments)...));
        return back();
    }
    /// Into an array, before `position`. Returns the place of the first new element.
    iterator insert(const_iterator position, Value element);
    iterator insert(const_iterator position, const_iterator first, const_iterator last);

    /// Adds a member unless its key is there. Returns the member, and whether it is new. A value
    /// of null becomes an object first.
    std::pair<iterator, bool> emplace(std::string_view key, Value value);
    /// Adds or replaces the members of another object. With `merge_objects`, an object that both
    /// have is updated in turn. A value of null becomes an object first.
    void update(Value other, bool merge_objects = false);

    /// Returns 1 if the object had the key, else 0.
    std::size_t erase(std::string_view key);
    /// Throws unless the array has this element.
    void erase(std::size_t index);
    /// These return the place after what they erased. Any value but an array or an object
    /// becomes null.
    iterator erase(const_iterator position);
    iterator erase(const_iterator first, const_iterator last);
    /// Keeps the kind: gives `[]`, `{}`, `""`, 0 or false.
    void clear() noexcept;
    /// Exchanges two values.
    void swap(Value& other) noexcept;

    /// Numbers compare by their exact value, so that 1 equals 1.0.
    bool operator==(const Value& other) const;
    /// Agrees with `==`. Null is first, then booleans, numbers, objects, arrays and strings.
    /// Objects compare as their members do in the order of their keys. NaN is unordered.
    std::partial_ordering operator<=>(const Value& other) const;

private:
    friend struct detail::ValueTape;

    template <class Held, class... Arguments>
    explicit Value(std::in_place_type_t<Held> held, Arguments&&... arguments)
        : storage_(held, std::forward<Arguments>(arguments)...) {}

    template <class Held> bool holds() const noexcept {
        return std::holds_alternative<Held>(storage_);
    }
    void set(bool truth) noexcept;
    void set(std::int64_t number) noexcept;
    void set(std::uint64_t number) noexcept;
    void set(float number) noexcept;
    static Value from(Type type, const void* object);
    void convert(Type type, void* object) const;

    const Value* member_unless_null(std::string_view key) const;
    iterator iterator_at(std::size_t index) noexcept;
    std::size_t index_of(const_iterator position) const;

    void copy_children(const Value& other);
    void release_children(int depth) noexcept;
    void release_without_recursion() noexcept;

    Storage storage_;
};

namespace detail {

/// What stands in `Value{...}`. It can be moved out of the list.
struct Braced {
    template <class Source>
        requires std::is_constructible_v<Value, Source>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload)
    Braced(Source&& source) : value(std::forward<Source>(source)) {}

    mutable Value value;
};

} // namespace detail

/// A key of an Object, and its value.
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

/// Equal values have one hash, which differs from process to process.
template <> struct std::hash<jsonplug::Value> {
    JSONPLUG_API std::size_t operator()(const jsonplug::Value& value) const;
};

#ifdef __cpp_lib_format
/// Formats the text of `dump()` as a string.
template <> struct std::formatter<jsonplug::Value> : std::formatter<std::string_view> {
    template <class Context> auto format(const jsonplug::Value& value, Context& context) const {
        return std::formatter<std::string_view>::format(value.dump(), context);
    }
};
#endif

// A number or a string is a range of one element, but `size()` refuses it.
template <> inline constexpr bool std::ranges::disable_sized_range<jsonplug::Value> = true;
