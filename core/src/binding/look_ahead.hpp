#pragma once

#include <jsonplug/common/shape_source.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace jsonplug::detail {

/// What the binder asks of the document when an event is not enough. JSON text answers from its
/// bytes, and a tape from its nodes. Most documents never need it. On a broken document its
/// answers are harmless, because that document is refused anyway.
class LookAhead {
public:
    struct Shape {
        /// The best fit or, if none fits, the one whose error is to be told.
        std::size_t alternative;
        bool fits;
    };

    /// Moves to a value, given by its index in each array or object around it. Moves go forward
    /// only, so that all of them in one document take linear time.
    virtual void seek(std::span<const std::size_t> indexes) = 0;

    // These are about the value that was sought. A text lasts until the next call.

    /// What a RawJson holds for it. May throw ConversionError.
    virtual std::string_view raw_json() = 0;
    /// Of a number.
    virtual std::string_view digits() = 0;
    /// The scalar under this key: among the value's own members, or among the members after it.
    /// Its kind is `other` if there is none.
    virtual Scalar tag_inside(TagKey key) = 0;
    virtual Scalar tag_after(TagKey key) = 0;
    /// `room` is the number of arrays and objects that may still be opened.
    virtual Shape choose(const jsonplug_type& choice, std::uint32_t room,
                         bool refuses_unknown_keys) = 0;

protected:
    ~LookAhead() = default;
};

} // namespace jsonplug::detail
