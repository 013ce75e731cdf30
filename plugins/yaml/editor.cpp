#include "printer.hpp"

// Changes one value of a YAML text, in the style of what stands around it.
namespace jsonplug::yaml {
namespace {

using namespace codec::editing;

[[noreturn]] void refuse_shared(const char* what) {
    throw TextFault{std::string("the value is given through ") + what +
                    ", so that it cannot be changed alone"};
}

/// Whether the last scalar would take in a line break that follows it.
bool ends_in_lines(std::string_view text, const Part& part) noexcept {
    return part.children.empty() ? part.has(lines) && text[part.begin + 1] != '-'
                                 : ends_in_lines(text, *part.children.back());
}

/// The children of one array or object, of which one is changed.
class Editor {
public:
    /// `outer` is what holds the parent, if anything does.
    Editor(std::string& text, const Part& parent, Editor* outer, std::size_t index) noexcept
        : text_(text), parent_(parent), outer_(outer), index_(index) {}

    /// Goes down the path.
    void apply(const Edit& edit) {
        const bool is_last = edit.path.size() == 1;
        if (parent_.has(shared)) {
            refuse_shared("an anchor or an alias");
        }
        if (is_last && edit.action == JSONPLUG_EDIT_INSERT) {
            index_ = std::min(index_, parent_.size());
            insert(Item::string(edit.path[0]), *edit.value);
            return;
        }
        if (index_ == Part::none) {
            throw TextFault{"the document has no such value"};
        }
        if (parent_.is_object() && parent_.key(index_).has(merged)) {
            refuse_shared("a merge key");
        }
        if (!is_last) {
            Editor(text_, child(), this, child().find(edit.path[1]))
                .apply({edit.action, edit.path.subspan(1), edit.value});
        } else if (child().has(shared)) {
            refuse_shared("an anchor or an alias");
        } else if (edit.value != nullptr) {
            replace(*edit.value);
        } else {
            remove();
        }
    }

private:
    const Part& child() const noexcept { return parent_.value(index_); }
    std::size_t column() const noexcept { return parent_.begin - line_start(text_, parent_.begin); }

    /// Where a child of a block starts: at its key, or at its dash.
    std::size_t start_of(std::size_t index) const noexcept {
        return parent_.is_object() ? parent_.key(index).begin
               : index == 0        ? parent_.begin
                                   : skip_comments(text_, parent_.value(index - 1).end);
    }

    Bracketed bracketed() const {
        if (text_[parent_.begin] != (parent_.is_array() ? '[' : '{') || has_merged_keys()) {
            throw TextFault{
                "these brackets have a tag, a merge key or a lone pair, and are not edited"};
        }
        std::vector<std::size_t> ends;
        ends.reserve(parent_.size());
        for (std::size_t index = 0; index < parent_.size(); ++index) {
            ends.push_back(parent_.value(index).end);
        }
        return {text_, parent_.begin, std::move(ends)};
    }

    bool has_merged_keys() const noexcept {
        return std::ranges::any_of(parent_.children,
                                   [](const Part* each) { return each->has(merged); });
    }

    void insert(const Item& key, const Part& value) {
        std::string entry;
        Printer printer(entry, false);
        if (parent_.has(flow)) {
            parent_.is_object() ? printer.flow_member(key, value) : printer.flow(value, true);
            bracketed().insert(index_, entry);
            return;
        }
        if (parent_.is_object()) {
            printer.block_member(key, value, 0);
        } else {
            entry = "- ";
            printer.block(value, entry.size());
        }
        if (index_ == parent_.size() && parent_.end == text_.size() &&
            ends_in_lines(text_, parent_)) {
            throw TextFault{
                "a line break would change the text that ends the file; end its last line"};
        }
        const std::string indent(column(), ' ');
        if (index_ != 0 || parent_.is_object()) {
            add_lines(text_, parent_.is_object() ? parent_.end : parent_.value(index_ - 1).end,
                      entry, indent);
        } else {
            put(text_, parent_.begin, parent_.begin + 1, entry + "\n-", indent);
        }
    }

    void remove() {
        if (parent_.has(flow)) {
            bracketed().remove(index_);
        } else if (parent_.size() != 1) {
            const std::size_t next =
                std::min(text_.find_first_not_of(" \r\n", child().end), text_.size());
            const bool pulls_next = !starts_line(text_, start_of(index_)) && text_[next] != '#';
            erase(text_, start_of(index_), pulls_next ? next : child().end);
        } else if (const Part empty{parent_.item}; outer_ != nullptr) {
            // A block cannot be empty.
            outer_->replace(empty);
        } else {
            put(text_, parent_.begin, parent_.end, parent_.is_array() ? "[]" : "{}");
        }
    }

    void replace(const Part& value) {
        const Part& old = child();
        const bool is_old_block = !old.children.empty() && !old.has(flow);
        const bool is_new_block = !value.children.empty() && !parent_.has(flow) && !old.has(flow);
        std::string piece;
        if (is_new_block) {
            Printer(piece, false).block(value, 0);
        } else {
            piece = on_one_line(value);
        }
        if (parent_.is_array() || (!is_old_block && !is_new_block)) {
            const bool needs_blank = old.begin == old.end && text_[old.begin - 1] != ' ';
            const std::size_t column =
                old.begin - line_start(text_, old.begin) + (needs_blank ? 1 : 0);
            put(text_, old.begin, old.end, (needs_blank ? " " : "") + piece,
                std::string(is_new_block ? column : 0, ' '));
            return;
        }
        // The value moves between its key's line and the lines below.
        const std::size_t colon = skip_comments(text_, parent_.key(index_).end) + 1;
        if (text_[colon - 1] != ':') {
            throw TextFault{"the key has no colon after it, and is not edited"};
        }
        const std::string indent(column() + 2, ' ');
        erase(text_, line_start(text_, old.begin) > colon || !is_new_block ? old.begin : colon,
              old.end);
        if (is_new_block) {
            text_.insert(colon, text_[colon] == '#' ? 1 : 0, ' ');
            add_lines(text_, colon, piece, indent);
        } else {
            text_.insert(colon, ' ' + piece);
        }
    }

    /// A text keeps the old one's quotes, or its indented lines.
    std::string on_one_line(const Part& value) const {
        const Part& old = child();
        const bool is_text = value.item.kind == JSONPLUG_ITEM_TEXT;
        const std::string_view text = value.item.view();
        const char quote = is_text && old.begin != old.end ? text_[old.begin] : ' ';
        std::string piece;
        if (is_text && old.has(lines) && fits_lines(text) && old.end != text_.size() &&
            line_end(text_, old.begin) < old.end) {
            const std::size_t first = text_.find_first_not_of(" \r\n", next_line(text_, old.begin));
            Printer(piece, true).lines(text, indent_at(text_, first).size());
        } else if (quote == '\'' && fits_single_quotes(text)) {
            piece = quote + std::string(text) + quote;
        } else if (quote == '"') {
            append_quoted(piece, text);
        } else {
            Printer(piece, false).flow(value, parent_.has(flow));
        }
        return piece;
    }

    std::string& text_;
    const Part& parent_;
    Editor* outer_;
    std::size_t index_;
};

} // namespace

void Format::edit(std::string& text, const Part& root, const Edit& edit) {
    if (root.item.begins_container()) {
        Editor(text, root, nullptr, root.find(edit.path[0])).apply(edit);
        return;
    }
    // The document is blank, and gets its first member.
    std::string lines = text.empty() || text.ends_with('\n') ? "" : "\n";
    Printer(lines, false).block_member(Item::string(edit.path[0]), *edit.value, 0);
    put(text, text.size(), text.size(), lines + '\n');
}

} // namespace jsonplug::yaml
