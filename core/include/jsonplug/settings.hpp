#pragma once

#include <jsonplug/jsonplug.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A program's settings: from files, variables and arguments, and back into a file.
namespace jsonplug {
namespace detail {

/// One call of `Settings` that adds values.
struct SettingsSource {
    enum class Kind : std::uint8_t { file, optional_file, environment, assignment };

    Kind kind;
    std::filesystem::path file{};
    /// A prefix, or an assignment.
    std::string text{};
};

class Layers;

/// `Settings` for a type that is given at run time.
class JSONPLUG_API SettingsReader {
public:
    SettingsReader(Type type, std::optional<Config> config) noexcept
        : type_(type), config_(std::move(config)) {}

    void add(SettingsSource source);
    /// `draft` is the type that reads into the object.
    std::vector<Error> read(Type draft, void* object) const;
    std::string origin(std::string_view pointer) const;

private:
    std::shared_ptr<const Layers> gather() const;

    Type type_;
    std::optional<Config> config_;
    std::vector<SettingsSource> sources_;
    /// What the latest read has found. Threads share it under a lock.
    mutable std::shared_ptr<const Layers> latest_;
};

JSONPLUG_API Result<void> update_file(const std::filesystem::path& file, Type type,
                                      const void* before, const void* after);

} // namespace detail

/// Reads a T from layers, of which later ones win. Objects merge, and lists replace. The rules of T
/// apply once, to the result, and an unknown key is an error. Nothing is read before `load`, and
/// each `load` reads anew. Threads may share one that is not being added to.
template <class T> class Settings {
public:
    /// The config has the formats, the limits and `on_warning`. Without one it is `read_config()`.
    Settings() : reader_(detail::reading_type<T>(), std::nullopt) {}
    explicit Settings(Config config) : reader_(detail::reading_type<T>(), std::move(config)) {}

    /// A file in the format of its extension. JSON may have comments and trailing commas.
    Settings& file(std::filesystem::path path) { return add({Kind::file, std::move(path)}); }
    /// The same for a file that need not exist.
    Settings& optional_file(std::filesystem::path path) {
        return add({Kind::optional_file, std::move(path)});
    }
    /// The variables with this prefix: for "SHOP_", SHOP_SERVER_PORT is /server/port.
    Settings& environment(std::string prefix) {
        return add({Kind::environment, {}, std::move(prefix)});
    }
    /// Such as "server.port=8080" or "/server/port=8080". A list or an object is given as JSON.
    Settings& assign(std::string assignment) {
        return add({Kind::assignment, {}, std::move(assignment)});
    }

    /// Throws the first mistake. Its `file` names the file, the variable or the assignment.
    T load() const { return try_load().value(); }

    /// As `load`, but returns the error.
    Result<T> try_load() const {
        std::vector<Error> errors;
        return read(errors);
    }

    /// Every mistake, up to 100; none if the settings can be loaded.
    std::vector<Error> find_errors() const {
        std::vector<Error> errors;
        (void)read(errors);
        return errors;
    }

    /// Where the latest `load` found the value at a JSON Pointer: "local.toml:4:8", a variable's
    /// name, an assignment, or "default". Throws Error for a key that T does not have.
    std::string origin(std::string_view pointer) const { return reader_.origin(pointer); }

private:
    using Kind = detail::SettingsSource::Kind;

    Settings& add(detail::SettingsSource source) {
        reader_.add(std::move(source));
        return *this;
    }

    Result<T> read(std::vector<Error>& errors) const {
        return detail::try_read_new<T>([&](Type draft, void* object) {
            errors = reader_.read(draft, object);
            return errors.empty() ? Result<void>() : Result<void>(errors.front());
        });
    }

    detail::SettingsReader reader_;
};

/// As `update_file`, but returns the error.
template <class T>
Result<void> try_update_file(const std::filesystem::path& file, const T& before, const T& after) {
    detail::writing_type<T>();
    return detail::update_file(file, detail::reading_type<T>(), std::addressof(before),
                               std::addressof(after));
}

/// Writes what differs between two objects into a JSON, YAML or TOML file, which is made if need
/// be. Every other byte stays. It replaces the file in one step, and a failure leaves it whole. It
/// refuses a list whose old value the file does not hold, and YAML's anchors, aliases and merge
/// keys.
template <class T>
void update_file(const std::filesystem::path& file, const T& before, const T& after) {
    try_update_file(file, before, after).value();
}

} // namespace jsonplug
