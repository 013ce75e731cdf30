#pragma once

#include <jsonplug/sdk/direct/writer.hpp>
#include <jsonplug/sdk/format/utf8.hpp>

namespace jsonplug::sdk::direct {

/// Writing by plan for a plugin that wraps a JSON library. The library spells the reals and the
/// strings, so the text is the one that its events give:
///
///     char* real(char* out, double finite);    // With Output::value_room bytes at `out`.
///     char* string(Output&, char* out, std::string_view valid_utf8);
///     static constexpr Dialect dialect;        // Its own spelling of keys.
///
/// Types with a value that core would have to write are left to events.
template <class Library> class LibraryWriter {
public:
    /// The `direct` of a plugin that has this as its `Member`.
    template <class Plugin, LibraryWriter Plugin::* Member>
    static const jsonplug_direct& table() noexcept {
        static constexpr jsonplug_direct functions{
            prepare, nullptr,
            [](void* state, const void* plan, const void* object,
               const jsonplug_direct_writing* writing) noexcept {
                return (static_cast<Plugin*>(state)->*Member).write(plan, object, *writing);
            }};
        return functions;
    }

    Library& library() noexcept { return library_; }

private:
    static const void* prepare(const jsonplug_type* type) noexcept {
        const Plan* plan = plan_for(*type, Library::dialect);
        return plan != nullptr && Writer::takes(*plan) ? &plan->root() : nullptr;
    }

    bool write(const void* plan, const void* object,
               const jsonplug_direct_writing& writing) noexcept {
        Writer writer(arena_, scratch_, writing.max_depth, library_, *writing.output);
        const bool is_written = write_json(writer, *static_cast<const Node*>(plan), object);
        scratch_.trim();
        return is_written;
    }

    class Spelling {
    public:
        Spelling(Library& library, jsonplug_output& output) noexcept
            : library_(library), output_(output) {}

        Output& output() noexcept { return output_; }

        static char* integer(char* out, Integer value) noexcept {
            return not_null(format_integer(value, out));
        }

        char* real(char* out, double value) noexcept {
            return std::isfinite(value) ? library_.real(out, value) : nullptr;
        }

        char* real(char* out, float value) noexcept {
            return std::isfinite(value) ? real(out, jsonplug::detail::widen(value)) : nullptr;
        }

        char* string(char* out, std::string_view text) noexcept {
            return format::is_utf8(text) ? library_.string(output_, out, text) : nullptr;
        }

    private:
        Library& library_;
        Output output_;
    };

    using Writer = PlanWriter<JsonSink<Spelling>>;

    Library library_;
    staging::Arena arena_;
    Buffer scratch_;
};

} // namespace jsonplug::sdk::direct
