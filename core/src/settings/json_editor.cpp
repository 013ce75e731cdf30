#include "settings/json_editor.hpp"

#include "backend/engine.hpp"

#include <jsonplug/codec/text_editing.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::detail {
namespace {

using namespace codec::editing;

bool has_lines(std::string_view text, const Part& container) noexcept {
    return !container.children.empty() && starts_line(text, container.children.front()->begin);
}

/// How a document is laid out, by its root.
struct Layout {
    Layout(std::string_view text, const Part& root) {
        if (has_lines(text, root)) {
            level = indent_at(text, root.children.front()->begin);
        } else if (root.is_object() && root.size() != 0) {
            gap = text[root.value(0).begin - 1] == ' ' ? " " : "";
        }
        spreads = root.children.empty() || has_lines(text, root);
    }

    /// With a line for each child, or on one line.
    std::string written(const Document& value, bool is_spread) const {
        const std::string pretty = unlimited_builtin().serialize(value, {.indent = 1});
        if (!is_spread && gap.empty()) {
            return unlimited_builtin().serialize(value);
        }
        std::string text;
        for (std::size_t at = 0; at < pretty.size(); at = next_line(pretty, at)) {
            const std::size_t first = skip_blanks(pretty, at);
            text += at == 0 ? "" : is_spread ? "\n" : text.ends_with(',') ? " " : "";
            for (std::size_t depth = first - at; is_spread && depth != 0; --depth) {
                text += level;
            }
            text.append(pretty, first, line_end(pretty, first) - first);
        }
        return text;
    }

    std::string level = "  ";
    /// After a colon, and after a comma within a line.
    std::string gap = " ";
    bool spreads;
};

} // namespace

void edit_json(std::string& text, const Part& root, const Edit& edit, const Document& value) {
    const Layout layout(text, root);
    const Part* parent = &root;
    for (const std::string_view step : edit.path.first(edit.path.size() - 1)) {
        parent = &parent->value(parent->find(step));
    }
    const std::size_t index = std::min(parent->find(edit.path.back()), parent->size());
    if (edit.action == JSONPLUG_EDIT_REPLACE) {
        const Part& old = parent->value(index);
        const bool is_spread = has_lines(text, old.children.empty() ? *parent : old);
        put(text, old.begin, old.end, layout.written(value, is_spread), indent_at(text, old.begin));
        return;
    }
    std::vector<std::size_t> ends;
    ends.reserve(parent->size());
    for (std::size_t child = 0; child < parent->size(); ++child) {
        ends.push_back(parent->value(child).end);
    }
    Bracketed entries(text, parent->begin, std::move(ends));
    if (edit.action == JSONPLUG_EDIT_REMOVE) {
        entries.remove(index);
        return;
    }
    const bool opens_up = parent->children.empty() && layout.spreads &&
                          (parent->is_object() || edit.value->item.begins_container());
    const std::string entry =
        (parent->is_object()
             ? unlimited_builtin().serialize(std::string(edit.path.back())) + ':' + layout.gap
             : "") +
        layout.written(value, opens_up || has_lines(text, *parent));
    if (!opens_up) {
        entries.insert(index, entry, layout.gap);
        return;
    }
    const std::string indent = indent_at(text, parent->begin);
    const std::size_t at = skip_comments(text, parent->begin + 1, true);
    if (at == parent->end - 1) {
        put(text, at, at + 1, '\n' + text.substr(at, 1), indent);
    }
    put(text, at, at, '\n' + entry, indent + layout.level);
}

} // namespace jsonplug::detail
