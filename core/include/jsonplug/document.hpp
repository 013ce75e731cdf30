#pragma once

#include <jsonplug/codec/tape.hpp>
#include <jsonplug/detail/uses.hpp>
#include <jsonplug/jsonplug.hpp>

#include <iosfwd>
#include <optional>
#include <string_view>
#include <utility>

namespace jsonplug {

class Document;

/// One value inside a Document. It is a single pointer, valid until the document is destroyed,
/// assigned to or read into; a move of the document keeps it valid. Accessors throw Error where
/// the value is of another kind, as those of Value do.
class JSONPLUG_API View {
public:
    /// A key and its value.
    struct Member;

    /// Null.
    View() noexcept = default;
    /// For the library's own use.
    explicit View(codec::TapeNode node) noexcept : node_(node) {}

    /// What a binary format has beyond JSON, such as bytes or a time, counts as a string.
    Value::Kind kind() const noexcept;
    /// Tests of the kind. `is_number` holds for integers and reals.
    bool is_string() const noexcept {
        return is(codec::node::string) || node_.has_form() || is(codec::node::foreign);
    }
    bool is_null() const noexcept { return is(codec::node::null); }
    bool is_bool() const noexcept {
        return is(codec::node::false_value) || is(codec::node::true_value);
    }
    bool is_integer() const noexcept {
        return is(codec::node::int64) || is(codec::node::uint64) || is(codec::node::big_integer);
    }
    bool is_number() const noexcept {
        return is_integer() || is(codec::node::real) || is(codec::node::number);
    }
    bool is_array() const noexcept { return is(codec::node::array); }
    bool is_object() const noexcept { return is(codec::node::object); }

    /// Converts to any mapped type, by the same rules as reading, or to std::string_view.
    template <class T> T as() const;
    /// The text lies in the document. A foreign value has none, and the error names it.
    std::string_view string() const {
        return is(codec::node::string) ? node_.text() : other_string();
    }

    /// Of an array or an object; 0 for null.
    std::size_t size() const;
    /// True for null, `[]` and `{}`, and for nothing else.
    bool empty() const noexcept {
        return is_null() || (node_.is_container() && node_.count() == 0);
    }
    /// The elements of an array, in order. Null has none.
    codec::TapeChildren<View> elements() const;
    /// The members of an object, in the order in which their keys first came. Null has none.
    codec::TapeChildren<Member> members() const;

    /// Nothing if the key is missing, or if this is no object. Takes constant time.
    std::optional<View> find(std::string_view key) const noexcept;
    /// Whether `find` finds the key.
    bool contains(std::string_view key) const noexcept { return find(key).has_value(); }
    /// These take constant time, and throw for a missing key or index.
    View operator[](std::string_view key) const;
    View operator[](std::size_t index) const;
    View at(std::string_view key) const { return (*this)[key]; }
    View at(std::size_t index) const { return (*this)[index]; }

    /// The value at a JSON Pointer (RFC 6901), such as "/items/0". Throws if there is none.
    View at_pointer(std::string_view pointer) const;
    /// Nothing if there is none. Throws only for a text that is not a pointer.
    std::optional<View> find_pointer(std::string_view pointer) const;

    /// A member of this object as a `T`, or the fallback if it is absent or null.
    template <class T>
        requires(!std::is_pointer_v<T>)
    T value(std::string_view key, T fallback) const {
        const View member = member_or_null(key);
        if (member.is_null()) {
            return fallback;
        }
        JSONPLUG_TRY {
            return member.as<T>();
        }
        JSONPLUG_CATCH_ALL {
            detail::rethrow_under(key);
        }
    }
    /// The same for a string literal as the fallback.
    std::string value(std::string_view key, const char* fallback) const;

    /// As for Value: numbers compare by their exact value, and the order of keys does not matter.
    bool operator==(const View& other) const;

    /// For the library's own use.
    codec::TapeNode node() const noexcept { return node_; }

private:
    static constexpr codec::Word null_node = codec::node::null;

    bool is(unsigned kind) const noexcept { return node_.kind() == kind; }
    std::string_view other_string() const;
    View member_or_null(std::string_view key) const;
    void convert(Type type, void* object) const;

    codec::TapeNode node_{&null_node};
};

/// A key and its value. Both point into the document.
struct View::Member {
    std::string_view key;
    View value;
};

/// Any JSON value, read-only and in one block of memory. It owns its data, and is much faster to
/// read than a Value. Any number of threads may look at one document.
class JSONPLUG_API Document {
public:
    /// Null, without a block. So is a document that was moved from.
    Document() noexcept = default;
    /// Copies a part of another document.
    explicit Document(View part);
    /// A copy takes only the memory that its value needs.
    Document(const Document& other) : Document(other.root()) {}
    Document(Document&& other) noexcept : tape_(std::exchange(other.tape_, {})) {}
    Document& operator=(Document other) noexcept;
    ~Document();

    /// The whole value.
    View root() const noexcept {
        return tape_.words == nullptr ? View() : View(codec::TapeNode(tape_.words));
    }
    /// The size of the block in bytes. `deserialize_into` reuses it, and never shrinks it.
    std::size_t capacity() const noexcept { return tape_.capacity * sizeof(codec::Word); }

    /// Compares the two roots.
    bool operator==(const Document& other) const { return root() == other.root(); }

private:
    friend struct detail::OnTape<Document>;

    codec::Tape tape_{};
};

/// Write the value as JSON.
JSONPLUG_API std::ostream& operator<<(std::ostream& out, View view);
JSONPLUG_API std::ostream& operator<<(std::ostream& out, const Document& document);

namespace detail {

template <> struct JSONPLUG_API OnTape<Document> {
    static constexpr bool is_readable = true;
    static const codec::TreeFunctions access;
};

template <> struct JSONPLUG_API OnTape<View> {
    static constexpr bool is_readable = false;
    static const codec::TreeFunctions access;
};

} // namespace detail

template <class T> T View::as() const {
    // The commonest conversions need no descriptor.
    using detail::Category;
    constexpr Category category = detail::category<T>;
    if constexpr (category == Category::boolean) {
        if (is_bool()) {
            return is(codec::node::true_value);
        }
    } else if constexpr (category == Category::integer) {
        if (is(codec::node::int64) && std::in_range<T>(node_.int64())) {
            return static_cast<T>(node_.int64());
        }
    } else if constexpr (category == Category::text && std::is_same_v<T, std::string>) {
        if (is(codec::node::string)) {
            return std::string(node_.text());
        }
    } else if constexpr (category == Category::real && std::is_same_v<T, double>) {
        if (is(codec::node::int64)) {
            return static_cast<double>(node_.int64());
        }
        if (is(codec::node::real)) {
            return node_.real();
        }
    }
    if constexpr (std::is_same_v<T, std::string_view>) {
        return string();
    } else if constexpr (std::is_same_v<T, Document>) {
        return Document(*this);
    } else {
        return detail::read_new<T>([this](Type type, void* object) { convert(type, object); });
    }
}

} // namespace jsonplug
