#include "json/forwarding_output.hpp"

#include "text/utf8.hpp"
#include "json/output.hpp"

#include <jsonplug/codec/output.hpp>

#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <array>

namespace jsonplug::detail {
namespace {

namespace utf = boost::nowide::utf;

char* append_escapes(Output& output, char* out, utf::code_point character) {
    std::array<char16_t, 2> units{};
    const char16_t* end = utf::utf_traits<char16_t>::encode(character, units.data());
    for (const char16_t* unit = units.data(); unit != end; ++unit) {
        const auto digit = [&](unsigned shift) { return hex_digits[(*unit >> shift) & 0xFU]; };
        const std::array escape{'\\', 'u', digit(12), digit(8), digit(4), digit(0)};
        out = output.append(out, {escape.data(), escape.size()});
    }
    return out;
}

} // namespace

bool ForwardingOutput::flush() {
    std::size_t taken = SIZE_MAX;
    guarded(*context_, [&] { taken = forward(pending()); });
    if (taken != SIZE_MAX) {
        const std::size_t left = used() - taken;
        cursor = static_cast<char*>(std::memmove(window_, window_ + taken, left)) + left;
    }
    return taken != SIZE_MAX;
}

bool ForwardingOutput::grow_window(jsonplug_output* output, std::size_t wanted) {
    auto& self = *static_cast<ForwardingOutput*>(output);
    return (self.used() + wanted <= piece_size || self.flush()) && guarded(*self.context_, [&] {
               const std::size_t used = self.used();
               const auto size = static_cast<std::size_t>(self.end - self.window_);
               if (self.window_ == self.first_window_) {
                   self.large_window_.assign(self.window_, used);
               }
               self.large_window_.resize(std::max(used + wanted, std::min(2 * size, piece_size)));
               self.window_ = self.large_window_.data();
               self.cursor = self.window_ + used;
               self.end = self.window_ + self.large_window_.size();
           });
}

std::size_t AsciiOutput::forward(std::string_view text) {
    Output output(*target_);
    char* out = output.cursor();
    const char* const last = text.data() + text.size();
    for (const char* run = text.data();;) {
        const char* const other = std::find_if(run, last, [](char c) { return (c & 0x80) != 0; });
        out = output.append(out, {run, other});
        run = other;
        const utf::code_point character = utf::utf_traits<char>::decode(run, last);
        if (character == utf::incomplete) {
            return output.commit(out) ? static_cast<std::size_t>(other - text.data()) : SIZE_MAX;
        }
        // The writer itself finds an invalid byte, and fails.
        if (character != utf::illegal) {
            out = append_escapes(output, out, character);
        }
    }
}

} // namespace jsonplug::detail
