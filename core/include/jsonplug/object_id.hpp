#pragma once

#include <jsonplug/jsonplug.hpp>

#include <array>
#include <compare>
#include <cstdint>

// jsonplug.hpp leaves this out, as many programs have an ObjectId of their own.
namespace jsonplug {

/// BSON's identifier of a document. In JSON it is 24 hexadecimal digits.
struct ObjectId {
    std::array<std::uint8_t, 12> bytes{};

    friend auto operator<=>(const ObjectId&, const ObjectId&) = default;
};

template <> inline constexpr bool detail::is_object_id<ObjectId> = true;

} // namespace jsonplug
