#include "backend/engine.hpp"

#include "platform/replacement_file.hpp"
#include "streams/text_source.hpp"
#include "types/secrets.hpp"
#include "types/type_plan.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/files.hpp>

namespace jsonplug {

std::string_view version() noexcept {
    return JSONPLUG_VERSION;
}

JsonObjectSerializer::JsonObjectSerializer(std::string name, const Limits& limits,
                                           const ReadOptions& options, std::string writer_name)
    : engine_(std::make_unique<detail::Engine>(
          detail::Engine::hooks_of(*this, std::move(name)),
          detail::Engine::hooks_of(*this, std::move(writer_name)), limits, options)) {}

JsonObjectSerializer::JsonObjectSerializer(std::unique_ptr<detail::Engine> engine) noexcept
    : engine_(std::move(engine)) {}

JsonObjectSerializer::~JsonObjectSerializer() = default;

std::shared_ptr<void> JsonObjectSerializer::deserialize(const Input& input, Type type,
                                                        ReadOptions options) const {
    return try_deserialize(input, type, options).value();
}

Result<std::shared_ptr<void>> JsonObjectSerializer::try_deserialize(const Input& input, Type type,
                                                                    ReadOptions options) const {
    const codec::Node& created = for_creating(type.descriptor());
    if (!created.is_readable) {
        return detail::one_way_error(type.descriptor(), detail::Direction::read);
    }
    std::shared_ptr<void> object = detail::make_object(created);
    if (const auto status = engine_->read(input, {&created, object.get(), options}); !status) {
        return status.error();
    }
    return object;
}

std::vector<Error> JsonObjectSerializer::find_errors(const Input& input, Type type,
                                                     ReadOptions options) const {
    const codec::Node& created = for_creating(type.descriptor());
    if (!created.is_readable) {
        return {detail::one_way_error(type.descriptor(), detail::Direction::read)};
    }
    return find_errors_into(input, Type(created), detail::make_object(created).get(), options);
}

std::vector<Error> JsonObjectSerializer::find_errors_into(const Input& input, Type type,
                                                          void* object, ReadOptions options) const {
    std::vector<Error> errors;
    const auto status = engine_->read(input, {&type.descriptor(), object, options, &errors});
    // An input that cannot be read at all never gets as far as the list.
    return status || !errors.empty() ? errors : std::vector{status.error()};
}

void JsonObjectSerializer::merge_into(const Input& text, Type type, void* object,
                                      ReadOptions options) const {
    try_merge_into(text, type, object, options).value();
}

std::string JsonObjectSerializer::serialize(Type type, const void* object,
                                            WriteOptions options) const {
    return try_serialize(type, object, options).value();
}

Result<std::string> JsonObjectSerializer::try_serialize(Type type, const void* object,
                                                        WriteOptions options) const {
    // Writing into reused scratch and copying once beats growing a new string step by step.
    detail::Lease<detail::Buffers> buffers(0);
    std::string& text = buffers->text;
    const auto status = options.is_plain() ? write_plainly(type, object, text)
                                           : try_serialize(type, object, text, options);
    buffers.used_for(text.capacity() / 2);
    if (!status) {
        return status.error();
    }
    if (text.size() <= detail::largest_retained_document) {
        return text;
    }
    std::string large;
    large.swap(text);
    return large;
}

void JsonObjectSerializer::serialize(Type type, const void* object, std::string& out,
                                     WriteOptions options) const {
    try_serialize(type, object, out, options).value();
}

Result<void> JsonObjectSerializer::read_file_into(const std::filesystem::path& file, Type type,
                                                  void* object, ReadOptions options) const {
    std::string text;
    try {
        text = detail::read_file(file, limits(), engine_->utf16());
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
        detail::replace_whole(file, engine_->is_json() ? text += '\n' : text,
                              !options.redact && detail::holds_secret(type.descriptor()));
    } catch (const Error& error) {
        return error;
    }
    return {};
}

const std::string& JsonObjectSerializer::name() const noexcept {
    return engine_->reader().name;
}

const std::string& JsonObjectSerializer::writer_name() const noexcept {
    return engine_->writer().name;
}

const Limits& JsonObjectSerializer::limits() const noexcept {
    return engine_->limits();
}

const ReadOptions& JsonObjectSerializer::read_options() const noexcept {
    return engine_->options();
}

Stats JsonObjectSerializer::stats() const noexcept {
    return engine_->stats();
}

} // namespace jsonplug
