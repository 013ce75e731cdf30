#pragma once

#include <jsonplug/sdk/direct/tape_filler.hpp>
#include <jsonplug/sdk/direct/widening.hpp>
#include <jsonplug/sdk/direct/writer.hpp>
#include <jsonplug/sdk/format/utf8.hpp>

#include <cmath>
#include <utility>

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

    /// For the plugin's writer of events, which spells its scalars in the same way.
    Library& library() noexcept { return library_; }

private:
    static const void* prepare(const jsonplug_type* type) noexcept {
        const Plan* plan = plan_for(*type, Library::dialect);
        return plan != nullptr && Writer::takes(*plan) ? &plan->root() : nullptr;
    }

    bool write(const void* plan, const void* object,
               const jsonplug_direct_writing& writing) noexcept {
        Writer writer(arena_, scratch_, writing.max_depth, library_, writing, tape_);
        const bool is_written = write_json(writer, *static_cast<const Node*>(plan), object);
        scratch_.trim();
        return is_written;
    }

    /// The scalars of a JsonSink. It refuses what is not valid before the library sees it.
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
            return std::isfinite(value) ? real(out, widen_quickly(value)) : nullptr;
        }

        char* string(char* out, std::string_view text) noexcept {
            return format::is_utf8(text) ? library_.string(output_, out, text) : nullptr;
        }

    private:
        Library& library_;
        Output output_;
    };

    /// It also writes a Document or a Value, from its tape.
    class Sink : public JsonSink<Spelling> {
    public:
        Sink(Library& library, const jsonplug_direct_writing& writing, ScratchTape& tape) noexcept
            : JsonSink<Spelling>(library, *writing.output), max_depth_(writing.max_depth),
              tape_(tape) {}

        char* dynamic(char* out, const Node& node, const void* object,
                      std::uint32_t depth) noexcept {
            const jsonplug_tape_access& access = *jsonplug_extras(node.type)->tape;
            const TapeNode root(access.view(object, tape_.lend_to(access)));
            out = root.words() != nullptr ? put_value(out, root, depth) : nullptr;
            tape_.trim();
            return out;
        }

    private:
        [[gnu::always_inline]] char* put_value(char* out, TapeNode node,
                                               std::uint32_t depth) noexcept {
            switch (node.kind()) {
            case JSONPLUG_NODE_NULL:
                return this->null(out);
            case JSONPLUG_NODE_FALSE:
            case JSONPLUG_NODE_TRUE:
                return this->boolean(out, node.kind() == JSONPLUG_NODE_TRUE);
            case JSONPLUG_NODE_INT64:
                return this->integer(out, Integer::of(node.int64()));
            case JSONPLUG_NODE_UINT64:
                return this->integer(out, {node.uint64(), false});
            case JSONPLUG_NODE_DOUBLE:
            case JSONPLUG_NODE_FLOAT:
                return this->real(out, node.real());
            case JSONPLUG_NODE_BIG_INTEGER:
                return this->output().append(out, node.text());
            case JSONPLUG_NODE_STRING:
                return this->string(out, node.text());
            case JSONPLUG_NODE_ARRAY:
                return put_children<Container::array>(out, node, depth);
            case JSONPLUG_NODE_OBJECT:
                return put_children<Container::object>(out, node, depth);
            default:
                return node.kind() != JSONPLUG_NODE_INSTANT || !node.form_text().empty()
                           ? this->string(out, node.form_text())
                           : nullptr;
            }
        }

        template <Container Kind>
        [[gnu::noinline]] char* put_children(char* out, TapeNode parent,
                                             std::uint32_t depth) noexcept {
            typename Sink::Scope scope;
            std::size_t left = parent.count();
            out = depth < max_depth_ ? this->open(out, Kind, scope, left, depth) : nullptr;
            for (TapeNode node = parent.first(); out != nullptr && left != 0; --left) {
                if constexpr (Kind == Container::object) {
                    out = put_key(out, std::exchange(node, node.next()));
                }
                out = out != nullptr ? put_value(out, node, depth + 1) : nullptr;
                out = out != nullptr ? this->end_value(out, scope) : nullptr;
                node = node.next();
            }
            return out != nullptr ? this->close(out, Kind, scope) : nullptr;
        }

        [[gnu::always_inline]] char* put_key(char* out, TapeNode key) noexcept {
            out = this->string(out, key.text());
            out = out != nullptr ? this->output().reserve(out, 1 + Output::value_room) : nullptr;
            return out != nullptr ? this->output().put(out, ':') : nullptr;
        }

        std::uint32_t max_depth_;
        ScratchTape& tape_;
    };

    using Writer = PlanWriter<Sink>;

    Library library_;
    staging::Arena arena_;
    Buffer scratch_;
    ScratchTape tape_;
};

} // namespace jsonplug::sdk::direct
