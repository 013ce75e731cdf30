#include "io/text_source.hpp"

#include "platform/replacement_file.hpp"
#include "text/fault.hpp"
#include "text/utf8.hpp"

#include <jsonplug/files.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <system_error>

namespace jsonplug {
namespace detail {
namespace {

constexpr std::streamsize piece_size = 65536;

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
    if (buffer.sgetc() == Traits::eof()) {
        return false;
    }
    const std::size_t before = bytes.size();
    if (const std::streamsize ready = std::min(buffer.in_avail(), piece_size); ready > 0) {
        bytes.resize(before + static_cast<std::size_t>(ready));
        bytes.resize(before + static_cast<std::size_t>(buffer.sgetn(bytes.data() + before, ready)));
        return bytes.size() > before;
    }
    // Without a buffer, as on std::cin, nothing says how much is ready.
    for (int c = buffer.sbumpc(); c != Traits::eof(); c = buffer.sbumpc()) {
        bytes += Traits::to_char_type(c);
        if (c == '\n' || bytes.size() - before == piece_size) {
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
    const auto unit_at = [&](std::size_t at) {
        const std::size_t high = encoding_ == Encoding::utf16_big ? 0 : 1;
        return static_cast<char32_t>(static_cast<unsigned char>(held_[at + high]) << 8U |
                                     static_cast<unsigned char>(held_[at + 1 - high]));
    };
    std::size_t at = 0;
    for (; at + 2 <= held_.size(); at += 2) {
        char32_t character = unit_at(at);
        const bool has_next = at + 4 <= held_.size();
        if (is_high_surrogate(character) && !has_next && !at_end) {
            break;
        }
        if (is_high_surrogate(character) && has_next && is_low_surrogate(unit_at(at + 2))) {
            at += 2;
            character = join_surrogates(character, unit_at(at));
        }
        append_utf8(text, character);
    }
    held_.erase(0, at);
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

} // namespace detail

std::string read_text(std::istream& stream, const Limits& limits) {
    std::string text;
    detail::TextSource(stream, detail::TextSource::Utf16::converted)
        .read_all(text, limits.max_bytes);
    return text;
}

std::string read_text(const std::filesystem::path& file, const Limits& limits) {
    std::ifstream stream = detail::open_file(file);
    try {
        return read_text(stream, limits);
    } catch (const Error& error) {
        throw error.in_file(file.string());
    }
}

void replace_file(const std::filesystem::path& file, std::string_view content) {
    detail::ReplacementFile replacement(file);
    replacement.write(content);
    replacement.commit();
}

} // namespace jsonplug
