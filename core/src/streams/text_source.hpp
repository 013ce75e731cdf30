#pragma once

#include <jsonplug/options.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

namespace jsonplug::detail {

/// Opens a file for reading. Throws Error.
std::ifstream open_file(const std::filesystem::path& file);

/// A stream's text, piece by piece. This is the one place where bytes become text. Its functions
/// throw Error for a stream that fails. After an `invalid_encoding`, reading may go on.
class TextSource {
public:
    enum class Utf16 : std::uint8_t { kept, converted };

    TextSource(std::istream& stream, Utf16 utf16) noexcept
        : stream_(&stream),
          encoding_(utf16 == Utf16::kept ? Encoding::bytes : Encoding::undecided) {}

    /// Appends some more, without waiting for more than a line of a live stream. False at the end.
    bool read_some(std::string& text);
    /// Replaces `text` with all the rest. Throws Error as soon as that exceeds `max_bytes`.
    void read_all(std::string& text, std::size_t max_bytes);
    /// How many more bytes the stream said that it had ready, at the latest read.
    std::size_t bytes_ahead() const noexcept { return bytes_ahead_; }

private:
    enum class Encoding : std::uint8_t { undecided, bytes, utf16_little, utf16_big };

    bool read_piece(std::string& bytes);
    bool read_bytes(std::string& bytes);
    bool read_start(std::string& text);
    std::u16string read_utf16_line();

    std::istream* stream_;
    Encoding encoding_;
    bool ended_ = false;
    std::size_t bytes_ahead_ = 0;
    /// UTF-16 that has arrived. From `converted_` on it is still to be converted.
    std::string held_;
    std::size_t converted_ = 0;
};

/// All of a file. Throws Error, which names the file.
std::string read_file(const std::filesystem::path& file, const Limits& limits,
                      TextSource::Utf16 utf16);

} // namespace jsonplug::detail
