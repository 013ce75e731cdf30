#pragma once

#include <jsonplug/error.hpp>
#include <jsonplug/value.hpp>

#include <cstddef>
#include <string_view>

// What the accessors of dynamic data throw.
namespace jsonplug::detail {

/// `expected` reads like "a string".
Error wrong_kind(std::string_view expected, Value::Kind found);

/// For a key or an index that leads nowhere in a value of this kind, be it the right kind or not.
Error no_member(std::string_view key, Value::Kind kind);
Error no_element(std::size_t index, Value::Kind kind, std::size_t size);

} // namespace jsonplug::detail
