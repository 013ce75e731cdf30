// The part of platform.hpp that is the same on every system.
#include "platform.hpp"

#include <clocale>
#include <stdexcept>

namespace jsonplug::conformance {
namespace {

struct CommaPunctuation final : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace

std::string_view GuardedInput::place(std::string_view text, Side side) {
    if (text.size() > room) {
        throw std::length_error("a case is larger than the room for input");
    }
    const std::size_t offset = side == Side::end ? room - text.size() : 0;
    write(offset, text);
    return {guarded_ + guard_size + offset, text.size()};
}

CommaLocale::CommaLocale()
    : previous_(std::locale::global(std::locale(std::locale::classic(), new CommaPunctuation))) {
    for (const char* name :
         {"de_DE.UTF-8", "fr_FR.UTF-8", "es_ES.UTF-8", "ru_RU.UTF-8", "German"}) {
        if (std::setlocale(LC_NUMERIC, name) != nullptr) {
            break;
        }
    }
}

CommaLocale::~CommaLocale() {
    std::setlocale(LC_NUMERIC, "C");
    std::locale::global(previous_);
}

} // namespace jsonplug::conformance
