#include "io/text_source.hpp"

#include "platform/replacement_file.hpp"
#include "text/fault.hpp"

#include <jsonplug/files.hpp>

#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <iterator>
#include <system_error>

namespace jsonplug {
namespace detail {
namespace {

constexpr std::streamsize largest_read = 65536;

/// The stream's own exceptions are no use here: the caller gets an Error.
void set_state(std::istream& stream, std::ios_base::iostate state) noexcept {
    try {
        stream.setstate(state);
    } catch (...) {
        return;
    }
}

bool read_piece(std::streambuf& buffer, std::string& bytes) {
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

bool TextSource::read_bytes(std::string& bytes) {
    if (ended_) {
        return false;
    }
    if (stream_->fail()) {
        throw Error(ErrorCode::io, "cannot read the stream: it is not open, or has failed before");
    }
    try {
        ended_ = !read_piece(*stream_->rdbuf(), bytes);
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

bool TextSource::read_some(std::string& text) {
    if (encoding_ == Encoding::bytes) {
        return read_bytes(text);
    }
    const std::size_t before = text.size();
    for (bool more = true; more && text.size() == before;) {
        more = read_bytes(held_);
        if (encoding_ == Encoding::undecided && (held_.size() >= 2 || !more)) {
            encoding_ = held_.starts_with("\xFF\xFE")   ? Encoding::utf16_little
                        : held_.starts_with("\xFE\xFF") ? Encoding::utf16_big
                                                        : Encoding::bytes;
            if (encoding_ == Encoding::bytes) {
                text += held_;
                break;
            }
            held_.erase(0, 2);
        }
        if (encoding_ != Encoding::undecided) {
            convert(text, !more);
        }
    }
    return text.size() > before;
}

// What is not UTF-16 becomes bytes that are not UTF-8, for the parser to report with their place.
void TextSource::convert(std::string& text, bool at_end) {
    namespace utf = boost::nowide::utf;
    namespace endian = boost::endian;
    std::u16string units(held_.size() / 2, u'\0');
    std::memcpy(units.data(), held_.data(), 2 * units.size());
    for (char16_t& unit : units) {
        endian::conditional_reverse_inplace(
            unit, encoding_ == Encoding::utf16_big ? endian::order::big : endian::order::little,
            endian::order::native);
    }
    auto done = units.begin();
    while (done != units.end()) {
        auto next = done;
        const utf::code_point character = utf::utf_traits<char16_t>::decode(next, units.end());
        if (character == utf::incomplete && !at_end) {
            break;
        }
        const bool is_valid = utf::is_valid_codepoint(character);
        utf::utf_traits<char>::encode(is_valid ? character : *done, std::back_inserter(text));
        done = is_valid ? next : done + 1;
    }
    held_.erase(0, 2 * static_cast<std::size_t>(done - units.begin()));
    if (at_end && !held_.empty()) {
        held_.clear();
        throw Error(ErrorCode::invalid_encoding,
                    "the UTF-16 text has an odd number of bytes; it may be cut off");
    }
}

void TextSource::read_all(std::string& text, std::size_t max_bytes) {
    text.clear();
    while (read_some(text)) {
        if (text.size() > max_bytes) {
            throw too_large(max_bytes);
        }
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
    detail::ReplacementFile replacement(file);
    replacement.write(content);
    replacement.commit();
}

} // namespace jsonplug
