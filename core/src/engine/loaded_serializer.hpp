#pragma once

#include "engine/plugin_backend.hpp"

#include <jsonplug/config.hpp>

#include <memory>
#include <string>

namespace jsonplug::detail {

inline constexpr std::string_view builtin_name = "builtin";

struct NamedBackend {
    std::string name{builtin_name};
    /// Null for `builtin`.
    std::shared_ptr<const PluginBackend> plugin{};

    bool can_write() const noexcept {
        return !plugin || plugin->writes_events() || plugin->writes_directly();
    }
};

/// The serializer that `load` gives.
class LoadedSerializer final : public JsonObjectSerializer {
public:
    LoadedSerializer(const Config& config, NamedBackend reader, NamedBackend writer);

private:
    Outcome parse_stream(std::istream& input, EventSink& sink) const override;
    Outcome parse_chars(std::span<const char> input, EventSink& sink) const override;
    Outcome write_text(EventSource& document, std::string& out) const override;

    std::shared_ptr<const PluginBackend> reader_;
    std::shared_ptr<const PluginBackend> writer_;
};

} // namespace jsonplug::detail
