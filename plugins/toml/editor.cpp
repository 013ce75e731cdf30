#include "printer.hpp"

#include <map>
#include <ranges>

// Changes one value of a TOML text. A table has no single place there: it consists of headers and
// of keys with their values, which are here called statements.
namespace jsonplug::toml_format {
namespace {

using namespace codec::editing;

using Path = std::span<const std::string_view>;
/// The ends of statements, by a place on their first lines.
using Statements = std::map<std::size_t, std::size_t>;

bool is_spread(const Part& part) noexcept {
    return part.has(dotted | headed);
}

/// Adds the statements that make a part. Without `has_sections`, only those before any header.
void collect(const Part& part, bool has_sections, Statements& statements) {
    if (!is_spread(part)) {
        statements.emplace(part.begin, part.end);
        return;
    }
    if (part.has(headed) && part.is_object() && has_sections) {
        statements.emplace(part.begin, part.end);
    }
    for (std::size_t index = 0; index < part.size() && (has_sections || part.has(dotted));
         ++index) {
        collect(part.value(index), has_sections, statements);
    }
}

Statements statements_of(const Part& part) {
    Statements statements;
    collect(part, true, statements);
    return statements;
}

Statements statements_inside(const Part& container, bool has_sections) {
    Statements statements;
    for (std::size_t index = 0; index < container.size(); ++index) {
        collect(container.value(index), has_sections, statements);
    }
    return statements;
}

/// The place in a document that a path leads to, as far as the document has it.
class Editor {
public:
    Editor(std::string& text, const Part& root, Path path)
        : text_(text), parent_(&root), owner_(&root) {
        for (; (index_ = parent_->find(path[0])) != Part::none && path.size() > 1;
             path = path.subspan(1)) {
            name_ = parent_->is_object() ? with_key(name_, path[0]) : name_;
            parent_ = &parent_->value(index_);
            prefix_ = parent_->has(dotted) ? with_key(prefix_, path[0]) : "";
            owner_ = parent_->has(dotted) ? owner_ : parent_;
        }
        rest_ = path;
    }

    bool exists() const noexcept { return index_ != Part::none; }
    const Part& parent() const noexcept { return *parent_; }
    const Part& child() const noexcept { return parent_->value(index_); }

    /// For a child that is not spread. A text keeps its single quotes.
    void replace(const Part& value) {
        const std::string_view text = value.item.view();
        const Part& old = child();
        std::string piece;
        if (value.item.kind == JSONPLUG_ITEM_TEXT && !value.item.is_local() &&
            text_[old.begin] == '\'' && fits_single_quotes(text)) {
            piece = '\'' + std::string(text) + '\'';
        } else {
            print_inline(value, piece);
        }
        put(text_, old.begin, old.end, piece);
    }

    void remove() {
        const Statements own = statements_of(child());
        if (owner_->has(bracketed)) {
            // The last goes first, so that the places of the others stay.
            const Statements all = statements_inside(*owner_, false);
            Bracketed list = entries();
            std::size_t index = all.size();
            for (const auto& [begin, end] : all | std::views::reverse) {
                --index;
                if (own.contains(begin)) {
                    list.remove(index);
                }
            }
            return;
        }
        const std::size_t start = line_start(text_, own.begin()->first);
        for (const auto& [begin, end] : own | std::views::reverse) {
            erase(text_, skip_blanks(text_, line_start(text_, begin)), end);
        }
        // Of the empty lines around a section, one is enough.
        if (const std::size_t above = line_start(text_, start - 1);
            child().has(headed) && start != 0 && line_end(text_, above) == above &&
            line_end(text_, start) == start) {
            text_.erase(above, start - above);
        }
    }

    void insert(const Part& value) {
        if (owner_->has(bracketed)) {
            insert_entry(value);
        } else if (parent_->is_array()) {
            insert_element(value);
        } else if (has_headers(value) && !parent_->has(dotted)) {
            std::string sections;
            print_sections(value, with_rest(name_), sections);
            add_sections(sections);
        } else {
            insert_line(with_value(with_rest(prefix_) + " = ", value));
        }
    }

private:
    static std::string with_value(std::string start, const Part& value) {
        print_inline(value, start);
        return start;
    }

    std::string with_rest(std::string dotted_key) const {
        for (const std::string_view key : rest_) {
            dotted_key = with_key(std::move(dotted_key), key);
        }
        return dotted_key;
    }

    Bracketed entries() const {
        std::vector<std::size_t> ends;
        for (const auto& [begin, end] : statements_inside(*owner_, false)) {
            ends.push_back(end);
        }
        return {text_, owner_->begin, std::move(ends)};
    }

    void insert_entry(const Part& value) {
        if (parent_->is_array()) {
            entries().insert(std::min(index_, parent_->size()), with_value("", value));
            return;
        }
        const std::size_t count = statements_inside(*owner_, false).size();
        const std::string entry = with_value(with_rest(prefix_) + " = ", value);
        const bool is_tight = count == 0 && text_[owner_->begin + 1] == '}';
        entries().insert(count, count == 0 ? ' ' + entry + (is_tight ? " " : "") : entry);
    }

    void insert_element(const Part& value) {
        std::string section;
        print_table(value, name_, true, section);
        if (index_ == Part::none) {
            add_sections(section);
        } else {
            add_before(child().begin, section);
        }
    }

    void insert_line(const std::string& line) {
        const Statements own = statements_inside(*parent_, false);
        const Statements all = statements_inside(*parent_, true);
        if (!own.empty()) {
            add_lines(text_, own.rbegin()->second, line, indent_at(text_, own.rbegin()->first));
        } else if (!parent_->has(headed)) {
            all.empty() ? append(line + '\n') : add_before(all.begin()->first, line + '\n');
        } else if (all.contains(parent_->begin)) {
            // Only the headers of its tables have named it so far.
            add_sections('[' + name_ + "]\n" + line + '\n');
        } else {
            add_lines(text_, parent_->end, line, indent_at(text_, parent_->begin));
        }
    }

    /// After all that the parent holds.
    void add_sections(const std::string& sections) {
        if (!parent_->has(headed)) {
            append((text_.empty() ? "" : "\n") + sections);
            return;
        }
        add_lines(text_, statements_of(*parent_).rbegin()->second,
                  '\n' + sections.substr(0, sections.size() - 1), "");
    }

    void add_before(std::size_t header, const std::string& lines) {
        const std::size_t at = above_comments(text_, header);
        put(text_, at, at, lines + '\n');
    }

    void append(const std::string& lines) {
        put(text_, text_.size(), text_.size(),
            (text_.empty() || text_.ends_with('\n') ? "" : "\n") + lines);
    }

    std::string& text_;
    const Part* parent_;
    /// The parent, or else the table whose dotted keys make it, and their start.
    const Part* owner_;
    std::string prefix_;
    /// The parent's name in a header.
    std::string name_;
    /// The steps from the parent on, and the child that the first one names.
    Path rest_;
    std::size_t index_ = Part::none;
};

/// The root of the text as it is now.
const Part& parse_again(std::string_view text, SyntaxTree& tree) {
    Format::parse(text, tree);
    return *tree.root();
}

} // namespace

void Format::edit(std::string& text, const Part& root, const Edit& edit) {
    Editor editor(text, root, edit.path);
    if (const Part& array = editor.parent(); array.is_array() && array.has(headed) &&
                                             edit.value != nullptr && !edit.value->is_object()) {
        // Headers make only tables, so the array is written anew, in brackets.
        std::vector<const Part*> elements(array.children.begin(), array.children.end());
        const auto at =
            elements.begin() +
            static_cast<std::ptrdiff_t>(std::min(array.find(edit.path.back()), array.size()));
        if (edit.action == JSONPLUG_EDIT_INSERT) {
            elements.insert(at, edit.value);
        } else {
            *at = edit.value;
        }
        const Part whole{.item = array.item, .children = elements};
        Format::edit(text, root,
                     {JSONPLUG_EDIT_REPLACE, edit.path.first(edit.path.size() - 1), &whole});
        return;
    }
    if (edit.action == JSONPLUG_EDIT_INSERT) {
        editor.insert(*edit.value);
        return;
    }
    if (!editor.exists()) {
        throw TextFault{"the document has no such value"};
    }
    if (edit.value != nullptr && !is_spread(editor.child())) {
        editor.replace(*edit.value);
        return;
    }
    editor.remove();
    // What has no statement of its own goes with its last child.
    if (const Path outer = edit.path.first(edit.path.size() - 1); !outer.empty()) {
        SyntaxTree tree;
        if (Editor rest(text, parse_again(text, tree), outer); !rest.exists()) {
            rest.insert(Part{editor.parent().item});
        }
    }
    if (edit.value != nullptr) {
        SyntaxTree tree;
        Editor(text, parse_again(text, tree), edit.path).insert(*edit.value);
    }
}

} // namespace jsonplug::toml_format
