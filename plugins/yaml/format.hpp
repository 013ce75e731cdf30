#pragma once

#include <jsonplug/sdk/text_format.hpp>

namespace jsonplug::yaml {

using namespace sdk::text_format;

/// The marks of a part.
enum Mark : std::uint32_t {
    /// An array or object in brackets.
    flow = 1U << 0U,
    /// It has an anchor, or is an alias.
    shared = 1U << 1U,
    /// A key that a merge key has brought.
    merged = 1U << 2U,
    /// The key `<<`, until its object ends.
    merge_key = 1U << 3U,
    /// A scalar of indented lines, after `|` or `>`.
    lines = 1U << 4U,
};

struct Format {
    static constexpr std::array media_types{"application/yaml", "application/x-yaml", "text/yaml",
                                            "text/x-yaml"};
    static constexpr std::array extensions{"yaml", "yml"};
    static constexpr std::uint32_t forms =
        1U << JSONPLUG_FORM_DECIMAL | 1U << JSONPLUG_FORM_NON_FINITE;
    static constexpr const char* separator = "---\n";

    static std::string library_version();
    static void parse(std::string_view text, SyntaxTree& tree);
    static jsonplug_ending find_end(std::string_view text, bool is_last,
                                    jsonplug_search& search) noexcept;
    static void print(const Part& root, std::string& out);
    static void edit(std::string& text, const Part& root, const Edit& edit);
};

} // namespace jsonplug::yaml
