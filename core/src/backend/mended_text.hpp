#pragma once

#include "backend/engine.hpp"

namespace jsonplug::detail {

/// A copy of JSON text without what only an option allows: comments, trailing commas, and broken
/// characters. Every backend can read it.
class MendedText {
public:
    static bool is_wanted(const ReadOptions& options) noexcept {
        return options.allow_comments || options.allow_trailing_commas ||
               options.replace_invalid_text;
    }

    MendedText(const Source& given, const ReadOptions& options);

    const Source& source() const noexcept { return mended_; }
    /// Only a broken character moves the offsets after it.
    bool is_longer() const noexcept { return mended_.original.size() != given_.size(); }

private:
    Lease<Buffers> buffers_{0};
    std::string_view given_;
    Source mended_;
};

/// Moves the errors of a job that has read a repaired copy to their offsets in the given text.
Result<void> before_repair(std::string_view given, const Result<void>& status, const ReadJob& job);

} // namespace jsonplug::detail
