#pragma once

#include "generate/notes.hpp"

#include <jsonplug/value.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

// The types that a header is to declare. Samples and schemas both lead here.
namespace jsonplug::generator {

struct Shape;

/// An object with more keys becomes a map.
inline constexpr std::size_t most_members = 256;

// The types of formatted texts.
inline constexpr std::string_view time_type = "std::chrono::sys_time<std::chrono::microseconds>";
inline constexpr std::string_view date_type = "std::chrono::year_month_day";
inline constexpr std::string_view uuid_type = "boost::uuids::uuid";
inline constexpr std::string_view bytes_type = "std::vector<std::byte>";
inline constexpr std::string_view decimal_type = "jsonplug::Decimal";

/// Both ends are allowed.
struct Bounds {
    std::optional<Value> min;
    std::optional<Value> max;
    std::optional<std::uint64_t> min_size;
    std::optional<std::uint64_t> max_size;
};

/// A key that becomes a member.
struct Field {
    std::string key;
    Shape* shape = nullptr;
    bool is_required = true;
    std::string description{};
    /// The schema's default.
    std::optional<Value> initial{};
    /// Held by a pointer, because the member would otherwise contain its own struct.
    bool is_boxed = false;
    /// Both null and a missing key occur, and each must be written as it was read.
    bool is_tristate = false;
};

/// A key that always has one value, and so needs no member.
struct Constant {
    std::string key;
    Value value;
};

enum class Kind : std::uint8_t {
    /// No value is valid.
    never,
    any,
    null,
    boolean,
    integer,
    real,
    text,
    /// A string in JSON, with a type of its own in C++.
    formatted,
    enumeration,
    record,
    // These have parts.
    alias,
    nullable,
    list,
    array,
    map,
    tuple,
    choice,
};

/// A C++ type. Shapes refer to each other, also in circles.
struct Shape {
    Kind kind = Kind::any;
    /// The target, the element, or the alternatives.
    std::vector<Shape*> parts{};

    /// The name that the user or the schema gives it.
    std::string given_name{};
    /// Words for a name, if it needs one. Otherwise the keys that hold it give them.
    std::string title{};
    std::string description{};
    /// Its name in the header, or empty where it is spelt out at each use.
    std::string name{};

    Bounds bounds{};
    /// Of an integer or a formatted text.
    std::string_view type = "std::int64_t";
    /// Of an array.
    std::size_t length = 0;
    /// Of an enumeration: all strings, or all integers.
    std::vector<Value> values{};
    /// Of an enumeration of integers: words for each value, which may be empty.
    std::vector<std::string> labels{};
    /// Of an enumeration of integers: any other integer is valid too.
    bool is_open = false;
    /// Of a choice: where its schema is.
    std::string place{};
    /// Of a choice: the key whose value selects the alternative, if there is one.
    std::string tag{};

    // Of a record.
    std::vector<Field> fields{};
    std::vector<Constant> constants{};
    /// The map that keeps further keys.
    Shape* other_keys = nullptr;
    bool refuses_other_keys = false;
    /// The constant that the choices around it read and write as their tag.
    std::string tagged_by{};
};

/// The values of a discriminator's key that select one alternative.
struct Selector {
    Shape* shape;
    std::string key;
    std::vector<Value> values;
    std::string place;
};

/// Owns the shapes.
struct Model {
    Shape* add(Kind kind, std::vector<Shape*> parts = {}) {
        return &shapes.emplace_back(Shape{.kind = kind, .parts = std::move(parts)});
    }

    /// Adds a type that is declared under this name even if nothing uses it.
    Shape* add_root(std::string name, Shape* target) {
        Shape* root = roots.emplace_back(add(Kind::alias, {target}));
        root->given_name = std::move(name);
        return root;
    }

    std::deque<Shape> shapes;
    /// Where two roots lead to one struct, the first names it.
    std::vector<Shape*> roots;
    std::vector<Selector> selectors;
    Notes notes;
    /// A schema allows numbers of any size and precision, where samples show what is needed.
    bool may_meet_any_number = false;
};

/// The shape behind any aliases.
template <class AnyShape> AnyShape* resolved(AnyShape* shape) {
    while (shape->kind == Kind::alias) {
        shape = shape->parts.front();
    }
    return shape;
}

/// The shape behind any aliases, without its null.
template <class AnyShape> AnyShape* without_null(AnyShape* shape) {
    shape = resolved(shape);
    return shape->kind == Kind::nullable ? resolved(shape->parts.front()) : shape;
}

inline bool takes_null(const Shape* shape) {
    const Kind kind = resolved(shape)->kind;
    return kind == Kind::any || kind == Kind::null || kind == Kind::nullable;
}

/// The shapes that one refers to: its parts, or its members' types.
inline std::vector<Shape*> contents_of(const Shape& shape) {
    std::vector<Shape*> contents = shape.parts;
    for (const Field& field : shape.fields) {
        contents.push_back(field.shape);
    }
    if (shape.other_keys != nullptr) {
        contents.push_back(shape.other_keys);
    }
    return contents;
}

/// The shapes that must be complete types before this one is.
std::vector<Shape*> contained_by(const Shape& shape);

/// All that the roots lead to. Each shape follows what it refers to, as far as circles allow.
std::vector<Shape*> used_shapes(const Model& model);

/// Makes the model one that C++ can express: it merges alternatives that are the same, finds the
/// tags of choices, and breaks circles.
void simplify(Model& model);

} // namespace jsonplug::generator
