#pragma once

#include <jsonplug/codec/vectors.hpp>
#include <jsonplug/sdk.hpp>

#include <rapidjson/reader.h>

#include <bit>
#include <cstdint>
#include <cstring>

// RapidJSON takes white space and strings a byte at a time. Its stream and encoding concepts let
// a padded copy be passed in longer steps. Its own SSE code is no substitute: that of version 1.1.0
// lets the control characters from 0x1A to 0x1F through in strings.
namespace jsonplug::rapidjson_plugin {

/// A stream for parsing in place, over a text that is followed by `padding` NUL bytes.
struct PaddedStream : rapidjson::InsituStringStream {
    static constexpr std::size_t padding = sizeof(codec::ByteVector);
    using rapidjson::InsituStringStream::InsituStringStream;
};

using Bytes = codec::ByteVector;

/// The number of bytes at `text` before the first that `is_stop` marks.
template <class Test> std::size_t length_before(const char* text, Test is_stop) noexcept {
    for (std::size_t length = 0;; length += sizeof(Bytes)) {
        if (const std::uint32_t stops =
                codec::top_bits_of(is_stop(codec::vector_at(text + length)));
            stops != 0) {
            return length + static_cast<unsigned>(std::countr_zero(stops));
        }
    }
}

/// UTF-8 on a PaddedStream, without the hole in RapidJSON's check: the escape of a lone low
/// surrogate.
struct StrictUtf8 : rapidjson::UTF8<> {
    /// Takes a character, or a whole run of plain ones.
    static bool Validate(PaddedStream& stream, PaddedStream& /*same*/) noexcept {
        // As signed bytes, those past ASCII are below a space too.
        const std::size_t size =
            static_cast<signed char>(*stream.src_) < 0
                ? jsonplug_wide_character_size(stream.src_, 4)
                : length_before(
                      stream.src_,
                      [](Bytes bytes) { return (bytes < ' ') | (bytes == '"') | (bytes == '\\'); });
        if (stream.dst_ != stream.src_) {
            std::memmove(stream.dst_, stream.src_, size);
        }
        stream.src_ += size;
        stream.dst_ += size;
        return size != 0;
    }

    static void Encode(PaddedStream& stream, unsigned code) noexcept {
        if (code >= 0xD800 && code <= 0xDFFF) {
            // It cannot return a failure, so it makes the string end badly.
            *stream.src_ = '\0';
        }
        rapidjson::UTF8<>::Encode(stream, code);
    }

    // The reader names these for its other ways of parsing, which are not taken.
    template <class Input, class Output> static bool Validate(Input& input, Output& output) {
        return rapidjson::UTF8<>::Validate(input, output);
    }
    using rapidjson::UTF8<>::Encode;
};

} // namespace jsonplug::rapidjson_plugin

template <> struct rapidjson::StreamTraits<jsonplug::rapidjson_plugin::PaddedStream> {
    enum { copyOptimization = 1 };
};

template <> inline void rapidjson::SkipWhitespace(jsonplug::rapidjson_plugin::PaddedStream& is) {
    using jsonplug::rapidjson_plugin::Bytes;
    if (static_cast<unsigned char>(*is.src_) > ' ') {
        return;
    }
    if (is.src_[0] == ' ' && static_cast<unsigned char>(is.src_[1]) > ' ') {
        ++is.src_;
    } else {
        is.src_ += jsonplug::rapidjson_plugin::length_before(is.src_, [](Bytes bytes) {
            return ~((bytes == ' ') | (bytes == '\n') | (bytes == '\r') | (bytes == '\t'));
        });
    }
}
