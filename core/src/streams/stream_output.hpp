#pragma once

#include "text/codec.hpp"

#include <jsonplug/abi/io.h>
#include <jsonplug/result.hpp>

#include <functional>
#include <iosfwd>
#include <string_view>

namespace jsonplug::detail {

// These answer an `io` error for a stream that fails, also for one that is set to throw.
Result<void> write_to_stream(std::ostream& stream, std::string_view bytes);
Result<void> flush_stream(std::ostream& stream);

/// Lends `write` an output of bounded size that leads to the stream, and then flushes that.
Result<void> write_in_pieces(std::ostream& stream, Context& context,
                             const std::function<Result<void>(jsonplug_output&)>& write);

} // namespace jsonplug::detail
