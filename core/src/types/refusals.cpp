#include "types/exceptions.hpp"

#include <jsonplug/detail/refusals.hpp>

#include <boost/core/demangle.hpp>

// The words for what descriptor functions refuse, kept out of the applications' own code.
namespace jsonplug::detail {

bool refuse_overflow(std::size_t capacity, std::string_view units, Context& context) {
    return refuse_as(ErrorCode::wrong_length, context, [&] {
        return "wrong length: expected at most " + std::to_string(capacity) + " " +
               std::string(units) + ", which is all that the type can hold";
    });
}

bool refuse_byte_count(std::size_t expected, std::size_t found, Context& context) {
    return refuse_as(ErrorCode::wrong_length, context, [&] {
        return "wrong length: expected " + std::to_string(expected) + " bytes, found " +
               std::to_string(found);
    });
}

bool refuse_bits(std::size_t count, Context& context) {
    return refuse_as(ErrorCode::invalid_value, context, [&] {
        return "expected a string of " + std::to_string(count) + " characters, each 0 or 1";
    });
}

bool refuse_keyless_tree(Context& context) {
    return refuse_as(ErrorCode::type_mismatch, context,
                     [] { return "the member for unknown keys must hold an object, or null"; });
}

bool refuse_nul(Context& context) {
    return refuse_as(ErrorCode::invalid_value, context, [] {
        return "expected a text without NUL, as an array of characters ends at one";
    });
}

bool refuse_unlisted_class(std::string_view base, const std::type_info& found, Context& context) {
    return refuse_as(ErrorCode::unknown_value, context, [&] {
        return "the object is of the class " + boost::core::demangle(found.name()) +
               ", which no derived_class rule of " + std::string(base) + " lists";
    });
}

bool refuse_by_check(std::string_view check, Context& context) {
    return refuse_as(ErrorCode::invalid_value, context,
                     [&] { return "the check " + std::string(check) + " refused the value"; });
}

bool refuse_narrowing(std::string_view parameter_type, Context& context) {
    return refuse_as(ErrorCode::out_of_range, context, [&] {
        return "out of range: the number is passed on as " + std::string(parameter_type) +
               ", which cannot hold it";
    });
}

bool refuse_collisions(std::size_t most, Context& context) {
    return refuse_as(ErrorCode::too_large, context, [&] {
        return "more than " + std::to_string(most) +
               " keys share one bucket of the hash table; give it a better hash, or use a sorted "
               "container";
    });
}

bool refuse_with(const Error& error, Context& context) {
    return guarded(context, [&] {
        context.exception = std::make_exception_ptr(error);
        return false;
    });
}

void refuse_two_mappings(std::string_view type) {
    throw Error(ErrorCode::config, "source files map " + std::string(type) +
                                       " in different ways; put its rules or its Converter in the "
                                       "header that defines it");
}

void refuse_unbuilt() {
    throw ConversionError("a part of the value could not be read");
}

} // namespace jsonplug::detail
