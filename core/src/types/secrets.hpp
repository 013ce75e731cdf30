#pragma once

#include "types/type_plan.hpp"

namespace jsonplug::detail {

/// Whether a secret member lies anywhere inside the type, also behind a registered converter.
bool holds_secret(const Node& type);

/// For an error of a pass that did not know the type, such as one that only parses. Any key on its
/// path that a secret member of the type has is taken for that member.
Error without_secrets(const Error& error, const Node& type);

/// For an unknown key that a person typed. YAML takes all of `{password:hunter2}` for a key.
Error without_secret_in_key(const Error& error, const Node& type);

} // namespace jsonplug::detail
