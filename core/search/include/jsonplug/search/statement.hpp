#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>

namespace jsonplug::search {

/// The name of an index or a column as a parameter: letters, digits and underscores, or
/// `cluster:table`.
struct Identifier {
    std::string_view name;
};

/// A value as SphinxQL. Throws SearchError for a NUL byte, NaN or infinity.
class JSONPLUG_API Parameter {
public:
    /// An integer; a boolean is 0 or 1.
    template <std::integral Integer> Parameter(Integer value) : sql_(std::to_string(value)) {}
    /// Always has a fraction, because the server compares as integers otherwise.
    Parameter(double value);
    /// A text, in quotes and escaped.
    template <std::convertible_to<std::string_view> Text>
    Parameter(const Text& text) : sql_(quote(text)) {}
    /// A name, without quotes.
    Parameter(Identifier identifier);

    /// A list in parentheses, for `IN` and for multi-value attributes.
    template <std::ranges::input_range List>
        requires(!std::convertible_to<List, std::string_view>)
    Parameter(const List& list) : sql_("(") {
        for (const auto& element : list) {
            sql_ += sql_.size() > 1 ? "," : "";
            sql_ += Parameter(element).sql();
        }
        sql_ += ')';
    }

    /// The text that replaces the `?`.
    const std::string& sql() const noexcept { return sql_; }

private:
    static std::string quote(std::string_view text);

    std::string sql_;
};

/// SphinxQL, in which each `?` outside quotes and comments has been replaced by a parameter.
class JSONPLUG_API Statement {
public:
    /// Throws SearchError unless there is exactly one parameter for each `?`.
    template <class... Values>
    explicit Statement(std::string_view pattern, const Values&... values)
        : sql_(bind(pattern, {Parameter(values)...})) {}

    /// Makes warnings part of the reply. Otherwise they are an error.
    Statement& accept_warnings() noexcept {
        accepts_warnings_ = true;
        return *this;
    }

    /// Whether `accept_warnings` was called.
    bool accepts_warnings() const noexcept { return accepts_warnings_; }
    /// The text that is sent.
    const std::string& sql() const noexcept { return sql_; }

private:
    static std::string bind(std::string_view pattern, std::initializer_list<Parameter> values);

    std::string sql_;
    bool accepts_warnings_ = false;
};

/// What a document must have of a user's text.
enum class Words : std::uint8_t {
    all,
    any,
    phrase,
    /// As `all`, but it passes over what the index drops, such as stop words. For a search box.
    all_indexed,
};

/// A full-text query for a user's text, in which nothing is an operator or a wildcard. Only a Query
/// checks that the index keeps its words. Throws SearchError for a NUL byte or invalid UTF-8.
JSONPLUG_API std::string match_text(std::string_view text, Words words = Words::all);

} // namespace jsonplug::search
