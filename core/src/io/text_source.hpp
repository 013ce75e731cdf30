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

/// A stream's text, piece by piece. Its functions throw Error for a stream that fails.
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

private:
    enum class Encoding : std::uint8_t { undecided, bytes, utf16_little, utf16_big };

    bool read_bytes(std::string& bytes);
    void convert(std::string& text, bool at_end);

    std::istream* stream_;
    Encoding encoding_;
    bool ended_ = false;
    /// Bytes that are not converted yet.
    std::string held_;
};

/// All of a file. Throws Error, which names the file.
std::string read_file(const std::filesystem::path& file, const Limits& limits,
                      TextSource::Utf16 utf16);

} // namespace jsonplug::detail
