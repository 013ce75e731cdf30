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

void refuse_unbuilt() {
    throw ConversionError("a part of the value could not be read");
}

} // namespace jsonplug::detail
