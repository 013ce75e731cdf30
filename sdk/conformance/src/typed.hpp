#pragma once

#include "platform.hpp"
#include "verdict.hpp"

#include <jsonplug/config.hpp>
#include <jsonplug/type.hpp>

#include <memory>
#include <string_view>

namespace jsonplug::conformance {

/// The type of the kit's typed cases, and that of `plain_documents`.
Type sample_type();
Type plain_type();

/// Reads and writes C++ objects through core, with the plugin and with `builtin`. This is the
/// only way to reach a plugin's `direct` extension.
class TypedSubject {
public:
    /// `config` selects the plugin.
    explicit TypedSubject(Config config);

    /// Values, errors and written text must mean the same on both.
    Verdict check_typed(std::string_view text);
    /// Core reads again when `direct` gives up, which would hide one that never does anything.
    Verdict check_direct_is_used(std::string_view text);

    /// Documents that every `direct` should finish itself.
    static std::vector<std::string> plain_documents();

private:
    struct Pair {
        std::shared_ptr<const JsonObjectSerializer> plugin;
        std::shared_ptr<const JsonObjectSerializer> builtin;
    };

    static Pair load_pair(Config config);

    Pair usual_;
    Pair shallow_;
    GuardedInput input_;
};

} // namespace jsonplug::conformance
