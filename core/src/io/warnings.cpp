#include "io/warnings.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <utility>

namespace jsonplug::detail {
namespace {

struct Handlers {
    std::mutex mutex;
    std::map<const JsonObjectSerializer*, WarningHandler> by_serializer;
};

/// Never destroyed, since a serializer may live until the process ends.
Handlers& handlers() {
    static auto& all = *new Handlers;
    return all;
}

} // namespace

void warn(const WarningHandler& handler, const std::string& warning) {
    if (handler) {
        handler(warning);
    } else {
        std::fprintf(stderr, "jsonplug: warning: %s\n", warning.c_str());
    }
}

std::shared_ptr<const JsonObjectSerializer>
with_warning_handler(const std::shared_ptr<const JsonObjectSerializer>& json,
                     WarningHandler handler) {
    if (!handler) {
        return json;
    }
    std::shared_ptr<const JsonObjectSerializer> known(
        json.get(), [owner = json](const JsonObjectSerializer* ending) mutable {
            std::unique_lock lock(handlers().mutex);
            const auto entry = handlers().by_serializer.extract(ending);
            lock.unlock();
            owner.reset();
        });
    const std::lock_guard lock(handlers().mutex);
    handlers().by_serializer[known.get()] = std::move(handler);
    return known;
}

WarningHandler warning_handler_of(const JsonObjectSerializer& json) {
    const std::lock_guard lock(handlers().mutex);
    const auto found = handlers().by_serializer.find(&json);
    return found != handlers().by_serializer.end() ? found->second : nullptr;
}

} // namespace jsonplug::detail
