#include "backend/engine.hpp"

#include "backend/shadow.hpp"
#include "loading/catalogue.hpp"
#include "platform/environment.hpp"
#include "text/wording.hpp"

namespace jsonplug {
namespace {

using detail::in_quotes;
using Backend = std::shared_ptr<const detail::Backend>;

class Loader {
public:
    explicit Loader(const Config& config)
        : config_(&config), sources_(detail::find_backends(config)),
          backend_(config.backend.empty() ? detail::default_backend(config) : config.backend) {}

    /// `key` is where the config names it.
    Backend open(const std::string& wanted, const std::string& key) const {
        const std::string name = detail::lower_case(wanted);
        const auto source = sources_.find(name);
        if (source == sources_.end()) {
            throw error(ErrorCode::plugin, unknown_backend(wanted), {key});
        }
        const auto options = detail::options_of(config_->plugins, name);
        try {
            const jsonplug_plugin* plugin = source->second.open();
            if (plugin == nullptr && !options.empty()) {
                throw std::runtime_error("it takes no options");
            }
            if (plugin == nullptr) {
                return std::make_shared<detail::Backend>();
            }
            return std::make_shared<detail::Backend>(name, *plugin, options);
        } catch (const Error& failure) {
            throw error(failure.code, "backend " + in_quotes(name) + ": " + failure.reason,
                        {"plugins." + name + ".path", key});
        } catch (const std::runtime_error& failure) {
            throw error(options.empty() ? ErrorCode::plugin : ErrorCode::config,
                        "backend " + in_quotes(name) +
                            (options.empty() ? " cannot start: " : " refuses its options: ") +
                            failure.what(),
                        {"plugins." + name + ".options", key});
        }
    }

    /// A mistake in the config is never passed over; only a plugin that cannot be loaded is.
    Backend open_reader() const {
        std::optional<Error> failures;
        for (std::size_t attempt = 0;; ++attempt) {
            try {
                Backend reader = attempt == 0 ? open(backend_, "backend")
                                              : open(config_->fallback[attempt - 1], "fallback");
                if (failures) {
                    detail::warn(config_->on_warning, failures->message() +
                                                          "; using the fallback " +
                                                          in_quotes(reader->name));
                }
                return reader;
            } catch (const Error& failure) {
                failures = !failures
                               ? failure
                               : Error(failure.code,
                                       failures->reason + "; and as a fallback: " + failure.reason,
                                       {}, {0, failures->line, 0}, failures->file);
                if (failure.code != ErrorCode::plugin || attempt == config_->fallback.size()) {
                    throw Error(*failures);
                }
            }
        }
    }

    Backend open_writer(const Backend& reader) const {
        // A writer that only repeats the backend's name follows it to its fallback.
        if (config_->writer.empty() ||
            detail::lower_case(config_->writer) == detail::lower_case(backend_)) {
            return reader->can_write() ? reader : std::make_shared<detail::Backend>();
        }
        Backend writer = open(config_->writer, "writer");
        if (!writer->can_write()) {
            throw error(ErrorCode::config,
                        "the backend " + in_quotes(writer->name) +
                            " has no writer; name another, or \"builtin\"",
                        {"writer"});
        }
        return writer;
    }

    std::shared_ptr<detail::Shadow> open_shadow() const {
        const ShadowConfig& shadow = config_->shadow;
        if (shadow.backend.empty()) {
            return nullptr;
        }
        if (const bool in_range = shadow.sample_rate >= 0 && shadow.sample_rate <= 1; !in_range) {
            throw error(ErrorCode::config, "shadow.sample_rate must be from 0 to 1",
                        {"shadow.sample_rate"});
        }
        return std::make_shared<detail::Shadow>(open(shadow.backend, "shadow.backend"), *config_);
    }

    Error error(ErrorCode code, std::string reason, std::initializer_list<std::string> keys) const {
        return detail::error_in(*config_, code, std::move(reason), keys);
    }

private:
    std::string unknown_backend(const std::string& name) const {
        std::vector<std::string_view> names;
        std::string available;
        for (const auto& source : sources_) {
            names.emplace_back(source.first);
            available.append(available.empty() ? "" : ", ").append(source.first);
        }
        std::string folders;
        for (const auto& folder : detail::plugin_folders(*config_)) {
            folders.append(folders.empty() ? "" : ", ").append(folder.string());
        }
        return "unknown backend " + in_quotes(name) +
               (name == detail::environment("JSONPLUG_BACKEND") ? " in JSONPLUG_BACKEND" : "") +
               detail::visible(" (available: " + available + "; looked in " + folders + ")") +
               detail::suggestion(name, names);
    }

    const Config* config_;
    std::map<std::string, detail::BackendSource> sources_;
    std::string backend_;
};

} // namespace

std::shared_ptr<const JsonObjectSerializer> load() {
    return load(read_config());
}

std::shared_ptr<const JsonObjectSerializer> load(const std::filesystem::path& file) {
    return load(read_config(file));
}

std::shared_ptr<const JsonObjectSerializer> load(const Config& config) {
    const Loader loader(config);
    const Backend reader = loader.open_reader();
    const Backend writer = loader.open_writer(reader);
    return detail::Engine::serializer(std::make_unique<detail::Engine>(
        reader, writer, config.limits, config.read, config.on_warning, loader.open_shadow()));
}

} // namespace jsonplug
