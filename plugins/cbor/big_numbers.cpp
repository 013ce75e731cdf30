#include "wire.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <iterator>

namespace jsonplug::cbor {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

std::string digits_of_big_number(std::string_view bytes, bool is_negative) {
    const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
    Big number;
    import_bits(number, first, first + bytes.size());
    return (is_negative ? -1 - number : number).str();
}

std::string bytes_of_big_number(std::string_view digits) {
    const Big number{std::string(digits)};
    std::string bytes;
    export_bits(number < 0 ? -1 - number : number, std::back_inserter(bytes), 8);
    return bytes;
}

} // namespace jsonplug::cbor
