#pragma once

#include <jsonplug/codec/text_editing.hpp>
#include <jsonplug/sdk/plugin.hpp>
#include <jsonplug/sdk/text_format/events.hpp>
#include <jsonplug/sdk/text_format/positions.hpp>
#include <jsonplug/sdk/text_format/spelling.hpp>

/// Exports a class as the text format `name`. Use it once, outside any namespace.
///
///     struct Mine {
///         static constexpr std::array media_types{"text/x-mine"};
///         static constexpr std::array extensions{"mine"};
///         static std::string library_version();
///
///         /// Adds one value to the tree, or none for a blank text. It throws TextFault for a bad
///         /// one. The text is valid UTF-8. The tree limits the depth, by an exception.
///         void parse(std::string_view text, SyntaxTree& tree);
///         /// Appends the document, with a line break at its end.
///         void print(const Part& root, std::string& out);
///
///         // The rest is optional.
///         explicit Mine(sdk::Options&);
///         /// Why it cannot print this value, or the start of this array or object.
///         static std::optional<Refusal> check(const Item&, std::size_t depth);
///         /// For `update_file`. `root` is what `parse` made of the text. It may throw TextFault.
///         void edit(std::string& text, const Part& root, const Edit&);
///         static constexpr std::uint32_t forms = 0;          // as in jsonplug_format
///         static constexpr const char* separator = "---\n";  // between documents
///         /// For `read_records`: as jsonplug_format.find_end.
///         static jsonplug_ending find_end(std::string_view, bool is_last, jsonplug_search&);
///     };
///     JSONPLUG_EXPORT_TEXT_FORMAT("mine", Mine);
///
/// An instance serves one call at a time. What else it throws is reported as the plugin's own
/// fault.
#define JSONPLUG_EXPORT_TEXT_FORMAT(name, ...)                                                     \
    JSONPLUG_EXPORT_PLUGIN(name, ::jsonplug::sdk::text_format::detail::Plugin<__VA_ARGS__>)

namespace jsonplug::sdk::text_format::detail {

/// A text format as the class of a plugin.
template <class Format> class Plugin {
    static constexpr auto media_types = sdk::detail::with_null(Format::media_types);
    static constexpr auto extensions = sdk::detail::with_null(Format::extensions);
    static constexpr std::uint32_t forms = [] {
        if constexpr (requires { Format::forms; }) {
            return Format::forms;
        }
        return std::uint32_t{0};
    }();
    static constexpr auto end_finder = []() -> decltype(jsonplug_format::find_end) {
        if constexpr (requires { &Format::find_end; }) {
            return [](const char* text, std::size_t size, bool is_last, jsonplug_search* search) {
                return Format::find_end({text, size}, is_last, *search);
            };
        }
        return nullptr;
    }();

public:
    static constexpr jsonplug_format format_table{
        sizeof(jsonplug_format), forms, media_types.data(), extensions.data(), end_finder};

    static const jsonplug_text_format& text_table() noexcept {
        static constexpr jsonplug_text_format table = [] {
            jsonplug_text_format made{};
            made.struct_size = sizeof made;
            if constexpr (requires { Format::separator; }) {
                made.separator = Format::separator;
            }
            if constexpr (requires { &Format::edit; }) {
                made.edit = [](void* state, const jsonplug_edit* change,
                               const jsonplug_writing* writing) noexcept {
                    return sdk::detail::guarded(writing->message, [&] {
                        return static_cast<Plugin*>(state)->edit(*change, Writing(*writing));
                    });
                };
            }
            return made;
        }();
        return table;
    }

    static std::string library_version() { return Format::library_version(); }

    explicit Plugin(Options& options) : format_(made_from(options)) {}

    Outcome parse(std::string_view text, const Reading& reading) {
        SyntaxTree tree(reading.max_depth(), reading.max_repeated(), {buffer_.get(), buffer_size});
        try {
            format_.parse(text, tree);
        } catch (const TextFault& fault) {
            send(Part{Item::fault(fault.reason, fault.code), fault.offset}, reading);
            return Outcome::rejected;
        } catch (const SyntaxTree::TooDeep&) {
            // Core stops at the same place, and knows the path.
            while (tree.depth() != 0) {
                tree.close();
            }
        }
        return done_if(tree.root() == nullptr || send(*tree.root(), reading));
    }

    Outcome write(const Writing& writing) {
        SyntaxTree tree;
        TreeReceiver<Format> receiver(tree, writing, 0);
        if (!writing.send(receiver)) {
            return Outcome::rejected;
        }
        std::string text;
        format_.print(*tree.root(), text);
        return done_if(writing.append(text));
    }

private:
    static Format made_from([[maybe_unused]] Options& options) {
        if constexpr (std::constructible_from<Format, Options&>) {
            return Format(options);
        } else {
            return Format();
        }
    }

    Outcome edit(const jsonplug_edit& change, const Writing& writing) {
        std::vector<std::string_view> path;
        for (const jsonplug_chars& step : std::span(change.path, change.path_size)) {
            path.emplace_back(step.data, step.size);
        }
        SyntaxTree value;
        TreeReceiver<Format> receiver(value, writing, path.size());
        if (change.action != JSONPLUG_EDIT_REMOVE && !writing.send(receiver)) {
            return Outcome::rejected;
        }
        std::string text(change.document.data, change.document.size);
        try {
            SyntaxTree document;
            format_.parse(text, document);
            const Part blank{Item::null().with(JSONPLUG_ITEM_IS_BLANK)};
            format_.edit(text, document.root() != nullptr ? *document.root() : blank,
                         {change.action, path, value.root()});
        } catch (const TextFault& fault) {
            writing.refuse(JSONPLUG_REFUSAL_INVALID_VALUE, fault.reason.c_str());
            return Outcome::rejected;
        }
        return done_if(writing.append(text));
    }

    /// Its pages cost nothing until they are used, and then spare each read the allocations.
    static constexpr std::size_t buffer_size = std::size_t{4} << 20U;

    Format format_;
    std::unique_ptr<std::byte[]> buffer_ = std::make_unique_for_overwrite<std::byte[]>(buffer_size);
};

} // namespace jsonplug::sdk::text_format::detail
