#pragma once

#include "text/codec.hpp"
#include "json/document_start.hpp"

#include <jsonplug/codec/call.hpp>

namespace jsonplug::detail {

/// As `explain_json`, for a document's start with its closers. If it meets an open value that
/// cannot be read yet, it returns that one's depth. The object and the faults then mean nothing.
std::optional<std::size_t> explain_start(const Node& type, std::string_view text,
                                         const DocumentStart& start, void* object, Call& call,
                                         std::string& unescaped);

} // namespace jsonplug::detail
