#include "engine/engine.hpp"
#include "engine/stream_adapter.hpp"
#include "text/wording.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/files.hpp>

#include <istream>

namespace jsonplug {
namespace detail {

Error backend_failure(const std::string& backend, std::string_view what) {
    return {ErrorCode::backend_failure,
            "the backend " + in_quotes(backend) + " failed: " + std::string(what)};
}

void rethrow_unless_about_data() {
    try {
        rethrow_held_exception();
    } catch (const ConversionError&) {
        return;
    }
}

void Engine::count_finished_by_core(bool was_declined, bool direct_gave_up,
                                    std::size_t bytes) const noexcept {
    if (was_declined) {
        ++declined;
    }
    if (was_declined || direct_gave_up) {
        bytes_taken_over += bytes;
    }
}

} // namespace detail

std::string_view version() noexcept {
    return JSONPLUG_VERSION;
}

JsonObjectSerializer::JsonObjectSerializer(std::string name, const Limits& limits,
                                           const ReadOptions& options, std::string writer_name)
    : engine_(std::make_unique<detail::Engine>()) {
    if (limits.max_depth < 1 || limits.max_depth > Limits::highest_max_depth ||
        limits.max_bytes < 1) {
        throw Error(ErrorCode::config, "max_depth must be from 1 to " +
                                           std::to_string(Limits::highest_max_depth) +
                                           ", and max_bytes at least 1");
    }
    engine_->serializer = this;
    engine_->name = std::move(name);
    engine_->writer_name = std::move(writer_name);
    engine_->limits = limits;
    engine_->options = options;
}

JsonObjectSerializer::~JsonObjectSerializer() = default;

std::shared_ptr<void> JsonObjectSerializer::deserialize(const Input& input, Type type,
                                                        ReadOptions options) const {
    return try_deserialize(input, type, options).value();
}

Result<std::shared_ptr<void>> JsonObjectSerializer::try_deserialize(const Input& input, Type type,
                                                                    ReadOptions options) const {
    std::shared_ptr<void> object = detail::make_object(type.descriptor());
    if (const auto status = try_deserialize_into(input, type, object.get(), options); !status) {
        return status.error();
    }
    return object;
}

void JsonObjectSerializer::deserialize_into(const Input& input, Type type, void* object,
                                            ReadOptions options) const {
    try_deserialize_into(input, type, object, options).value();
}

std::string JsonObjectSerializer::serialize(Type type, const void* object,
                                            WriteOptions options) const {
    return try_serialize(type, object, options).value();
}

Result<std::string> JsonObjectSerializer::try_serialize(Type type, const void* object,
                                                        WriteOptions options) const {
    // Writing into reused scratch and copying once beats growing a new string step by step.
    detail::WorkspaceLease workspace;
    std::string& text = workspace->text;
    const auto status = try_serialize(type, object, text, options);
    workspace.used_for(text.capacity() / 2);
    if (!status) {
        return status.error();
    }
    return text.size() > detail::largest_retained_document ? std::move(text) : std::string(text);
}

void JsonObjectSerializer::serialize(Type type, const void* object, std::string& out,
                                     WriteOptions options) const {
    try_serialize(type, object, out, options).value();
}

Result<void> JsonObjectSerializer::try_serialize(Type type, const void* object, std::string& out,
                                                 WriteOptions options) const {
    return engine_->write(type.descriptor(), object, out, options);
}

Result<void> JsonObjectSerializer::read_file_into(const std::filesystem::path& file, Type type,
                                                  void* object, ReadOptions options) const {
    std::string text;
    try {
        text = read_text(file, limits());
    } catch (const Error& error) {
        return error;
    }
    const auto status = try_deserialize_into(text, type, object, options);
    return status ? status : status.error().in_file(file.string());
}

Result<void> JsonObjectSerializer::write_file_from(const std::filesystem::path& file, Type type,
                                                   const void* object, WriteOptions options) const {
    std::string text;
    if (const auto status = try_serialize(type, object, text, options); !status) {
        return status.error().in_file(file.string());
    }
    try {
        replace_file(file, text += '\n');
    } catch (const Error& error) {
        return error;
    }
    return {};
}

const std::string& JsonObjectSerializer::name() const noexcept {
    return engine_->name;
}

const std::string& JsonObjectSerializer::writer_name() const noexcept {
    return engine_->writer_name;
}

const Limits& JsonObjectSerializer::limits() const noexcept {
    return engine_->limits;
}

const ReadOptions& JsonObjectSerializer::read_options() const noexcept {
    return engine_->options;
}

Stats JsonObjectSerializer::stats() const noexcept {
    return {engine_->declined, engine_->bytes_taken_over,
            engine_->shadow ? engine_->shadow->stats() : ShadowStats{}};
}

Outcome JsonObjectSerializer::parse_chars(std::span<const char> input, EventSink& sink) const {
    detail::SpanBuffer buffer({input.data(), input.size()});
    std::istream stream(&buffer);
    return parse_stream(stream, sink);
}

Outcome JsonObjectSerializer::parse_bytes(std::span<const std::byte> input, EventSink& sink) const {
    return parse_chars({reinterpret_cast<const char*>(input.data()), input.size()}, sink);
}

} // namespace jsonplug
