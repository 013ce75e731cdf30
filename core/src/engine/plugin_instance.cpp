#include "engine/plugin_instance.hpp"

#include "text/wording.hpp"

#include <mutex>
#include <vector>

namespace jsonplug::detail {
namespace {

std::atomic<std::uint64_t> last_id{0};

template <class Table> const Table* extension_of(const jsonplug_plugin& plugin, const char* id) {
    return plugin.extension != nullptr
               ? static_cast<const Table*>(plugin.extension(id, JSONPLUG_DIRECT_REVISION))
               : nullptr;
}

} // namespace

const jsonplug_direct* direct_of(const jsonplug_plugin& plugin) {
    const auto* direct = extension_of<jsonplug_direct>(plugin, JSONPLUG_DIRECT_ID);
    return direct != nullptr ? direct
                             : extension_of<jsonplug_direct>(plugin, JSONPLUG_DIRECT_WRITER_ID);
}

void PluginMessage::raise(jsonplug_status status) {
    text[sizeof text - 1] = '\0';
    throw std::runtime_error(text[0] != '\0' ? visible(text)
                                             : "it answered status " + std::to_string(status) +
                                                   " without a message");
}

Outcome PluginInstance::StateLease::outcome(jsonplug_status status, PluginMessage& message) {
    if (status != JSONPLUG_OK && status != JSONPLUG_REJECTED && status != JSONPLUG_DECLINED) {
        discard();
        message.raise(status);
    }
    return static_cast<Outcome>(status);
}

PluginInstance::State::State(const PluginInstance& instance) : close(instance.plugin_->close) {
    if (instance.plugin_->open == nullptr) {
        close = nullptr;
        if (!instance.options_.empty()) {
            throw std::runtime_error("it takes no options");
        }
        return;
    }
    std::vector<jsonplug_option> options;
    options.reserve(instance.options_.size());
    for (const auto& [key, value] : instance.options_) {
        options.push_back({key.c_str(), value.c_str()});
    }
    PluginMessage message;
    if (const jsonplug_status status =
            instance.plugin_->open(options.data(), options.size(), &handle, &message);
        status != JSONPLUG_OK) {
        message.raise(status);
    }
}

PluginInstance::State::~State() {
    if (close != nullptr) {
        close(handle);
    }
}

PluginInstance::PluginInstance(const jsonplug_plugin& plugin,
                               std::map<std::string, std::string> options)
    : plugin_(&plugin), direct_(direct_of(plugin)),
      pretty_(extension_of<jsonplug_direct_pretty>(plugin, JSONPLUG_DIRECT_PRETTY_ID)),
      options_(std::move(options)), id_(++last_id) {
    const StateLease checks_the_options(*this);
}

PluginInstance::~PluginInstance() {
    Lease<State>::forget(id_);
}

const PlanLink& PluginInstance::prepare(const jsonplug_type& type) const {
    static std::mutex preparing;
    const std::lock_guard lock(preparing);
    if (const PlanLink* link = find_plan(type)) {
        return *link;
    }
    auto& plans = info_of(type).plans;
    // The link is allocated first, so that a plan is never made and then lost.
    auto* link = new PlanLink{direct_, nullptr, runs_application_code(type), chooses_by_shape(type),
                              plans.load()};
    link->plan = direct_ == nullptr ? nullptr : direct_->prepare(&type);
    plans.store(link, std::memory_order_release);
    return *link;
}

} // namespace jsonplug::detail
