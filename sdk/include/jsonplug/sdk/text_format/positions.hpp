#pragma once

#include <jsonplug/codec/utf8.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace jsonplug::sdk::text_format {

/// Turns the places of a library that counts characters into offsets in bytes, each in constant
/// time.
class Positions {
public:
    /// The text is valid UTF-8, and must outlive this.
    explicit Positions(std::string_view text) : text_(text) {
        // Unlike a search, this loop is done a vector at a time.
        unsigned char all_bits = 0;
        for (const char byte : text) {
            all_bits |= static_cast<unsigned char>(byte);
        }
        if (all_bits < 0x80) {
            return;
        }
        for (std::size_t at = 0, count = 0; at < text.size(); at = after(at), ++count) {
            if (count % stride == 0) {
                landmarks_.push_back(at);
            }
        }
    }

    /// After so many characters.
    std::size_t of_character(std::size_t index) const noexcept {
        if (landmarks_.empty()) {
            return std::min(index, text_.size());
        }
        if (index / stride >= landmarks_.size()) {
            return text_.size();
        }
        std::size_t at = landmarks_[index / stride];
        for (index %= stride; index != 0 && at < text_.size(); --index) {
            at = after(at);
        }
        return at;
    }

    /// Both count from 1.
    std::size_t of(std::size_t line, std::size_t column) {
        while (lines_.size() < line && scanned_ != std::string_view::npos) {
            const std::size_t end = text_.find('\n', scanned_);
            const std::string_view whole = text_.substr(scanned_, end - scanned_);
            lines_.push_back(lines_.back() + 1 +
                             (landmarks_.empty() ? whole.size() : codec::count_characters(whole)));
            scanned_ = end == std::string_view::npos ? end : end + 1;
        }
        return of_character(lines_[std::clamp<std::size_t>(line, 1, lines_.size()) - 1] +
                            std::max<std::size_t>(column, 1) - 1);
    }

private:
    static constexpr std::size_t stride = 8;

    std::size_t after(std::size_t at) const noexcept {
        do {
            ++at;
        } while (at < text_.size() && codec::is_continuation(text_[at]));
        return at;
    }

    std::string_view text_;
    /// The offset of every eighth character. Empty for ASCII.
    std::vector<std::size_t> landmarks_;
    /// The characters before each line, as far as the text has been scanned.
    std::vector<std::size_t> lines_{0};
    std::size_t scanned_ = 0;
};

} // namespace jsonplug::sdk::text_format
