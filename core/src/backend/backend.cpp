#include "backend/backend.hpp"

#include "dynamic/event_writing.hpp"
#include "dynamic/key_hash.hpp"
#include "streams/stream_adapter.hpp"
#include "text/wording.hpp"
#include "json/output.hpp"

#include <atomic>

namespace jsonplug::detail {
namespace {

std::atomic<std::uint64_t> last_id{0};

const void* extension_of(const jsonplug_plugin& plugin, const char* id, std::uint32_t revision) {
    return plugin.extension != nullptr ? plugin.extension(id, revision) : nullptr;
}

/// Only its first byte is cleared, since it is rarely used.
struct Message : jsonplug_message {
    Message() noexcept { text[0] = '\0'; }

    std::string_view view() noexcept {
        text[sizeof text - 1] = '\0';
        return text;
    }

    [[noreturn]] void raise(jsonplug_status status) {
        if (status == JSONPLUG_NO_MEMORY) {
            throw std::bad_alloc();
        }
        throw BackendFailure(!view().empty() ? visible(view())
                                             : "it answered status " + std::to_string(status) +
                                                   " without a message");
    }

    Outcome outcome(jsonplug_status status) {
        if (status != JSONPLUG_OK && status != JSONPLUG_REJECTED && status != JSONPLUG_DECLINED) {
            raise(status);
        }
        return static_cast<Outcome>(status);
    }
};

struct Writing : jsonplug_writing {
    ObjectEvents* document;

    static bool send_all(const jsonplug_writing* self, const jsonplug_sink* sink,
                         const jsonplug_more_events* more) noexcept {
        return static_cast<const Writing*>(self)->document->emit_all(EventSink(*sink), more);
    }
    static bool send(const jsonplug_writing* self, const jsonplug_sink* sink) noexcept {
        return send_all(self, sink, nullptr);
    }
};

} // namespace

const jsonplug_direct* direct_of(const jsonplug_plugin& plugin) {
    return static_cast<const jsonplug_direct*>(
        extension_of(plugin, JSONPLUG_DIRECT_ID, JSONPLUG_DIRECT_REVISION));
}

const jsonplug_format* format_of(const jsonplug_plugin& plugin) {
    return static_cast<const jsonplug_format*>(
        extension_of(plugin, JSONPLUG_FORMAT_ID, JSONPLUG_FORMAT_REVISION));
}

const jsonplug_text_format* text_format_of(const jsonplug_plugin& plugin) {
    return static_cast<const jsonplug_text_format*>(
        extension_of(plugin, JSONPLUG_TEXT_FORMAT_ID, JSONPLUG_TEXT_FORMAT_REVISION));
}

BackendState::BackendState(const Backend& backend) {
    is_json = backend.format == nullptr;
    forms = is_json ? 0 : backend.format->forms;
    format_id = is_json ? 0 : key_hash(backend.name) | 1U;
    if (backend.plugin_ == nullptr || backend.plugin_->open == nullptr) {
        if (!backend.options_.empty()) {
            throw BackendFailure("it takes no options");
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
    close_ = backend.plugin_->close;
}

BackendState::~BackendState() {
    if (close_ != nullptr) {
        close_(handle);
    }
}

Backend::Backend(std::string backend_name, const jsonplug_plugin& plugin,
                 std::map<std::string, std::string> options)
    : direct(direct_of(plugin) != nullptr ? *direct_of(plugin) : jsonplug_direct{}), id(++last_id),
      format(format_of(plugin)), text_format(format != nullptr ? text_format_of(plugin) : nullptr),
      has_parser(true), has_writer(plugin.write != nullptr), name(std::move(backend_name)),
      plugin_(&plugin), options_(std::move(options)) {
    const Session checks_the_options(*this);
}

Backend::~Backend() {
    if (id != 0) {
        Session::forget(id);
    }
}

Outcome Backend::parse(BackendState& state, const Source& source, EventSink& sink) const {
    std::string_view text = source.bytes;
    Message message;
    const jsonplug_reading reading{
        sizeof reading,
        state.max_depth,
        sink.abi(),
        &message,
        format != nullptr ? &TapeBuilder::more_events : nullptr,
        static_cast<std::uint64_t>(std::max<std::int64_t>(state.growth_left, 0))};
    const jsonplug_stream stream = stream_over(text);
    return message.outcome(plugin_->parse != nullptr
                               ? plugin_->parse(state.handle, text.data(), text.size(), &reading)
                               : plugin_->parse_stream(state.handle, &stream, &reading));
}

Outcome Backend::write(BackendState& state, ObjectEvents& document, std::string& out) const {
    return write_or_edit(state, document, out, nullptr);
}

Outcome Backend::write_or_edit(BackendState& state, ObjectEvents& document, std::string& out,
                               const jsonplug_edit* change) const {
    Message message;
    StringOutput output(out, state);
    std::uint32_t refusal = 0;
    const Writing writing{{sizeof(jsonplug_writing), state.max_depth, &Writing::send, &output,
                           &message, &Writing::send_all, &refusal},
                          &document};
    const jsonplug_status status = change != nullptr
                                       ? text_format->edit(state.handle, change, &writing)
                                       : plugin_->write(state.handle, &writing);
    if (refusal != 0) {
        state.fail({Flaw::refused, nullptr, Item::string(message.view()), refusal});
    }
    // What stopped the plugin comes before what it made of that.
    return state.has_stopped() ? Outcome::rejected : message.outcome(status);
}

bool ObjectEvents::emit_all(const EventSink& sink, const jsonplug_more_events* more) noexcept {
    return is_complete = send_object(*type_, object_, *call_, sink, more);
}

} // namespace jsonplug::detail
