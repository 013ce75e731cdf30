#pragma once

#include <jsonplug/sdk.hpp>

#include <algorithm>
#include <streambuf>
#include <string>
#include <string_view>

namespace jsonplug::poco_plugin {

/// Feeds Poco, and shows the text of each token that it reports. Poco gives neither offsets nor
/// number text, but it reports a token as soon as it has taken that token's last byte.
class TokenStream final : public std::streambuf {
public:
    explicit TokenStream(sdk::Stream& input) noexcept : input_(input) {}

    /// The token that was just read, valid until more is read. Call it at every event.
    std::string_view take_token() {
        std::string_view taken(start_, static_cast<std::size_t>(gptr() - start_));
        start_ = gptr();
        if (!carried_.empty()) {
            joined_.swap(carried_);
            carried_.clear();
            taken = joined_.append(taken);
        }
        return without_separators(taken);
    }

private:
    static std::string_view without_separators(std::string_view text) noexcept {
        const auto token = std::find_if(text.begin(), text.end(), [](char c) {
            return !jsonplug_is_space(c) && c != ',' && c != ':';
        });
        return {token, text.end()};
    }

    int_type underflow() override {
        // A piece is gone once the next is asked for, so the start of a split token is kept.
        const std::string_view rest(start_, static_cast<std::size_t>(egptr() - start_));
        carried_.append(carried_.empty() ? without_separators(rest) : rest);

        const std::string_view piece = input_.next_piece();
        start_ = const_cast<char*>(piece.data());
        setg(start_, start_, start_ + piece.size());
        return piece.empty() ? traits_type::eof() : traits_type::to_int_type(piece.front());
    }

    sdk::Stream& input_;
    char* start_ = nullptr;
    std::string carried_;
    std::string joined_;
};

} // namespace jsonplug::poco_plugin
