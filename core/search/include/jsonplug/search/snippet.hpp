#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search {

/// The options of `Session::snippets`.
struct SnippetOptions {
    /// In characters; 0 highlights the whole text.
    std::size_t limit = 256;
    /// The words to keep on each side of a match.
    std::size_t around = 5;
    /// The index whose tokeniser is used. Empty: that of the document type.
    std::string index{};
};

/// The passages of a text that match a search. It is plain text, with no markup added.
struct JSONPLUG_API Snippet {
    /// In bytes of `text`.
    struct Highlight {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    std::string text;
    std::vector<Highlight> highlights;

    /// The text escaped for HTML, with the given markup around each highlight.
    std::string html(std::string_view before = "<b>", std::string_view after = "</b>") const;
};

} // namespace jsonplug::search
