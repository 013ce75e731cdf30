#include "backend/engine.hpp"
#include "settings/layers.hpp"

#include <mutex>

namespace jsonplug::detail {
namespace {

/// For the `latest_` of every reader.
std::mutex latest_mutex;

} // namespace

void SettingsReader::add(SettingsSource source) {
    sources_.push_back(std::move(source));
    latest_ = nullptr;
}

std::shared_ptr<const Layers> SettingsReader::gather() const {
    const auto layers =
        std::make_shared<Layers>(type_.descriptor(), config_ ? *config_ : read_config());
    for (const SettingsSource& source : sources_) {
        layers->add(source);
    }
    std::unique_lock lock(latest_mutex);
    const std::shared_ptr<const Layers> before = std::exchange(latest_, layers);
    lock.unlock();
    // `find_errors` and then `load` say it once.
    for (const std::string& warning : layers->warnings()) {
        if (!before || std::ranges::count(before->warnings(), warning) == 0) {
            warn(layers->config().on_warning, warning);
        }
    }
    return layers;
}

std::vector<Error> SettingsReader::read(Type draft, void* object) const {
    std::shared_ptr<const Layers> layers;
    try {
        layers = gather();
    } catch (const Error& error) {
        return {error};
    }
    return layers->read(draft.descriptor(), object);
}

std::string SettingsReader::origin(std::string_view pointer) const {
    std::unique_lock lock(latest_mutex);
    const std::shared_ptr<const Layers> layers = latest_;
    lock.unlock();
    return (layers ? layers : gather())->origin(pointer);
}

} // namespace jsonplug::detail
