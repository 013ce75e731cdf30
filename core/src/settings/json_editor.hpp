#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/syntax_tree.hpp>
#include <jsonplug/document.hpp>

namespace jsonplug::detail {

/// Changes one value of a JSON text, in the layout of what stands around it. `root` is the text's
/// tree, and `value` that of the edit.
void edit_json(std::string& text, const Part& root, const Edit& edit, const Document& value);

} // namespace jsonplug::detail
