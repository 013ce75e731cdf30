#include "commented_files.hpp"

#include "reading.hpp"

namespace jsonplug::test {
namespace {

bool has_children(const Value& value) {
    return (value.is_object() || value.is_array()) && value.size() != 0;
}

/// The key or the index of each child, with the child.
std::vector<std::pair<std::string, const Value*>> children_of(const Value& value) {
    std::vector<std::pair<std::string, const Value*>> children;
    if (value.is_object()) {
        for (const auto& [key, child] : value.object()) {
            children.emplace_back(key, &child);
        }
    }
    for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
        children.emplace_back(std::to_string(index), &value.array()[index]);
    }
    return children;
}

} // namespace

Value CommentedFiles::scalar() {
    static const std::vector<Value> scalars{
        1,        -25,     0.5,      true,   false,       "word",   "no",    "1.10",  "",
        "é 日本", "a # b", "a, [b]", "it's", "say \"a\"", "a\nb\n", "a\n b", "- a: b"};
    return scalars[below(scalars.size())];
}

Value CommentedFiles::object(int depth) {
    Value made = Object{};
    for (std::size_t count = below(5); count != 0; --count) {
        made["k" + std::to_string(below(9))] = value(depth + 1);
    }
    return made;
}

Value CommentedFiles::value(int depth) {
    const std::size_t kind = depth < 4 ? below(8) : 0;
    if (kind < 6) {
        return kind < 4 ? scalar() : object(depth);
    }
    Array elements;
    for (std::size_t count = below(4); count != 0; --count) {
        elements.push_back(kind == 6 ? object(depth + 1) : value(depth + 1));
    }
    return elements;
}

std::string CommentedFiles::written(const std::string& extension, const Value& root) {
    extension_ = extension;
    line_break_ = below(4) == 0 ? "\r\n" : "\n";
    text_.clear();
    spans.clear();
    comments.clear();
    end_line("");
    if (extension == "toml") {
        add_table(root, "", "");
    } else if (extension == "yaml" && has_children(root)) {
        add_block(root, "", 0);
    } else {
        add_bracketed(root, "", 0, true);
    }
    end_line("");
    return text_;
}

void CommentedFiles::end_line(const std::string& pointer, std::size_t indent) {
    // The lines of a YAML scalar take no comment, so it has ended them itself.
    const bool has_ended = text_.ends_with('\n');
    for (std::size_t count = below(3); count != 0; --count) {
        comments.emplace_back("note é" + std::to_string(comments.size()) + ", [a]: 'b'", pointer);
        text_ += (text_.empty() || text_.ends_with('\n') ? "" : " ");
        text_ += (extension_ == "json" ? "// " : "# ") + comments.back().first + line_break_;
    }
    text_ += (has_ended || text_.ends_with('\n') ? "" : line_break_) + std::string(indent, ' ');
}

void CommentedFiles::add_scalar(const Value& value, const std::string& pointer) {
    const std::size_t begin = text_.size();
    if (value == "word" && extension_ == "yaml") {
        text_ += "word";
    } else if (value == "1.10" && extension_ != "json") {
        text_ += "'1.10'";
    } else {
        text_ += format("json").serialize(value);
    }
    spans[pointer] = {begin, text_.size()};
}

void CommentedFiles::add_bracketed(const Value& value, const std::string& pointer,
                                   std::size_t indent, bool may_break) {
    if (!value.is_object() && !value.is_array()) {
        return add_scalar(value, pointer);
    }
    const bool is_toml_table = value.is_object() && extension_ == "toml";
    const bool breaks = may_break && !is_toml_table && below(2) == 0;
    text_ += value.is_object() ? '{' : '[';
    std::size_t left = value.size();
    for (const auto& [step, child] : children_of(value)) {
        breaks ? end_line(pointer, indent + 2) : void(text_ += below(2) == 0 ? " " : "");
        if (is_toml_table && child->is_object() && child->size() == 1) {
            const auto [key, grandchild] = children_of(*child)[0];
            text_.append(step).append(".").append(key).append(" = ");
            add_bracketed(*grandchild, pointer + '/' + step + '/' + key, indent + 2, false);
        } else {
            text_ += value.is_array() ? "" : is_toml_table ? step + " = " : '"' + step + "\": ";
            add_bracketed(*child, pointer + '/' + step, indent + 2, breaks);
        }
        text_ += --left != 0 || (breaks && below(2) == 0) ? "," : "";
    }
    if (breaks) {
        end_line(pointer, indent + 1);
    }
    text_ += value.is_object() ? '}' : ']';
}

void CommentedFiles::add_block(const Value& value, const std::string& pointer, std::size_t indent) {
    bool is_first = true;
    for (const auto& [step, child] : children_of(value)) {
        const std::string inner = pointer + '/' + step;
        if (!std::exchange(is_first, false)) {
            end_line(pointer, indent);
        }
        text_ += value.is_object() ? step + ':' : "-";
        if (*child == "a\nb\n" && below(2) == 0) {
            const std::string start = line_break_ + std::string(indent + 3, ' ');
            spans[inner] = {text_.size() + 1, text_.size() + 2 * start.size() + 4};
            text_.append(" |").append(start).append("a").append(start).append("b").append(
                line_break_);
        } else if (!has_children(*child) || below(4) == 0) {
            text_ += ' ';
            add_bracketed(*child, inner, indent + 2, true);
        } else if (value.is_array()) {
            text_ += ' ';
            add_block(*child, inner, indent + 2);
        } else {
            const std::size_t deeper = indent + (child->is_array() ? 0 : 2) + 2 * below(2);
            end_line(inner, deeper);
            add_block(*child, inner, deeper);
        }
    }
}

void CommentedFiles::add_dotted(const std::string& key, const Value& value,
                                const std::string& pointer) {
    if (value.is_object() && has_children(value) && below(2) == 0) {
        for (const auto& [step, child] : children_of(value)) {
            add_dotted(key + '.' + step, *child, pointer + '/' + step);
        }
        return;
    }
    text_ += key + " = ";
    add_bracketed(value, pointer, 0, true);
    end_line("");
}

void CommentedFiles::add_table(const Value& table, const std::string& pointer,
                               const std::string& name) {
    std::vector<std::pair<std::string, const Value*>> sections;
    for (const auto& [key, child] : children_of(table)) {
        const bool has_tables = child->is_array() && has_children(*child) &&
                                std::ranges::all_of(child->array(), &Value::is_object);
        if ((child->is_object() || has_tables) && below(3) != 0) {
            sections.emplace_back(key, child);
        } else {
            add_dotted(key, *child, pointer + '/' + key);
        }
    }
    // A table that holds only tables needs no header.
    if (!sections.empty() && text_.ends_with("\n[" + name + ']' + line_break_)) {
        text_.resize(text_.rfind('['));
    }
    for (const auto& [key, child] : sections) {
        const std::string inner = name.empty() ? key : name + '.' + key;
        if (child->is_object()) {
            text_ += '[' + inner + ']';
            end_line("");
            add_table(*child, pointer + '/' + key, inner);
            continue;
        }
        for (const auto& [index, element] : children_of(*child)) {
            text_ += "[[" + inner + "]]";
            end_line("");
            add_table(*element, pointer + '/' + key + '/' + index, inner);
        }
    }
}

} // namespace jsonplug::test
