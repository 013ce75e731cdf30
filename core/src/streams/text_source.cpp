#include "streams/text_source.hpp"

#include "platform/replacement_file.hpp"
#include "text/mistake.hpp"
#include "text/position.hpp"

#include <jsonplug/files.hpp>

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <system_error>
#include <utility>

namespace jsonplug {
namespace detail {
namespace {

using namespace std::string_view_literals;

constexpr std::streamsize largest_read = 65536;

/// The stream's own exceptions are no use here: the caller gets an Error.
void set_state(std::istream& stream, std::ios_base::iostate state) noexcept {
    try {
        stream.setstate(state);
    } catch (...) {
        return;
    }
}

} // namespace

std::ifstream open_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const int cause = errno;
    std::error_code ignored;
    if (const bool is_folder = std::filesystem::is_directory(file, ignored); is_folder || !stream) {
        throw Error(ErrorCode::io,
                    "cannot read the file: " +
                        (is_folder ? "it is a folder" : std::generic_category().message(cause)),
                    {}, {}, file.string());
    }
    return stream;
}

bool TextSource::read_piece(std::string& bytes) {
    std::streambuf& buffer = *stream_->rdbuf();
    using Traits = std::streambuf::traits_type;
    // Asked first, a file tells its size, and is then read without passing through its buffer.
    std::streamsize ready = buffer.in_avail();
    if (ready <= 0) {
        if (buffer.sgetc() == Traits::eof()) {
            return false;
        }
        ready = buffer.in_avail();
    }
    const std::size_t before = bytes.size();
    if (ready > 0) {
        bytes_ahead_ = static_cast<std::size_t>(std::max(ready, largest_read) - largest_read);
        ready = std::min(ready, largest_read);
        bytes.resize(before + static_cast<std::size_t>(ready));
        bytes.resize(before + static_cast<std::size_t>(buffer.sgetn(bytes.data() + before, ready)));
        return bytes.size() > before;
    }
    // Without a buffer, as on std::cin, nothing says how much is ready.
    for (int c = buffer.sbumpc(); c != Traits::eof(); c = buffer.sbumpc()) {
        bytes += Traits::to_char_type(c);
        if (c == '\n' || bytes.size() - before == largest_read) {
            break;
        }
    }
    return true;
}

bool TextSource::read_bytes(std::string& bytes) {
    if (ended_) {
        return false;
    }
    if (stream_->fail()) {
        throw Error(ErrorCode::io, "cannot read the stream: it is not open, or has failed before");
    }
    try {
        ended_ = !read_piece(bytes);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        set_state(*stream_, std::ios_base::badbit);
        throw Error(ErrorCode::io, std::string("cannot read the stream: ") + failure.what());
    }
    // While std::cin goes through C's stdin, it takes an error for the end.
    if (ended_ && stream_ == &std::cin && std::ferror(stdin) != 0) {
        set_state(*stream_, std::ios_base::badbit);
        throw Error(ErrorCode::io,
                    "cannot read the stream: " + std::generic_category().message(errno));
    }
    if (ended_) {
        set_state(*stream_, std::ios_base::eofbit);
    }
    return !ended_;
}

// Only a byte order mark says what the text is. Nothing is guessed.
bool TextSource::read_start(std::string& text) {
    static constexpr std::string_view utf32_marks[] = {"\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv};
    const std::size_t before = text.size();
    const auto start = [&] { return std::string_view(text).substr(before); };
    const auto may_become = [&](std::string_view mark) { return mark.starts_with(start()); };
    while ((start() == "\xFE" || std::ranges::any_of(utf32_marks, may_become)) &&
           read_bytes(text)) {
    }
    encoding_ = Encoding::bytes;
    if (std::ranges::count(utf32_marks, start().substr(0, 4)) != 0) {
        text.resize(before);
        ended_ = true;
        throw Error(ErrorCode::invalid_encoding, "expected UTF-8, found UTF-32; save it as UTF-8");
    }
    if (!start().starts_with("\xFF\xFE") && !start().starts_with("\xFE\xFF")) {
        return text.size() > before;
    }
    encoding_ = start()[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
    held_ = start().substr(2);
    text.resize(before);
    return read_some(text);
}

/// As much of a line as has arrived, in whole characters. Empty at the end.
std::u16string TextSource::read_utf16_line() {
    const auto load = encoding_ == Encoding::utf16_big ? boost::endian::load_big_u16
                                                       : boost::endian::load_little_u16;
    // Only a text of nothing but half pairs gets this long.
    constexpr std::size_t most_units = std::size_t{1} << 22U;
    std::u16string line;
    do {
        for (; held_.size() - converted_ >= 2 && !line.ends_with(u'\n'); converted_ += 2) {
            line += static_cast<char16_t>(
                load(reinterpret_cast<const unsigned char*>(held_.data() + converted_)));
        }
        if (!line.empty() &&
            !boost::locale::utf::utf_traits<char16_t>::is_first_surrogate(line.back())) {
            return line;
        }
        held_.erase(0, std::exchange(converted_, 0));
    } while (line.size() < most_units && read_bytes(held_));
    if (line.empty() && !std::exchange(held_, {}).empty()) {
        throw Error(ErrorCode::invalid_encoding,
                    "the UTF-16 text has an odd number of bytes; it may be cut off");
    }
    return line;
}

bool TextSource::read_some(std::string& text) {
    if (encoding_ == Encoding::bytes) {
        return read_bytes(text);
    }
    if (encoding_ == Encoding::undecided) {
        return read_start(text);
    }
    namespace conv = boost::locale::conv;
    const std::u16string line = read_utf16_line();
    try {
        text += conv::utf_to_utf<char>(line, conv::stop);
    } catch (const conv::conversion_error&) {
        // The line's end stays, so that the next line is a record of its own.
        converted_ -= line.ends_with(u'\n') ? 2 : 0;
        throw Error(ErrorCode::invalid_encoding,
                    "the UTF-16 text has half a surrogate pair on this line");
    }
    return !line.empty();
}

void TextSource::read_all(std::string& text, std::size_t max_bytes) {
    text.clear();
    try {
        while (text.size() <= max_bytes && read_some(text)) {
        }
    } catch (const Error& error) {
        if (error.code != ErrorCode::invalid_encoding) {
            throw;
        }
        text.resize(text.rfind('\n') + 1);
        throw Error(error.code, error.reason, {}, detail::advance(first_position, text));
    }
    if (text.size() > max_bytes) {
        throw too_large(max_bytes);
    }
}

std::string read_file(const std::filesystem::path& file, const Limits& limits,
                      TextSource::Utf16 utf16) {
    std::ifstream stream = open_file(file);
    try {
        std::string text;
        TextSource(stream, utf16).read_all(text, limits.max_bytes);
        return text;
    } catch (const Error& error) {
        throw error.in_file(file.string());
    }
}

} // namespace detail

std::string read_text(std::istream& stream, const Limits& limits) {
    std::string text;
    detail::TextSource(stream, detail::TextSource::Utf16::converted)
        .read_all(text, limits.max_bytes);
    return text;
}

std::string read_text(const std::filesystem::path& file, const Limits& limits) {
    return detail::read_file(file, limits, detail::TextSource::Utf16::converted);
}

void replace_file(const std::filesystem::path& file, std::string_view content) {
    detail::replace_whole(file, content, false);
}

} // namespace jsonplug
