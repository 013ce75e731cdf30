#include "engine/plugin_backend.hpp"

#include "engine/stream_adapter.hpp"
#include "text/wording.hpp"
#include "json/output.hpp"

#include <mutex>
#include <stdexcept>

namespace jsonplug::detail {
namespace {

std::atomic<std::uint64_t> last_id{0};

/// A call's message. Only its first byte is cleared, since it is rarely used.
struct Message : jsonplug_message {
    Message() noexcept { text[0] = '\0'; }

    [[noreturn]] void raise(jsonplug_status status) {
        text[sizeof text - 1] = '\0';
        throw std::runtime_error(text[0] != '\0' ? visible(text)
                                                 : "it answered status " + std::to_string(status) +
                                                       " without a message");
    }

    template <class State> Outcome outcome(jsonplug_status status, Lease<State>& state) {
        if (status != JSONPLUG_OK && status != JSONPLUG_REJECTED && status != JSONPLUG_DECLINED) {
            state.discard();
            raise(status);
        }
        return static_cast<Outcome>(status);
    }
};

struct Writing : jsonplug_writing {
    EventSource* document;

    static bool emit_document(const jsonplug_writing* self, const jsonplug_sink* sink) noexcept {
        return static_cast<const Writing*>(self)->document->emit(EventSink(*sink));
    }
};

} // namespace

const jsonplug_direct* direct_of(const jsonplug_plugin& plugin) {
    return plugin.extension == nullptr ? nullptr
                                       : static_cast<const jsonplug_direct*>(plugin.extension(
                                             JSONPLUG_DIRECT_ID, JSONPLUG_DIRECT_REVISION));
}

PluginBackend::State::State(const PluginBackend& backend) : close(backend.plugin_->close) {
    if (backend.plugin_->open == nullptr) {
        close = nullptr;
        if (!backend.options_.empty()) {
            throw std::runtime_error("it takes no options");
        }
        return;
    }
    std::vector<jsonplug_option> options;
    options.reserve(backend.options_.size());
    for (const auto& [key, value] : backend.options_) {
        options.push_back({key.c_str(), value.c_str()});
    }
    Message message;
    if (const jsonplug_status status =
            backend.plugin_->open(options.data(), options.size(), &handle, &message);
        status != JSONPLUG_OK) {
        message.raise(status);
    }
}

PluginBackend::State::~State() {
    if (close != nullptr) {
        close(handle);
    }
}

PluginBackend::PluginBackend(const jsonplug_plugin& plugin,
                             std::map<std::string, std::string> options)
    : plugin_(&plugin), direct_(direct_of(plugin)), options_(std::move(options)), id_(++last_id) {
    const Lease<State> checks_the_options(id_, *this);
}

PluginBackend::~PluginBackend() {
    Lease<State>::forget(id_);
}

Outcome PluginBackend::parse(std::string_view text, const EventSink& sink,
                             std::uint32_t max_depth) const {
    Lease<State> state(id_, *this);
    state.used_for(text.size());
    Message message;
    const jsonplug_reading reading{sizeof reading, max_depth, sink.abi(), &message};
    if (plugin_->parse != nullptr) {
        return message.outcome(plugin_->parse(state->handle, text.data(), text.size(), &reading),
                               state);
    }
    const jsonplug_stream stream = stream_over(text);
    return message.outcome(plugin_->parse_stream(state->handle, &stream, &reading), state);
}

Outcome PluginBackend::write(EventSource& document, std::string& out,
                             std::uint32_t max_depth) const {
    Lease<State> state(id_, *this);
    Message message;
    StringOutput output(out);
    const Writing writing{
        {sizeof(jsonplug_writing), max_depth, &Writing::emit_document, &output, &message},
        &document};
    const jsonplug_status status = plugin_->write(state->handle, &writing);
    state.used_for(output.size());
    rethrow_held_exception();
    return message.outcome(status, state);
}

const void* PluginBackend::prepare(const jsonplug_type& type) const {
    static std::mutex preparing;
    const std::lock_guard lock(preparing);
    auto& plans = info_of(type).plans;
    for (const PlanLink* link = plans.load(); link != nullptr; link = link->next) {
        if (link->direct == direct_) {
            return link->plan;
        }
    }
    // The link is allocated first, so that a plan is never made and then lost.
    auto* link = new PlanLink{direct_, nullptr, plans.load()};
    link->plan = direct_->prepare(&type);
    plans.store(link, std::memory_order_release);
    return link->plan;
}

} // namespace jsonplug::detail
