#pragma once

#include <jsonplug/codec/utf8_check.hpp>
#include <jsonplug/sdk/direct/writer.hpp>

#include <string>

namespace jsonplug::codec {

/// How a library spells the name of a field that needs an escape.
struct Dialect {
    /// Returns it in quotes, with the colon. Null means as core does.
    std::string (*encode_key)(std::string_view name) = nullptr;
};

/// Writing by plan for a plugin that wraps a JSON library. The library spells the reals and the
/// strings, so the text is the one that its events give:
///
///     char* real(char* out, double finite);    // With Output::value_room bytes at `out`.
///     char* string(Output&, char* out, std::string_view valid_utf8);
///     static constexpr Dialect dialect;
template <class Library> class LibraryWriter {
public:
    /// The `direct` of a plugin that has this as its `Member`.
    template <class Plugin, LibraryWriter Plugin::* Member>
    static const jsonplug_direct& table() noexcept {
        static constexpr jsonplug_direct functions{.write = [](void* state, const Node& plan,
                                                               const void* object, Call& call) {
            PlanWriter<Sink> writer(call, call, (static_cast<Plugin*>(state)->*Member).library_);
            return write_json(writer, plan, object);
        }};
        return functions;
    }

    /// For the plugin's writer of events, which spells its scalars in the same way.
    Library& library() noexcept { return library_; }

private:
    /// The scalars of a JsonSink. It refuses what is not valid before the library sees it.
    class Spelling {
    public:
        Spelling(Call& call, Library& library) noexcept
            : library_(library), output_(*call.output) {}

        Output& output() noexcept { return output_; }

        static char* integer(char* out, Integer value) noexcept {
            return not_null(format_integer(value, out));
        }

        char* real(char* out, double value) {
            return std::isfinite(value) ? library_.real(out, value) : nullptr;
        }

        char* real(char* out, float value) {
            return std::isfinite(value) ? real(out, widen(value)) : nullptr;
        }

        char* string(char* out, std::string_view text) {
            return is_utf8(text) ? library_.string(output_, out, text) : nullptr;
        }

    private:
        Library& library_;
        Output output_;
    };

    struct Sink : JsonSink<Spelling> {
        using JsonSink<Spelling>::JsonSink;

        char* field_key(char* out, typename Sink::Scope& scope, const Field& field) {
            const auto encode = Library::dialect.encode_key;
            const bool has_escape = field.json_key.size != field.name.text.size + 3;
            return encode != nullptr && has_escape
                       ? this->long_key(out, encode(field.name.text))
                       : JsonSink<Spelling>::field_key(out, scope, field);
        }
    };

    Library library_;
};

} // namespace jsonplug::codec
