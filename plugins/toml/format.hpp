#pragma once

#include <jsonplug/sdk/text_format.hpp>

namespace jsonplug::toml_format {

using namespace sdk::text_format;

/// The marks of a table or an array. The root has none.
enum Mark : std::uint32_t {
    /// It stands in brackets, as the value of a key.
    bracketed = 1U << 0U,
    /// A table that dotted keys make.
    dotted = 1U << 1U,
    /// A table or an array that headers make. Its place is that of the first one to name it, or of
    /// the table's own.
    headed = 1U << 2U,
};

struct Format {
    static constexpr std::array media_types{"application/toml"};
    static constexpr std::array extensions{"toml"};
    static constexpr std::uint32_t forms =
        1U << JSONPLUG_FORM_TIME | 1U << JSONPLUG_FORM_LOCAL_TIME | 1U << JSONPLUG_FORM_DATE |
        1U << JSONPLUG_FORM_DECIMAL | 1U << JSONPLUG_FORM_NON_FINITE;

    static std::string library_version();
    static void parse(std::string_view text, SyntaxTree& tree);
    static std::optional<Refusal> check(const Item& item, std::size_t depth) noexcept;
    static void print(const Part& root, std::string& out);
    static void edit(std::string& text, const Part& root, const Edit& edit);
};

} // namespace jsonplug::toml_format
