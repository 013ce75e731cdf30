#include "report/text.hpp"

#include <jsonplug/bench/selection.hpp>
#include <jsonplug/jsonplug.hpp>

#include <algorithm>

// toml++ drops comments, so it only says on which line a key is, and the text is edited in place.
namespace jsonplug::bench {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Where a line starts; lines count from 1.
std::size_t start_of_line(std::string_view text, std::size_t line) {
    std::size_t start = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (; line > 1; --line) {
        start = std::min(text.find('\n', start), text.size() - 1) + 1;
    }
    return start;
}

struct Place {
    std::size_t start;
    std::size_t end;
};

/// The string that a line assigns, with its quotes, in any of TOML's four styles. A backend's name
/// has no quote in it.
Place string_on_line(std::string_view text, std::size_t line) {
    const std::size_t start = text.find_first_of("\"'", text.find('=', start_of_line(text, line)));
    const std::size_t quotes = text.substr(start, 3) == std::string(3, text.at(start)) ? 3 : 1;
    return {start, text.find(text.substr(start, quotes), start + quotes) + quotes};
}

class Editor {
public:
    explicit Editor(const std::filesystem::path& file)
        : lines_(read_config(file).lines), text_(read_text(file)),
          newline_(text_.find("\r\n") == std::string::npos ? "\n" : "\r\n") {}

    bool has(const std::string& key) const { return lines_.contains(key); }
    const std::string& text() const noexcept { return text_; }

    /// A new key goes below the one named `after`, or else to the top, which is above any table.
    void set(const std::string& key, const std::string& name, const std::string& after) {
        // A JSON string is also a TOML string.
        const std::string quoted = load(Config{.backend = "builtin"})->serialize(name);
        if (!has(key)) {
            insert(key, quoted, has(after) ? line_after(after) : 1);
            return;
        }
        const auto [start, end] = string_on_line(text_, lines_.at(key));
        std::string old = text_.substr(start, end - start);
        const auto newlines = static_cast<std::size_t>(std::ranges::count(old, '\n'));
        std::erase_if(old, [](char c) {
            return std::string_view("\"'\r\n").find(c) != std::string_view::npos;
        });
        if (!same_name(old, name)) {
            text_.replace(start, end - start, quoted);
            for (auto& [other, line] : lines_) {
                line -= line > lines_.at(key) ? newlines : 0;
            }
        }
    }

private:
    std::size_t line_after(const std::string& key) const {
        const std::size_t line = lines_.at(key);
        if (key == "version") {
            return line + 1;
        }
        const auto [start, end] = string_on_line(text_, line);
        return line + 1 +
               static_cast<std::size_t>(std::ranges::count(text_.substr(start, end - start), '\n'));
    }

    void insert(const std::string& key, const std::string& quoted, std::size_t line) {
        const std::size_t start = start_of_line(text_, line);
        const bool ends_open = line > 1 && text_[start - 1] != '\n';
        text_.insert(start, (ends_open ? newline_ : "") + key + " = " + quoted + newline_);
        for (auto& [other, place] : lines_) {
            place += place >= line ? 1 : 0;
        }
        lines_[key] = line;
    }

    std::map<std::string, std::size_t> lines_;
    std::string text_;
    std::string newline_;
};

} // namespace

bool write_selection(const std::filesystem::path& file, const Selection& selection) {
    Editor editor(file);
    const std::string before = editor.text();
    editor.set("backend", selection.backend, "version");
    if (editor.has("writer") || selection.names_writer) {
        editor.set("writer", selection.writer, "backend");
    }
    if (editor.text() == before) {
        return false;
    }
    replace_file(file, editor.text());
    return true;
}

} // namespace jsonplug::bench
