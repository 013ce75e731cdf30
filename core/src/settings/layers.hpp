#pragma once

#include "settings/stack.hpp"

#include <jsonplug/settings.hpp>

namespace jsonplug::detail {

/// What the sources of settings hold at one moment. Each layer has its own range of offsets, so an
/// offset tells where a value came from.
class Layers {
public:
    Layers(const Node& type, Config config) : config_(std::move(config)), root_(&type) {}

    /// What is wrong with the source goes to the errors.
    void add(const SettingsSource& source);

    /// Returns the errors of the sources, and then those of the merged value.
    std::vector<Error> read(const Node& draft, void* object) const;
    std::string origin(std::string_view pointer) const;

    const Config& config() const noexcept { return config_; }
    const std::vector<std::string>& warnings() const noexcept { return warnings_; }

private:
    struct Layer {
        std::size_t base;
        /// Of the file, the variable or the assignment.
        std::string name;
        /// Only for a file that has lines.
        std::optional<std::string> text;
    };

    void add_file(const std::filesystem::path& file);
    void add_environment(const std::string& prefix);
    void add_assignment(std::string_view assignment);
    void add_value(const std::string& name, std::span<const std::string> path,
                   std::string_view text);
    const Part& parse_value(const Node* type, std::string_view text);
    void keep(std::string name, std::size_t size, std::optional<std::string> text,
              const Part& root);

    /// The same error at the place that its offset stands for.
    Error placed(const Error& error) const;

    Config config_;
    SyntaxTree tree_;
    Stack root_;
    std::vector<Layer> layers_;
    /// 0 stands for no place.
    std::size_t next_base_ = 1;
    std::vector<Error> errors_;
    std::vector<std::string> warnings_;
};

} // namespace jsonplug::detail
