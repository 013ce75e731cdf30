#include "backend/engine.hpp"
#include "platform/replacement_file.hpp"
#include "settings/changes.hpp"
#include "settings/json_editor.hpp"
#include "settings/trees.hpp"
#include "streams/text_source.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "types/secrets.hpp"

#include <jsonplug/codec/text_editing.hpp>
#include <jsonplug/settings.hpp>

#include <boost/locale/encoding_utf.hpp>

#include <sstream>

namespace jsonplug::detail {
namespace {

/// A file's text, which is saved in the encoding that it had.
class TextFile {
public:
    TextFile(const std::filesystem::path& file, const Limits& limits) : file_(file) {
        if (std::error_code unknown;
            status(file, unknown).type() == std::filesystem::file_type::not_found) {
            return;
        }
        const std::string bytes = read_file(file, limits, TextSource::Utf16::kept);
        std::istringstream stream(bytes);
        text = without_mark(read_text(stream, limits));
        for (const std::string_view mark : {byte_order_mark, little_utf16, big_utf16}) {
            mark_ = bytes.starts_with(mark) ? mark : mark_;
        }
    }

    void save(bool is_private) const {
        std::string bytes(mark_);
        if (mark_ != little_utf16 && mark_ != big_utf16) {
            bytes += text;
        } else {
            for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text)) {
                const auto high = static_cast<char>(unit >> 8U);
                const auto low = static_cast<char>(unit);
                bytes += {mark_ == big_utf16 ? high : low, mark_ == big_utf16 ? low : high};
            }
        }
        replace_whole(file_, bytes, is_private);
    }

    std::string text;

private:
    static constexpr std::string_view little_utf16 = "\xFF\xFE";
    static constexpr std::string_view big_utf16 = "\xFE\xFF";

    std::filesystem::path file_;
    std::string_view mark_;
};

/// The value that a container has after an edit. Throws Error where a key on the way comes twice.
const Part& as_meant(const Part& container, const Edit& edit, SyntaxTree& tree) {
    const std::size_t index = std::min(container.find(edit.path[0]), container.size());
    const std::size_t width = container.is_object() ? 2 : 1;
    if (container.is_object() && index < container.size() &&
        Part{container.item, 0, 0, 0, container.children.subspan(2 * index + 2)}.find(
            edit.path[0]) != Part::none) {
        throw Error(ErrorCode::repeated_key,
                    "the file has the key " + in_quotes(edit.path[0]) + " twice");
    }
    const Part* const value =
        edit.path.size() == 1 ? edit.value
                              : &as_meant(container.value(index),
                                          {edit.action, edit.path.subspan(1), edit.value}, tree);
    const bool inserts = edit.path.size() == 1 && edit.action == JSONPLUG_EDIT_INSERT;
    const auto before = container.children.first(width * index);
    const auto after = container.children.subspan(width * (inserts ? index : index + 1));
    std::vector<const Part*> children(before.begin(), before.end());
    if (value != nullptr && container.is_object()) {
        children.push_back(&tree.add(Item::string(edit.path[0])));
    }
    if (value != nullptr) {
        children.push_back(value);
    }
    children.insert(children.end(), after.begin(), after.end());
    return tree.store(Part{container.item, 0, 0, 0, tree.store(children)});
}

Result<void> edit_by_plugin(const Engine& engine, std::string& text, const Edit& edit,
                            const Document& value) try {
    std::vector<jsonplug_chars> path;
    for (const std::string_view step : edit.path) {
        path.push_back({step.data(), step.size()});
    }
    const jsonplug_edit change{edit.action, {text.data(), text.size()}, path.data(), path.size()};
    Session session(engine.writer());
    return session.run([&]() -> Result<void> {
        session->max_depth = engine.limits().max_depth;
        ObjectEvents events(type_of<Document>().descriptor(), &value, *session);
        std::string edited;
        const Outcome outcome = engine.writer().write_or_edit(*session, events, edited, &change);
        Result<void> status = session->finish_writing();
        text = std::move(edited);
        return !status || outcome == Outcome::done
                   ? std::move(status)
                   : throw BackendFailure("it stopped without a reason");
    });
} catch (const BackendFailure& failure) {
    return backend_failure(engine.writer(), failure);
}

/// Makes one change, and reads the result back.
void apply(const JsonObjectSerializer& format, std::string& text, const Change& change) try {
    if (change.path.empty()) {
        throw Error(ErrorCode::config,
                    "the whole document would be replaced; use write_file for that");
    }
    const std::vector<std::string_view> path(change.path.begin(), change.path.end());
    const Edit edit{change.action, path, change.value};
    SyntaxTree tree;
    const Part& root = parse_tree(format, text, tree);
    const Part& meant = as_meant(root, edit, tree);
    Document value;
    if (change.value != nullptr) {
        read_part(*change.value, type_of<Document>().descriptor(), &value).value();
    }
    if (!Engine::of(format).is_json()) {
        edit_by_plugin(Engine::of(format), text, edit, value).value();
    } else if (root.begin != root.end) {
        edit_json(text, root, edit, value);
    } else {
        editing::put(text, text.size(), text.size(),
                     text.empty() || text.ends_with('\n') ? "{}\n" : "\n{}\n");
        edit_json(text, parse_tree(format, text, tree), edit, value);
    }
    try {
        if (is_same_value(parse_tree(format, text, tree), meant)) {
            return;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): its place is in no file.
    }
    throw Error(ErrorCode::config,
                "the way that the file is written here cannot be kept with this change");
} catch (const Error& error) {
    throw Error(error.code, error.reason, pointer_to(change.path) + error.path);
}

} // namespace

Result<void> update_file(const std::filesystem::path& file, Type type, const void* before,
                         const void* after) try {
    const auto format = load_format_for(file);
    const Node& plan = type.descriptor();
    if (const Engine& engine = Engine::of(*format);
        !engine.is_json() && (!engine.is_text() || engine.writer().text_format->edit == nullptr)) {
        throw Error(ErrorCode::config, "the format " + in_quotes(format->name()) +
                                           " cannot change a file in place; use write_file");
    }
    TextFile content(file, format->limits());
    SyntaxTree tree;
    const auto tree_of = [&](const void* object) {
        return &parse_tree(*format, format->serialize(type, object), tree);
    };
    Versions roots{tree_of(before), tree_of(after), &parse_tree(*format, content.text, tree)};
    if (const auto read = format->try_deserialize(
            content.text.empty() && Engine::of(*format).is_json() ? "{}" : content.text, type,
            as_people_type)) {
        roots.file_as_read = tree_of(read->get());
    }
    const std::vector<Change> changes = find_changes(plan, roots, tree);
    for (const Change& change : changes) {
        apply(*format, content.text, change);
    }
    if (!changes.empty()) {
        content.save(holds_secret(plan));
    }
    return {};
} catch (const Error& error) {
    const Error told =
        error.code == ErrorCode::syntax ? without_secrets(error, type.descriptor()) : error;
    return told.file.empty() ? told.in_file(file.string()) : told;
}

} // namespace jsonplug::detail
