#pragma once

#include "binding/source_look_ahead.hpp"

#include <string>
#include <string_view>

namespace jsonplug::detail {

/// JSON text as a ShapeSource. A position is the offset of a value's first byte, or one past a
/// value's last.
class TextTokens {
public:
    using Position = std::size_t;
    struct Container {
        bool is_object = false;
        bool has_begun = false;
    };

    static std::size_t offset(Position at) noexcept { return at; }
    ValueKind peek(Position at) const noexcept;
    bool read(Position& at, Scalar& scalar);
    bool skip(Position& at) const noexcept;
    bool open(Position& at, Container& container) const noexcept;
    NextChild next(Position& at, Container& container, std::string_view& key);

    std::string_view text;

private:
    bool take(Position& at, char punctuation) const noexcept;
    bool read_string(Position& at, std::string_view& content);

    std::string unescaped_;
};

class TextLookAhead final : public SourceLookAhead<TextTokens> {
public:
    void reset(std::string_view text) noexcept;

    /// The value's own bytes.
    std::string_view raw_json() override;
    std::string_view digits() override { return raw_json(); }
};

} // namespace jsonplug::detail
