#pragma once

#include <jsonplug/sdk/direct/library_writer.hpp>

#include <boost/json/serializer.hpp>
#include <boost/json/value.hpp>

#include <new>
#include <string_view>

namespace jsonplug::boost_json_plugin {

/// Boost.JSON's serializer takes only a whole value. Giving it one scalar at a time spares a tree.
/// Each function returns the end of what it wrote, or null without memory.
class Scalars {
    using Output = sdk::direct::Output;

public:
    /// Boost.JSON escapes keys as core does.
    static constexpr sdk::direct::Dialect dialect{};

    /// For anything but a string. It needs Output::value_room bytes.
    char* scalar(char* out, const boost::json::value& value) noexcept {
        serializer_.reset(&value);
        return out + serializer_.read(out, Output::value_room).size();
    }

    char* real(char* out, double value) noexcept { return scalar(out, value); }

    char* string(Output& output, char* out, std::string_view text) noexcept {
        // Room for the quotes and a few escapes.
        const std::size_t room = text.size() + Output::value_room;
        try {
            serializer_.reset(boost::json::string_view(text.data(), text.size()));
            do {
                out = output.reserve(out, room);
                out = out != nullptr ? out + serializer_.read(out, room).size() : nullptr;
            } while (out != nullptr && !serializer_.done());
            return out;
        } catch (const std::bad_alloc&) {
            return nullptr;
        }
    }

private:
    boost::json::serializer serializer_;
};

} // namespace jsonplug::boost_json_plugin
