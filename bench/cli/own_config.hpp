#pragma once

#include <jsonplug/bench/selection.hpp>

// `--select` changes a config that the user has named, or else plugins.toml in the working folder.
// Never the installation's, which every program shares.
namespace jsonplug::cli {

class OwnConfig {
public:
    /// `is_named` by `--config` or JSONPLUG_CONFIG. It throws for what can be known to fail.
    OwnConfig(const Config& config, bool is_named);

    /// A new file starts as a copy of the config in use. Gives sentences on what was done.
    std::string write(const bench::Selection& selection) const;

private:
    bool is_named_;
    std::filesystem::path file_;
    std::string first_content_ = "version = 1\n";
};

} // namespace jsonplug::cli
