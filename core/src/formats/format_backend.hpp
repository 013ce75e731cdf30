#pragma once

#include "engine/backend.hpp"
#include "engine/plugin_instance.hpp"

#include <jsonplug/abi/format.h>

namespace jsonplug::detail {

/// Null for a JSON plugin.
const jsonplug_format* format_of(const jsonplug_plugin& plugin);

/// A format's plugin. Its first attempt is `direct`. In the final one, the decoder's items fill a
/// tape for the binder, or the walker fills one for the encoder.
class FormatBackend final : public Backend {
public:
    /// Throws if the plugin refuses the options.
    FormatBackend(std::string name, const jsonplug_plugin& plugin,
                  std::map<std::string, std::string> options)
        : Backend(std::move(name)), plugin_(plugin, std::move(options)),
          format_(format_of(plugin)) {}

    bool is_json() const noexcept override { return false; }

    Attempt try_read(const Source& source, const ReadJob& job) const override;
    Attempt try_write(const WriteJob& job, std::string& out) const override;
    Result<void> read(const Source& source, const ReadJob& job) const override;
    Result<void> write(const WriteJob& job, std::string& out) const override;

private:
    struct Reading;
    struct Writing;

    Result<void> append(const WriteJob& job, jsonplug_output& output) const;
    /// Runs the decoder or the encoder with a state. Answers whether it finished, or its failure.
    template <class Call> Result<bool> run(jsonplug_refusal& refusal, Call call) const;
    Error broken_contract() const;

    PluginInstance plugin_;
    const jsonplug_format* format_;
};

} // namespace jsonplug::detail
