#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/plan.hpp>
#include <jsonplug/options.hpp>
#include <jsonplug/result.hpp>
#include <jsonplug/value.hpp>

// Between a Value and any mapped type, by way of a tape. Errors have a path and no position.
namespace jsonplug::detail {

/// With `options.verbatim`, the value was read so, and its decimals count as plain numbers.
Result<void> read_value(const Value& value, const Node& type, void* object,
                        const ReadOptions& options = {});
Result<void> write_value(const Node& type, const void* object, Value& value,
                         bool skips_checks = false);

/// Whether this is the value that stands for an alternative's tag.
bool is_tag_of(const Alternative& alternative, const Value& tag);

} // namespace jsonplug::detail
