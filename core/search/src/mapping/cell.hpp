#pragma once

#include "sql_text.hpp"

#include <jsonplug/abi/type.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace jsonplug {
class JsonObjectSerializer;
}

namespace jsonplug::search::detail {

/// A column has no JSON around it, which changes how a few types are stored.
enum class Place : std::uint8_t { column, in_json };

/// How the server sees the values of a C++ type.
enum class Shape : std::uint8_t { unknown, boolean, integer, real, text, list, json };

inline bool has(const jsonplug_type& type, std::uint32_t features) noexcept {
    return (type.features & features) != 0;
}

/// Looks through nullables and converters.
const jsonplug_type& stored_type(const jsonplug_type& type);
bool is_nullable(const jsonplug_type& type);
bool has_converter(const jsonplug_type& type);
Shape shape_of(const jsonplug_type& type, Place place);
/// In a column, a time point is its seconds since 1970.
bool is_timestamp(const jsonplug_type& type, Place place);
/// Whether it is a `float`, or a list of them.
bool holds_floats(const jsonplug_type& type);
std::string_view describe(Shape shape);

/// One value on its way to the server.
struct Cell {
    Shape shape = Shape::unknown;
    bool is_null = false;
    bool is_nullable = false;
    /// Also for a boolean.
    Wide integer = 0;
    double real = 0;
    /// JSON for a list too.
    std::string text{};

    bool operator==(const Cell&) const = default;
};

/// The value as the server would give it back. Not for null.
std::string printed(const Cell& cell);

/// A value to compare with may lie outside the bounds of the member's rules.
enum class Bounds : std::uint8_t { ignored, enforced };

/// Takes a descriptor for writing. Throws SearchError, with a path inside the value.
Cell to_cell(const jsonplug_type& type, const void* object, Place place,
             const JsonObjectSerializer& serializer, Bounds bounds = Bounds::ignored);
/// The value of a `constant_key`.
Cell constant_cell(const jsonplug_type& type);
/// For a number, or for a text that is `text`. Throws ConversionError.
void check_bounds(const jsonplug_type& type, const void* object, std::string_view text);

/// The object that a converter works through.
class StandIn {
public:
    explicit StandIn(const jsonplug_type& type);
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    ~StandIn();

    void* get() const noexcept { return object_; }

private:
    const jsonplug_type& type_;
    void* object_;
};

/// After a descriptor function has failed: throws what it caught, or else a ConversionError.
[[noreturn]] void fail_conversion(const std::string& reason);

/// In a catch block: words the fault of a value as a SearchError with its context and column.
[[noreturn]] void rethrow_for_column(SearchErrorCode code, std::string_view context,
                                     std::string_view column);

} // namespace jsonplug::search::detail
