#include "transport/session_state.hpp"

#include <jsonplug/search/session.hpp>

#include <algorithm>
#include <random>

namespace jsonplug::search {

namespace {

using detail::concat;

/// What the server is to put on both sides of a highlight: something that no text contains.
std::string unused_mark(std::span<const std::string> texts) {
    // After the first try at random, or a text could hold all the marks that come next.
    for (unsigned number = 0;; number = std::random_device()()) {
        // Its ends differ, so that it cannot overlap itself.
        std::string mark = concat("\x01", std::to_string(number), "\x02");
        const auto has_mark = [&](std::string_view text) {
            return text.find(mark) != std::string_view::npos;
        };
        if (std::ranges::none_of(texts, has_mark)) {
            return mark;
        }
    }
}

Snippet without_marks(std::string_view marked, std::string_view mark) {
    Snippet snippet;
    for (bool is_highlight = false;; is_highlight = !is_highlight) {
        const std::string_view part = marked.substr(0, marked.find(mark));
        if (is_highlight) {
            snippet.highlights.push_back({snippet.text.size(), part.size()});
        }
        snippet.text += part;
        if (part.size() == marked.size()) {
            return snippet;
        }
        marked.remove_prefix(part.size() + mark.size());
    }
}

detail::Task read_snippets(detail::SessionState& session, std::string sql, std::string mark,
                           std::vector<Snippet>& snippets) {
    if (sql.empty()) {
        co_return;
    }
    const RowHandler on_row = [&](const Row& row) {
        snippets.push_back(without_marks(row.text(0), mark));
    };
    Reply reply;
    co_await session.round_trip(sql, on_row, reply);
}

void append_html(std::string& html, std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (const char c : text) {
        const std::size_t which = special.find(c);
        html += which == std::string_view::npos ? std::string_view(&c, 1) : entities[which];
    }
}

} // namespace

std::string Snippet::html(std::string_view before, std::string_view after) const {
    const std::string_view all = text;
    std::string html;
    std::size_t done = 0;
    for (const Highlight& highlight : highlights) {
        append_html(html, all.substr(done, highlight.offset - done));
        html += before;
        append_html(html, all.substr(highlight.offset, highlight.size));
        html += after;
        done = highlight.offset + highlight.size;
    }
    append_html(html, all.substr(done));
    return html;
}

detail::Operation<std::vector<Snippet>> Session::excerpting(const detail::DocumentType& type,
                                                            std::span<const std::string> texts,
                                                            std::string_view words,
                                                            const SnippetOptions& options) const {
    const std::string& own_index = state_->store().models.of(type).index;
    std::string mark = unused_mark(texts);
    std::string sql;
    if (!texts.empty()) {
        // Only options that Sphinx and Manticore share. The one reads the query as a bag of words,
        // and the other as query syntax, which comes to the same here.
        sql = Statement("CALL SNIPPETS(?,?,?,? AS before_match,? AS after_match,? AS limit,"
                        "? AS around,'none' AS html_strip_mode)",
                        texts,
                        detail::without_cluster(options.index.empty() ? own_index : options.index),
                        match_text(words, Words::any), mark, mark, options.limit, options.around)
                  .sql();
    }
    detail::Operation<std::vector<Snippet>> operation;
    operation.job =
        state_->job(read_snippets(*state_, std::move(sql), std::move(mark), *operation.result));
    return operation;
}

} // namespace jsonplug::search
