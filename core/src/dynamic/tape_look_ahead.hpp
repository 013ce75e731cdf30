#pragma once

#include "binding/source_look_ahead.hpp"
#include "dynamic/tape.hpp"

#include <string>

namespace jsonplug::detail {

/// A tape as a ShapeSource.
struct TapeTokens {
    using Position = TapeNode;
    struct Container {
        TapeNode node;
        std::size_t left = 0;
    };

    static std::size_t offset(TapeNode at) noexcept {
        return reinterpret_cast<std::uintptr_t>(at.words());
    }
    static ValueKind peek(TapeNode at) noexcept;
    static bool read(TapeNode& at, Scalar& scalar) noexcept;
    static bool skip(TapeNode& at) noexcept;
    static bool open(TapeNode& at, Container& container) noexcept;
    static NextChild next(TapeNode& at, Container& container, std::string_view& key) noexcept;
};

class TapeLookAhead final : public SourceLookAhead<TapeTokens> {
public:
    void reset(TapeNode root) noexcept { start_at(root); }

    /// As core's writer spells the value.
    std::string_view raw_json() override;
    std::string_view digits() override;

private:
    std::string text_;
};

} // namespace jsonplug::detail
