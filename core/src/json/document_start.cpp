#include "json/document_start.hpp"

#include "text/numbers.hpp"
#include "text/utf8.hpp"
#include "json/json_source.hpp"

#include <ranges>

namespace jsonplug::detail {
namespace {

/// Follows the tokens to where they stop. Its steps return the position after a whole value.
class BreakFinder {
public:
    using At = JsonSource::At;

    BreakFinder(std::string_view text, std::uint32_t max_depth, const ReadOptions& options)
        : text_(text), options_(options), source_(text, max_depth, unescaped_, options.non_finite) {
    }

    std::optional<DocumentStart> find() && {
        pass_value(source_.start(), 0, 0);
        return breaks_off_ ? std::optional(std::move(start_)) : std::nullopt;
    }

private:
    std::size_t offset(At at) const noexcept { return static_cast<std::size_t>(at - text_.data()); }
    std::string_view rest(At at) const noexcept { return text_.substr(offset(at)); }

    /// A comment that has not been blanked has no end.
    bool is_end(At at) const noexcept {
        return rest(at).empty() ||
               (options_.allow_comments && (rest(at) == "/" || rest(at).starts_with("/*")));
    }

    bool is_cut_string(At at) {
        return *at == '"' &&
               scan_string(text_, offset(at), unescaped_).flaw == StringScan::Flaw::unterminated;
    }

    bool is_cut_word(std::string_view word) const noexcept {
        const auto begins = [&](std::string_view whole) {
            return whole != word && whole.starts_with(word);
        };
        return begins("true") || begins("false") || begins("null") ||
               scan_number(word).end == word.size() ||
               (options_.non_finite == NonFinite::literal &&
                std::ranges::any_of(non_finite_words, begins, &NonFiniteWord::text));
    }

    At stop(bool breaks_off, std::size_t size) noexcept {
        breaks_off_ = breaks_off;
        start_.size = size;
        return nullptr;
    }

    /// Where the last whole character of the cut string at `at` ends.
    std::size_t end_of_characters(At at) {
        std::string content(rest(at));
        const auto drop_cut_character = [&] {
            while (scan_string(content + '"', 0, unescaped_).flaw != StringScan::Flaw::none) {
                content.pop_back();
            }
        };
        drop_cut_character();
        // A cut character has been repaired as if it were broken.
        for (const std::string_view repair : {replacement_character, std::string_view("\\ufffd")}) {
            if (options_.replace_invalid_text && content.ends_with(repair)) {
                content.pop_back();
                drop_cut_character();
            }
        }
        return offset(at) + content.size();
    }

    At pass_value(At at, std::size_t size_without, std::uint32_t depth) {
        if (is_end(at) || is_cut_word(rest(at))) {
            return stop(true, size_without);
        }
        Item item{};
        const At end = source_.read_item(at, item);
        if (end == nullptr && is_cut_string(at)) {
            start_.open.push_back({offset(at), size_without, '"'});
            return stop(true, end_of_characters(at));
        }
        return end != nullptr && item.begins_container() ? pass_children(at, size_without, depth)
                                                         : end;
    }

    At pass_children(At at, std::size_t size_without, std::uint32_t depth) {
        const auto kind = static_cast<Container>(*at);
        start_.open.push_back({offset(at), size_without, closing_bracket(kind)});
        std::size_t size = offset(at) + 1;
        JsonSource::Scope scope;
        at = source_.open(at, kind, scope, depth);
        for (bool more = at != nullptr && !source_.is_empty(at, kind, scope); more;
             more = at != nullptr && source_.has_next(at, kind, scope, depth)) {
            at = kind == Container::object ? pass_key(at, size) : at;
            at = at != nullptr ? pass_value(at, size, depth + 1) : at;
            size = at != nullptr ? offset(at) : size;
        }
        if (at == nullptr || is_end(at)) {
            return at == nullptr ? at : stop(true, size);
        }
        start_.open.pop_back();
        return source_.close(at, kind, scope, depth);
    }

    At pass_key(At at, std::size_t size_without) {
        std::string_view key;
        const At colon = is_end(at) ? at : source_.read_string(at, key);
        if (colon == nullptr || is_end(colon)) {
            return stop(colon != nullptr || is_cut_string(at), size_without);
        }
        return *colon == ':' ? text_.data() + skip_space(text_, offset(colon) + 1) : nullptr;
    }

    std::string_view text_;
    ReadOptions options_;
    std::string unescaped_;
    JsonSource source_;
    DocumentStart start_;
    bool breaks_off_ = false;
};

} // namespace

std::optional<DocumentStart> DocumentStart::of(std::string_view text, std::uint32_t max_depth,
                                               const ReadOptions& options) {
    return BreakFinder(text, max_depth, options).find();
}

std::string DocumentStart::closers() const {
    std::string text;
    for (const Open& value : open) {
        text += value.closer;
    }
    std::ranges::reverse(text);
    return text;
}

void DocumentStart::leave_out(std::size_t depth) {
    size = open[depth].size_without;
    open.resize(depth);
}

} // namespace jsonplug::detail
