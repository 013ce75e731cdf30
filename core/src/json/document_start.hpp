#pragma once

#include <jsonplug/options.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// JSON text that breaks off: how much of it can be read, and what is open there.
struct DocumentStart {
    /// An array, an object or a string that has begun and not ended.
    struct Open {
        std::size_t offset;
        /// The size of the text without this value, its key and the comma before them.
        std::size_t size_without;
        char closer;
    };

    /// Nothing for a whole document, or for a text that no further bytes can make one. Comments
    /// must have been blanked.
    static std::optional<DocumentStart> of(std::string_view text, std::uint32_t max_depth,
                                           const ReadOptions& options);

    /// What makes the first `size` bytes a document.
    std::string closers() const;
    /// Ends the text before the open value at this depth.
    void leave_out(std::size_t depth);

    std::size_t size = 0;
    /// From the root inwards.
    std::vector<Open> open;
};

} // namespace jsonplug::detail
