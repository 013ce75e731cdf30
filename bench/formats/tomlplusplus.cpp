#include "formats/libraries.hpp"

#include <toml++/toml.h>

namespace jsonplug::bench {

void scan_with_tomlplusplus(std::string_view document) {
    (void)toml::parse(document);
}

} // namespace jsonplug::bench
