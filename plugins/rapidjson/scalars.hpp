#pragma once

#include <jsonplug/sdk/direct/library_writer.hpp>

#include <rapidjson/writer.h>

#include <limits>
#include <string>

namespace jsonplug::rapidjson_plugin {

/// Has RapidJSON's writer spell one scalar at a time, for the plan writer.
class Scalars {
    /// A stream over room that has been reserved.
    struct Cursor {
        using Ch = char;
        void Put(char c) noexcept { *out++ = c; }
        void Flush() noexcept {}

        char* out;
    };

    /// These steps of the writer know nothing of what stands around a value, and do not allocate.
    struct Writer : rapidjson::Writer<Cursor> {
        using rapidjson::Writer<Cursor>::Writer;
        using rapidjson::Writer<Cursor>::WriteDouble;
        using rapidjson::Writer<Cursor>::WriteString;
    };

    static constexpr std::size_t longest_escape = 6;

    // Inlined whole, so that the cursor stays in a register.
    JSONPLUG_FLATTEN static char* spell(char* out, std::string_view text) noexcept {
        Cursor cursor{out};
        Writer(cursor).WriteString(text.empty() ? "" : text.data(),
                                   static_cast<rapidjson::SizeType>(text.size()));
        return cursor.out;
    }

    static std::string encode_key(std::string_view name) {
        std::string key(longest_escape * name.size() + 2, '\0');
        key.resize(static_cast<std::size_t>(spell(key.data(), name) - key.data()));
        return key + ':';
    }

public:
    static constexpr sdk::direct::Dialect dialect{encode_key};

    static char* real(char* out, double value) noexcept {
        Cursor cursor{out};
        Writer(cursor).WriteDouble(value);
        return cursor.out;
    }

    static char* string(sdk::direct::Output& output, char* out, std::string_view text) noexcept {
        // The writer reckons in 32 bits.
        if (text.size() >= std::numeric_limits<rapidjson::SizeType>::max() / longest_escape) {
            return nullptr;
        }
        out = output.reserve(out, longest_escape * text.size() + 2);
        return out != nullptr ? spell(out, text) : nullptr;
    }
};

} // namespace jsonplug::rapidjson_plugin
