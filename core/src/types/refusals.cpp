#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/error.hpp>

#include <boost/core/demangle.hpp>

// The words for what descriptor functions refuse, kept out of the applications' own code.
namespace jsonplug::detail {

void refuse_overflow(std::size_t capacity, std::string_view units) {
    throw ConversionError("wrong length: expected at most " + std::to_string(capacity) + " " +
                              std::string(units) + ", which is all that the type can hold",
                          ErrorCode::wrong_length);
}

void refuse_byte_count(std::size_t expected, std::size_t found) {
    throw ConversionError("wrong length: expected " + std::to_string(expected) + " bytes, found " +
                              std::to_string(found),
                          ErrorCode::wrong_length);
}

void refuse_nul() {
    throw ConversionError("expected a text without NUL, as an array of characters ends at one");
}

void refuse_unlisted_class(std::string_view base, const std::type_info& found) {
    throw ConversionError("the object is of the class " + boost::core::demangle(found.name()) +
                              ", which no derived_class rule of " + std::string(base) + " lists",
                          ErrorCode::unknown_value);
}

void refuse_by_check(std::string_view check) {
    throw ConversionError("the check " + std::string(check) + " refused the value");
}

void refuse_narrowing(std::string_view parameter_type) {
    throw ConversionError("out of range: the number is passed on as " +
                              std::string(parameter_type) + ", which cannot hold it",
                          ErrorCode::out_of_range);
}

void refuse_collisions(std::size_t most) {
    throw ConversionError("more than " + std::to_string(most) +
                              " keys share one bucket of the hash table; give it a better hash, or "
                              "use a sorted container",
                          ErrorCode::too_large);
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
