#pragma once

#include "sql_text.hpp"

#include <jsonplug/codec/plan.hpp>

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

enum class Use : std::uint8_t { write, overwrite, create };

/// A type's plan for one use, or null if it does not go that way.
const codec::Node* plan_for(const codec::Node& type, Use use) noexcept;

/// The result of `call`, which runs one of a plan's functions. It throws what that has caught.
template <class Call> auto with_context(Call call) {
    codec::Context context;
    const auto result = call(context);
    if (context.exception) {
        std::rethrow_exception(context.exception);
    }
    return result;
}

/// For the functions that take the context last.
template <class Function, class... Arguments> auto run(Function function, Arguments... arguments) {
    return with_context([&](codec::Context& context) { return function(arguments..., context); });
}

/// A nullable or a converter, whose values are stored as those of its `inner`.
bool is_wrapper(const codec::Node& type) noexcept;
/// Looks through all wrappers.
const codec::Node& stored_type(const codec::Node& type);
bool is_nullable(const codec::Node& type);
bool has_converter(const codec::Node& type);
Shape shape_of(const codec::Node& type, Place place);
/// In a column, a time point is its seconds since 1970.
bool is_timestamp(const codec::Node& type, Place place);
/// Whether it is a `float`, or a list of them.
bool holds_floats(const codec::Node& type);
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
Cell to_cell(const codec::Node& type, const void* object, Place place,
             const JsonObjectSerializer& serializer, Bounds bounds = Bounds::ignored);
/// The value of a `constant_key`.
Cell constant_cell(const codec::Node& type);
/// For a number, or for a text that is `text`. Throws ConversionError.
void check_bounds(const codec::Node& type, const void* object, std::string_view text);

/// The object that a converter works through.
class StandIn {
public:
    explicit StandIn(const codec::Node& type);
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    ~StandIn();

    void* get() const noexcept { return object_; }

private:
    const codec::Node& type_;
    void* object_;
};

[[noreturn]] void fail_conversion(const std::string& reason);

/// In a catch block: words the fault of a value as a SearchError with its context and column.
/// Of a secret, it tells neither the value nor the place inside.
[[noreturn]] void rethrow_for_column(SearchErrorCode code, std::string_view context,
                                     std::string_view column, bool is_secret);

} // namespace jsonplug::search::detail
