#include "json/forwarding_output.hpp"

#include "text/utf8.hpp"
#include "json/output.hpp"

#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <array>

namespace jsonplug::detail {
namespace {

namespace utf = boost::nowide::utf;

void append_escapes(jsonplug_output& output, utf::code_point character) {
    std::array<char16_t, 2> units{};
    const char16_t* end = utf::utf_traits<char16_t>::encode(character, units.data());
    for (const char16_t* unit = units.data(); unit != end; ++unit) {
        const auto digit = [&](unsigned shift) { return hex_digits[(*unit >> shift) & 0xFU]; };
        const std::array escape{'\\', 'u', digit(12), digit(8), digit(4), digit(0)};
        append(output, {escape.data(), escape.size()});
    }
}

} // namespace

ForwardingOutput::ForwardingOutput() noexcept : jsonplug_output{nullptr, nullptr, &grow_window} {
    cursor = end = window_.data();
}

void ForwardingOutput::flush() {
    const std::size_t taken = forward({window_.data(), used()});
    const std::size_t left = used() - taken;
    std::memmove(window_.data(), window_.data() + taken, left);
    cursor = window_.data() + left;
}

bool ForwardingOutput::grow_window(jsonplug_output* output, std::size_t wanted) noexcept {
    auto& self = *static_cast<ForwardingOutput*>(output);
    return guarded([&] {
        if (self.used() + wanted > piece_size) {
            self.flush();
        }
        // It starts small, since most documents are.
        const std::size_t used = self.used();
        const std::size_t generous =
            std::clamp<std::size_t>(2 * self.window_.size(), 512, piece_size);
        self.window_.resize(std::max(used + wanted, generous));
        self.cursor = self.window_.data() + used;
        self.end = self.window_.data() + self.window_.size();
    });
}

std::size_t AsciiOutput::forward(std::string_view text) {
    const char* const last = text.data() + text.size();
    for (const char* run = text.data();;) {
        const char* const other = std::find_if(run, last, [](char c) { return (c & 0x80) != 0; });
        append(*target_, {run, other});
        run = other;
        const utf::code_point character = utf::utf_traits<char>::decode(run, last);
        if (character == utf::incomplete) {
            return static_cast<std::size_t>(other - text.data());
        }
        // The writer itself finds an invalid byte, and fails.
        if (character != utf::illegal) {
            append_escapes(*target_, character);
        }
    }
}

} // namespace jsonplug::detail
